//! Simplifying `scf.forall`.

use relit_rewrite::prelude::*;

use super::loops::{Trips, carry_uncast, trips};
use super::{Forall, block_of, end_of};
use crate::mixed::Mixed;
use crate::tensor::{Dim, InsertSlice, ParallelInsertSlice, uncast};

/// The ops that insert into the outputs, each with its output's index.
fn insertions(op: Forall, ir: &Ir) -> Vec<(ParallelInsertSlice, usize)> {
    let rank = op.region(ir).args(ir).len() - op.outputs(ir).len();
    let all = end_of(op.region(ir), ir).children(ir).map(ParallelInsertSlice::wrap);
    all.map(|insertion| (insertion, insertion.dest(ir).index(ir) - rank)).collect()
}

/// A result has the sizes of its output.
pub(crate) fn dim_of_forall(op: Dim, ir: &mut Ir) -> Rewrite {
    let source = op.source(ir);
    let output = ir.producer::<Forall>(source)?.outputs(ir)[source.index(ir)];
    op.set_source(ir, output);
    Some(())
}

/// An output that was cast to a less precise type is shared in the precise one.
pub(super) fn share_uncast(op: Forall, ir: &mut Ir) -> Rewrite {
    let (insertions, shared, mut changed) = (insertions(op, ir), op.shared_args(ir).to_vec(), None);
    for (at, operand) in op.operand_range(ir, Forall::OUTPUTS).enumerate() {
        if let Some(precise) = uncast(op.operand(ir, operand), ir) {
            changed = carry_uncast(op, ir, operand, precise, shared[at], op.results(ir)[at]);
        }
    }
    changed?;
    insertions.into_iter().for_each(|(insertion, at)| insertion.set_dest(ir, shared[at]));
    Some(())
}

/// Constant bounds become static.
pub(super) fn constant_bounds(op: Forall, ir: &mut Ir) -> Rewrite {
    let dimensions = op.dimensions(ir);
    let folded: Vec<_> = dimensions.iter().map(|bounds| bounds.map(|bound| bound.folded(ir, |_| true))).collect();
    (folded != dimensions).then(|| op.set_dimensions(ir, &folded))
}

/// An output that nothing is inserted into, or whose result is unused, need not be shared.
pub(super) fn drop_idle_outputs(op: Forall, ir: &mut Ir) -> Rewrite {
    let (insertions, mut is_idle) = (insertions(op, ir), vec![true; op.outputs(ir).len()]);
    insertions.iter().for_each(|&(_, at)| is_idle[at] = op.results(ir)[at].is_unused(ir));
    require(is_idle.contains(&true))?;
    insertions.into_iter().filter(|&(_, at)| is_idle[at]).for_each(|(insertion, _)| _ = ir.erase(insertion));
    let mut kept = Vec::new();
    for (at, output) in op.outputs(ir).to_vec().into_iter().enumerate() {
        if is_idle[at] {
            ir.replace_all_uses(op.shared_args(ir)[at], output);
            ir.replace_all_uses(op.results(ir)[at], output);
        } else {
            kept.push(output);
        }
    }
    let rank = op.dimensions(ir).len();
    ir.erase_args(block_of(op.region(ir), ir), |at| at >= rank && is_idle[at - rank]);
    op.set_outputs(ir, &kept);
    ir.erase_results(op, |at| is_idle[at]);
    Some(())
}

/// A dimension with one iteration is its lower bound. One with none leaves only the outputs.
/// Dimensions that are mapped to processors stay, but their induction variables are still replaced.
pub(super) fn drop_trivial_dimensions(op: Forall, ir: &mut Ir) -> Rewrite {
    let (dimensions, body) = (op.dimensions(ir), block_of(op.region(ir), ir));
    let counts: Vec<_> = dimensions.iter().map(|&bounds| trips(bounds, ir, true)).collect();
    let is_mapped = op.mapping(ir).is_some_and(|mapping| !mapping.is_empty());
    if !is_mapped && counts.contains(&Some(Trips::None)) {
        return ir.replace(op, Vec::from(op.outputs(ir)));
    }
    let (mut kept, mut changed): (Vec<[Mixed; 3]>, _) = (Vec::new(), None);
    for (at, bounds) in dimensions.into_iter().enumerate() {
        if counts[at] != Some(Trips::One) {
            kept.push(bounds);
        } else if !body.arg(ir, at).is_unused(ir) {
            let lower = bounds[0].value(ir);
            ir.replace_all_uses(body.arg(ir, at), lower);
            changed = Some(());
        }
    }
    if is_mapped || !kept.is_empty() && kept.len() == counts.len() {
        return changed;
    }
    ir.erase_args(body, |at| counts.get(at) == Some(&Some(Trips::One)));
    op.set_dimensions(ir, &kept);
    if kept.is_empty() { run_once(op, ir) } else { Some(()) }
}

/// Replaces a loop without dimensions with its body, and its parallel insertions with plain ones.
fn run_once(op: Forall, ir: &mut Ir) -> Rewrite {
    let (insertions, end, mut results) = (insertions(op, ir), end_of(op.region(ir), ir), op.outputs(ir).to_vec());
    ir.inline_block(block_of(op.region(ir), ir), Place::Before(*op), &results);
    for (insertion, at) in insertions {
        let plain = InsertSlice::new(
            insertion.source(ir),
            results[at],
            insertion.offsets(ir),
            insertion.sizes(ir),
            insertion.strides(ir),
        );
        results[at] = plain.attrs(insertion.attrs(ir)).result(results[at].ty(ir)).value(ir);
    }
    ir.erase(end);
    ir.replace(op, results)
}
