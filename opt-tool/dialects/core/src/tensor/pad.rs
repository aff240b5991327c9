//! `tensor.pad`.

use relit_rewrite::prelude::*;

use super::create::yielded;
use super::{Cast, New, Pad, is_as_precise, uncast};
use crate::mixed::{self, Mixed};
use crate::shaped::{add, cast_to, replace_casting, shape_of};

/// How much is added before and after along each axis.
type Padding = [Vec<Mixed>; 2];

fn padding(op: Pad, ir: &Ir) -> Padding {
    [mixed::join(&op.static_low(ir), op.low(ir)), mixed::join(&op.static_high(ir), op.high(ir))]
}

fn padded_shape(source: &[i64], [low, high]: &Padding) -> Vec<i64> {
    source.iter().zip(low).zip(high).map(|((&size, low), high)| add(add(size, low.stored()), high.stored())).collect()
}

/// The type of `op`, with every size that padding `source` in this way settles.
fn refined_type(op: Pad, ir: &Ir, source: Value, padding: &Padding) -> Option<Type> {
    let (implied, declared) = (padded_shape(shape_of(source, ir), padding), shape_of(op.result(ir), ir));
    let shape: Vec<_> = implied.iter().zip(declared).map(|(&implied, &declared)| implied.max(declared)).collect();
    let is_valid = relit_ir::compatible_shapes(&implied, declared) && shape.iter().all(|&it| it >= 0 || it == DYNAMIC);
    is_valid.then(|| op.result_type(ir).with_shape(&shape))
}

/// Describes an op that takes over the body and other attributes of `op`.
fn rebuild(op: Pad, ir: &mut Ir, source: Value, padding: &Padding, ty: Type) -> New<Pad> {
    let ([low, high], body) = (padding.each_ref().map(|list| mixed::split(list)), ir.take_region(op.region(ir)));
    let new = Pad::new(source, low.1, high.1).static_low(&low.0).static_high(&high.0).nofold(op.nofold(ir));
    new.attrs(Vec::from_iter(op.discardable_attrs(ir))).regions([body]).result(ty)
}

pub fn verify(op: Pad, ir: &Ir) -> Verdict {
    let (source, ty, shape) = (op.source(ir).ty(ir), op.result_type(ir), shape_of(op.result(ir), ir));
    let (low, high) = (op.static_low(ir), op.static_high(ir));
    if source.rank() != Some(low.len()) || source.rank() != Some(high.len()) {
        let message =
            format_args!("failed to infer expectedType from sourceType '{source}', specified resultType is '{ty}'");
        return Err(op.plain_error(ir, message));
    }
    mixed::verify(op, ir, "low", low.len(), &low, op.low(ir))?;
    mixed::verify(op, ir, "high", high.len(), &high, op.high(ir))?;
    let implied = padded_shape(shape_of(op.source(ir), ir), &padding(op, ir));
    if implied.len() == shape.len() && implied.iter().zip(shape).all(|(&it, &size)| it == size || it == DYNAMIC) {
        return Ok(());
    }
    let implied = Type::tensor(&implied, source.element());
    Err(op.plain_error(ir, format_args!("specified type '{ty}' does not match the inferred type '{implied}'")))
}

pub fn verify_body(op: Pad, ir: &Ir) -> Verdict {
    let (args, rank) = (op.region(ir).args(ir), shape_of(op.result(ir), ir).len());
    if args.len() != rank {
        return Err(op.plain_error(ir, format_args!("expected the block to have {rank} arguments")));
    }
    for (number, arg) in (1..).zip(args) {
        ensure!(op, ir, arg.ty(ir).is_index(), "expected block argument {number} to be an index");
    }
    let yields_element = yielded(op, ir).is_some_and(|value| value.ty(ir) == op.result_type(ir).element());
    ensure!(op, ir, yields_element, "expected yield type to match shape element type");
    Ok(())
}

pub fn fold(op: Pad, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (source, ty) = (op.source(ir), op.result_type(ir));
    // Cutting one side and padding the other keeps the type too.
    let cuts = padding(op, ir).iter().flatten().any(|amount| amount.constant(ir).is_some_and(|it| it < 0));
    (ty.has_static_shape() && source.ty(ir) == ty && !op.nofold(ir) && !cuts).then(|| source.into())
}

/// Padding by nothing is a cast.
pub fn zero_padding(op: Pad, ir: &mut Ir) -> Rewrite {
    let is_zero = padding(op, ir).iter().flatten().all(|amount| amount.constant(ir) == Some(0));
    if op.nofold(ir) || !is_zero || !super::can_cast(op.source(ir).ty(ir), op.result_type(ir)) {
        return None;
    }
    let cast = cast_to(ir, op.source(ir), op.result_type(ir));
    ir.replace(op, [cast])
}

/// A cast that forgets sizes moves from before the padding to after it.
pub fn pad_of_cast(op: Pad, ir: &mut Ir) -> Rewrite {
    let (source, padding) = (uncast(op.source(ir), ir)?, padding(op, ir));
    let ty = refined_type(op, ir, source, &padding)?;
    replace_casting(op, rebuild(op, ir, source, &padding, ty), ir)
}

/// Padding that is only cast to a more precise type has that type.
pub fn pad_into_cast(op: Pad, ir: &mut Ir) -> Rewrite {
    let cast = op.result(ir).only_use(ir)?.user(ir).cast::<Cast>(ir)?;
    let ty = cast.result_type(ir);
    require(is_as_precise(ty, op.result_type(ir)))?;
    ir.set_type(op.result(ir), ty);
    ir.replace(cast, [op.result(ir)])
}

/// Constant amounts are static, where that settles a size of the result.
pub fn constant_padding(op: Pad, ir: &mut Ir) -> Rewrite {
    let padding = padding(op, ir).map(|list| list.into_iter().map(|amount| amount.folded(ir, |_| true)).collect());
    let ty = refined_type(op, ir, op.source(ir), &padding).filter(|&ty| ty != op.result_type(ir))?;
    replace_casting(op, rebuild(op, ir, op.source(ir), &padding, ty), ir)
}

/// Padding twice by static amounts with the same value is padding once.
pub fn pad_of_pad(op: Pad, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Pad>(op.source(ir)).filter(|inner| !inner.nofold(ir) && !op.nofold(ir))?;
    let mut total = padding(op, ir);
    for (amount, earlier) in total.iter_mut().flatten().zip(padding(inner, ir).concat()) {
        // A negative amount cuts elements off, and later padding does not bring them back.
        *amount = Mixed::Static(amount.constant(ir)?.checked_add(earlier.constant(ir).filter(|&it| it >= 0)?)?);
    }
    let ty = refined_type(op, ir, inner.source(ir), &total).filter(|_| yielded(op, ir) == yielded(inner, ir))?;
    replace_casting(op, rebuild(op, ir, inner.source(ir), &total, ty), ir)
}
