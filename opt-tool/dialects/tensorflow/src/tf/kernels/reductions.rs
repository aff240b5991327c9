//! Reductions and matrix products.

use relit_ir::tensor::{BinaryOp, MAX_ELEMENTS, Predicate, Scalar};

use super::*;
use crate::tf::EinsumLabel;

pub fn run(node: Node, inputs: &[Tensor]) -> Output {
    match (node.name, inputs) {
        ("Einsum", _) => einsum(node, inputs),
        ("L2Loss", [x]) => widened(x, |x| {
            let halves = x.binary(BinaryOp::Mul, x)?.binary(BinaryOp::Mul, &number(x, 0.5)?)?;
            halves.reduce(BinaryOp::Add, &Vec::from_iter(0..x.rank()), false)
        }),
        ("BiasAddGrad", [x]) if x.rank() >= 2 => {
            let channels = if node.has_channels_last() { x.rank() - 1 } else { 1 };
            widened(x, |x| x.reduce(BinaryOp::Add, &Vec::from_iter((0..x.rank()).filter(|&it| it != channels)), false))
        }
        (_, [x, y]) => of_two(node, x, y),
        _ => None,
    }
}

fn of_two(node: Node, x: &Tensor, y: &Tensor) -> Output {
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
        "MatMul" | "SparseMatMul" if x.rank() == 2 && y.rank() == 2 => {
            product(x, y, node.flag("transpose_a"), node.flag("transpose_b"))
        }
        // The adjoint of a complex matrix is more than its transpose.
        "BatchMatMul" | "BatchMatMulV2" | "BatchMatMulV3" if !x.element().is_complex() => {
            let (x, y) = (x.cast(node.element()?)?, y.cast(node.element()?)?);
            product(&x, &y, node.flag("adj_x"), node.flag("adj_y"))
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
    widened(x, |x| relit_numerics::matmul(x, &y.cast(x.element())?, [transposes_x, transposes_y]))
}

/// Gives all operands a dimension for each label, multiplies them, and sums over the labels that the result lacks.
fn einsum(node: Node, inputs: &[Tensor]) -> Output {
    let (terms, output) = node.attr::<&str>("equation")?.split_once("->")?;
    let labels = |(term, x): (&str, &Tensor)| EinsumLabel::of_term(term, x.rank());
    let terms: Vec<_> = terms.split(',').zip(inputs).map(labels).collect::<Option<_>>()?;
    let implied = terms.iter().flatten().filter_map(|label| match label {
        EinsumLabel::Implied(from_last) => Some(from_last + 1),
        EinsumLabel::Letter(_) => None,
    });
    let implied = implied.max().unwrap_or(0);
    let mut all = EinsumLabel::of_term(output, output.replace("...", "").len() + implied)?;
    let kept =
        Some(all.len()).filter(|_| terms.len() == inputs.len() && all.iter().all(|it| terms.concat().contains(it)))?;
    for label in terms.concat() {
        if !all.contains(&label) {
            all.push(label);
        }
    }
    let aligned = |(x, term): (&Tensor, &Vec<EinsumLabel>)| {
        let size = |label| term.iter().position(|own| own == label).map_or(1, |axis| x.shape()[axis]);
        let places: Vec<usize> = term.iter().filter_map(|label| all.iter().position(|it| it == label)).collect();
        x.broadcast_in_dim(&all.iter().map(size).collect::<Vec<_>>(), &places)
    };
    let factors: Vec<Tensor> = inputs.iter().zip(&terms).map(aligned).collect::<Option<_>>()?;
    let (first, others) = factors.split_first()?;
    widened(first, |first| {
        let times = |total: Tensor, factor: &Tensor| total.binary(BinaryOp::Mul, &factor.cast(total.element())?);
        let products = others.iter().try_fold(first.borrowed().into_owned(), times)?;
        products.reduce(BinaryOp::Add, &Vec::from_iter(kept..all.len()), false)
    })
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
