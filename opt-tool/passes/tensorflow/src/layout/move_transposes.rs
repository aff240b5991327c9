//! Moves transposes across the ops that do not care for the order of axes, towards the start or the end of a function.
//! Those that meet and undo each other are then bypassed.

use relit_core_dialects::func::Func;
use relit_ir::tensor::permutation;
use relit_rewrite::prelude::*;
use relit_rewrite::{Outcome, fold};
use relit_tensorflow_dialects::tf;

use super::absorb::{absorb, unpermute_result};
use super::formats::{interpose, transpose};

pub static PASS: Pass<Options> = pass!("tf-move-transposes", "Move transposes to the start or end of a function", run);

choices! {
    pub enum Direction {
        Begin = "begin",
        End = "end",
    }
}

options! {
    pub struct Options {
        /// Where to move them
        direction: Direction = Direction::Begin,
        /// On the way to the end, cross pools, paddings, means and batch norms too
        fold_transpose_in_ops: bool = true,
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let neighbours = |it: tf::Transpose| match cx.direction {
        Direction::Begin => Vec::from_iter(it.x(ir).defining_op(ir)),
        Direction::End => it.users(ir).collect(),
    };
    let mut pending: Vec<Op> = function.walk(ir).into_iter().flat_map(neighbours).collect();
    while let Some(op) = pending.pop() {
        match cx.direction {
            _ if op.is_erased(ir) => None,
            Direction::Begin => move_before(op, &mut pending, ir),
            Direction::End => move_after(op, cx.fold_transpose_in_ops, &mut pending, ir),
        };
    }
    for transpose in function.walk::<tf::Transpose>(ir) {
        if let Some(Folded::Results(outcomes)) = fold(ir, *transpose) {
            ir.cursor_before(transpose);
            let folded = match outcomes[0] {
                Outcome::Value(value) => value,
                Outcome::Constant(constant) => tf::Const::of(constant).result(transpose.result_type(ir)).value(ir),
            };
            ir.replace_all_uses(transpose.y(ir), folded);
        }
    }
    Ok(())
}

/// The constant of the first of some transposes that all have one order, and that order.
fn shared_order(transposes: &[tf::Transpose], ir: &Ir) -> Option<(tf::Const, Vec<i64>)> {
    let constant = |it: &tf::Transpose| ir.producer::<tf::Const>(it.perm(ir));
    let first = constant(transposes.first()?)?;
    require(transposes.iter().all(|it| constant(it).is_some_and(|other| other.value(ir) == first.value(ir))))?;
    let order = first.result(ir).ints(ir)?;
    permutation::is_valid(&order).then_some((first, order))
}

/// Puts the constant where `op` can see it, and where its other users still can.
fn hoist(constant: tf::Const, op: Op, ir: &mut Ir) {
    let blocks =
        op.self_and_ancestors(ir).filter_map(|it| it.block(ir)).find(|&it| it.find_ancestor(ir, *constant).is_some());
    let entry = || op.enclosing::<Function>(ir)?.entry(ir);
    if let Some(block) = blocks.or_else(entry) {
        ir.move_op(constant, Place::Start(block));
    }
}

/// `transpose(f(a, b))` is `f(transpose(a), transpose(b))`, if nothing else uses `f`.
fn move_before(op: Op, pending: &mut Vec<Op>, ir: &mut Ir) -> Rewrite {
    require(op.is::<tf::LayoutAgnostic>(ir))?;
    let result = op.result(ir);
    let as_transpose = |user: Op| user.cast::<tf::Transpose>(ir).filter(|it| it.perm(ir) != result);
    let mut spare: Vec<tf::Transpose> = result.users(ir).map(as_transpose).collect::<Option<_>>()?;
    let (constant, order) = shared_order(&spare, ir)?;
    // An operand of a lower rank would broadcast along other axes.
    let broadcasts = op.operands(ir).len() > 1;
    require(op.operand_types(ir).iter().all(|ty| ty.rank().map_or(!broadcasts, |rank| rank == order.len())))?;
    let transposed_type = spare[0].result_type(ir);
    require(spare.iter().all(|it| it.result_type(ir) == transposed_type))?;

    hoist(constant, op, ir);
    let keeps_type = op.operand_types(ir).iter().all(|&ty| ty == result.ty(ir));
    ir.set_type(result, transposed_type);
    spare.iter().for_each(|it| ir.replace_all_uses(it.y(ir), result));
    for operand in op.operand_uses(ir) {
        let input = operand.value(ir);
        pending.extend(input.defining_op(ir));
        ir.cursor_before(op);
        let moved = match (!spare.is_empty() && keeps_type).then(|| spare.remove(0)) {
            Some(old) => reuse(old, input, constant, Place::Before(op), ir),
            None => transpose(input, constant.result(ir), &order, ir),
        };
        ir.set_use(operand, moved.y(ir));
    }
    spare.into_iter().try_for_each(|it| ir.erase(it))
}

/// `f(transpose(a), transpose(b))` is `transpose(f(a, b))`.
fn move_after(op: Op, may_absorb: bool, pending: &mut Vec<Op>, ir: &mut Ir) -> Rewrite {
    let absorber = op.cast::<tf::AbsorbsTranspose>(ir).filter(|_| may_absorb);
    require(absorber.is_some() || op.is::<tf::LayoutAgnostic>(ir))?;
    let inputs = if absorber.is_some() { &op.operands(ir)[..1] } else { op.operands(ir) };
    let transposes: Vec<tf::Transpose> = inputs.iter().map(|&input| ir.producer(input)).collect::<Option<_>>()?;
    let (constant, order) = shared_order(&transposes, ir)?;
    let (result, transposed_type) = (op.result(ir), op.result_type(ir));
    require(op.is::<tf::Mean>(ir) || transposed_type.rank().is_none_or(|rank| rank == order.len()))?;
    let mut spare: Vec<tf::Transpose> = transposes.iter().copied().filter(|it| it.y(ir).has_one_use(ir)).collect();

    let needs_transpose = absorber.map_or(Some(true), |absorber| absorb(absorber, &order, ir))?;
    if absorber.is_none() {
        unpermute_result(op, &order, ir);
    }
    hoist(constant, op, ir);
    transposes.iter().enumerate().for_each(|(index, it)| ir.set_operand(op, index, it.x(ir)));
    if needs_transpose {
        pending.extend(result.users(ir).filter(|user| !user.is::<tf::Transpose>(ir)));
        ir.cursor_after(op);
        let moved = match spare.pop() {
            Some(old) => reuse(old, result, constant, Place::After(op), ir),
            None => transpose(result, constant.result(ir), &order, ir),
        };
        ir.set_type(moved.y(ir), transposed_type);
        interpose(moved, ir);
    }
    spare.into_iter().try_for_each(|it| ir.erase(it))
}

/// A transpose that moves keeps its location and its device.
fn reuse(old: tf::Transpose, input: Value, constant: tf::Const, place: Place, ir: &mut Ir) -> tf::Transpose {
    ir.move_op(old, place);
    old.set_x(ir, input);
    old.set_perm(ir, constant.result(ir));
    old
}
