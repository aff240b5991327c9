//! Reductions and matrix products.

use relit_ir::tensor::{BinaryOp, MAX_ELEMENTS, Predicate, Scalar};

use super::*;

pub fn run(node: Node, inputs: &[Tensor]) -> Output {
    let [x, y] = inputs else { return None };
    let reduce = |op| {
        let mut along = axes(y, x.rank())?;
        along.sort_unstable();
        along.dedup();
        widened(x, |x| x.reduce(op, &along, node.flag("keep_dims")))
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
        "Cumprod" => scan(node, x, axis(y, x.rank())?, BinaryOp::Mul),
        "Cumsum" => scan(node, x, axis(y, x.rank())?, BinaryOp::Add),
        "ArgMax" => position_of_best(node, x, axis(y, x.rank())?, BinaryOp::Max),
        "ArgMin" => position_of_best(node, x, axis(y, x.rank())?, BinaryOp::Min),
        "MatMul" if x.rank() == 2 && y.rank() == 2 => product(x, y, node.flag("transpose_a"), node.flag("transpose_b")),
        // The adjoint of a complex matrix is more than its transpose.
        "BatchMatMul" | "BatchMatMulV2" | "BatchMatMulV3" if !x.element().is_complex() => {
            product(x, y, node.flag("adj_x"), node.flag("adj_y"))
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

fn product(x: &Tensor, y: &Tensor, transposes_x: bool, transposes_y: bool) -> Output {
    let y = Some(y).filter(|y| y.element() == x.element())?;
    widened(x, |x| oriented(x, transposes_x)?.matmul(&oriented(&y.cast(x.element())?, transposes_y)?))
}

/// The running sums or products along `at`.
fn scan(node: Node, x: &Tensor, at: usize, op: BinaryOp) -> Output {
    let flipped: &[usize] = if node.flag("reverse") { &[at] } else { &[] };
    let (x, start) = (x.reverse(flipped)?, op.identity(x.element())?);
    let (stride, size) = (shape::element_count(&x.shape()[at + 1..])?, x.shape()[at] as usize);
    let mut totals = vec![start.clone(); Some(stride).filter(|_| x.len() <= MAX_ELEMENTS)?.min(x.len())];
    let next = |(position, value): (usize, Scalar)| {
        let total = &mut totals[position % stride];
        let before = if position / stride % size == 0 { start.clone() } else { total.clone() };
        *total = op.apply(&before, &value)?;
        Some(if node.flag("exclusive") { before } else { total.clone() })
    };
    Tensor::from_scalars(x.shape(), x.element(), x.iter().enumerate().map(next))?.reverse(flipped)
}

fn oriented(matrices: &Tensor, is_transposed: bool) -> Output {
    let mut order: Vec<usize> = (0..matrices.rank()).collect();
    if is_transposed {
        order.last_chunk_mut::<2>()?.reverse();
    }
    matrices.transpose(&order)
}
