//! Simplifying `scf.parallel`.

use relit_rewrite::prelude::*;

use super::inline::inline_reductions;
use super::loops::{Trips, trips};
use super::{New, Parallel, Reduce, block_of, end_of};
use crate::mixed::Mixed;

impl Parallel {
    /// Describes a loop over `dimensions`, each a lower bound, an upper bound and a step.
    pub fn over(dimensions: &[[Value; 3]], inits: &[Value]) -> New<Parallel> {
        let [lower, upper, step] = [0, 1, 2].map(|part| dimensions.iter().map(|it| it[part]).collect::<Vec<_>>());
        Parallel::new(lower, upper, step, inits)
    }

    /// The lower bound, upper bound and step of each induction variable.
    pub fn dimensions(self, ir: &Ir) -> Vec<[Value; 3]> {
        let parts = [self.lower_bound(ir), self.upper_bound(ir), self.step(ir)];
        (0..parts[0].len()).map(|at| parts.map(|part| part[at])).collect()
    }
}

/// A dimension with one iteration is its lower bound. One with none leaves only the initial values.
pub(super) fn drop_trivial_dimensions(op: Parallel, ir: &mut Ir) -> Rewrite {
    let (dimensions, inits) = (op.dimensions(ir), op.init_vals(ir).to_vec());
    let counts: Vec<_> = dimensions.iter().map(|bounds| trips(bounds.map(Mixed::Dynamic), ir, true)).collect();
    if counts.contains(&Some(Trips::None)) {
        return ir.replace(op, inits);
    }
    require(counts.contains(&Some(Trips::One)))?;
    let (body, mut kept) = (block_of(op.region(ir), ir), Vec::new());
    for (at, bounds) in dimensions.into_iter().enumerate() {
        match counts[at] {
            Some(Trips::One) => ir.replace_all_uses(body.arg(ir, at), bounds[0]),
            _ => kept.push(bounds),
        }
    }
    ir.erase_args(body, |at| counts[at] == Some(Trips::One));
    if !kept.is_empty() {
        let region = ir.take_region(op.region(ir));
        return Parallel::over(&kept, &inits).regions([region]).replace(op, ir);
    }
    let reduce = Reduce::wrap(end_of(op.region(ir), ir));
    ir.inline_block(body, Place::Before(*op), &[]);
    let results = inline_reductions(reduce, ir, &inits);
    ir.replace(op, results)
}

/// A loop whose whole body is another, with independent bounds and no reductions, is one loop with more dimensions.
pub(super) fn merge_nested(outer: Parallel, ir: &mut Ir) -> Rewrite {
    let body = block_of(outer.region(ir), ir);
    let inner = body.first_op(ir)?.cast::<Parallel>(ir).filter(|inner| inner.next(ir) == body.last_op(ir))?;
    let is_dependent = inner.operands(ir).iter().any(|bound| bound.argument_of(ir) == Some(body));
    if is_dependent || !outer.init_vals(ir).is_empty() || !inner.init_vals(ir).is_empty() {
        return None;
    }
    let (region, dimensions) =
        (ir.take_region(inner.region(ir)), [outer.dimensions(ir), inner.dimensions(ir)].concat());
    for (at, old) in body.args(ir).to_vec().into_iter().enumerate() {
        let new = ir.insert_arg(block_of(region, ir), at, old.ty(ir), old.location(ir));
        ir.replace_all_uses(old, new);
    }
    Parallel::over(&dimensions, &[]).regions([region]).replace(outer, ir)
}
