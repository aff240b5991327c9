//! Reductions and matrix products.

use relit_ir::tensor::{BinaryOp, Predicate};

use super::*;

pub fn run(node: Node, inputs: &[Tensor]) -> Output {
    let [x, y] = inputs else { return None };
    let reduce = |op| {
        let mut along = axes(y, x.rank())?;
        along.sort_unstable();
        along.dedup();
        x.reduce(op, &along, node.flag("keep_dims"))
    };
    match node.name {
        "All" => reduce(BinaryOp::And),
        "Any" => reduce(BinaryOp::Or),
        "Max" => reduce(BinaryOp::Max),
        "Min" => reduce(BinaryOp::Min),
        "Prod" => reduce(BinaryOp::Mul),
        "Sum" => reduce(BinaryOp::Add),
        // Narrow integers are summed in a wider type, which this would not do.
        "Mean" if x.element().part_width() >= 32 => {
            let sum = reduce(BinaryOp::Add)?;
            sum.binary(BinaryOp::Div, &number(x, x.len().checked_div(sum.len())? as f64)?)
        }
        "ArgMax" => position_of_best(node, x, axis(y, x.rank())?, BinaryOp::Max),
        "ArgMin" => position_of_best(node, x, axis(y, x.rank())?, BinaryOp::Min),
        "MatMul" if x.rank() == 2 && y.rank() == 2 => {
            oriented(x, node.flag("transpose_a"))?.matmul(&oriented(y, node.flag("transpose_b"))?)
        }
        // The adjoint of a complex matrix is more than its transpose.
        "BatchMatMul" | "BatchMatMulV2" | "BatchMatMulV3" if !x.element().is_complex() => {
            oriented(x, node.flag("adj_x"))?.matmul(&oriented(y, node.flag("adj_y"))?)
        }
        _ => None,
    }
}

/// The first position along `at` of the largest or smallest element.
fn position_of_best(node: Node, x: &Tensor, at: usize, best: BinaryOp) -> Output {
    let is_best = x.compare(Predicate::Eq, &x.reduce(best, &[at], true)?)?;
    let beyond = Tensor::scalar(&Element::I64.of_i64(x.shape()[at]))?;
    let first =
        is_best.select(&Tensor::iota(x.shape(), Element::I64, at)?, &beyond)?.reduce(BinaryOp::Min, &[at], false)?;
    first.cast(node.element()?).filter(|_| first.all(|position| position.to_i64() < Some(x.shape()[at])))
}

fn oriented(matrices: &Tensor, is_transposed: bool) -> Output {
    let mut order: Vec<usize> = (0..matrices.rank()).collect();
    if is_transposed {
        order.last_chunk_mut::<2>()?.reverse();
    }
    matrices.transpose(&order)
}
