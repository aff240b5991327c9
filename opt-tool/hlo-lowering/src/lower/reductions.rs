//! Reductions, searches, rankings and averages.

use relit_core_dialects::arith;
use relit_hlo::mhlo;
use relit_ir::tensor::BinaryOp;
use relit_rewrite::prelude::*;

use super::Target;
use super::kit::{erase_if_unused, finish, int, make, transpose};
use crate::matchers::pool::Average;
use crate::matchers::reduction::{Search, combiner, on_elements, ranked_keys};
use crate::matchers::values::{dims, is_identity_of};

/// A reduction by one operator. What it starts from is combined afterwards, unless that is the identity.
pub fn reduce<T: Target>(op: mhlo::Reduce, ir: &mut Ir) -> Rewrite {
    let &[input, start] = op.operands(ir) else { return None };
    let (operator, ty) = (combiner(op.body(ir), ir)?, op.result_type(ir));
    let has_op = match operator {
        BinaryOp::And | BinaryOp::Or => ty.element().is_int(1),
        BinaryOp::Max | BinaryOp::Min => ty.element().as_complex().is_none(),
        _ => true,
    };
    require(has_op && input.ty(ir).element() == ty.element())?;
    let axes = op.dimensions(ir);
    let reduction = T::reduce(operator, input, T::axes(ir, &axes));
    if is_identity_of(start, operator, ir) {
        return reduction.replace(op, ir);
    }
    T::combine(operator, reduction.result(ty).value(ir), start).replace(op, ir)
}

/// The extreme elements and their positions are found apart. The targets pass over a NaN, so that is a second search.
pub fn search<T: Target>(op: mhlo::Reduce, ir: &mut Ir) -> Rewrite {
    let Search { input, axis, operator } = Search::of(op, ir)?;
    let &[values_type, positions_type] = &op.result_types(ir)[..] else { return None };
    let (axes, element) = (arith::Constant::indices(ir, &[axis]), values_type.element());
    let values = T::reduce(on_elements(operator, element), input, axes).result(values_type).value(ir);
    let find = if operator == BinaryOp::Max { make::<T::ArgMax> } else { make::<T::ArgMin> };
    let mut positions = find(ir, &[input, axes], positions_type);
    if element.is_float() && !upstream_fault!(ir, "search-past-nan", "argmax and argmin pass over a NaN") {
        let is_nan = mhlo::Compare::new(input, input).comparison_direction(mhlo::ComparisonDirection::Ne).value(ir);
        let has_nan = T::reduce(BinaryOp::Or, is_nan, axes).result(values_type.with_element(Type::i1())).value(ir);
        let first_nan = make::<T::ArgMax>(ir, &[is_nan, axes], positions_type);
        positions = mhlo::Select::new(has_nan, first_nan, positions).result(positions_type).value(ir);
    }
    ir.replace(op, [values, positions])
}

/// A sort from the greatest down, with positions, takes the top of all.
pub fn ranking<T: Target>(op: mhlo::Sort, ir: &mut Ir) -> Rewrite {
    let keys = ranked_keys(op, ir)?;
    let (element, count) = (keys.ty(ir).element(), *dims(keys, ir).last()?);
    require(!element.is_int(1) && element.as_complex().is_none())?;
    T::top_k(keys, int::<T::Const>(ir, Type::i32(), count)).replace(op, ir)
}

pub fn average_pool<T: Target>(op: mhlo::Divide, ir: &mut Ir) -> Rewrite {
    let (dividend, divisor) = (op.lhs(ir), op.rhs(ir));
    let Average { sums, order } = Average::of(dividend, divisor, ir).filter(|_| dividend != divisor)?;
    let means = T::average_pool(&sums)?.result(sums.ty).value(ir);
    let result = transpose(ir, means, &order);
    finish(op, result, ir);
    erase_if_unused(dividend, ir);
    erase_if_unused(divisor, ir);
    Some(())
}
