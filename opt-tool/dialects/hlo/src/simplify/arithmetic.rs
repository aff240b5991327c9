//! Elementwise ops.

use relit_ir::tensor::{BinaryOp, Element, Predicate, UnaryOp};

use super::*;
use crate::stablehlo::{Compare, ComparisonType, Complex, Convert, Imag, Real, Select};
use crate::types::element_width;

/// A constant of plain integers or floats. Neither complex nor quantized values are computed with.
fn numbers(op: impl View, ir: &Ir, constants: Constants, at: usize) -> Option<Tensor<'static>> {
    let op = op.op();
    require(Quantized::of(op.operand(ir, at).ty(ir)).is_none() && Quantized::of(op.result_type(ir)).is_none())?;
    tensor_of(constants[at]).filter(|tensor| !tensor.element().is_complex())
}

/// Like [`computed`], but of any size if all operands are splats.
fn pointwise(op: impl View, ir: &Ir, constants: Constants, compute: impl FnOnce() -> Option<Tensor<'static>>) -> Fold {
    if !constants.iter().all(|&constant| splat_of(constant).is_some()) {
        return computed(op, ir, compute);
    }
    let ty = constant_type(op, ir)?;
    Dense::from_tensor(compute()?, ty).filter(|dense| dense.ty() == ty).map(Folded::from)
}

/// Folds to a splat of an integer, whatever the result's element type.
fn filled(op: impl View, ir: &Ir, value: i64) -> Fold {
    let ty = constant_type(op, ir)?;
    Dense::from_tensor(Tensor::splat(ty.shape()?, &ty.element().as_element()?.of_i64(value))?, ty).map(Folded::from)
}

pub fn unary(op: Op, constants: Constants, ir: &mut Ir, operator: UnaryOp) -> Fold {
    let operand = numbers(op, ir, constants, 0)?;
    computed(op, ir, || operand.unary(operator))
}

pub fn anywhere(_: f64) -> bool {
    true
}

pub fn positive(x: f64) -> bool {
    not_negative(x) && x != 0.0
}

pub fn not_negative(x: f64) -> bool {
    x.is_sign_positive()
}

/// Runs the op's kernel, if all arguments are in `domain`.
pub fn approximate(op: Op, constants: Constants, ir: &mut Ir, domain: fn(f64) -> bool) -> Fold {
    require(numbers(op, ir, constants, 0)?.all(|x| x.as_float().is_some_and(|x| domain(x.to_f64()))))?;
    computed(op, ir, || relit_eval::fold(op, constants, ir)?.pop())
}

pub fn binary(op: Op, constants: Constants, ir: &mut Ir, operator: BinaryOp) -> Fold {
    let (lhs, rhs) = (numbers(op, ir, constants, 0)?, numbers(op, ir, constants, 1)?);
    pointwise(op, ir, constants, || lhs.binary(operator, &rhs))
}

/// Whether operand `at` is a splat of this number. Zeros of either sign are alike.
fn is_splat_of(op: impl View, ir: &Ir, constants: Constants, at: usize, number: i64) -> bool {
    let value = splat_of(constants[at]).and_then(|_| numbers(op, ir, constants, at)?.splat_value());
    value.is_some_and(|value| {
        value.is_zero() && number == 0 || value.element().is_some_and(|it| it.of_i64(number) == value)
    })
}

/// An operation with its identity is its other operand.
pub fn with_identity(op: Op, constants: Constants, ir: &mut Ir, operator: BinaryOp, identity: i64) -> Fold {
    match (0..2).find(|&at| is_splat_of(op, ir, constants, at, identity)) {
        Some(at) => splat_of(constants[1 - at])
            .and_then(|other| reshaped(op, ir, other))
            .or_else(|| forwarded(op, ir, op.operand(ir, 1 - at))),
        None => binary(op, constants, ir, operator),
    }
}

/// An operand that is the other one, or whose bits are all alike, settles a bitwise operation.
pub fn bitwise(op: Op, constants: Constants, ir: &mut Ir, operator: BinaryOp) -> Fold {
    if let &[lhs, rhs] = op.operands(ir)
        && lhs == rhs
    {
        return if operator == BinaryOp::Xor { filled(op, ir, 0) } else { forwarded(op, ir, lhs) };
    }
    let identity = if operator == BinaryOp::And { -1 } else { 0 };
    for at in 0..2 {
        if is_splat_of(op, ir, constants, at, identity) {
            return forwarded(op, ir, op.operand(ir, 1 - at));
        }
        if operator != BinaryOp::Xor && is_splat_of(op, ir, constants, at, !identity) {
            return forwarded(op, ir, op.operand(ir, at));
        }
    }
    binary(op, constants, ir, operator)
}

pub fn clamp(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let [min, operand, max] = [0, 1, 2].map(|at| numbers(op, ir, constants, at));
    let (min, operand, max) = (min?, operand?, max?);
    pointwise(op, ir, constants, || min.binary(BinaryOp::Max, &operand)?.binary(BinaryOp::Min, &max))
}

/// Folds constants, an integer compared with itself, and a bool compared with what leaves it as it is.
pub fn compare(op: Compare, constants: Constants, ir: &mut Ir) -> Fold {
    let predicate = op.predicate(ir);
    let element = op.lhs(ir).ty(ir).element();
    require(op.result_type(ir).has_static_shape())?;
    if op.lhs(ir) == op.rhs(ir) && !element.is_float() && element.as_complex().is_none() {
        return filled(op, ir, matches!(predicate, Predicate::Eq | Predicate::Ge | Predicate::Le).into());
    }
    if element.is_int(1)
        && matches!(predicate, Predicate::Eq | Predicate::Ne)
        && let Some(at) = (0..2).find(|&at| is_splat_of(op, ir, constants, at, (predicate == Predicate::Eq).into()))
    {
        return forwarded(op, ir, op.operands(ir)[1 - at]);
    }
    let (lhs, rhs) = (numbers(op, ir, constants, 0)?, numbers(op, ir, constants, 1)?);
    // The other types of comparison order NaNs and zeros, or give the bits another sign.
    let is_plain = match op.compare_type(ir) {
        Some(ComparisonType::Totalorder) => false,
        Some(ComparisonType::Signed) => !element.is_unsigned() && !element.is_int(1),
        Some(ComparisonType::Unsigned) => element.is_unsigned() || element.is_int(1),
        _ => true,
    };
    require(is_plain)?;
    computed(op, ir, || lhs.compare(predicate, &rhs))
}

/// A choice between equals, or by a splat, is no choice.
pub fn select(op: Select, constants: Constants, ir: &mut Ir) -> Fold {
    let (on_true, on_false) = (op.on_true(ir), op.on_false(ir));
    let is_true = on_true == on_false || splat_of(constants[0])?.i64(0) != 0;
    forwarded(op, ir, if is_true { on_true } else { on_false })
}

pub fn convert(op: Convert, constants: Constants, ir: &mut Ir) -> Fold {
    forwarded(op, ir, op.operand(ir)).or_else(|| {
        let to: Element = op.result_type(ir).element().as_element().filter(|to| !to.is_complex())?;
        let operand = numbers(op, ir, constants, 0)?;
        pointwise(op, ir, constants, || operand.cast(to))
    })
}

/// A conversion that loses nothing changes nothing for the one after it, among floats or among integers.
pub fn widened_conversion(op: Convert, ir: &mut Ir) -> Rewrite {
    let source = producer::<Convert>(op.operand(ir), ir)?.operand(ir);
    let all @ [first, second, third] = [source, op.operand(ir), op.result(ir)].map(|value| value.ty(ir).element());
    require(all.iter().all(|ty| ty.is_float()) || all.iter().all(|ty| ty.is_integer()))?;
    require(element_width(second) > element_width(first))?;
    require(match first.as_float().zip(second.as_float()) {
        Some((first, second)) => second.holds(first),
        // A sign that an unsigned type loses shows only in a wider one.
        None => {
            first.is_unsigned()
                || first.is_int(1)
                || !second.is_unsigned()
                || element_width(third) <= element_width(second)
        }
    })?;
    Convert::new(source).beside(op, ir).replace(op, ir)
}

/// `complex(real(z), imag(z))` is `z`.
pub fn rejoined_parts(op: Complex, _: Constants, ir: &mut Ir) -> Fold {
    let whole = producer::<Real>(op.lhs(ir), ir)?.operand(ir);
    require(producer::<Imag>(op.rhs(ir), ir)?.operand(ir) == whole)?;
    forwarded(op, ir, whole)
}

/// A part of `complex(a, b)` is that operand.
pub fn complex_part(op: Real, _: Constants, ir: &mut Ir, part: usize) -> Fold {
    forwarded(op, ir, producer::<Complex>(op.operand(ir), ir)?.operands(ir)[part])
}
