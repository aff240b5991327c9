//! Folding arithmetic on constant shapes and sizes.

use relit_rewrite::prelude::*;

use super::constants::{extents, shape_attr};
use super::{Add, Dim, Extremum};

type Constants<'a> = &'a [Option<Attr>];

fn size(constant: Option<Attr>) -> Option<i64> {
    constant?.as_i64()
}

fn index(size: i64) -> Fold {
    Some(Attr::index(size).into())
}

/// For an op that only changes how its operand is typed.
pub fn same_constant(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    Some(constants[0]?.into())
}

pub fn same_operands(op: Extremum, _: Constants, ir: &mut Ir) -> Fold {
    (op.lhs(ir) == op.rhs(ir)).then(|| op.lhs(ir).into())
}

fn arithmetic(constants: Constants, compute: fn(i64, i64) -> i64) -> Fold {
    match constants.iter().flatten().find(|&&constant| crate::ub::is_poison(constant)) {
        Some(&poison) => Some(poison.into()),
        None => index(compute(size(constants[0])?, size(constants[1])?)),
    }
}

pub fn add(op: Add, constants: Constants, ir: &mut Ir) -> Fold {
    let lhs = op.lhs(ir);
    if size(constants[1]) == Some(0) && lhs.ty(ir) == op.result_type(ir) {
        return Some(lhs.into());
    }
    arithmetic(constants, i64::wrapping_add)
}

pub fn mul(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    arithmetic(constants, i64::wrapping_mul)
}

/// Division rounds down.
pub fn div(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    let (dividend, divisor) = (size(constants[0])?, size(constants[1])?);
    let quotient = dividend.checked_div(divisor)?;
    index(quotient - i64::from(dividend % divisor != 0 && (dividend < 0) != (divisor < 0)))
}

pub fn from_extents(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    Some(shape_attr(&constants.iter().copied().map(size).collect::<Option<Vec<_>>>()?).into())
}

pub fn concat(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    Some(shape_attr(&[extents(constants[0])?, extents(constants[1])?].concat()).into())
}

/// A negative position counts from the end.
pub fn split_at(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    let (extents, position) = (extents(constants[0])?, size(constants[1])?);
    let position = if position < 0 { position + extents.len() as i64 } else { position };
    let (head, tail) = extents.split_at_checked(position.try_into().ok()?)?;
    Some([head, tail].map(shape_attr).into_iter().collect())
}

/// Any operand will do, and the constant ones are last.
pub fn any(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    Some((*constants.last()?)?.into())
}

pub fn dim(op: Dim, constants: Constants, ir: &mut Ir) -> Fold {
    index(op.value(ir).ty(ir).dim(size(constants[1])?.try_into().ok()?)?)
}

pub fn get_extent(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    index(*extents(constants[0])?.get(usize::try_from(size(constants[1])?).ok()?)?)
}

pub fn num_elements(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    index(extents(constants[0])?.into_iter().fold(1, i64::wrapping_mul))
}

pub fn rank(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    index(constants[0]?.as_dense()?.len() as i64)
}

pub fn shape_eq(_: Op, constants: Constants, _: &mut Ir) -> Fold {
    let shapes: Vec<_> = constants.iter().copied().map(extents).collect::<Option<_>>()?;
    Some(Attr::bool(shapes.iter().all(|shape| *shape == shapes[0])).into())
}
