//! The ranges that calibration recorded in `stats` ops, and the parameters that follow from them.

use relit_core_dialects::quant::{Quantized, scientific};
use relit_ir::Severity;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::quantfork::AnyStats;
use relit_tflite_dialects::tfl::quantization::FixedOutputRange;

use crate::rules::holds_floats;
use crate::{Casts, Range, Scheme, VOLATILE};

fn ranges_in(pairs: Attr) -> Option<Vec<Range>> {
    let bounds: Vec<f64> = pairs.as_dense()?.f64s().collect();
    Some(bounds.as_chunks().0.iter().map(|&[min, max]| Range { min, max }).collect())
}

/// The range of the whole tensor.
pub fn layer_range(stats: AnyStats, ir: &Ir) -> Option<Range> {
    ranges_in(stats.layer_stats(ir))?.pop()
}

/// Statistics become a pair of casts that covers their range.
pub fn to_casts(op: Op, casts: Casts, scheme: Scheme, ir: &mut Ir) -> Rewrite {
    let stats = casts.stats(op, ir)?;
    let ty = activation_type(stats, scheme, ir)?;
    let marked = casts.round_trip(ir, stats.arg(ir), ty, Some(VOLATILE));
    ir.replace(stats, [marked])
}

/// The type of the activation that `stats` describes. Warns of ranges that quantize badly.
fn activation_type(stats: AnyStats, scheme: Scheme, ir: &Ir) -> Option<Quantized> {
    let (ranges, axis) = match stats.axis_stats(ir) {
        Some(slices) => (ranges_in(slices)?, Some(usize::try_from(stats.axis(ir)?).ok()?)),
        None => (vec![layer_range(stats, ir)?], None),
    };
    let bits = scheme.storage.width();
    let warn = |message| ir.report(Diagnostic::new(Severity::Warning, stats.location(ir), message));
    let usable = |range: Range| {
        // The 16-bit kernels are symmetric.
        let range = if bits == 16 { range.with_zero().symmetric() } else { range.with_zero() };
        let [min, max, width, least] = [range.min, range.max, range.width(), Range::LEAST_WIDTH].map(scientific);
        if bits <= 8 && range.width() >= 10.0 {
            warn(format!("Tensor range is too wide to be quantized. Range: {width}, bit width: {bits}"));
        }
        if range.width() >= Range::LEAST_WIDTH {
            return range;
        }
        warn(format!("Tensor range ({min}, {max}) is too narrow, so each end moves out by {least}"));
        Range { min: range.min - Range::LEAST_WIDTH, max: range.max + Range::LEAST_WIDTH }
    };
    scheme.covering(stats.result_type(ir).element(), &ranges.into_iter().map(usable).collect::<Vec<_>>(), axis)
}

/// Removes the statistics of values whose parameters are settled some other way: by a quantize op, by the fixed range
/// of their op, or by other statistics across an op that keeps scales.
pub fn remove_redundant(root: Op, casts: Casts, keeps_scales: fn(Op, &Ir) -> bool, ir: &mut Ir) {
    for op in root.walk::<Op>(ir).into_iter().filter(|&op| casts.is_quantize(op, ir)).collect::<Vec<_>>() {
        if let Some(stats) = casts.stats_before(op.operand(ir, 0), ir) {
            ir.set_operand(op, 0, stats.arg(ir));
            if stats.is_unused(ir) {
                ir.erase(stats);
            }
        }
    }
    let all: Vec<AnyStats> = root.walk(ir).into_iter().filter_map(|op| casts.stats(op, ir)).collect();
    let mut redundant: Set<Op> =
        all.iter().filter(|&&stats| follows_input(stats, keeps_scales, ir)).map(|stats| **stats).collect();
    // The other statistics reach backwards, as far as scales are kept.
    let mut pending: Vec<AnyStats> = all.iter().copied().filter(|stats| !redundant.contains(&**stats)).collect();
    let mut crossed = Set::new();
    while let Some(stats) = pending.pop() {
        let producer = stats.arg(ir).defining_op(ir).filter(|&op| keeps_scales(op, ir) && crossed.insert(op));
        for input in producer.iter().flat_map(|op| op.operands(ir)).filter_map(|&it| casts.stats_before(it, ir)) {
            redundant.insert(*input);
            pending.push(input);
        }
    }
    for stats in all.into_iter().filter(|stats| redundant.contains(&**stats)) {
        ir.replace(stats, [stats.arg(ir)]);
    }
}

/// Whether the op before `stats` fixes its range, or hands on the statistics of its one float operand.
fn follows_input(stats: AnyStats, keeps_scales: fn(Op, &Ir) -> bool, ir: &Ir) -> bool {
    let Some(op) = stats.arg(ir).defining_op(ir) else { return false };
    let operands = op.operands(ir);
    op.interface::<FixedOutputRange>(ir).is_some()
        || keeps_scales(op, ir)
            && stats.arg(ir).has_one_use(ir)
            && operands.iter().filter(|&&operand| holds_floats(operand, ir)).nth(1).is_none()
            && operands.iter().any(|&operand| ir.producer::<AnyStats>(operand).is_some())
}
