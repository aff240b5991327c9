//! Simplifies broadcasts of shapes by their static sizes, on the assumption that the shapes do broadcast.

use relit_core_dialects::func::Func;
use relit_core_dialects::shape::{self, Broadcast, ConstShape, ShapeOf};
use relit_core_dialects::shaped::replace_casting;
use relit_core_dialects::{arith, tensor};
use relit_hlo::mhlo;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("shape-simplification", "Simplify broadcasts of shapes that are partly known", run);

patterns! {
    static PATTERNS = [static_result, idle_operands, one_size];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let dialects = [Some(&shape::DIALECT), Some(&mhlo::DIALECT)];
    (&PATTERNS, Canonicalization::only(|def, _| dialects.contains(&def.dialect))).apply_greedily(ir, function)
}

/// The sizes in `shape`, some of them dynamic, if its rank is known.
fn known_sizes(shape: Value, ir: &Ir) -> Option<Vec<i64>> {
    match ir.producer::<ShapeOf>(shape) {
        Some(op) => op.arg(ir).ty(ir).shape().map(Vec::from),
        None => shape.ints(ir).filter(|sizes| sizes.iter().all(|&size| size >= 0)),
    }
}

/// The operands' sizes, each with its last axis first. `None` if a rank is unknown, or if static sizes conflict.
fn aligned_sizes(op: Broadcast, ir: &Ir) -> Option<Vec<Vec<i64>>> {
    let mut shapes: Vec<Vec<i64>> = op.shapes(ir).iter().map(|&shape| known_sizes(shape, ir)).collect::<Option<_>>()?;
    shapes.iter_mut().for_each(|sizes| sizes.reverse());
    let agree = |axis| column(&shapes, axis).all(|size| size == DYNAMIC || Some(size) == column(&shapes, axis).max());
    (0..rank(&shapes)).all(agree).then_some(shapes)
}

fn rank(shapes: &[Vec<i64>]) -> usize {
    shapes.iter().map(Vec::len).max().unwrap_or(0)
}

/// The sizes other than 1 along an axis.
fn column(shapes: &[Vec<i64>], axis: usize) -> impl Iterator<Item = i64> {
    shapes.iter().filter_map(move |sizes| sizes.get(axis).copied()).filter(|&size| size != 1)
}

/// A static size other than 1 is that of the result. [`DYNAMIC`] is less than any.
fn result_size(shapes: &[Vec<i64>], axis: usize) -> i64 {
    column(shapes, axis).max().unwrap_or(1)
}

/// Where each axis has a static size, the result is a constant.
fn static_result(op: Broadcast, ir: &mut Ir) -> Rewrite {
    let shapes = aligned_sizes(op, ir)?;
    let sizes: Vec<i64> = (0..rank(&shapes)).rev().map(|axis| result_size(&shapes, axis)).collect();
    let ty = op.result_type(ir);
    require(!sizes.contains(&DYNAMIC) && ty.dim(0).is_none_or(|rank| rank == sizes.len() as i64))?;
    if ty.is_tensor() {
        replace_casting(op, ConstShape::of(&sizes), ir)
    } else {
        ConstShape::of(&sizes).replace(op, ir)
    }
}

/// An operand is not needed if the others have its rank, and settle each size that it could.
fn idle_operands(op: Broadcast, ir: &mut Ir) -> Rewrite {
    let (mut shapes, mut operands) = (aligned_sizes(op, ir)?, op.shapes(ir).to_vec());
    for at in (0..operands.len()).rev() {
        let own = std::mem::take(&mut shapes[at]);
        let is_settled =
            |(axis, &size): (usize, &i64)| size == 1 || ![1, DYNAMIC].contains(&result_size(&shapes, axis));
        if operands.len() > 1 && own.len() <= rank(&shapes) && own.iter().enumerate().all(is_settled) {
            operands.remove(at);
        } else {
            shapes[at] = own;
        }
    }
    require(operands.len() < op.shapes(ir).len())?;
    Broadcast::new(operands).attrs(op.attrs(ir)).replace(op, ir)
}

/// One size of a broadcast is a constant, or that of the only operand that may have other than 1 there.
fn one_size(op: tensor::Extract, ir: &mut Ir) -> Rewrite {
    let (broadcast, &[index]) = (ir.producer::<Broadcast>(op.tensor(ir))?, op.indices(ir)) else { return None };
    let (shapes, index) = (aligned_sizes(broadcast, ir)?, usize::try_from(index.constant(ir)?.as_i64()?).ok()?);
    let axis = rank(&shapes).checked_sub(index + 1)?;
    if result_size(&shapes, axis) != DYNAMIC {
        return arith::Constant::of(Attr::index(result_size(&shapes, axis))).replace(op, ir);
    }
    require(column(&shapes, axis).count() == 1)?;
    let at = shapes.iter().position(|sizes| sizes.get(axis) == Some(&DYNAMIC))?;
    let source = ir.producer::<ShapeOf>(broadcast.shapes(ir)[at])?.arg(ir);
    require(source.ty(ir).is_tensor())?;
    let own_axis = arith::Constant::int(ir, Type::index(), (shapes[at].len() - 1 - axis) as i64);
    tensor::Dim::of(source, own_axis).replace(op, ir)
}
