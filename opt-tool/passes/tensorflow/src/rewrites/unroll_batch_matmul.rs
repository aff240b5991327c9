//! Unrolls each batch matrix product of static shapes into one `tf.MatMul` for each matrix of the result.

use relit_core_dialects::func::Func;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{BatchMatMul, BatchMatMulV2, BatchMatMulV3, MatMul, Pack};

use super::batch_matmul_to_einsum::transposed_sides;
use crate::formula::{Site, Term, can_yield, product, with_rules};

pub static PASS: Pass = pass!("tf-unroll-batch-matmul", "Unroll batch matrix products into tf.MatMul ops", run);

/// A product of more matrices than this stays as it is.
const LARGEST_BATCH: i64 = 1 << 20;

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    patterns().apply_greedily(ir, function);
    Ok(())
}

pub fn patterns() -> Patterns<'static> {
    let rules = [BatchMatMul::DEF, BatchMatMulV2::DEF, BatchMatMulV3::DEF].map(|def| (def, unroll as _));
    with_rules(Patterns::new(), &rules)
}

fn unroll(op: Site) -> Rewrite {
    let ([x, y], [transpose_x, transpose_y], ty) = (op.operands(), transposed_sides(op)?, op.result_type());
    require(x.element() == ty.element() && y.element() == ty.element() && can_yield::<MatMul>(ty))?;
    let ((x_batch, x_matrix), (y_batch, y_matrix)) = (x.shape()?.split_last_chunk()?, y.shape()?.split_last_chunk()?);
    require(x_matrix[usize::from(!transpose_x)] == y_matrix[usize::from(transpose_y)])?;
    let matrix = [x_matrix[usize::from(transpose_x)], y_matrix[usize::from(!transpose_y)]];
    let multiply = |a, b| {
        let flags = [("transpose_a", transpose_x), ("transpose_b", transpose_y), ("grad_a", false), ("grad_b", false)];
        op.make(
            MatMul::build().attrs(flags.map(|(name, set)| NamedAttr::new(name, set))).result(x.like(&matrix)),
            &[a, b],
        )
    };
    if x_batch.is_empty() && y_batch.is_empty() {
        return op.replace_refining(multiply(x, y));
    }
    let batch =
        shape::broadcast(x_batch, y_batch).filter(|_| x.ty().has_static_shape() && y.ty().has_static_shape())?;
    let count = Some(product(batch.iter().copied())).filter(|count| (1..=LARGEST_BATCH).contains(count))?;
    let (lefts, rights) = (matrices(x, x_batch, *x_matrix), matrices(y, y_batch, *y_matrix));
    let products: Vec<Term> = shape::indices(&batch)
        .map(|index| multiply(lefts[position(x_batch, &index)], rights[position(y_batch, &index)]))
        .collect();
    let pack = Pack::build().attr("axis", Attr::i64(0)).result(x.like(&[count, matrix[0], matrix[1]]));
    op.replace_refining(op.make(pack, &products).reshape(&[&batch[..], &matrix].concat()))
}

/// The matrices of `x`, in order.
fn matrices<'a>(x: Term<'a>, batch: &[i64], [rows, columns]: [i64; 2]) -> Vec<Term<'a>> {
    let pieces = match product(batch.iter().copied()) {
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
