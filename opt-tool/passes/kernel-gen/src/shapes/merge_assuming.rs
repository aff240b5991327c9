//! Merges `shape.assuming` regions, and grows them over the elementwise ops around them, so that those can fuse.
//!
//! What stands between two regions is the constraint of the second, which asks for the shapes of the first's results.
//! So shapes are restated in terms of earlier values until the constraint can move above both. One sweep does all that.

use relit_core_dialects::func::Func;
use relit_core_dialects::scf::{block_of, end_of};
use relit_core_dialects::shape::{Assuming, AssumingAll, Broadcast, CstrBroadcastable, CstrEq, ShapeOf};
use relit_core_dialects::shaped::cast_to;
use relit_core_dialects::tensor;
use relit_hlo::chlo::BroadcastBinary;
use relit_hlo::stablehlo::DynamicBroadcastInDim;
use relit_hlo::twins;
use relit_rewrite::WIDEST_MERGE;
use relit_rewrite::prelude::*;
use relit_rewrite::regions::erase_dead_code;

use super::region_group::Group;
use super::{blocks, elementwise_operands};

pub static PASS: Pass = pass!("mhlo-merge-assuming-ops", "Merge regions that assume constraints on shapes", run);

/// Each constraint along a chain repeats the shapes of those before it. Past this many, a new region starts.
const MOST_SHAPES: usize = 32;

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    // Inner blocks come first, so what leaves a region is then seen by the sweep over the block around it.
    for block in blocks(function, ir) {
        let mut sweep = Sweep::default();
        block.ops(ir).collect::<Vec<_>>().into_iter().for_each(|op| sweep.visit(op, ir));
        sweep.close(ir);
        sink_into_regions(block, ir);
        if let Some(region) = block.parent(ir).and_then(|parent| parent.cast(ir)) {
            hoist_out_of(region, ir);
        }
    }
    erase_dead_code(ir, function.body(ir));
    Ok(())
}

/// Whether `op` states a shape or a constraint, or is a constant. None of these relies on a constraint.
fn is_query(op: Op, ir: &Ir) -> bool {
    op.is::<ShapeOf>(ir)
        || op.is::<CstrBroadcastable>(ir)
        || op.is::<CstrEq>(ir)
        || op.is::<AssumingAll>(ir)
        || op.constant(ir).is_some()
}

fn is_fusible(op: Op, ir: &Ir) -> bool {
    op.is::<BroadcastBinary>(ir) || elementwise_operands(op, ir).is_some()
}

/// A query that needs nothing from inside its region goes before that.
fn hoist_out_of(region: Assuming, ir: &mut Ir) {
    let body = block_of(region.do_region(ir), ir);
    let mut hoisted = Set::new();
    for op in body.ops_before_terminator(ir).collect::<Vec<_>>() {
        if is_query(op, ir) && op.constant(ir).is_none() && op.operands(ir).iter().all(|it| it.block(ir) != Some(body))
        {
            ir.move_op(op, Place::Before(*region));
            hoisted.insert(op.result(ir));
        }
    }
    let yielded = end_of(region.do_region(ir), ir).operands(ir).to_vec();
    for (result, value) in region.results(ir).to_vec().into_iter().zip(yielded).filter(|(_, it)| hoisted.contains(it)) {
        ir.replace_all_uses(result, value);
    }
}

/// An elementwise op that only one region uses goes into that.
fn sink_into_regions(block: Block, ir: &mut Ir) {
    for op in block.ops_reversed(ir).filter(|&op| is_fusible(op, ir)).collect::<Vec<_>>() {
        if let Some(region) = only_holder(op, block, ir) {
            ir.move_op(op, Place::Start(block_of(region.do_region(ir), ir)));
        }
    }
}

/// The region of `block` that has all users of `op`.
fn only_holder(op: Op, block: Block, ir: &Ir) -> Option<Assuming> {
    let mut holders = op.users(ir).map(|user| block.find_ancestor(ir, user));
    let first = holders.next()??;
    require(holders.all(|other| other == Some(first)))?;
    first.cast(ir)
}

#[derive(Default)]
struct Sweep {
    /// The latest region, with all that has joined it.
    group: Option<Group>,
    /// For the result of an elementwise op, the earliest value that has its shape.
    shaped_like: Map<Value, Value>,
    /// For a shape, those that it is the broadcast of.
    terms: Map<Value, Vec<Value>>,
}

impl Sweep {
    fn visit(&mut self, op: Op, ir: &mut Ir) {
        if let Some(region) = op.cast::<Assuming>(ir) {
            if !self.group.as_mut().is_some_and(|group| group.merge(region, ir)) {
                self.close(ir);
                self.group = Some(Group::open(region, ir));
            }
            return;
        }
        ir.cursor_before(op);
        let Some(op) = self.restate(op, ir) else { return };
        match &mut self.group {
            Some(group) if is_query(op, ir) => group.take_query(op, ir),
            Some(group) if is_fusible(op, ir) && group.is_just_before(op, ir) => group.take(op, ir),
            _ => {}
        }
    }

    fn close(&mut self, ir: &mut Ir) {
        if let Some(group) = self.group.take() {
            group.close(ir);
            *self = Sweep::default();
        }
    }

    /// Restates a query in terms of earlier values. Returns the op that then stands in its place, if any does.
    fn restate(&mut self, op: Op, ir: &mut Ir) -> Option<Op> {
        if let Some(cast) = op.cast::<tensor::Cast>(ir)
            && let Some(query) = ir.producer::<ShapeOf>(cast.source(ir))
            && query.arg(ir).ty(ir).rank().is_some_and(|rank| op.result_type(ir).dim(0) == Some(rank as i64))
        {
            let precise = ShapeOf::new(query.arg(ir)).result(op.result_type(ir)).insert(ir);
            ir.replace_with_op(op, precise);
            return Some(*precise);
        }
        if let Some(query) = op.cast::<ShapeOf>(ir) {
            return self.restate_shape(query, ir);
        }
        if op.is::<CstrBroadcastable>(ir) {
            self.spell_out_broadcasts(op, ir);
        }
        Some(op)
    }

    /// An elementwise op has the shape of its operands, and a broadcast the one that it is given.
    fn restate_shape(&mut self, op: ShapeOf, ir: &mut Ir) -> Option<Op> {
        let (source, ty) = (self.earliest_like(op.arg(ir), ir), op.result_type(ir));
        if let Some(broadcast) = twins::producer::<DynamicBroadcastInDim>(source, ir)
            && tensor::can_cast(broadcast.output_dimensions(ir).ty(ir), ty)
        {
            let sizes = cast_to(ir, broadcast.output_dimensions(ir), ty);
            ir.replace(op, [sizes]);
            let cast = sizes.defining_op(ir).filter(|_| sizes != broadcast.output_dimensions(ir))?;
            self.group.as_mut()?.take_query(cast, ir);
            return None;
        }
        if source.ty(ir).rank() == op.arg(ir).ty(ir).rank() {
            op.set_arg(ir, source);
        }
        Some(*op)
    }

    fn seen_through(&self, value: Value) -> Value {
        self.group.as_ref().map_or(value, |group| group.yielded_for(value))
    }

    fn earliest_like(&mut self, value: Value, ir: &Ir) -> Value {
        let earlier = |value: &Value| match self.shaped_like.get(value) {
            Some(&known) => Some(known),
            None if self.seen_through(*value) != *value => Some(self.seen_through(*value)),
            None => elementwise_operands(value.defining_op(ir)?, ir).map(|operands| operands[0]),
        };
        let mut chain: Vec<Value> = std::iter::successors(Some(value), earlier).collect();
        let earliest = chain.pop().unwrap_or(value);
        self.shaped_like.extend(chain.into_iter().map(|link| (link, earliest)));
        earliest
    }

    /// Shapes broadcast with the broadcast of others just if they all broadcast together.
    fn spell_out_broadcasts(&mut self, op: Op, ir: &mut Ir) -> Option<()> {
        let terms: Vec<Vec<Value>> =
            op.operands(ir).iter().map(|&shape| self.terms_of(shape, ir)).collect::<Option<_>>()?;
        let mut shapes = distinct_shapes(terms.concat(), ir)?;
        // The op takes at least two.
        if let [only] = shapes[..] {
            shapes.push(only);
        }
        require(!shapes.is_empty() && shapes != op.operands(ir))?;
        ir.set_operands(op, shapes);
        Some(())
    }

    /// The shapes that `shape` is the broadcast of, at any depth.
    fn terms_of(&mut self, shape: Value, ir: &Ir) -> Option<Vec<Value>> {
        let (shape, mut terms, mut seen) = (self.seen_through(shape), Vec::new(), Set::new());
        let mut pending = vec![shape];
        while let Some(next) = pending.pop().map(|next| self.seen_through(next)) {
            let uncast = ir.producer::<tensor::Cast>(next).map_or(next, |cast| cast.source(ir));
            match (self.terms.get(&next), ir.producer::<Broadcast>(uncast)) {
                _ if !seen.insert(next) => {}
                _ if seen.len() > WIDEST_MERGE => return None,
                (Some(known), _) => terms.extend(known),
                (None, Some(broadcast)) => pending.extend(broadcast.shapes(ir).iter().rev()),
                (None, None) => terms.push(next),
            }
        }
        let terms = distinct_shapes(terms, ir)?;
        self.terms.insert(shape, terms.clone());
        Some(terms)
    }
}

/// `shapes` without repeats, of which two queries of one tensor are a kind. `None` if too many are left.
fn distinct_shapes(mut shapes: Vec<Value>, ir: &Ir) -> Option<Vec<Value>> {
    let mut seen = Set::new();
    shapes.retain(|&shape| {
        seen.insert(ir.producer::<ShapeOf>(shape).map_or((shape, false), |query| (query.arg(ir), true)))
    });
    (shapes.len() <= MOST_SHAPES).then_some(shapes)
}
