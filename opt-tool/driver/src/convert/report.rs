//! What quantizing did to a model: its error, where that comes from, and what stayed float.

use std::fmt::Write;

use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo::{Convolution, DotGeneral, UniformDequantize, UniformQuantize};
use relit_ir::{Ir, Op, Value};
use relit_quantization::interfaces::Affine;
use relit_tflite_dialects::tfl::quantization::CASTS;

use super::calibration::Errors;
use super::describe;

const WORST_LAYERS: usize = 5;

/// The ops that compute on floats. Casts, constants and control flow do not.
pub fn float_ops(root: Op, ir: &Ir) -> Vec<Op> {
    let is_float = |value: &Value| value.ty(ir).element().is_float();
    let computes = |op: &Op| {
        let is_control =
            !op.regions(ir).is_empty() || op.results(ir).is_empty() || relit_analysis::callees(*op, ir).is_some();
        let is_cast = CASTS.is_quantize(*op, ir)
            || CASTS.is_dequantize(*op, ir)
            || op.is::<UniformQuantize>(ir)
            || op.is::<UniformDequantize>(ir);
        // A pool or a reduction counts, and the ops on single elements inside it do not.
        let is_inner = op.parent(ir).is_some_and(|outer| is_reduction(outer, ir));
        (!is_control || is_reduction(*op, ir)) && !op.operands(ir).is_empty() && !is_cast && !is_inner
    };
    let ops = root.walk_preorder::<Op>(ir).into_iter().filter(computes);
    ops.filter(|op| op.operands(ir).iter().chain(op.results(ir)).any(is_float)).collect()
}

fn is_reduction(op: Op, ir: &Ir) -> bool {
    op.is::<relit_hlo::stablehlo::Reduce>(ir) || op.is::<relit_hlo::stablehlo::ReduceWindow>(ir)
}

/// The layers whose weights are constants of full precision.
pub fn float_layers(root: Op, ir: &Ir) -> Vec<Op> {
    let weights = |op: &Op| match op.is::<Convolution>(ir) || op.is::<DotGeneral>(ir) {
        true => Some(op.operand(ir, relit_layers::WEIGHTS)),
        false => op.operands(ir).get(op.interface::<Affine>(ir)?.weights).copied(),
    };
    let is_float = |weights: Value| weights.constant(ir).is_some() && Quantized::of(weights.ty(ir)).is_none();
    root.walk_preorder::<Op>(ir).into_iter().filter(|op| weights(op).is_some_and(is_float)).collect()
}

pub fn write(mode: &str, errors: Option<Result<Errors, String>>, stay_float: &[Op], ir: &Ir) -> String {
    let mut text = format!("Quantized to {mode}. ");
    let _ = match errors {
        Some(Ok(errors)) => write_errors(&mut text, &errors, ir),
        Some(Err(cause)) => writeln!(text, "Its error could not be measured: {cause}"),
        None => writeln!(text, "With --calibration its error would be measured."),
    };
    if !stay_float.is_empty() {
        text += "These ops stay in floats:\n";
        text.extend(stay_float.iter().map(|&op| format!("  {}\n", describe(op, ir))));
    }
    text
}

fn write_errors(text: &mut String, errors: &Errors, ir: &Ir) -> std::fmt::Result {
    writeln!(text, "Its error against the float model, on {} sample(s):", errors.samples)?;
    for (name, distance) in &errors.outputs {
        writeln!(text, "  {name}: {distance}")?;
    }
    let added = |op: Op| {
        errors.layers[&op].relative() - op.operands(ir).iter().map(|&it| error_of(it, errors, ir)).fold(0.0, f64::max)
    };
    let mut layers: Vec<(f64, Op)> = errors
        .layers
        .keys()
        .filter(|&&op| is_changed(op, ir))
        .map(|&op| (added(op), op))
        .filter(|(added, _)| *added > 0.0)
        .collect();
    layers.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.id().cmp(&b.1.id())));
    if !layers.is_empty() {
        writeln!(text, "These layers add most to the error of their inputs:")?;
    }
    layers
        .iter()
        .take(WORST_LAYERS)
        .try_for_each(|&(added, op)| writeln!(text, "  {:+.2}% {}", 100.0 * added, describe(op, ir)))
}

/// Looks through the casts that quantizing has added.
fn error_of(value: Value, errors: &Errors, ir: &Ir) -> f64 {
    let mut sources = std::iter::successors(value.defining_op(ir), |op| op.operands(ir).first()?.defining_op(ir));
    sources.find_map(|op| errors.layers.get(&op)).map_or(0.0, |distance| distance.relative())
}

/// Whether `op` works on quantized or narrowed values.
fn is_changed(op: Op, ir: &Ir) -> bool {
    let is_narrow = |&value: &Value| {
        Quantized::of(value.ty(ir)).is_some() || value.defining_op(ir).is_some_and(|it| CASTS.is_dequantize(it, ir))
    };
    op.regions(ir).is_empty() && op.operands(ir).iter().any(is_narrow)
}
