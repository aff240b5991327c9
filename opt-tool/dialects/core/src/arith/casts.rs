//! Casts: which types they join, and how they fold and combine.

use relit_ir::text::quoted_types;
use relit_ir::{Conversion, Float, FloatFormat, Int, Rounding, have_compatible_shapes};
use relit_rewrite::prelude::*;

use super::evaluate::{is_int, unary};
use super::{AnyCast, ExtF, ExtSI, ExtUI, FastMath, Overflow, RoundingMode, TruncF, TruncI};
use crate::arith;
use crate::ub::is_poison;

relit_ir::include_rules!("arith/casts");

pub(super) fn keeps_dimensions(op: AnyCast, ir: &Ir) -> bool {
    let dimensions = |ty: Type| ty.shape().filter(|_| ty.is_tensor()).unwrap_or_default();
    dimensions(op.r#in(ir).ty(ir)) == dimensions(op.result_type(ir))
}

pub(super) fn keeps_encoding(from: Type, to: Type) -> bool {
    from.encoding() == to.encoding() && have_compatible_shapes(&[from, to])
}

/// The bits of each element. An index has 64.
pub(super) fn width(ty: Type) -> u32 {
    ty.element().bit_width().unwrap_or(64)
}

pub(super) fn widens(from: Type, to: Type) -> bool {
    keeps_encoding(from, to) && width(from) < width(to)
}

pub(super) fn narrows(from: Type, to: Type) -> bool {
    widens(to, from)
}

pub(super) fn keeps_width(from: Type, to: Type) -> bool {
    keeps_encoding(from, to) && width(from) == width(to)
}

pub(super) fn has_one_index(from: Type, to: Type) -> bool {
    keeps_encoding(from, to) && from.element().is_index() != to.element().is_index()
}

pub(super) fn verify_scaling(op: Op, ir: &Ir, compatible: fn(Type, Type) -> bool) -> Verdict {
    let (from, to) = (op.operand_types(ir), op.result_type(ir));
    let fits = compatible(from[0], to);
    ensure!(op, ir, fits, "operand types {} and result type '{to}' are cast incompatible", quoted_types(&from));
    Ok(())
}

/// What `value` was cast from, if that cast is a `V`.
fn source<V: View>(value: Value, ir: &Ir) -> Option<Value> {
    Some(AnyCast::wrap(ir.producer::<V>(value)?.op()).r#in(ir))
}

/// The integer that `value` is an extension of.
pub(super) fn extension_source(value: Value, ir: &Ir) -> Option<Value> {
    source::<ExtSI>(value, ir).or_else(|| source::<ExtUI>(value, ir))
}

fn cast_from(op: impl View, ir: &mut Ir, source: Value) -> Fold {
    AnyCast::wrap(op.op()).set_in(ir, source);
    Some(Folded::InPlace)
}

pub(super) fn resize(op: AnyCast, constants: &[Option<Attr>], ir: &mut Ir, signed: bool) -> Fold {
    unary(op, constants, ir, |value: Int| Some(value.resize(width(op.result_type(ir)), signed)))
}

/// Two extensions of one kind are one.
pub(super) fn extend(op: AnyCast, constants: &[Option<Attr>], ir: &mut Ir, signed: bool) -> Fold {
    match if signed { source::<ExtSI>(op.r#in(ir), ir) } else { source::<ExtUI>(op.r#in(ir), ir) } {
        Some(source) => cast_from(op, ir, source),
        None => resize(op, constants, ir, signed),
    }
}

/// A truncation skips the one before it, and an extension all of whose bits it drops.
pub(super) fn truncate(op: TruncI, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (wide, ty) = (op.r#in(ir), op.result_type(ir));
    match extension_source(wide, ir).or_else(|| source::<TruncI>(wide, ir)) {
        Some(source) if source.ty(ir) == ty => Some(source.into()),
        Some(source) if width(source.ty(ir)) > width(ty) => {
            // One truncation can promise only what both did.
            if let Some(inner) = ir.producer::<TruncI>(wide) {
                op.set_overflow_flags(ir, op.overflow_flags(ir) & inner.overflow_flags(ir));
            }
            cast_from(op, ir, source)
        }
        _ => resize(AnyCast::wrap(*op), constants, ir, false),
    }
}

fn format(ty: Type) -> Option<FloatFormat> {
    ty.element().as_float()
}

/// Only a conversion that loses nothing is folded.
fn convert_float(op: impl View, constants: &[Option<Attr>], ir: &Ir, mode: Rounding) -> Fold {
    unary(op, constants, ir, |value: Float| {
        let (converted, is_lossy) = value.convert_rounding(format(op.op().result_type(ir))?, mode);
        (!is_lossy).then_some(converted)
    })
}

/// An extension undoes a truncation if both may be contracted.
pub(super) fn extend_float(op: ExtF, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let contracts = |flags: Option<FastMath>| flags.is_some_and(|flags| flags.contains(FastMath::CONTRACT));
    let inner =
        ir.producer::<TruncF>(op.r#in(ir)).filter(|it| contracts(op.fastmath(ir)) && contracts(it.fastmath(ir)));
    match inner.map(|inner| inner.r#in(ir)).filter(|source| source.ty(ir) == op.result_type(ir)) {
        Some(source) => Some(source.into()),
        None => convert_float(op, constants, ir, Rounding::NearestTiesToEven),
    }
}

/// A truncation skips an extension that lost nothing.
pub(super) fn truncate_float(op: TruncF, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (ty, wide) = (op.result_type(ir), format(op.r#in(ir).ty(ir))?);
    let is_exact = |source: &Value| format(source.ty(ir)).is_some_and(|narrow| wide.holds(narrow));
    match source::<ExtF>(op.r#in(ir), ir).filter(is_exact) {
        Some(source) if source.ty(ir) == ty => Some(source.into()),
        Some(source) if width(source.ty(ir)) > width(ty) => cast_from(op, ir, source),
        _ => convert_float(op, constants, ir, op.roundingmode(ir).map_or(Rounding::NearestTiesToEven, rounding)),
    }
}

pub(super) fn rounding(mode: RoundingMode) -> Rounding {
    match mode {
        RoundingMode::ToNearestEven => Rounding::NearestTiesToEven,
        RoundingMode::Downward => Rounding::TowardNegative,
        RoundingMode::Upward => Rounding::TowardPositive,
        RoundingMode::TowardZero => Rounding::TowardZero,
        RoundingMode::ToNearestAway => Rounding::NearestTiesToAway,
    }
}

pub(super) fn int_to_float(op: Op, constants: &[Option<Attr>], ir: &mut Ir, signed: bool) -> Fold {
    unary(op, constants, ir, |value: Int| Some(Float::from_int(format(op.result_type(ir))?, &value, signed).0))
}

/// A float beyond the integer's range is not folded.
pub(super) fn float_to_int(op: Op, constants: &[Option<Attr>], ir: &mut Ir, signed: bool) -> Fold {
    unary(op, constants, ir, |value: Float| {
        let (converted, exactness) = value.to_int(width(op.result_type(ir)), signed);
        (exactness != Conversion::Invalid).then_some(converted)
    })
}

pub(super) fn reinterpret(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (constant, ty) = (constants[0]?, op.result_type(ir));
    let bits = match constant.kind() {
        AttrKind::Dense { .. } if ty.has_static_shape() => return Some(constant.as_dense()?.with_type(ty).into()),
        AttrKind::Int(bits, _) => bits.clone(),
        AttrKind::Float(value) => Int::from_u128(width(ty), value.bits()),
        _ => return (is_poison(constant) && !ty.is_shaped()).then(|| constant.into()),
    };
    let as_float = ty.as_float().map(|format| Attr::float(Float::from_bits(format, bits.to_u128())));
    Some(as_float.unwrap_or_else(|| Attr::wide_int(ty, bits)).into())
}
