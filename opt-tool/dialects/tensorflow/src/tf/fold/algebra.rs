//! Arithmetic that changes nothing, or whose result one operand settles.

use super::*;
use crate::tf::{LeakyRelu, Pow, Reciprocal, Sum};

/// A sum in which all terms but one are zero is that term.
pub fn sum_with_zeros(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    if let [only] = *op.operands(ir) {
        return to_value(op, ir, only);
    }
    let ty = Some(op.result_type(ir)).filter(|ty| ty.has_static_shape())?;
    let mut terms = op.operands(ir).iter().zip(constants).filter(|(_, constant)| !is_splat_of(**constant, 0.0));
    match (terms.next(), terms.next()) {
        (None, _) => Some(
            constants
                .first()?
                .as_ref()?
                .as_dense()
                .filter(|zero| zero.element_type() == ty.element())?
                .with_type(ty)
                .into(),
        ),
        (Some((&term, _)), None) => (term.ty(ir) == ty).then(|| term.into()),
        _ => None,
    }
}

/// `x + 0`, `x - 0`, `x * 1` and `x / 1` are `x`, where that hides no broadcast.
pub fn neutral_operand(op: Op, constants: Constants, ir: &mut Ir, neutral: f64) -> Fold {
    let ty = op.result_type(ir);
    let keeps = |kept: usize| {
        let (other, constant) = (op.operand(ir, 1 - kept).ty(ir), constants[1 - kept]);
        let is_negative = constant.and_then(|it| it.splat_or_scalar()?.as_f64()).is_some_and(f64::is_sign_negative);
        let fits = other.rank() == Some(0) || other.has_static_shape() && ty.has_static_shape();
        is_splat_of(constant, neutral) && !is_negative && fits && op.operand(ir, kept).ty(ir) == ty
    };
    let kept = [0, 1].into_iter().take(if op.has(ir, Flags::COMMUTATIVE) { 2 } else { 1 }).find(|&kept| keeps(kept))?;
    Some(op.operand(ir, kept).into())
}

/// With a slope of 1 it changes nothing. A splat folds however large it is.
pub fn leaky_relu(op: LeakyRelu, constants: Constants, ir: &mut Ir) -> Fold {
    if op.alpha(ir) == 1.0 && op.features(ir).ty(ir) == op.result_type(ir) {
        return Some(op.features(ir).into());
    }
    constants[0]?.splat_or_scalar().and_then(|_| whatever_the_size(*op, constants, ir))
}

/// `x && false` is `false`.
pub fn and_false(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let settles = |constant: &Attr| is_splat_of(Some(*constant), 0.0) && constant.ty() == Some(op.result_type(ir));
    constants.iter().flatten().copied().find(settles).map(Into::into)
}

/// For floats, `x ** 0` is 1 and `x ** 1` is `x`.
pub fn trivial_power(op: Pow, constants: Constants, ir: &mut Ir) -> Fold {
    let (x, ty) = (op.x(ir), op.result_type(ir));
    match constants[1]?.splat_or_scalar()?.as_f64()? {
        0.0 => splat(ty, 1).map(Into::into),
        1.0 if relit_ir::absorbs_broadcast(x.ty(ir), constants[1]?.ty()?) => to_value(*op, ir, x),
        _ => None,
    }
}

pub fn double_reciprocal(op: Reciprocal, _: Constants, ir: &mut Ir) -> Fold {
    let x = ir.producer::<Reciprocal>(op.x(ir))?.x(ir);
    require(upstream_fault!(
        ir,
        "double-reciprocal",
        "1 / (1 / x) becomes x, which is wrong for integers and subnormals"
    ))?;
    to_value(*op, ir, x)
}

/// A sum that drops its axes and yet keeps its rank has none.
pub fn sum_of_nothing(op: Sum, _: Constants, ir: &mut Ir) -> Fold {
    let (input, ty) = (op.input(ir), op.result_type(ir));
    (!op.keep_dims(ir) && ty.is_ranked_tensor() && input.ty(ir) == ty).then(|| input.into())
}
