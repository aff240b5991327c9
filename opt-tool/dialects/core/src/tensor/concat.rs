//! `tensor.concat`.

use relit_ir::{compatible_dims, compatible_shapes};
use relit_rewrite::prelude::*;

use super::{Concat, is_as_precise};
use crate::shaped::{add, cast_to, replace_casting, shape_of};

/// The type that the inputs imply, or the axis on which they disagree.
fn implied_type(op: Concat, ir: &Ir) -> Result<Type, usize> {
    let (inputs, joined) = (op.inputs(ir), op.dim(ir) as usize);
    let mut shape = shape_of(inputs[0], ir).to_vec();
    for (axis, known) in shape.iter_mut().enumerate() {
        for size in inputs[1..].iter().map(|&input| shape_of(input, ir)[axis]) {
            if axis != joined && !compatible_dims(*known, size) {
                return Err(axis);
            }
            *known = if axis == joined { add(*known, size) } else { size.max(*known) };
        }
    }
    Ok(Type::tensor(&shape, op.result_type(ir).element()))
}

pub fn verify(op: Concat, ir: &Ir) -> Verdict {
    let (inputs, ty, shape) = (op.operand_types(ir), op.result_type(ir), shape_of(op.result(ir), ir));
    ensure!(op, ir, !inputs.is_empty(), "requires at least one input");
    let same_rank = inputs.iter().all(|input| input.rank() == ty.rank());
    ensure!(op, ir, same_rank, "rank of concatenated inputs must match result rank");
    let same_element = inputs.iter().all(|input| input.element() == ty.element());
    ensure!(op, ir, same_element, "inputs and result element type must match");
    ensure!(
        op,
        ir,
        (0..shape.len() as i64).contains(&op.dim(ir)),
        "concatenation dim must be less than the tensor rank"
    );
    let implied = implied_type(op, ir).map_err(|axis| {
        op.error(ir, format_args!("static concatenation size mismatch along non-concatenated dimension {axis}"))
    })?;
    let fits = compatible_shapes(implied.shape().unwrap_or_default(), shape);
    ensure!(op, ir, fits, "result type '{ty}'does not match inferred shape '{implied}' static sizes");
    Ok(())
}

pub fn fold(op: Concat, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let &[input] = op.inputs(ir) else { return None };
    (input.ty(ir) == op.result_type(ir)).then(|| input.into())
}

/// A concatenation of one tensor is a cast.
pub fn single_input(op: Concat, ir: &mut Ir) -> Rewrite {
    let &[input] = op.inputs(ir) else { return None };
    let cast = cast_to(ir, input, op.result_type(ir));
    ir.replace(op, [cast])
}

/// What one input knows about the axes that are not joined holds for all.
pub fn refine_inputs(op: Concat, ir: &mut Ir) -> Rewrite {
    let (mut shape, joined) = (implied_type(op, ir).ok()?.shape()?.to_vec(), op.dim(ir) as usize);
    let mut refined = None;
    for (at, input) in op.inputs(ir).to_vec().into_iter().enumerate() {
        shape[joined] = shape_of(input, ir)[joined];
        if shape != shape_of(input, ir) {
            let cast = cast_to(ir, input, input.ty(ir).with_shape(&shape));
            ir.set_operand(op, at, cast);
            refined = Some(());
        }
    }
    refined
}

/// The result has every size that the inputs imply.
pub fn refine_result(op: Concat, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    let implied = implied_type(op, ir).ok()?.with_encoding(ty.encoding());
    require(!is_as_precise(ty, implied))?;
    replace_casting(op, NewOp::like(op, ir).result(implied), ir)
}
