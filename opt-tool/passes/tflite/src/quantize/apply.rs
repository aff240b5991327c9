//! Makes each quantizable op between dequantize and quantize ops work on the quantized values themselves, and then
//! turns marked constants into integers. With dynamic range, only an op's weights are quantized.

use relit_core_dialects::func::Func;
use relit_ir::LocationKind;
use relit_ir::verify::verify_shell;
use relit_quantization::{VOLATILE, retyped, rules, weights};
use relit_rewrite::pass::OptionKind;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::quantization::{DynamicRange, DynamicRangeKernel};
use relit_tflite_dialects::tfl::{Const, Dequantize, EmbeddingLookup, QConst, Quantize, TransposeConv};

use super::numeric_verify::Verifier;
use super::{CASTS, CustomOps, FLOAT16, QDQ_MODE, dequantize_bias, quantized, refuse_idle, states, strict};

const CUSTOM_WEIGHT_ONLY: &str = "enable-custom-op-weight-only";

pub static PASS: Pass = pass!("tfl-quantize", "Make the ops between casts work on quantized values", run)
    .titled("QuantizePass")
    .with_options(&[
        PassOption::flag("enable-dynamic-range-quantization", false, "Activations stay floats"),
        PassOption::flag("enable-weight-only-quantization", false, "With dynamic range, ops take floats alone"),
        PassOption::text(CUSTOM_WEIGHT_ONLY, "", "Which custom ops take floats alone, as in MyOp=true,Other=false"),
        FLOAT16,
        PassOption::flag("legacy-quantize", false, "Quantize constants in f32"),
        PassOption::list("ops-blocklist", "Names of ops that keep taking floats"),
        PassOption::list("locs-blocklist", "Named locations whose ops keep taking floats"),
        PassOption::flag("numeric-verify", false, "Keep each float op, and compare the two at run time"),
        PassOption::flag("whole-model-verify", false, "The float ops feed each other, so errors add up"),
        PassOption::flag("log-if-failed", false, "A comparison fails where the error is beyond the tolerance"),
        PassOption::new("error-tolerance", OptionKind::Float, "5.0", "The tolerance, in quantization steps"),
        QDQ_MODE,
    ]);

struct Quantizer<'a> {
    is_dynamic: bool,
    is_weight_only: bool,
    is_half: bool,
    custom_is_weight_only: CustomOps<bool>,
    blocked_ops: Vec<&'a str>,
    blocked_locations: Vec<&'a str>,
    verifier: Option<Verifier>,
}

#[derive(PartialEq)]
enum Outcome {
    Quantized,
    Unchanged,
    /// The op stays float, and the float model of the verifier got a copy.
    Copied,
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let mode = cx.text(QDQ_MODE.name);
    let quantizer = Quantizer {
        is_dynamic: cx.flag("enable-dynamic-range-quantization") || mode == "Dynamic",
        is_weight_only: cx.flag("enable-weight-only-quantization"),
        is_half: cx.flag(FLOAT16.name),
        custom_is_weight_only: CustomOps::parse(CUSTOM_WEIGHT_ONLY, cx, function.location(ir), |it| it.parse().ok())?,
        blocked_ops: cx.list("ops-blocklist"),
        blocked_locations: cx.list("locs-blocklist"),
        verifier: cx.flag("numeric-verify").then(|| Verifier::new(cx)),
    };
    check_options(function, &quantizer, ir, cx)?;
    let makes_hybrids = quantizer.is_dynamic || mode != "Static";
    let patterns = match mode {
        "Strict" => strict::patterns(),
        _ => Patterns::new()
            .with(|cast: Dequantize, ir| quantizer.quantize_users(cast, ir))
            .with_if(!quantizer.is_dynamic, |cast: Quantize, ir| quantizer.quantize_producer(cast, ir))
            .with(drop_round_trip)
            .with_if(makes_hybrids, |op: TransposeConv, ir| take_quantized_weights(*op, [8, 16], ir))
            .with_if(makes_hybrids, |op: EmbeddingLookup, ir| take_quantized_weights(*op, [4, 8], ir)),
    };
    patterns.apply_greedily(ir, function);
    let heeds_kernels = !rules::ignores_kernels(ir);
    if heeds_kernels {
        states::unmark(*function, ir)?;
    }
    // This loses the floats, so it waits until no op can want them back.
    let single_precision = cx.flag("legacy-quantize");
    Patterns::new()
        .with(|cast: Quantize, ir| store_constant(cast, single_precision, ir))
        .with(states::store_variable)
        .with_if(heeds_kernels, dequantize_bias)
        .apply_greedily(ir, function);
    // Marks can ask for what an op cannot be, such as other scales on each side of a transposition.
    let mut quantizable = function.walk::<Op>(ir).into_iter().filter(|&op| rules::is_quantizable(op, ir));
    quantizable.try_for_each(|op| verify_shell(ir, op))
}

fn check_options(function: Func, quantizer: &Quantizer, ir: &Ir, cx: &PassContext) -> Verdict {
    let (flag, text) = (|name| (name, cx.flag(name)), |name| (name, !cx.text(name).is_empty()));
    if !quantizer.is_dynamic {
        let options = [flag("enable-weight-only-quantization"), text(CUSTOM_WEIGHT_ONLY), flag(FLOAT16.name)];
        refuse_idle(&options, "without dynamic range", function, ir)?;
    }
    if quantizer.verifier.is_none() {
        refuse_idle(&["whole-model-verify", "log-if-failed"].map(flag), "without numeric-verify", function, ir)?;
    }
    if cx.text(QDQ_MODE.name) == "Strict" {
        let options = [
            flag("enable-dynamic-range-quantization"),
            text("ops-blocklist"),
            text("locs-blocklist"),
            flag("numeric-verify"),
        ];
        refuse_idle(&options, "in the mode Strict", function, ir)?;
    }
    Ok(())
}

/// A quantized constant is stored as integers.
fn store_constant(cast: Quantize, single_precision: bool, ir: &mut Ir) -> Rewrite {
    let stored = weights::quantize(cast.operand(ir, 0), quantized(cast.result(ir), ir)?, single_precision, ir)?;
    QConst::of(cast.result_type(ir), stored.attr()).optional_attr(VOLATILE, cast.attr(ir, VOLATILE)).replace(cast, ir)
}

/// Quantizing what was dequantized from the same type gives it back.
pub(super) fn drop_round_trip(cast: Quantize, ir: &mut Ir) -> Rewrite {
    let source = CASTS.source(cast.operand(ir, 0), ir).filter(|source| source.ty(ir) == cast.result_type(ir))?;
    ir.replace(cast, [source])
}

/// The op has a kernel for weights of these widths beside float inputs.
fn take_quantized_weights(op: Op, widths: [u32; 2], ir: &mut Ir) -> Rewrite {
    let weights = CASTS.source(op.operand(ir, 1), ir)?;
    quantized(weights, ir).filter(|ty| widths.contains(&ty.width()))?;
    let mut operands = op.operands(ir).to_vec();
    operands[1] = weights;
    require(rules::has_kernel(op, &operands, op.results(ir), ir))?;
    ir.set_operand(op, 1, weights);
    Some(())
}

/// A constant for an op that stays float keeps its full precision, unless the model's own cast clips it.
fn restore_constant(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let mark = ir.producer::<Quantize>(cast.operand(ir, 0))?;
    let values = rules::float_constant(mark.operand(ir, 0), ir).filter(|it| it.element_type().is_f32())?;
    require(mark.has_attr(ir, VOLATILE) || weights::fit(values, quantized(mark.result(ir), ir)?))?;
    ir.cursor_before(cast);
    Const::of(values.attr()).replace(cast, ir)
}

/// Whether an op that may have effects stays beside its quantized forms.
pub(super) fn leaves_float_twins(ir: &Ir) -> bool {
    upstream_fault!(
        ir,
        "quantized-twins",
        "an op with effects stays beside its quantized copies, and so runs repeatedly"
    )
}

impl Quantizer<'_> {
    /// Quantizes the users of a cast, up to the first that cannot be.
    fn quantize_users(&self, cast: Dequantize, ir: &mut Ir) -> Rewrite {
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
    fn quantize_producer(&self, cast: Quantize, ir: &mut Ir) -> Rewrite {
        let floats = Some(cast.operand(ir, 0)).filter(|&input| quantized(input, ir).is_none())?;
        (self.quantize(floats.defining_op(ir)?, ir)? != Outcome::Unchanged).then_some(())
    }

    /// `None` if the op must go on computing with floats that are not quantized.
    fn quantize(&self, op: Op, ir: &mut Ir) -> Option<Outcome> {
        let is_cast = op.is::<Quantize>(ir) || op.is::<Dequantize>(ir);
        if is_cast || op.has(ir, Flags::TERMINATOR) || op.has(ir, Flags::CONSTANT_LIKE) {
            return None;
        }
        let custom_is_weight_only = self.custom_is_weight_only.get(op, ir).filter(|_| self.is_dynamic);
        if !rules::is_quantizable(op, ir) && custom_is_weight_only.is_none() {
            return self.verifier.as_ref()?.copy_into_float_model(op, ir).map(|()| Outcome::Copied);
        }
        let is_blocked = self.blocked_ops.contains(&op.name(ir));
        if is_blocked && !self.is_dynamic || self.is_blocked_location(op.location(ir)) {
            return None;
        }
        if self.verifier.is_some() && Verifier::is_reference(op, ir) {
            return Some(Outcome::Unchanged);
        }
        let lacks_kernel = op.interface::<DynamicRange>(ir).map(|rule| rule.kernel == DynamicRangeKernel::Missing);
        let hybrid = custom_is_weight_only.copied().or(lacks_kernel.filter(|_| self.is_dynamic));
        let takes_floats = hybrid.is_some_and(|only| only || is_blocked || self.is_weight_only || self.is_half);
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
        matches!(location.kind(), LocationKind::Named(name, _) if self.blocked_locations.contains(&name.as_str()))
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
