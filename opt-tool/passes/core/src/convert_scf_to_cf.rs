//! Replaces each op of `scf` with blocks and branches. Parallel loops first become nests of sequential ones.

use relit_core_dialects::arith::{AddI, CmpI, CmpIPredicate, IndexCast, Select, SubI};
use relit_core_dialects::cf::{Br, CondBr, Switch, Target};
use relit_core_dialects::scf::{
    ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While, block_of, build_nest, end_of, splice_into_cfg,
};
use relit_ir::Int;
use relit_rewrite::conversion::not_legalized;
use relit_rewrite::prelude::*;

pub static PASS: Pass =
    pass!("convert-scf-to-cf", "Replace structured control flow with branches", run).titled("SCFToControlFlowPass");

patterns! {
    static SERIALIZING = [serialize_forall, Parallel::serialize];
}

patterns! {
    static LOWERING = [lower_if, lower_switch, lower_for, lower_while, ExecuteRegion::dissolve];
}

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    if let Some(op) = root.walk_preorder::<Forall>(ir).into_iter().find(|op| !op.outputs(ir).is_empty()) {
        return Err(not_legalized(*op, ir, ""));
    }
    SERIALIZING.apply_once(ir, root)?;
    // Going backwards, splitting a block at an op moves only what lies between it and the next such op.
    let backwards: Vec<Op> = root.walk_preorder(ir).into_iter().skip(1).rev().collect();
    LOWERING.apply_to(ir, &backwards)
}

fn serialize_forall(op: Forall, ir: &mut Ir) -> Rewrite {
    let (mixed, block) = (op.dimensions(ir), block_of(op.region(ir), ir));
    let parts = [0, 1, 2].map(|part| mixed.iter().map(|bounds| bounds[part].value(ir)).collect::<Vec<_>>());
    let dimensions: Vec<_> = (0..mixed.len()).map(|at| parts.each_ref().map(|part| part[at])).collect();
    ir.erase(end_of(op.region(ir), ir));
    if dimensions.is_empty() {
        ir.inline_block(block, Place::Before(*op), &[]);
    }
    build_nest(ir, &dimensions, &[], |ir, body, variables, _| {
        ir.inline_block(block, Place::End(body), variables);
        Vec::new()
    });
    ir.erase(op)
}

/// Splits the block of `op` just before it, and puts the cursor at the end of the first half. Returns the second.
fn split_before(op: impl View, ir: &mut Ir) -> Option<Block> {
    let op = op.op();
    let (before, after) = (op.block(ir)?, ir.split_block(op));
    ir.set_cursor(Place::End(before));
    Some(after)
}

fn move_before(ir: &mut Ir, region: Region, next: Block) -> Option<()> {
    next.region(ir).map(|outer| ir.move_blocks(region, outer, Some(next)))
}

fn lower_if(op: If, ir: &mut Ir) -> Rewrite {
    // As in any conversion, the op is folded first: a negated condition swaps the sides.
    relit_rewrite::fold(ir, *op);
    let mut join = split_before(op, ir)?;
    if !op.results(ir).is_empty() {
        let rest = std::mem::replace(&mut join, ir.new_block(&op.result_types(ir)));
        ir.move_block(join, rest.region(ir)?, Some(rest));
        ir.at(Place::End(join), |ir| Br::to(&Target::new(rest, [])).insert(ir));
    }
    let [if_true, if_false] = [0, 1].map(|side| Target::new(splice_into_cfg(ir, op.region(ir, side), join), []));
    CondBr::to(op.condition(ir), &if_true, &if_false).insert(ir);
    ir.replace(op, Vec::from(join.args(ir)))
}

fn lower_switch(op: IndexSwitch, ir: &mut Ir) -> Rewrite {
    let join = split_before(op, ir)?;
    let results: Vec<Value> = op.result_types(ir).into_iter().map(|ty| ir.add_arg(join, ty, op.location(ir))).collect();
    let values = op.cases(ir);
    // mlir-opt takes 32 bits, and so cuts the selector.
    let width = i64::BITS;
    let mut target = |index| Target::new(splice_into_cfg(ir, op.region(ir, index), join), []);
    let cases: Vec<_> =
        values.into_iter().zip(1..).map(|(value, index)| (Int::new(width, value), target(index))).collect();
    let default = target(0);
    let flag = IndexCast::new(op.arg(ir)).result(Type::int(width)).value(ir);
    Switch::on(flag, Type::int(width), &default, &cases).insert(ir);
    ir.replace(op, results)
}

/// Whether the step after the last iteration may wrap around. An index that is no constant is a size, and far from that.
fn may_wrap(op: For, ir: &Ir) -> bool {
    let [upper, step] = [op.upper_bound(ir), op.step(ir)].map(|bound| bound.constant(ir).and_then(Attr::as_int));
    match (upper, step) {
        (_, Some(step)) if step.is_one() => false,
        (Some(upper), Some(step)) => upper.overflowing_add(step, !op.unsigned_cmp(ir)).1,
        _ => !op.step(ir).ty(ir).is_index(),
    }
}

/// The body's first block keeps its arguments and becomes the test.
fn lower_for(op: For, ir: &mut Ir) -> Rewrite {
    let (exit, region) = (split_before(op, ir)?, op.region(ir));
    let test = region.entry(ir)?;
    let (body, variable) = (ir.split_block(test.first_op(ir)?), test.arg(ir, 0));
    Br::to(&Target::new(test, [&[op.lower_bound(ir)], op.init_args(ir)].concat())).insert(ir);

    let end = end_of(region, ir);
    ir.set_cursor(Place::Before(end));
    let mut next = AddI::new(variable, op.step(ir)).value(ir);
    if may_wrap(op, ir) {
        let left = SubI::new(op.upper_bound(ir), variable).value(ir);
        let has_room = CmpI::new(op.step(ir), left).predicate(CmpIPredicate::Ult).value(ir);
        next = Select::new(has_room, next, op.upper_bound(ir)).value(ir);
    }
    Br::to(&Target::new(test, [&[next], end.operands(ir)].concat())).replace(end, ir);

    ir.set_cursor(Place::End(test));
    let less = if op.unsigned_cmp(ir) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let goes_on = CmpI::new(variable, op.upper_bound(ir)).predicate(less).value(ir);
    CondBr::to(goes_on, &Target::new(body, []), &Target::new(exit, [])).insert(ir);
    move_before(ir, region, exit)?;
    ir.replace(op, Vec::from(&test.args(ir)[1..]))
}

/// An `after` region that only passes its arguments on gets no block.
fn lower_while(op: While, ir: &mut Ir) -> Rewrite {
    let (exit, before, after) = (split_before(op, ir)?, op.before(ir), op.after(ir));
    let (start, test, end) = (before.entry(ir)?, op.test(ir), end_of(after, ir));
    let only_forwards = after.ops(ir).next() == Some(end) && end.operands(ir) == after.args(ir);
    Br::to(&Target::new(start, op.inits(ir))).insert(ir);

    let again = Target::new(if only_forwards { start } else { after.entry(ir)? }, test.args(ir));
    ir.cursor_before(test);
    CondBr::to(test.condition(ir), &again, &Target::new(exit, [])).replace(test, ir);
    move_before(ir, before, exit)?;
    if !only_forwards {
        ir.cursor_before(end);
        Br::to(&Target::new(start, end.operands(ir))).replace(end, ir);
        move_before(ir, after, exit)?;
    }
    ir.replace(op, again.operands)
}
