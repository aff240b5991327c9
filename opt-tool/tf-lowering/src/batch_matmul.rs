//! Unrolls each batch matrix product of static shapes into one `tf.MatMul` for each matrix of the result.

use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::{Site, Steps, Term, stack};
use relit_tensorflow_dialects::tf::{self, BatchMatMul, BatchMatMulV2, BatchMatMulV3, BatchProduct, MatMul, can_yield};

/// A product of more matrices than this stays as it is.
const LARGEST_BATCH: i64 = 1 << 20;

patterns! {
    pub static PATTERNS = [unroll [BatchMatMul, BatchMatMulV2, BatchMatMulV3]];
}

/// Whether a batch product transposes its left and its right side. `None` if it also conjugates one.
pub fn transposed_sides(op: Site<BatchProduct>) -> Option<[bool; 2]> {
    let sides = op.read(|op, ir| [op.adj_x(ir), op.adj_y(ir)]);
    (sides == [false; 2] || op.result_type().element().as_complex().is_none()).then_some(sides)
}

fn unroll(op: Site<BatchProduct>) -> Rewrite {
    let ([x, y], [transpose_x, transpose_y], ty) = (op.operands(), transposed_sides(op)?, op.result_type());
    require(x.element() == ty.element() && y.element() == ty.element() && can_yield::<MatMul>(ty))?;
    let ((x_batch, x_matrix), (y_batch, y_matrix)) = (x.shape()?.split_last_chunk()?, y.shape()?.split_last_chunk()?);
    require(x_matrix[usize::from(!transpose_x)] == y_matrix[usize::from(transpose_y)])?;
    let matrix = [x_matrix[usize::from(transpose_x)], y_matrix[usize::from(!transpose_y)]];
    let multiply = |a: Term, b: Term| {
        let product = MatMul::new(*a, *b).transpose_a(transpose_x).transpose_b(transpose_y);
        op.make(product.grad_a(false).grad_b(false).result(x.like(&matrix)))
    };
    if x_batch.is_empty() && y_batch.is_empty() {
        return replace_refining(op, multiply(x, y));
    }
    let batch = shape::broadcast(x_batch, y_batch)?;
    require(
        x.ty().has_static_shape() && y.ty().has_static_shape() && (1..=LARGEST_BATCH).contains(&shape::product(&batch)),
    )?;
    let (lefts, rights) = (matrices(x, x_batch, *x_matrix), matrices(y, y_batch, *y_matrix));
    let products: Vec<Term> = shape::indices(&batch)
        .map(|index| multiply(lefts[position(x_batch, &index)], rights[position(y_batch, &index)]))
        .collect();

    replace_refining(op, stack(&products, &matrix).reshape(&[&batch[..], &matrix].concat()))
}

/// A more exact type stays if the op's users take it.
fn replace_refining(op: Site<BatchProduct>, result: Term) -> Rewrite {
    let is_accepted = op.read(|op, ir| tf::can_stand_for(ir, op.result(ir), *result));
    if is_accepted && relit_ir::have_compatible_shapes(&[result.ty(), op.result_type()]) {
        return op.edit(|op, ir| ir.replace(op, [*result]));
    }
    op.replace(result)
}

/// The matrices of `x`, in order.
fn matrices<'a>(x: Term<'a>, batch: &[i64], [rows, columns]: [i64; 2]) -> Vec<Term<'a>> {
    let pieces = match shape::product(batch) {
        1 => vec![x],
        count => x.reshape(&[count, rows, columns]).split(count as usize, &[1, rows, columns]),
    };
    pieces.into_iter().map(|piece| piece.reshape(&[rows, columns])).collect()
}

/// Which matrix of an operand with this batch shape goes into the result's matrix at `index`.
fn position(batch: &[i64], index: &[i64]) -> usize {
    let own = batch.iter().zip(&index[index.len() - batch.len()..]);
    own.fold(0, |position, (&size, &at)| position * size + at % size) as usize
}
