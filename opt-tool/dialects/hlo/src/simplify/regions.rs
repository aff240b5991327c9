//! Control flow, reductions, sorting and tuples.

use relit_ir::tensor::BinaryOp;

use super::shapes::broadcast_along;
use super::*;
use crate::kernels::elementwise::Operator;
use crate::stablehlo::{Case, Constant, GetTupleElement, If, Reduce, ReduceWindow, Sort, Tuple, While};

fn returned_values(region: Region, ir: &Ir) -> &[Value] {
    region.terminator(ir).map_or(&[], |last| last.operands(ir))
}

/// Folds each result to a value, if that changes no type.
fn all_forwarded(op: impl View, ir: &Ir, values: &[Value]) -> Fold {
    (ir.types_of(values) == op.op().result_types(ir)).then(|| values.iter().copied().collect())
}

/// Replaces `op` with the ops of one of its regions, and its results with what that returns.
pub fn inline_branch(op: impl View, branch: Region, ir: &mut Ir) -> Rewrite {
    let op = op.op();
    let (block, last) = (branch.entry(ir)?, branch.terminator(ir)?);
    let results = last.operands(ir).to_vec();
    ir.erase(last);
    ir.inline_block(block, Place::Before(op), &[]);
    ir.replace(op, results)
}

/// The branch that a `case` on a constant takes. An index out of range stands for the last.
pub fn chosen_branch(op: Case, ir: &Ir) -> Option<Region> {
    let (index, branches) = (*op.index(ir).ints(ir)?.first()?, op.branches(ir));
    usize::try_from(index).ok().and_then(|index| branches.get(index)).or(branches.last()).copied()
}

/// A `case` on a constant is that branch.
pub fn constant_case(op: Case, ir: &mut Ir) -> Rewrite {
    inline_branch(op, chosen_branch(op, ir)?, ir)
}

/// An `if` on a constant is that branch.
pub fn constant_condition(op: If, ir: &mut Ir) -> Rewrite {
    let is_true = splat_of(op.pred(ir).constant(ir))?.i64(0) != 0;
    inline_branch(op, if is_true { op.true_branch(ir) } else { op.false_branch(ir) }, ir)
}

/// A loop whose condition is false returns its operands.
pub fn loop_that_never_runs(op: While, _: Constants, ir: &mut Ir) -> Fold {
    require(splat_of(returned_values(op.cond(ir), ir).first()?.constant(ir))?.i64(0) == 0)?;
    require(op.cond(ir).ops(ir).all(|inner| inner.is_effect_free(ir)))?;
    all_forwarded(op, ir, op.inputs(ir))
}

/// A value that a loop never changes need not be carried through it.
pub fn invariant_loop_values(op: While, ir: &mut Ir) -> Rewrite {
    let (cond, body, last) = (op.cond(ir).entry(ir)?, op.body(ir).entry(ir)?, op.body(ir).terminator(ir)?);
    let copies = |at: usize, ir: &Ir| [cond.arg(ir, at), body.arg(ir, at), op.outputs(ir)[at]];
    let is_invariant = |(at, &input): (usize, &Value)| {
        [input, body.arg(ir, at)].contains(&last.operand(ir, at))
            && copies(at, ir).iter().all(|it| it.ty(ir) == input.ty(ir))
    };
    let invariant: Vec<_> = op.inputs(ir).iter().enumerate().map(is_invariant).collect();
    require(invariant.contains(&true))?;
    for at in (0..invariant.len()).filter(|&at| invariant[at]) {
        copies(at, ir).into_iter().for_each(|copy| ir.replace_all_uses(copy, op.inputs(ir)[at]));
    }
    let unwanted = |at: usize| invariant[at];
    ir.erase_operands(last, unwanted);
    ir.erase_args(cond, unwanted);
    ir.erase_args(body, unwanted);
    ir.erase_operands(op, unwanted);
    ir.erase_results(op, unwanted);
    Some(())
}

/// A map that returns one of its arguments is that input.
pub fn forwarding_map(op: mhlo::Map, _: Constants, ir: &mut Ir) -> Fold {
    let body = op.computation(ir).entry(ir)?;
    let &[result] = body.first_op(ir).filter(|only| only.next(ir).is_none())?.operands(ir) else { return None };
    require(result.argument_of(ir) == Some(body))?;
    forwarded(op, ir, op.inputs(ir)[result.index(ir)])
}

/// The operator that the body of a reduction applies to its two arguments, if that is all it does.
fn reducer(op: Reduce, ir: &Ir) -> Option<BinaryOp> {
    let (&[result], &[a, b]) = (returned_values(op.body(ir), ir), op.body(ir).args(ir)) else { return None };
    let step = result.defining_op(ir).filter(|step| step.operands(ir) == [a, b] || step.operands(ir) == [b, a])?;
    step.interface::<Operator>(ir).map(|operator| operator.0)
}

fn starts_from_identity(op: Reduce, ir: &Ir) -> Option<()> {
    let init = tensor_of(op.init_values(ir)[0].constant(ir))?;
    require(init.splat_value()? == reducer(op, ir)?.identity(init.element())?)
}

/// A reduction along no axis from its identity is its input, and one whose body ignores its arguments is what that
/// returns.
pub fn reduce(op: Reduce, _: Constants, ir: &mut Ir) -> Fold {
    if op.dimensions(ir).is_empty()
        && starts_from_identity(op, ir).is_some()
        && let Some(inputs) = all_forwarded(op, ir, op.inputs(ir))
    {
        return Some(inputs);
    }
    // With nothing to reduce, the body does not run.
    require(pick(dims_of(op.inputs(ir)[0], ir), &op.dimensions(ir)).iter().all(|&size| size > 0))?;
    let outcome = |(&value, ty): (&Value, Type)| {
        if value.ty(ir) == ty && !op.body(ir).defines(ir, value) {
            return Some(Outcome::Value(value));
        }
        let splat = splat_of(value.constant(ir)).filter(|splat| splat.element_type() == ty.element())?;
        ty.has_static_shape().then(|| splat.with_type(ty).into())
    };
    returned_values(op.body(ir), ir).iter().zip(op.result_types(ir)).map(outcome).collect()
}

/// Where all that a reduction takes are splats of bools, its body works on those constants, if a second step
/// would change nothing.
pub fn constant_bool_inputs(op: Reduce, ir: &mut Ir) -> Rewrite {
    require(matches!(reducer(op, ir)?, BinaryOp::And | BinaryOp::Or))?;
    let (body, mut constants) = (op.body(ir).entry(ir)?, Vec::new());
    for (&operand, &argument) in op.operands(ir).iter().zip(body.args(ir)) {
        let splat = splat_of(producer::<Constant>(operand, ir)?.constant(ir))?;
        require(splat.element_type().is_int(1) && argument.ty(ir) == splat.ty().with_shape(&[]))?;
        constants.push((argument, splat.with_type(argument.ty(ir))));
    }
    require(constants.iter().any(|(argument, _)| !argument.is_unused(ir)))?;
    ir.set_cursor(Place::Start(body));
    for (argument, constant) in constants {
        let constant = Constant::of(constant).beside(op, ir).value(ir);
        ir.replace_all_uses(argument, constant);
    }
    Some(())
}

/// A reduction of an empty tensor is its init values.
pub fn reduction_of_nothing(op: Reduce, ir: &mut Ir) -> Rewrite {
    let (inits, types) = (op.init_values(ir).to_vec(), op.result_types(ir));
    require(dims_of(op.inputs(ir)[0], ir).contains(&0))?;
    require(inits.iter().zip(&types).all(|(init, ty)| ty.has_static_shape() && init.ty(ir) == ty.with_shape(&[])))?;
    let filled: Vec<_> = inits
        .into_iter()
        .zip(types)
        .map(|(init, ty)| broadcast_along(init, &[]).result(ty).beside(op, ir).value(ir))
        .collect();
    ir.replace(op, filled)
}

/// Summing windows of one element from zero changes nothing.
pub fn single_element_window(op: ReduceWindow, constants: Constants, ir: &mut Ir) -> Fold {
    let (&[input], body) = (op.inputs(ir), op.body(ir).entry(ir)?) else { return None };
    let steps = [Some(op.window_dimensions(ir)), op.window_strides(ir), op.base_dilations(ir), op.window_dilations(ir)];
    require(steps.into_iter().all(|list| is_all(list, 1)) && is_all(op.padding(ir).map(|it| it.i64s().collect()), 0))?;
    let sum = producer::<stablehlo::Add>(*returned_values(op.body(ir), ir).first()?, ir)?;
    let adds_arguments =
        sum.lhs(ir) != sum.rhs(ir) && sum.operands(ir).iter().all(|it| it.argument_of(ir) == Some(body));
    require(adds_arguments && tensor_of(constants[1])?.all(|init| init.is_zero()))?;
    forwarded(op, ir, input)
}

/// An input that is neither compared nor used once sorted need not be sorted.
pub fn unused_sort_inputs(op: Sort, ir: &mut Ir) -> Rewrite {
    let comparator = op.comparator(ir).entry(ir)?;
    let is_unused = |(result, pair): (&Value, &[Value])| pair.iter().chain([result]).all(|value| value.is_unused(ir));
    let unused: Vec<_> = op.outputs(ir).iter().zip(comparator.args(ir).chunks(2)).map(is_unused).collect();
    require(unused.contains(&true) && unused.contains(&false))?;
    ir.erase_args(comparator, |at| unused[at / 2]);
    ir.erase_operands(op, |at| unused[at]);
    ir.erase_results(op, |at| unused[at]);
    op.set_dimension(ir, op.dimension(ir));
    op.set_is_stable(ir, op.is_stable(ir));
    Some(())
}

/// The default axis of a sort is its last.
pub fn explicit_sort_axis(op: Sort, ir: &mut Ir) -> Rewrite {
    require(op.dimension(ir) == -1)?;
    op.set_dimension(ir, dims(op.result_type(ir)).len() as i64 - 1);
    Some(())
}

/// A member of a tuple that has just been made is that operand.
pub fn member_of_tuple(op: GetTupleElement, _: Constants, ir: &mut Ir) -> Fold {
    forwarded(op, ir, *producer::<Tuple>(op.operand(ir), ir)?.members(ir).get(op.index(ir) as usize)?)
}

/// A tuple of all members of another, in order, is that one.
pub fn repacked_tuple(op: Tuple, ir: &mut Ir) -> Rewrite {
    let whole = producer::<GetTupleElement>(*op.members(ir).first()?, ir)?.operand(ir);
    for (index, &member) in (0..).zip(op.members(ir)) {
        let taken = producer::<GetTupleElement>(member, ir)?;
        require(taken.operand(ir) == whole && taken.index(ir) == index)?;
    }
    replace_if_same_type(op, whole, ir)
}
