//! Ops that move elements.

use relit_ir::tensor::permutation;

use super::*;
use crate::*;

/// Moving the elements of a splat gives a splat.
fn of_splat(op: Op, ir: &Ir) -> Fold {
    filled(op, &splat(op.operand(ir, 0), ir)?, ir)
}

fn dynamic_sizes(ty: Type) -> Option<usize> {
    Some(ty.shape()?.iter().filter(|&&size| size == DYNAMIC).count())
}

pub fn pad(op: Pad, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    require(op.padding(ir).ints(ir)?.iter().all(|&pad| pad == 0))?;
    same(*op, op.input1(ir), ir)
}

pub fn reshape(op: Reshape, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let input = op.input1(ir);
    if input.ty(ir) == op.result_type(ir) && dynamic_sizes(input.ty(ir))? < 2 {
        return Some(input.into());
    }
    if let Some(inner) = ir.producer::<Reshape>(input).filter(|inner| inner.input1(ir) != input) {
        op.set_input1(ir, inner.input1(ir));
        return Some(Folded::InPlace);
    }
    // A constant with other users would be there twice.
    let (dense, ty) = (input.dense(ir)?, constant_type(*op, ir)?);
    require((dense.is_splat() || input.has_one_use(ir)) && dense.ty().element_count() == ty.element_count())?;
    Some(dense.with_type(ty).into())
}

pub fn reverse(op: Reverse, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let input = op.input1(ir);
    require(splat(input, ir).is_some() || input.ty(ir).dim(op.axis(ir) as usize) == Some(1))?;
    same(*op, input, ir)
}

pub fn slice(op: Slice, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let ty = op.result_type(ir);
    if ty.has_static_shape() && op.input1(ir).ty(ir) == ty {
        return Some(op.input1(ir).into());
    }
    if ty.element_count() == Some(1) { by_kernel(*op, constants, ir) } else { of_splat(*op, ir) }
}

pub fn tile(op: Tile, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    require(op.multiples(ir).ints(ir)?.iter().all(|&multiple| multiple == 1))?;
    same(*op, op.input1(ir), ir)
}

pub fn transpose(op: Transpose, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    of_splat(*op, ir).or_else(|| same(*op, op.input1(ir), ir).filter(|_| permutation::is_identity(&op.perms(ir))))
}

pub fn concat_of_one(op: Concat, ir: &mut Ir) -> Rewrite {
    let &[part] = op.input1(ir) else { return None };
    if part.ty(ir) == op.result_type(ir) {
        return ir.replace(op, [part]);
    }
    require(part.ty(ir).element() == op.result_type(ir).element())?;
    relit_core_dialects::tensor::Cast::new(part).replace(op, ir)
}

/// Takes over the parts of each concatenation along the same axis.
pub fn concat_of_concats(op: Concat, ir: &mut Ir) -> Rewrite {
    let inner =
        |part: Value| ir.producer::<Concat>(part).filter(|&inner| inner.axis(ir) == op.axis(ir) && *inner != *op);
    require(op.input1(ir).iter().any(|&part| inner(part).is_some()))?;
    let parts = |&part: &Value| inner(part).map_or(vec![part], |inner| inner.input1(ir).to_vec());
    let all: Vec<Value> = op.input1(ir).iter().flat_map(parts).collect();
    require(all.len() <= relit_rewrite::WIDEST_MERGE)?;
    ir.set_operands(op, all);
    Some(())
}

/// The start and the size of a slice along each axis, if all are known.
fn extents(op: Slice, ir: &Ir) -> Option<(Vec<i64>, Vec<i64>)> {
    let (starts, sizes) = (op.start(ir).ints(ir)?, op.size(ir).ints(ir)?);
    let input = op.input1(ir).ty(ir).static_shape()?;
    let is_inside = |axis: usize| starts[axis] >= 0 && sizes[axis] > 0 && sizes[axis] <= input[axis] - starts[axis];
    (starts.len() == input.len() && sizes.len() == input.len() && (0..input.len()).all(is_inside))
        .then_some((starts, sizes))
}

/// A slice that lies within one part of a concatenation is taken from that part.
pub fn slice_of_concat(op: Slice, ir: &mut Ir) -> Rewrite {
    let concat = ir.producer::<Concat>(op.input1(ir))?;
    let ((mut starts, sizes), axis) = (extents(op, ir)?, concat.axis(ir) as usize);
    for &part in concat.input1(ir) {
        let size = *part.ty(ir).static_shape()?.get(axis)?;
        if starts[axis] >= 0 && starts[axis] + sizes[axis] <= size {
            let (start, size) = (ConstShape::make(ir, &starts), ConstShape::make(ir, &sizes));
            return Slice::new(part, start, size).replace(op, ir);
        }
        starts[axis] -= size;
    }
    None
}

/// Padding that the only user slices off again is not added.
pub fn slice_of_pad(op: Slice, ir: &mut Ir) -> Rewrite {
    let pad = ir.producer::<Pad>(op.input1(ir)).filter(|pad| pad.output(ir).has_one_use(ir))?;
    let ((mut starts, sizes), pads) = (extents(op, ir)?, pad.padding(ir).ints(ir)?);
    let input = pad.input1(ir).ty(ir).static_shape()?;
    require(pads.iter().all(|&pad| pad >= 0))?;
    let mut needed = Vec::new();
    for (axis, &[low, _]) in pads.as_chunks().0.iter().enumerate() {
        needed.extend([(low - starts[axis]).max(0), (starts[axis] + sizes[axis] - low - input[axis]).max(0)]);
        starts[axis] = (starts[axis] - low).max(0);
    }
    require(needed != pads)?;
    let padded = Pad::new(pad.input1(ir), ConstShape::make(ir, &needed), pad.pad_const(ir)).value(ir);
    Slice::new(padded, ConstShape::make(ir, &starts), op.size(ir)).replace(op, ir)
}

/// A size of -1 becomes the one that the result is known to have.
pub fn slice_of_known_size(op: Slice, ir: &mut Ir) -> Rewrite {
    let (sizes, shape) = (op.size(ir).ints(ir)?, op.result_type(ir).shape()?);
    let known: Vec<i64> =
        sizes.iter().zip(shape).map(|(&size, &own)| if size == -1 { own.max(-1) } else { size }).collect();
    require(known.len() == sizes.len() && known != sizes)?;
    let size = ConstShape::make(ir, &known);
    op.set_size(ir, size);
    Some(())
}

pub fn transpose_of_transpose(op: Transpose, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Transpose>(op.input1(ir)).filter(|inner| inner.perms(ir).len() == op.perms(ir).len())?;
    Transpose::new(inner.input1(ir)).perms(&permutation::compose(&inner.perms(ir), &op.perms(ir))).replace(op, ir)
}

/// A transpose that moves only axes of size 1 is a reshape, unless it can still merge with another.
pub fn transpose_of_unit_axes(op: Transpose, ir: &mut Ir) -> Rewrite {
    let (input, order) = (op.input1(ir), op.perms(ir));
    require(ir.producer::<Transpose>(input).is_none() && !op.users(ir).any(|user| user.is::<Transpose>(ir)))?;
    let shape = input.ty(ir).shape()?;
    require(dynamic_sizes(input.ty(ir))? < 2 && permutation::is_reshape(&order, shape))?;
    Reshape::new(input, ConstShape::make(ir, &permutation::pick(shape, &order))).replace(op, ir)
}
