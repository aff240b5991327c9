//! Marks each float value whose quantization parameters can be found with a quantize and a dequantize op. They come
//! from statistics, from given input ranges, from the contents of weights and from the rules of the ops.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_quantization::rules::{ignores_kernels, keeps_scales};
use relit_quantization::{Propagation, Scheme, statistics, with_signedness};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, Quantize};

use super::{
    CASTS, CastMode, OwnCasts, input_ranges, moved_axes, preparing, quantized, recurrent, refuse_idle, widen_constant,
};

pub static PASS: Pass<Options> =
    pass!("tfl-prepare-quantize", "Mark values with their quantization parameters", run).titled("PrepareQuantizePass");

options! {
    pub struct Options {
        /// Use signed integers
        quantize_signed: bool,
        /// The width of signed activations
        activation_bits as "activation-number-of-bits": Bits,
        /// The model's statistics come from calibration
        is_calibrated as "post-training-quantize": bool,
        /// Compute scales in f32
        legacy_float_scale: bool,
        /// Give weights one scale
        disable_per_channel: bool,
        /// Leave float arguments unmarked
        leaves_arguments as "disable-set-input-nodes-quantization-params": bool,
        /// Functions whose float arguments range from 0 to 255
        quantize_allowlist: Vec<String>,
        /// MIN|MAX of each argument of main, with commas between
        input_ranges: String,
        ..casts: OwnCasts,
    }
}

choices! {
    pub enum Bits {
        Byte = "8",
        Word = "16",
    }
}

patterns! {
    static SHARE_STATES = [recurrent::share_state_range];
}

patterns! {
    static FOLLOW_AXES = [moved_axes::follow];
}

patterns! {
    static MAKE_SIGNED = [make_signed];
}

patterns! {
    static MARK for Marking = [
        mark_recurrent = |marking: &Marking, op: Op, ir: &mut Ir| {
            require(marking.is_calibrated)?;
            recurrent::mark(op, marking.activations, ir)
        },
        statistics_to_casts = |marking: &Marking, op: Op, ir: &mut Ir| statistics::to_casts(op, CASTS, marking.activations, ir),
    ];
}

struct Marking {
    activations: Scheme,
    is_calibrated: bool,
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    if !cx.quantize_signed {
        let options = [("activation-number-of-bits", cx.activation_bits == Bits::Word)];
        refuse_idle(&options, "without quantize-signed", function, ir)?;
    }
    if cx.is_calibrated || cx.leaves_arguments {
        let options =
            [("input-ranges", !cx.input_ranges.is_empty()), ("quantize-allowlist", !cx.quantize_allowlist.is_empty())];
        refuse_idle(&options, "where arguments are calibrated or left unmarked", function, ir)?;
    }
    preparing(function, ir, |ir| mark_values(function.function(), ir, cx))
}

fn mark_values(function: Function, ir: &mut Ir, options: &Options) -> Verdict {
    let Options { quantize_signed: is_signed, is_calibrated, .. } = *options;
    let width = if options.activation_bits == Bits::Word { 16 } else { 8 };
    let activations = Scheme::new(width, is_signed).with_single_precision(options.legacy_float_scale);
    if is_calibrated {
        for cast in function.walk::<Dequantize>(ir) {
            widen_constant(cast, ir);
        }
        statistics::remove_redundant(function, CASTS, keeps_scales, ir);
    } else if !options.leaves_arguments {
        let Some(ranges) = input_ranges::given(function, options, ir)? else { return Ok(()) };
        input_ranges::mark(function, &ranges, activations.with_single_precision(false), ir);
    }
    let has_casts = function.children(ir).any(|op| CASTS.is_dequantize(op, ir));
    (is_calibrated.then_some(&SHARE_STATES), &FOLLOW_AXES).apply_greedily(ir, function)?;
    if is_calibrated {
        function.walk(ir).into_iter().try_for_each(|op| recurrent::check_calibration(op, ir))?;
    }
    let mut marking = Marking { activations, is_calibrated };
    (is_signed.then_some(&MAKE_SIGNED), MARK.with(&mut marking)).apply_greedily(ir, function)?;
    return_marked_values(function, ir);
    order_constant_uses(function, ir);
    let is_strict = options.casts.mode == CastMode::Strict;
    let has_ranges = is_calibrated || has_casts || is_signed || !options.quantize_allowlist.is_empty();
    let propagation = Propagation {
        casts: CASTS,
        constant: arith::Constant::DEF,
        activations,
        per_channel: !options.disable_per_channel,
        infers_ranges: has_ranges && !is_strict,
        is_calibrated,
        trusts_casts: options.casts.mode != CastMode::Start,
        never_rescales: is_strict,
    };
    propagation.run(function, None, ir);
    if is_calibrated && !ignores_kernels(ir) {
        function.walk(ir).into_iter().for_each(|op| _ = recurrent::complete_intermediates(op, ir));
    }
    Ok(())
}

/// A cast to unsigned integers becomes one to signed integers for the same numbers.
fn make_signed(cast: Quantize, ir: &mut Ir) -> Rewrite {
    require(cast.users(ir).all(|user| user.is::<Dequantize>(ir) || user.is::<Quantize>(ir)))?;
    let signed = with_signedness(quantized(cast.result(ir), ir).filter(|ty| !ty.is_signed())?, true)?;
    let ty = cast.result_type(ir).with_element(signed.ty());
    Quantize::new(cast.input(ir)).qtype(ty).result(ty).replace(cast, ir)
}

/// Propagation copies a shared constant in the order of its uses. In TensorFlow, those by commutative ops come first.
fn order_constant_uses(function: Function, ir: &mut Ir) {
    for op in function.walk::<Op>(ir).into_iter().rev() {
        for operand in op.operand_uses(ir) {
            if op.has(ir, Flags::COMMUTATIVE) && operand.value(ir).constant(ir).is_some() {
                ir.set_use(operand, operand.value(ir));
            }
        }
    }
}

/// A value that is both marked and returned as it is keeps its op from being quantized. The marked one is returned.
fn return_marked_values(function: Function, ir: &mut Ir) {
    for exit in function.returns(ir) {
        for operand in exit.operand_uses(ir) {
            let casts = operand.value(ir).users(ir).filter(|user| user.is::<Quantize>(ir));
            let followers = casts.filter_map(|cast| cast.users(ir).next());
            let marked: Vec<Op> = followers.filter(|&op| CASTS.is_dequantize(op, ir)).collect();
            if let [only] = marked[..]
                && only.block(ir) == exit.block(ir)
            {
                ir.set_use(operand, only.result(ir));
            }
        }
    }
}
