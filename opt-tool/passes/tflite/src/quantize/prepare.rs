//! Marks each float value whose quantization parameters can be found with a quantize and a dequantize op. They come
//! from statistics, from given input ranges, from the contents of weights and from the rules of the ops.

use relit_core_dialects::func::Func;
use relit_quantization::rules::{ignores_kernels, keeps_scales};
use relit_quantization::{Propagation, Scheme, statistics, with_signedness};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, Quantize};

use super::{
    CASTS, QDQ_MODE, input_ranges, moved_axes, preparing, quantized, recurrent, refuse_idle, trusts_casts,
    widen_constant,
};

pub static PASS: Pass = pass!("tfl-prepare-quantize", "Mark values with their quantization parameters", run)
    .titled("PrepareQuantizePass")
    .with_options(&[
        PassOption::flag("quantize-signed", false, "Use signed integers"),
        PassOption::one_of("activation-number-of-bits", &["8", "16"], "The width of signed activations"),
        PassOption::flag("post-training-quantize", false, "The model's statistics come from calibration"),
        PassOption::flag("legacy-float-scale", false, "Compute scales in f32"),
        PassOption::flag("disable-per-channel", false, "Give weights one scale"),
        PassOption::flag("disable-set-input-nodes-quantization-params", false, "Leave float arguments unmarked"),
        PassOption::list("quantize-allowlist", "Functions whose float arguments range from 0 to 255"),
        PassOption::text("input-ranges", "", "MIN|MAX of each argument of main, with commas between"),
        QDQ_MODE,
    ]);

fn run(function: Func, ir: &mut Ir, cx: &PassContext) -> Verdict {
    if !cx.flag("quantize-signed") {
        let width = "activation-number-of-bits";
        refuse_idle(&[(width, cx.int(width) == 16)], "without quantize-signed", function, ir)?;
    }
    if cx.flag("post-training-quantize") || cx.flag("disable-set-input-nodes-quantization-params") {
        let options = ["input-ranges", "quantize-allowlist"].map(|name| (name, !cx.text(name).is_empty()));
        refuse_idle(&options, "where arguments are calibrated or left unmarked", function, ir)?;
    }
    preparing(function, ir, |ir| mark_values(function, ir, cx))
}

fn mark_values(function: Func, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let (is_signed, is_calibrated) = (cx.flag("quantize-signed"), cx.flag("post-training-quantize"));
    let width = if is_signed { cx.int("activation-number-of-bits") as u32 } else { 8 };
    let activations = Scheme::new(width, is_signed).with_single_precision(cx.flag("legacy-float-scale"));
    let root = Function::wrap(*function);
    if is_calibrated {
        for cast in function.walk::<Dequantize>(ir) {
            widen_constant(cast, ir);
        }
        statistics::remove_redundant(*function, CASTS, keeps_scales, ir);
    } else if !cx.flag("disable-set-input-nodes-quantization-params") {
        let Some(ranges) = input_ranges::given(root, cx, ir)? else { return Ok(()) };
        input_ranges::mark(root, &ranges, activations.with_single_precision(false), ir);
    }
    let has_casts = function.children(ir).any(|op| CASTS.is_dequantize(op, ir));
    Patterns::new()
        .with_if(is_calibrated, recurrent::share_state_range)
        .with(moved_axes::follow_transposition)
        .with(moved_axes::follow_reshape)
        .apply_greedily(ir, function);
    if is_calibrated {
        function.walk(ir).into_iter().try_for_each(|op| recurrent::check_calibration(op, ir))?;
    }
    Patterns::new()
        .with_if(is_signed, make_signed)
        .with_if(is_calibrated, |op: Op, ir| recurrent::mark(op, activations, ir))
        .with(|op: Op, ir| statistics::to_casts(op, CASTS, activations, ir))
        .apply_greedily(ir, function);
    return_marked_values(root, ir);
    order_constant_uses(root, ir);
    let is_strict = cx.text(QDQ_MODE.name) == "Strict";
    let has_ranges = is_calibrated || has_casts || is_signed || !cx.text("quantize-allowlist").is_empty();
    let propagation = Propagation {
        casts: CASTS,
        activations,
        per_channel: !cx.flag("disable-per-channel"),
        infers_ranges: has_ranges && !is_strict,
        trusts_casts: trusts_casts(cx),
        never_rescales: is_strict,
    };
    propagation.run(root, None, ir);
    if is_calibrated && !ignores_kernels(ir) {
        function.walk(ir).into_iter().for_each(|op| _ = recurrent::complete_intermediates(op, ir));
    }
    Ok(())
}

/// A cast to unsigned integers becomes one to signed integers for the same numbers.
fn make_signed(cast: Quantize, ir: &mut Ir) -> Rewrite {
    require(cast.users(ir).all(|user| user.is::<Dequantize>(ir) || user.is::<Quantize>(ir)))?;
    let signed = with_signedness(quantized(cast.result(ir), ir).filter(|ty| !ty.is_signed())?, true)?;
    CASTS.quantize(cast.operand(ir, 0), cast.result_type(ir).with_element(signed.ty())).replace(cast, ir)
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
