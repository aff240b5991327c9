//! The ranges that calibration recorded in `stats` ops, and the parameters that follow from them.

use relit_core_dialects::quant::{Quantized, scientific};
use relit_ir::{OpDef, Severity};
use relit_rewrite::prelude::*;

use crate::interfaces::{Affine, Calibrated, FixedOutputRange, SameScales};
use crate::rules::{self, float_constant, holds_floats};
use crate::{Casts, Range, Scheme, VOLATILE};

/// Any op that is [`Calibrated`].
#[derive(Clone, Copy)]
pub struct Stats(Op);

impl View for Stats {
    fn matches(def: &'static OpDef) -> bool {
        def.interfaces.get::<Calibrated>().is_some()
    }

    fn wrap(op: Op) -> Stats {
        Stats(op)
    }

    fn op(self) -> Op {
        self.0
    }
}

impl std::ops::Deref for Stats {
    type Target = Op;

    fn deref(&self) -> &Op {
        &self.0
    }
}

impl Stats {
    pub fn arg(self, ir: &Ir) -> Value {
        self.operand(ir, 0)
    }
}

fn ranges_in(pairs: Attr) -> Option<Vec<Range>> {
    let bounds: Vec<f64> = pairs.as_dense()?.f64s().collect();
    Some(bounds.as_chunks().0.iter().map(|&[min, max]| Range { min, max }).collect())
}

/// The range of the whole tensor.
pub fn layer_range(stats: Stats, ir: &Ir) -> Option<Range> {
    ranges_in((stats.interface::<Calibrated>(ir)?.layer)(*stats, ir))?.pop()
}

/// Statistics become a pair of casts that covers their range.
pub fn to_casts(op: Op, casts: Casts, scheme: Scheme, ir: &mut Ir) -> Rewrite {
    let stats = casts.stats(op, ir)?;
    let ty = activation_type(stats, scheme, ir)?;
    let marked = casts.round_trip(ir, stats.arg(ir), ty, Some(VOLATILE));
    ir.replace(stats, [marked])
}

/// The type of the activation that `stats` describes. Warns of ranges that quantize badly.
fn activation_type(stats: Stats, scheme: Scheme, ir: &Ir) -> Option<Quantized> {
    let (ranges, axis) = match (stats.interface::<Calibrated>(ir)?.slices)(*stats, ir) {
        Some((slices, axis)) => (ranges_in(slices)?, Some(usize::try_from(axis).ok()?)),
        None => (vec![layer_range(stats, ir)?], None),
    };
    let bits = scheme.storage.width();
    // Without the least integer, the middle of a symmetric range is 0.
    let scheme = if bits == 16 && !rules::ignores_kernels(ir) { scheme.narrowed() } else { scheme };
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
/// of their op, by their place as weights or bias, or by other statistics across an op that keeps scales.
pub fn remove_redundant(root: Function, casts: Casts, keeps_scales: fn(Op, &Ir) -> bool, ir: &mut Ir) {
    for op in root.walk::<Op>(ir).into_iter().filter(|&op| casts.is_quantize(op, ir)).collect::<Vec<_>>() {
        if let Some(stats) = casts.stats_before(op.operand(ir, 0), ir) {
            ir.set_operand(op, 0, stats.arg(ir));
            if stats.is_unused(ir) {
                ir.erase(stats);
            }
        }
    }
    let all: Vec<Stats> = root.walk(ir).into_iter().filter_map(|op| casts.stats(op, ir)).collect();
    let mut redundant: Set<Op> =
        all.iter().filter(|&&stats| follows_input(stats, keeps_scales, ir)).map(|stats| **stats).collect();
    // The other statistics reach backwards as far as scales are kept, and no numbers are clipped that still count.
    let range = |stats| layer_range(stats, ir).unwrap_or_default().with_zero();
    let mut pending: Vec<(Stats, Range)> =
        all.iter().filter(|stats| !redundant.contains(&***stats)).map(|&stats| (stats, range(stats))).collect();
    let (mut crossed, mut needed) = (Map::<Op, Range>::new(), Set::new());
    while let Some((stats, given)) = pending.pop() {
        let Some(op) = stats.arg(ir).defining_op(ir).filter(|&op| keeps_scales(op, ir)) else { continue };
        if crossed.get(&op).is_some_and(|&earlier| given.covers(earlier)) {
            continue;
        }
        crossed.insert(op, given);
        let only_picks = op.results(ir).len() == 1 && op.interface::<SameScales>(ir).is_none_or(|it| !it.blends);
        for input in op.operands(ir).iter().filter_map(|&it| casts.stats_before(it, ir)) {
            if given.covers(range(input)) || only_picks && input.result(ir).has_one_use(ir) {
                redundant.insert(*input);
                pending.push((input, given));
            } else if needed.insert(*input) {
                pending.push((input, range(input)));
            }
        }
    }
    redundant.retain(|stats| !needed.contains(stats));
    redundant.extend(all.iter().filter(|&&stats| is_of_parameters(stats, ir)).map(|stats| **stats));
    for stats in all.into_iter().filter(|stats| redundant.contains(&**stats)) {
        ir.replace(stats, [stats.arg(ir)]);
    }
}

/// Whether the op before `stats` fixes its range, or hands on the statistics of its one float operand.
fn follows_input(stats: Stats, keeps_scales: fn(Op, &Ir) -> bool, ir: &Ir) -> bool {
    let Some(op) = stats.arg(ir).defining_op(ir) else { return false };
    let operands = op.operands(ir);
    op.interface::<FixedOutputRange>(ir).is_some()
        || keeps_scales(op, ir)
            && stats.arg(ir).has_one_use(ir)
            && operands.iter().filter(|&&operand| holds_floats(operand, ir)).nth(1).is_none()
            && operands.iter().any(|&operand| ir.producer::<Stats>(operand).is_some())
}

/// Whether `stats` describes a constant that is only weights or a bias.
fn is_of_parameters(stats: Stats, ir: &Ir) -> bool {
    let is_parameter = |op: Op, index| {
        rules::is_bias(op, index, ir) || op.interface::<Affine>(ir).is_some_and(|rule| rule.weights == index)
    };
    float_constant(stats.arg(ir), ir).is_some()
        && stats.result(ir).uses(ir).all(|operand| is_parameter(operand.user(ir), operand.index(ir)))
}
