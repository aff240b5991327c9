//! `memref.reinterpret_cast`.

use relit_rewrite::prelude::*;

use super::casts::can_cast;
use super::layout::{verify_same_element, verify_same_space};
use super::metadata::known_slice;
use super::{Cast, ExtractStridedMetadata, Layout, ReinterpretCast, Subview};
use crate::mixed::Mixed;
use crate::shaped::slice::Slice;
use crate::shaped::{cast_to, replace_casting, shape_of};

pub fn verify(op: ReinterpretCast, ir: &Ir) -> Verdict {
    verify_same_space(op, ir, "source", "result")?;
    verify_same_element(op, ir, "source")?;
    let Some(layout) = Layout::of(op.result_type(ir)) else { return Ok(()) };
    let lists = [
        ("size", op.static_sizes(ir), shape_of(op.result(ir), ir)),
        ("offset", op.static_offsets(ir), &[layout.offset]),
        ("stride", op.static_strides(ir), &layout.strides),
    ];
    for (what, given, declared) in lists {
        if let Some(axis) = (0..given.len()).find(|&axis| declared[axis] != DYNAMIC && declared[axis] != given[axis]) {
            let given = if given[axis] == DYNAMIC { "dynamic".to_owned() } else { given[axis].to_string() };
            let place = if what == "offset" { String::new() } else { format!(" in dim = {axis}") };
            let message =
                format_args!("expected result type with {what} = {given} instead of {}{place}", declared[axis]);
            return Err(op.plain_error(ir, message));
        }
    }
    Ok(())
}

pub fn fold(op: ReinterpretCast, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (source, ty) = (op.source(ir), op.result_type(ir));
    // Only the buffer matters, not how the source views it.
    let keeps_buffer = |view: &Op| {
        let starts_at_zero = || Slice::of(*view, ir).offsets.iter().all(|offset| offset.constant(ir) == Some(0));
        view.is::<ReinterpretCast>(ir) || view.is::<Cast>(ir) || view.is::<Subview>(ir) && starts_at_zero()
    };
    if let Some(view) = source.defining_op(ir).filter(keeps_buffer).filter(|&view| view != *op) {
        op.set_source(ir, view.operand(ir, 0));
        return Some(Folded::InPlace);
    }
    let is_static = ty.has_static_shape() && !Layout::of(ty)?.numbers().contains(&DYNAMIC);
    (is_static && source.ty(ir) == ty).then(|| source.into())
}

/// A memref that is taken apart and put together the same way is itself. In any case its buffer is.
pub fn reinterpret_of_metadata(op: ReinterpretCast, ir: &mut Ir) -> Rewrite {
    let parts = ir.producer::<ExtractStridedMetadata>(op.source(ir))?;
    let (original, ty, before, after) =
        (parts.source(ir), op.result_type(ir), known_slice(parts, ir)?, Slice::of(op, ir));
    if can_cast(original.ty(ir), ty) && before.indices().zip(after.indices()).all(|(a, b)| a.equals(b, ir)) {
        let cast = cast_to(ir, original, ty);
        return ir.replace(op, [cast]);
    }
    op.set_source(ir, original);
    Some(())
}

/// A constant offset, size or stride is static.
pub fn constant_indices(op: ReinterpretCast, ir: &mut Ir) -> Rewrite {
    let slice = Slice::of(op, ir).folded_with(ir, |_| true)?;
    let layout = Layout {
        offset: slice.offsets[0].stored(),
        strides: slice.strides.iter().copied().map(Mixed::stored).collect(),
    };
    let ty = layout.memref(&slice.shape(), op.result_type(ir));
    replace_casting(op, slice.op_like(op, ir, &[op.source(ir)]).result(ty), ir)
}
