//! Makes each quantizable op between dequantize and quantize ops work on the quantized values themselves, and then
//! turns marked constants into integers. With dynamic range, only an op's weights are quantized.

use relit_core_dialects::func::Func;
use relit_ir::LocationKind;
use relit_ir::verify::verify_shell;
use relit_quantization::{VOLATILE, retyped, rules, weights};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::quantization::{Affine, DynamicRange, DynamicRangeKernel};
use relit_tflite_dialects::tfl::{Const, Dequantize, EmbeddingLookup, QConst, Quantize, TransposeConv};

use super::numeric_verify::Verifier;
use super::{CASTS, CastMode, CustomOps, OwnCasts, dequantize_bias, quantized, refuse_idle, states, strict};

const CUSTOM_WEIGHT_ONLY: &str = "enable-custom-op-weight-only";

pub static PASS: Pass<Options> =
    pass!("tfl-quantize", "Make the ops between casts work on quantized values", run).titled("QuantizePass");

options! {
    pub struct Options {
        /// Activations stay floats
        dynamic_range as "enable-dynamic-range-quantization": bool,
        /// With dynamic range, ops take floats alone
        weight_only as "enable-weight-only-quantization": bool,
        /// Which custom ops take floats alone, as in MyOp=true,Other=false
        custom_weight_only as "enable-custom-op-weight-only": String,
        /// Weights are f16, not 8 bits
        float16 as "enable-float16-quantization": bool,
        /// Quantize constants in f32
        legacy_quantize: bool,
        /// Names of ops that keep taking floats
        ops_blocklist: Vec<String>,
        /// Named locations whose ops keep taking floats
        locs_blocklist: Vec<String>,
        /// Keep each float op, and compare the two at run time
        numeric_verify: bool,
        /// The float ops feed each other, so errors add up
        whole_model_verify: bool,
        /// A comparison fails where the error is beyond the tolerance
        log_if_failed: bool,
        /// The tolerance, in quantization steps
        error_tolerance: f64 = 5.0,
        ..casts: OwnCasts,
    }
}

patterns! {
    static ON_OPS for Quantizer = [Quantizer::quantize_users, Quantizer::quantize_producer, drop_round_trip];
}

patterns! {
    static HYBRIDS = [
        transpose_conv_weights = |op: TransposeConv, ir: &mut Ir| take_quantized_weights(*op, [8, 16], ir),
        lookup_table = |op: EmbeddingLookup, ir: &mut Ir| take_quantized_weights(*op, [4, 8], ir),
    ];
}

patterns! {
    static ON_CONSTANTS for Quantizer = [Quantizer::store_constant, states::store_variable];
}

patterns! {
    pub(super) static BIASES = [dequantize_bias];
}

struct Quantizer {
    options: Options,
    is_dynamic: bool,
    custom_is_weight_only: CustomOps<bool>,
    verifier: Option<Verifier>,
}

#[derive(PartialEq)]
enum Outcome {
    Quantized,
    Unchanged,
    /// The op stays float, and the float model of the verifier got a copy.
    Copied,
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let (mode, at) = (cx.casts.mode, function.location(ir));
    let mut quantizer = Quantizer {
        options: Options::clone(cx),
        is_dynamic: cx.dynamic_range || mode == CastMode::Dynamic,
        custom_is_weight_only: CustomOps::parse(CUSTOM_WEIGHT_ONLY, &cx.custom_weight_only, at, |it| it.parse().ok())?,
        verifier: cx.numeric_verify.then(|| Verifier::new(cx)),
    };
    quantizer.check_options(function, ir)?;
    if mode == CastMode::Strict {
        strict::PATTERNS.apply_greedily(ir, function)?;
    } else {
        let hybrids = (quantizer.is_dynamic || mode != CastMode::Static).then_some(&HYBRIDS);
        (ON_OPS.with(&mut quantizer), hybrids).apply_greedily(ir, function)?;
    }
    let heeds_kernels = !rules::ignores_kernels(ir);
    if heeds_kernels {
        states::unmark(function, ir)?;
    }
    // This loses the floats, so it waits until no op can want them back.
    (ON_CONSTANTS.with(&mut quantizer), heeds_kernels.then_some(&BIASES)).apply_greedily(ir, function)?;
    // Marks can ask for what an op cannot be, such as other scales on each side of a transposition.
    let mut quantizable = function.walk::<Op>(ir).into_iter().filter(|&op| rules::is_quantizable(op, ir));
    quantizable.try_for_each(|op| verify_shell(ir, op))
}

/// Quantizing what was dequantized from the same type gives it back.
pub(super) fn drop_round_trip(cast: Quantize, ir: &mut Ir) -> Rewrite {
    let source = CASTS.source(cast.input(ir), ir).filter(|source| source.ty(ir) == cast.result_type(ir))?;
    ir.replace(cast, [source])
}

/// The op has a kernel for weights of these widths beside float inputs.
fn take_quantized_weights(op: Op, widths: [u32; 2], ir: &mut Ir) -> Rewrite {
    let index = op.interface::<Affine>(ir)?.weights;
    let weights = CASTS.source(op.operand(ir, index), ir)?;
    require(widths.contains(&quantized(weights, ir)?.width()))?;
    let mut operands = op.operands(ir).to_vec();
    operands[index] = weights;
    require(rules::has_kernel(op, &operands, op.results(ir), ir))?;
    ir.set_operand(op, index, weights);
    Some(())
}

/// A constant for an op that stays float keeps its full precision, unless the model's own cast clips it.
fn restore_constant(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let mark = ir.producer::<Quantize>(cast.input(ir))?;
    let values = rules::float_constant(mark.input(ir), ir).filter(|it| it.element_type().is_f32())?;
    require(mark.has_attr(ir, VOLATILE) || weights::fit(values, quantized(mark.result(ir), ir)?))?;
    ir.cursor_before(cast);
    Const::of(values).replace(cast, ir)
}

/// Whether an op that may have effects stays beside its quantized forms.
pub(super) fn leaves_float_twins(ir: &Ir) -> bool {
    upstream_fault!(
        ir,
        "quantized-twins",
        "an op with effects stays beside its quantized copies, and so runs repeatedly"
    )
}

impl Quantizer {
    fn check_options(&self, function: Func, ir: &Ir) -> Verdict {
        let given = &self.options;
        if !self.is_dynamic {
            let options = [
                ("enable-weight-only-quantization", given.weight_only),
                (CUSTOM_WEIGHT_ONLY, !given.custom_weight_only.is_empty()),
                ("enable-float16-quantization", given.float16),
            ];
            refuse_idle(&options, "without dynamic range", function, ir)?;
        }
        if !given.numeric_verify {
            let options = [("whole-model-verify", given.whole_model_verify), ("log-if-failed", given.log_if_failed)];
            refuse_idle(&options, "without numeric-verify", function, ir)?;
        }
        if given.casts.mode == CastMode::Strict {
            let options = [
                ("enable-dynamic-range-quantization", given.dynamic_range),
                ("ops-blocklist", !given.ops_blocklist.is_empty()),
                ("locs-blocklist", !given.locs_blocklist.is_empty()),
                ("numeric-verify", given.numeric_verify),
            ];
            refuse_idle(&options, "in the mode Strict", function, ir)?;
        }
        Ok(())
    }

    /// A quantized constant is stored as integers.
    fn store_constant(&self, cast: Quantize, ir: &mut Ir) -> Rewrite {
        let stored =
            weights::quantize(cast.input(ir), quantized(cast.result(ir), ir)?, self.options.legacy_quantize, ir)?;
        let constant = QConst::of(cast.result_type(ir), stored);
        constant.given(cast.attr(ir, VOLATILE), |new, mark| new.annotate(VOLATILE, mark)).replace(cast, ir)
    }

    /// Quantizes the users of a cast, up to the first that cannot be.
    fn quantize_users(&mut self, cast: Dequantize, ir: &mut Ir) -> Rewrite {
        let mut changed = None;
        for user in cast.users(ir).collect::<Vec<_>>() {
            match if user.is_erased(ir) { Some(Outcome::Unchanged) } else { self.quantize(user, ir) } {
                Some(Outcome::Quantized) => changed = Some(()),
                Some(Outcome::Unchanged) => {}
                Some(Outcome::Copied) => return Some(()),
                None => return restore_constant(cast, ir).or(changed),
            }
        }
        changed
    }

    /// Reaches the ops that have no dequantized operand.
    fn quantize_producer(&mut self, cast: Quantize, ir: &mut Ir) -> Rewrite {
        require(!self.is_dynamic && quantized(cast.input(ir), ir).is_none())?;
        require(self.quantize(cast.input(ir).defining_op(ir)?, ir)? != Outcome::Unchanged)
    }

    /// `None` if the op must go on computing with floats that are not quantized.
    fn quantize(&mut self, op: Op, ir: &mut Ir) -> Option<Outcome> {
        let is_cast = op.is::<Quantize>(ir) || op.is::<Dequantize>(ir);
        if is_cast || op.has(ir, Flags::TERMINATOR) || op.has(ir, Flags::CONSTANT_LIKE) {
            return None;
        }
        let custom_is_weight_only = self.custom_is_weight_only.get(op, ir).filter(|_| self.is_dynamic);
        if !rules::is_quantizable(op, ir) && custom_is_weight_only.is_none() {
            return self.verifier.as_mut()?.copy_into_float_model(op, ir).map(|()| Outcome::Copied);
        }
        let is_blocked = self.options.ops_blocklist.iter().any(|name| name == op.name(ir));
        if is_blocked && !self.is_dynamic || self.is_blocked_location(op.location(ir)) {
            return None;
        }
        if self.verifier.is_some() && Verifier::is_reference(op, ir) {
            return Some(Outcome::Unchanged);
        }
        let lacks_kernel = op.interface::<DynamicRange>(ir).map(|rule| rule.kernel == DynamicRangeKernel::Missing);
        let hybrid = custom_is_weight_only.copied().or(lacks_kernel.filter(|_| self.is_dynamic));
        let takes_floats =
            hybrid.is_some_and(|only| only || is_blocked || self.options.weight_only || self.options.float16);
        let as_it_is = |value: Value, is_allowed| (is_allowed || !value.ty(ir).element().is_f32()).then_some(value);
        // A layer with dynamic range goes on taking its activations as floats, wherever they come from.
        let weights = op.interface::<DynamicRange>(ir).filter(|_| self.is_dynamic);
        let operands = op.operands(ir).iter().enumerate().map(|(index, &operand)| {
            let is_taken = !takes_floats && weights.is_none_or(|rule| rule.operands.contains(&index));
            CASTS.source(operand, ir).filter(|_| is_taken).or_else(|| as_it_is(operand, hybrid.is_some()))
        });
        let results =
            op.results(ir).iter().map(|&result| match rules::keeps_float_results(op, ir) || weights.is_some() {
                true => Some(result),
                false => CASTS.only_quantized(result, ir).or_else(|| as_it_is(result, hybrid.is_some())),
            });
        let (operands, results): (Vec<_>, Vec<_>) = (operands.collect::<Option<_>>()?, results.collect::<Option<_>>()?);
        if operands == op.operands(ir) && results == op.results(ir) {
            return Some(Outcome::Unchanged);
        }
        if !rules::has_kernel(op, &operands, &results, ir) {
            // Its weights are still worth storing as integers.
            return hybrid.map(|_| Outcome::Unchanged);
        }
        let new = quantized_copy(op, &operands, &results, ir);
        if rules::keeps_float_results(op, ir) {
            return ir.erase(op).map(|()| Outcome::Quantized);
        }
        if let Some(verifier) = &self.verifier {
            verifier.compare(new, op, ir);
        }
        if op.is_trivially_dead(ir) || op.is_unused(ir) && !leaves_float_twins(ir) {
            ir.erase(op);
        }
        Some(Outcome::Quantized)
    }

    fn is_blocked_location(&self, location: Location) -> bool {
        matches!(location.kind(), LocationKind::Named(name, _) if self.options.locs_blocklist.iter().any(|it| it == name.as_str()))
    }
}

/// Makes a copy of `op` compute `results`, its own or what they are quantized to, from `operands`.
pub(super) fn quantized_copy(op: Op, operands: &[Value], results: &[Value], ir: &mut Ir) -> Op {
    ir.cursor_after(op);
    let new = retyped(ir, op, operands, &ir.types_of(results));

    // TensorFlow does not revisit the users, which shows in the order of the ops.
    let touched = ir.swap_touched(None);
    results.iter().zip(new.results(ir).to_vec()).for_each(|(&old, new)| ir.replace_all_uses(old, new));
    ir.swap_touched(touched);
    if op.is_effect_free(ir) || !leaves_float_twins(ir) {
        let casts: Vec<Op> = results.iter().filter_map(|old| old.defining_op(ir)).filter(|&cast| cast != op).collect();
        casts.into_iter().for_each(|cast| _ = ir.erase(cast));
    }
    new
}
