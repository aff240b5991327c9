//! `memref.view` and `memref.transpose`.

use relit_rewrite::prelude::*;

use super::layout::verify_same_space;
use super::{Alloc, ByteView, Cast, Layout, Transpose};
use crate::mixed::dynamic_count;
use crate::shaped::{fold_sizes, has_layout, replace_casting, shape_of};

pub fn verify_view(op: ByteView, ir: &Ir) -> Verdict {
    let ty = op.result_type(ir);
    for (role, ty) in [("base", op.source(ir).ty(ir)), ("result", ty)] {
        if has_layout(ty) {
            return Err(op.plain_error(ir, format_args!("unsupported map for {role} memref type '{ty}'")));
        }
    }
    verify_same_space(op, ir, "base memref", "view")?;
    if op.sizes(ir).len() == dynamic_count(shape_of(op.result(ir), ir)) {
        return Ok(());
    }
    Err(op.plain_error(ir, format_args!("incorrect number of size operands for type '{ty}'")))
}

pub fn fold_view(op: ByteView, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (source, ty) = (op.source(ir), op.result_type(ir));
    (source.ty(ir) == ty && ty.has_static_shape() && constants[1]?.as_i64() == Some(0)).then(|| source.into())
}

/// Constant sizes belong in the type.
pub fn view_with_constant_sizes(op: ByteView, ir: &mut Ir) -> Rewrite {
    let (shape, sizes) = fold_sizes(shape_of(op.result(ir), ir), op.sizes(ir), ir)?;
    let new = ByteView::new(op.source(ir), op.byte_shift(ir), sizes);
    replace_casting(op, new.result(op.result_type(ir).with_shape(&shape)), ir)
}

/// A view of a new buffer needs no cast before it.
pub fn view_of_cast(op: ByteView, ir: &mut Ir) -> Rewrite {
    let buffer = ir.producer::<Cast>(op.source(ir))?.source(ir);
    ir.producer::<Alloc>(buffer).filter(|_| !has_layout(buffer.ty(ir)))?;
    op.set_source(ir, buffer);
    Some(())
}

pub fn verify_transpose(op: Transpose, ir: &Ir) -> Verdict {
    let (source, ty, shape) = (op.r#in(ir).ty(ir), op.result_type(ir), shape_of(op.r#in(ir), ir));
    let (Some(map), Some(layout)) = (op.permutation(ir).as_affine_map(), Layout::of(source)) else { return Ok(()) };
    ensure!(op, ir, map.is_permutation(), "expected a permutation map");
    ensure!(op, ir, map.dims as usize == shape.len(), "expected a permutation map of same rank as the input");
    let permute =
        |list: &[i64]| -> Vec<_> { map.results.iter().filter_map(|it| Some(list[it.as_dim()? as usize])).collect() };
    let layout = Layout { strides: permute(&layout.strides), ..layout };
    let map = Attr::new(AttrKind::AffineMap(layout.affine_map()));
    let implied = Type::memref(Some(&permute(shape)), source.element(), Some(map), source.memory_space());
    let outline = |ty: Type| (ty.shape(), ty.element(), ty.memory_space());
    let fits = outline(ty) == outline(implied) && Layout::of(ty) == Some(layout);
    ensure!(op, ir, fits, "result type '{ty}' is not equivalent to the canonical transposed input type '{implied}'");
    Ok(())
}

pub fn fold_transpose(op: Transpose, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (source, map) = (op.r#in(ir), op.permutation(ir).as_affine_map()?);
    if map.is_identity() && source.ty(ir) == op.result_type(ir) {
        return Some(source.into());
    }
    let inner = ir.producer::<Transpose>(source).filter(|inner| **inner != *op)?;
    let composed = map.compose(inner.permutation(ir).as_affine_map()?)?;
    op.set_in(ir, inner.r#in(ir));
    op.set_permutation(ir, Attr::new(AttrKind::AffineMap(composed)));
    Some(Folded::InPlace)
}
