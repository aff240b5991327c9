//! Elementwise arithmetic, comparisons and casts.

use relit_ir::tensor::{BinaryOp, Element, Scalar, Tensor};
use relit_ir::{Float, FloatFormat, absorbs_broadcast};
use relit_rewrite::prelude::*;

use super::{Constants, by_kernel, has_no_activation, is_worth_folding, of, tensor, to_constant, to_value};

/// The value of operand `index`, if the op should fold and `accepts` its elements.
fn operand(op: Op, constants: Constants, ir: &Ir, index: usize, accepts: fn(Type) -> bool) -> Option<Tensor<'static>> {
    tensor(constants[index]).filter(|_| accepts(op.operand(ir, index).ty(ir).element()) && is_worth_folding(op, ir))
}

fn is_real(element: Type) -> bool {
    element.is_float() || element.is_integer()
}

/// Floats, and the integers that count as signed.
fn is_number(element: Type) -> bool {
    element.is_float() || element.is_signless() && !element.is_int(1)
}

pub fn unary(op: Op, constants: Constants, ir: &Ir, accepts: fn(Type) -> bool) -> Fold {
    require(op.result_type(ir).has_static_shape())?;
    of(op, constants, ir, accepts)
}

/// Also folds `x + 0`, `x - 0`, `x * 1`, `x / 1` and, for integers, `x * 0`.
pub fn arithmetic(op: Op, constants: Constants, ir: &mut Ir, function: BinaryOp) -> Fold {
    if !has_no_activation(op, ir) {
        return None;
    }
    let neutral = if matches!(function, BinaryOp::Add | BinaryOp::Sub) { 0.0 } else { 1.0 };
    let shortcut = splat_sides(op, constants, ir).find_map(|(splat, own, other)| match splat.to_f64() {
        value if value == neutral => unbroadcast(op, ir, other, own),
        0.0 if function == BinaryOp::Mul && own.ty(ir).has_static_shape() => {
            let is_exact = splat.as_float().is_none();
            require(
                is_exact
                    || upstream_fault!(ir, "tfl-times-zero", "tfl.mul by 0.0 folds to 0, even for NaN and infinity"),
            )?;
            to_value(op, ir, own)
        }
        _ => None,
    });
    // Where both apply, the choice decides the sign of a zero.
    let prefers_shortcut = function == BinaryOp::Mul && shortcut.is_some() || constants.contains(&None);
    if prefers_shortcut { shortcut } else { of(op, constants, ir, is_number) }
}

/// Folds to `kept`, unless the neutral `constant` could broadcast it.
fn unbroadcast(op: Op, ir: &Ir, kept: Value, constant: Value) -> Fold {
    require(kept.ty(ir).has_static_shape() || absorbs_broadcast(kept.ty(ir), constant.ty(ir)))?;
    to_value(op, ir, kept)
}

/// For each operand that is a real splat: its value, itself and the other operand.
/// The left one counts only if the op is commutative.
fn splat_sides(op: Op, constants: Constants, ir: &Ir) -> impl Iterator<Item = (Scalar, Value, Value)> {
    let first = usize::from(!op.has(ir, Flags::COMMUTATIVE));
    (first..2).filter_map(move |side| {
        let splat = operand(op, constants, ir, side, is_real).filter(Tensor::is_splat)?.splat_value()?;
        Some((splat, op.operand(ir, side), op.operand(ir, 1 - side)))
    })
}

/// An infinite bound leaves the other operand.
pub fn extremum(op: Op, constants: Constants, ir: &mut Ir, function: BinaryOp) -> Fold {
    let is_bound = |value: Float| {
        let largest = Float::largest(value.format(), function == BinaryOp::Max).to_f64();
        value.to_f64() == largest * f64::INFINITY
            || value.to_f64() == largest
                && upstream_fault!(
                    ir,
                    "tfl-finite-bound",
                    "tfl.minimum and tfl.maximum with the largest finite float let infinity pass"
                )
    };
    let bounded = splat_sides(op, constants, ir).find(|(splat, ..)| splat.as_float().is_some_and(is_bound));
    match bounded {
        Some((_, own, other)) => unbroadcast(op, ir, other, own),
        None => of(op, constants, ir, is_number),
    }
}

/// The runtime refuses an integer to a negative power. It folds to the quotient, rounded toward zero.
pub fn pow(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    of(op, constants, ir, |it| it.is_f32() || it.is_int(32)).or_else(|| {
        let [base, exponent] = [0, 1].map(|index| operand(op, constants, ir, index, |it| it.is_int(32)));
        let power = base?.zip(&exponent?, Element::I32, |base, exponent| {
            let quotient = || Some(base.to_f64().powf(exponent.to_f64())).filter(|it| it.is_finite());
            BinaryOp::Pow.apply(base, exponent).or_else(|| Some(Element::I32.of_f64(quotient()?)))
        });
        to_constant(op, ir, power?)
    })
}

/// A condition that is the same throughout needs only the operand that it picks.
pub fn select(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let shape = op.operand(ir, 0).ty(ir).static_shape()?;
    require(op.operands(ir).iter().all(|operand| operand.ty(ir).shape() == Some(shape)))?;
    match operand(op, constants, ir, 0, is_real)?.splat_value() {
        Some(Scalar::Bool(holds)) => {
            to_constant(op, ir, operand(op, constants, ir, if holds { 1 } else { 2 }, is_real)?)
        }
        _ => by_kernel(op, constants, ir),
    }
}

pub fn cast(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    if let Some(unchanged) = same_type(op, constants, ir) {
        return Some(unchanged);
    }
    let (input, to) = (operand(op, constants, ir, 0, is_real)?, op.result_type(ir).element().as_element()?);
    let folds = matches!(
        (input.element(), to),
        (Element::Bool | Element::Int { .. }, Element::Bool | Element::Int { .. })
            | (Element::Bool | Element::I32 | Element::F64, Element::F32)
            | (Element::F32, Element::Int { width: 32 | 64, .. } | Element::Float(FloatFormat::F16 | FloatFormat::F64))
    );
    if folds { by_kernel(op, constants, ir) } else { None }
}

/// An op that gives its operand's own type does nothing.
pub fn same_type(op: Op, _: Constants, ir: &mut Ir) -> Fold {
    to_value(op, ir, op.operand(ir, 0))
}
