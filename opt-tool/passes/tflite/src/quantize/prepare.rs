//! Marks each float value whose quantization parameters can be found with a quantize and a dequantize op. They come
//! from statistics, from given input ranges, from the contents of weights and from the rules of the ops.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_ir::Severity;
use relit_quantization::rules::{holds_floats, keeps_scales};
use relit_quantization::{Casts, Propagation, Range, Scheme, statistics, with_signedness};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Quantize, Reshape, Transpose};

use super::{CASTS, QDQ_MODE, preparing, quantized, recurrent, trusts_casts};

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
    preparing(function, ir, |ir| mark_values(function, ir, cx))
}

fn mark_values(function: Func, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let (is_signed, is_calibrated) = (cx.flag("quantize-signed"), cx.flag("post-training-quantize"));
    let width = if is_signed { cx.int("activation-number-of-bits") as u32 } else { 8 };
    let activations = Scheme::new(width, is_signed).with_single_precision(cx.flag("legacy-float-scale"));
    let root = Function::wrap(*function);
    if is_calibrated {
        statistics::remove_redundant(*function, CASTS, keeps_scales, ir);
    } else if !cx.flag("disable-set-input-nodes-quantization-params") {
        let Some(ranges) = input_ranges(root, cx, ir)? else { return Ok(()) };
        mark_inputs(root, &ranges, activations.with_single_precision(false), ir);
    }
    let has_casts = function.children(ir).any(|op| CASTS.is_dequantize(op, ir));
    Patterns::new()
        .with_if(is_calibrated, recurrent::share_state_range)
        .with_if(trusts_casts(cx), follow_transposed_axis)
        .with_if(trusts_casts(cx), follow_reshaped_axis)
        .apply_greedily(ir, function);
    let kernels = recurrent::Marker::new(activations);
    Patterns::new()
        .with_if(is_signed, make_signed)
        .with_if(is_calibrated, |op: Op, ir| kernels.mark(op, ir))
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
    Ok(())
}

fn is_unmarked_input(argument: Value, ir: &Ir) -> bool {
    holds_floats(argument, ir) && CASTS.only_quantized(argument, ir).is_none()
}

/// The ranges that the options give to arguments. `None`, with a warning, if `main` lacks some that it needs.
fn input_ranges(function: Function, cx: &PassContext, ir: &Ir) -> Result<Option<Vec<Option<Range>>>, Diagnostic> {
    let (name, arguments) = (function.sym_name(ir), function.args(ir));
    if name != "main" {
        let is_listed = cx.list("quantize-allowlist").contains(&name.as_str());
        return Ok(Some(vec![is_listed.then_some(Range { min: 0.0, max: 255.0 }); arguments.len()]));
    }
    let read = |text: &str| match text.split_once('|')? {
        ("", _) | (_, "") => Some(None),
        (min, max) => Some(Some(Range { min: min.parse().ok()?, max: max.parse().ok()? })),
    };
    let texts = cx.text("input-ranges").split_terminator(',');
    let ranges: Option<Vec<_>> = texts.map(read).collect();
    let ranges = ranges.ok_or_else(|| Diagnostic::error(function.location(ir), "each input range must be MIN|MAX"))?;
    if ranges.len() != arguments.len() && arguments.iter().any(|&argument| is_unmarked_input(argument, ir)) {
        let message = "'main' stays as it is: input-ranges must have one range for each of its arguments";
        ir.report(Diagnostic::new(Severity::Warning, function.location(ir), message.into()));
        return Ok(None);
    }
    Ok(Some(ranges))
}

/// The casts of argument `n` go before op `n`, or before its first user if that is earlier.
fn mark_inputs(function: Function, ranges: &[Option<Range>], scheme: Scheme, ir: &mut Ir) -> Option<()> {
    let entry = function.entry(ir)?;
    let mut nth = entry.ops(ir).next()?;
    for (argument, range) in entry.args(ir).to_vec().into_iter().zip(ranges) {
        let range = range.filter(|_| is_unmarked_input(argument, ir));
        let Some(ty) = range.and_then(|range| scheme.per_tensor(argument.ty(ir).element(), range.widened())) else {
            nth = nth.next(ir).unwrap_or(nth);
            continue;
        };
        let users = argument.users(ir).filter_map(|user| entry.find_ancestor(ir, user));
        let first = users.fold(nth, |first, user| if user.is_before(ir, first) { user } else { first });
        ir.set_cursor(Place::Before(first));
        ir.set_cursor_location(argument.location(ir));
        CASTS.mark(ir, argument, ty, None);
        // The two casts moved it on by two.
        nth = nth.previous(ir)?;
    }
    Some(())
}

/// A cast to unsigned integers becomes one to signed integers for the same numbers.
fn make_signed(cast: Quantize, ir: &mut Ir) -> Rewrite {
    let signed = with_signedness(quantized(cast.result(ir), ir).filter(|ty| !ty.is_signed())?, true)?;
    CASTS.quantize(cast.operand(ir, 0), cast.result_type(ir).with_element(signed.ty())).replace(cast, ir)
}

/// Scales along an axis follow it through a transposition.
fn follow_transposed_axis(op: Transpose, ir: &mut Ir) -> Rewrite {
    let ty = unfollowed_scales(*op, ir)?;
    let axis = op.operand(ir, 1).dense(ir)?.i64s().position(|from| Some(from) == ty.axis())?;
    mark_result(*op, ty.with_axis(axis as i64), ir)
}

/// Scales along an axis follow it through a reshape that keeps it whole.
fn follow_reshaped_axis(op: Reshape, ir: &mut Ir) -> Rewrite {
    let ty = unfollowed_scales(*op, ir)?;
    let (from, to) = (op.operand(ir, 0).ty(ir).static_shape()?, op.result_type(ir).static_shape()?);
    let place =
        |shape: &[i64], axis| Some((*shape.get(axis)?, relit_ir::tensor::shape::element_count(&shape[..axis])?));
    let wanted = place(from, ty.axis()? as usize)?;
    let axis = (0..to.len()).find(|&axis| place(to, axis) == Some(wanted))?;
    mark_result(*op, ty.with_axis(axis as i64), ir)
}

/// The per-axis type that the input of `op` is marked with, if its result is not marked yet.
fn unfollowed_scales(op: Op, ir: &Ir) -> Option<Quantized> {
    let cast = ir.producer::<Quantize>(CASTS.source(op.operand(ir, 0), ir)?)?;
    let is_marked = op.users(ir).next().is_some_and(|user| user.is::<Quantize>(ir));
    quantized(cast.result(ir), ir).filter(|ty| ty.is_per_axis() && !is_marked)
}

fn mark_result(op: Op, ty: Quantized, ir: &mut Ir) -> Rewrite {
    Casts::cursor_after(ir, op.result(ir));
    CASTS.mark(ir, op.result(ir), ty, None)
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
