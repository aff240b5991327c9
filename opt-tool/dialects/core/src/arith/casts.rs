//! Casts: which types they join, and how they fold and combine.

use relit_ir::text::quoted_types;
use relit_ir::{Conversion, Float, FloatFormat, Int, OpDef, Rounding, have_compatible_shapes};
use relit_rewrite::prelude::*;

use super::evaluate::{is_int, unary};
use super::{
    Bitcast, ExtF, ExtSI, ExtUI, FastMath, Overflow, RoundingMode, SIToFP, ShRSI, ShRUI, TruncF, TruncI, UIToFP,
    locate_at_all,
};
use crate::ub::is_poison;

pub(super) fn keeps_dimensions(op: Op, ir: &Ir) -> bool {
    let dimensions = |ty: Type| ty.shape().filter(|_| ty.is_tensor()).unwrap_or_default();
    dimensions(op.operand(ir, 0).ty(ir)) == dimensions(op.result_type(ir))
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

/// The integer extension that defines `value`, and its operand.
pub(super) fn extension_source(value: Value, ir: &Ir) -> Option<(&'static OpDef, Value)> {
    let op = value.defining_op(ir).filter(|op| op.is::<ExtSI>(ir) || op.is::<ExtUI>(ir))?;
    Some((op.def(ir), op.operand(ir, 0)))
}

/// The extension that defines both values from ones of the same type, and those two.
pub(super) fn extended_alike(lhs: Value, rhs: Value, ir: &Ir) -> Option<(&'static OpDef, [Value; 2])> {
    let ((def, a), (other, b)) = (extension_source(lhs, ir)?, extension_source(rhs, ir)?);
    (def == other && a.ty(ir) == b.ty(ir)).then_some((def, [a, b]))
}

/// What the operand of `op` was cast from, if that cast is a `def`.
fn source(op: Op, ir: &Ir, def: &'static OpDef) -> Option<Value> {
    op.operand(ir, 0).defining_op(ir).filter(|inner| inner.def(ir) == def).map(|inner| inner.operand(ir, 0))
}

fn cast_from(op: Op, ir: &mut Ir, source: Value) -> Fold {
    ir.set_operand(op, 0, source);
    Some(Folded::InPlace)
}

/// Replaces `op` and the cast before it with one `def` of `source`.
fn recast(op: Op, ir: &mut Ir, def: &'static OpDef, source: Value) -> Rewrite {
    locate_at_all(ir, op, &[op.operand(ir, 0)]);
    NewOp::new(def).operand(source).replace(op, ir)
}

pub(super) fn resize(op: Op, constants: &[Option<Attr>], ir: &mut Ir, signed: bool) -> Fold {
    unary(op, constants, ir, |value: Int| Some(value.resize(width(op.result_type(ir)), signed)))
}

/// Two extensions of one kind are one.
pub(super) fn extend(op: Op, constants: &[Option<Attr>], ir: &mut Ir, signed: bool) -> Fold {
    match source(op, ir, op.def(ir)) {
        Some(source) => cast_from(op, ir, source),
        None => resize(op, constants, ir, signed),
    }
}

/// A truncation skips the one before it, and an extension all of whose bits it drops.
pub(super) fn truncate(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let ty = op.result_type(ir);
    match extension_source(op.operand(ir, 0), ir).map(|(_, source)| source).or_else(|| source(op, ir, TruncI::DEF)) {
        Some(source) if source.ty(ir) == ty => Some(source.into()),
        Some(source) if width(source.ty(ir)) > width(ty) => {
            // One truncation can promise only what both did.
            if let Some(inner) = ir.producer::<TruncI>(op.operand(ir, 0)) {
                ir.set_attr(
                    op,
                    "overflowFlags",
                    Overflow(TruncI::wrap(op).overflow_flags(ir).0 & inner.overflow_flags(ir).0),
                );
            }
            cast_from(op, ir, source)
        }
        _ => resize(op, constants, ir, false),
    }
}

fn format(ty: Type) -> Option<FloatFormat> {
    ty.element().as_float()
}

/// Only a conversion that loses nothing is folded.
fn convert_float(op: Op, constants: &[Option<Attr>], ir: &Ir, mode: Rounding) -> Fold {
    unary(op, constants, ir, |value: Float| {
        let (converted, is_lossy) = value.convert_rounding(format(op.result_type(ir))?, mode);
        (!is_lossy).then_some(converted)
    })
}

/// An extension undoes a truncation if both may be contracted.
pub(super) fn extend_float(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let contracts = |op: Op| op.read(ir, "fastmath").is_some_and(|flags: FastMath| flags.contains(FastMath::CONTRACT));
    let inner = ir.producer::<TruncF>(op.operand(ir, 0)).filter(|&inner| contracts(op) && contracts(*inner));
    match inner.map(|inner| inner.r#in(ir)).filter(|source| source.ty(ir) == op.result_type(ir)) {
        Some(source) => Some(source.into()),
        None => convert_float(op, constants, ir, Rounding::NearestTiesToEven),
    }
}

/// A truncation skips an extension that lost nothing.
pub(super) fn truncate_float(op: TruncF, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (ty, wide) = (op.result_type(ir), format(op.r#in(ir).ty(ir))?);
    let is_exact = |source: &Value| format(source.ty(ir)).is_some_and(|narrow| wide.holds(narrow));
    match source(*op, ir, ExtF::DEF).filter(is_exact) {
        Some(source) if source.ty(ir) == ty => Some(source.into()),
        Some(source) if width(source.ty(ir)) > width(ty) => cast_from(*op, ir, source),
        _ => convert_float(*op, constants, ir, op.roundingmode(ir).map_or(Rounding::NearestTiesToEven, rounding)),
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

/// The sign of a zero-extended value is zero.
pub(super) fn sign_of_zero_extension(op: Op, ir: &mut Ir) -> Rewrite {
    recast(op, ir, ExtUI::DEF, source(op, ir, ExtUI::DEF)?)
}

/// Dropping some of the bits that an extension added is a shorter extension.
pub(super) fn shorter_extension(op: Op, ir: &mut Ir) -> Rewrite {
    let (extension, source) = extension_source(op.operand(ir, 0), ir)?;
    (width(source.ty(ir)) < width(op.result_type(ir))).then(|| recast(op, ir, extension, source))?
}

/// A signed shift is an unsigned one if the truncation drops just the bits that it shifted in.
pub(super) fn discarded_sign_bits(op: TruncI, ir: &mut Ir) -> Rewrite {
    let shift = ir.producer::<ShRSI>(op.r#in(ir))?;
    let dropped = width(shift.result_type(ir)) - width(op.result_type(ir));
    require(is_int(shift.rhs(ir).constant(ir), |amount| amount.shift_amount() == Some(dropped)))?;
    locate_at_all(ir, *op, &[op.r#in(ir), shift.rhs(ir)]);
    let shifted =
        ShRUI::build().operands(shift.operands(ir)).optional_attr("isExact", shift.attr(ir, "isExact")).value(ir);
    // The dropped bits are now zeros, which are no longer the sign of a negative number.
    let flags = Overflow(op.overflow_flags(ir).0 & Overflow::NUW.0);
    TruncI::build().operand(shifted).attr("overflowFlags", flags).replace(op, ir)
}

/// An integer that is converted and then narrowed is converted to the narrow type at once.
pub(super) fn convert_directly(op: TruncF, ir: &mut Ir) -> Rewrite {
    let (def, integer) = [SIToFP::DEF, UIToFP::DEF].into_iter().find_map(|def| Some((def, source(*op, ir, def)?)))?;
    require(op.roundingmode(ir).is_none() && format(op.r#in(ir).ty(ir))?.holds(format(op.result_type(ir))?))?;
    recast(*op, ir, def, integer)
}

/// An index cast back to the first type is what it started from, if the type between has room for all of it.
pub(super) fn round_trip(op: Op, ir: &mut Ir) -> Rewrite {
    let source = source(op, ir, op.def(ir)).filter(|source| source.ty(ir) == op.result_type(ir))?;
    require(width(op.operand(ir, 0).ty(ir)) >= width(source.ty(ir)))?;
    ir.replace(op, [source])
}

/// An index cast does the `extension` before it by itself.
pub(super) fn index_of_extension(op: Op, ir: &mut Ir, extension: &'static OpDef) -> Rewrite {
    recast(op, ir, op.def(ir), source(op, ir, extension)?)
}

/// Two bitcasts are one.
pub(super) fn merge_bitcasts(op: Op, ir: &mut Ir) -> Rewrite {
    recast(op, ir, Bitcast::DEF, source(op, ir, Bitcast::DEF)?)
}
