//! Reductions and running totals.

use super::*;

pub fn reduce(x: &Tensor, op: BinaryOp, along: Vec<i64>, keep_dims: bool) -> Output {
    widened(x, |x| x.reduce(op, &axes(&along, x.rank())?, keep_dims))
}

/// Integers are summed in 64 bits, and round toward zero.
pub fn mean(x: &Tensor, along: Vec<i64>, keep_dims: bool) -> Output {
    if let Element::Int { width: ..64, signed } = x.element() {
        return mean(&x.cast(Element::Int { width: 64, signed })?, along, keep_dims)?.cast(x.element());
    }
    widened(x, |x| {
        let sum = reduce(x, BinaryOp::Add, along, keep_dims)?;
        sum.binary(BinaryOp::Div, &number(x, (x.len() / sum.len().max(1)) as f64)?)
    })
}

pub fn half_sum_of_squares(x: &Tensor) -> Output {
    widened(x, |x| {
        let halves = x.binary(BinaryOp::Mul, x)?.binary(BinaryOp::Mul, &number(x, 0.5)?)?;
        halves.reduce(BinaryOp::Add, &Vec::from_iter(0..x.rank()), false)
    })
}

/// The first position along `axis` of the largest or smallest element. Runtimes differ on a NaN, which is passed over here.
pub fn arg_best(x: &Tensor, best: BinaryOp, axis: i64, element: Element) -> UnspecifiedIf<Output> {
    let position = || {
        let numbers = x.compare(Predicate::Eq, x)?.select(x, &Tensor::scalar(&best.identity(x.element())?)?)?;
        relit_numerics::arg_best(&numbers, shape::axis(axis, x.rank())?, best)?.cast(element)
    };
    UnspecifiedIf(x.has_nan(), position())
}

pub fn cumulative(x: &Tensor, op: BinaryOp, axis: i64, how: Scan) -> Output {
    let start = op.identity(x.element())?;
    relit_numerics::scan(x, shape::axis(axis, x.rank())?, &start, how, |total, value| op.apply(total, value))
}

pub fn cumulative_log_sum_exp(x: &Tensor, axis: i64, how: Scan) -> Output {
    let add =
        |a: f64, b: f64| if a == b { a + std::f64::consts::LN_2 } else { a.max(b) + (-(a - b).abs()).exp().ln_1p() };
    let (element, axis) = (x.element(), shape::axis(axis, x.rank())?);
    let combine = |a: &Scalar, b: &Scalar| Some(element.of_f64(add(a.to_f64(), b.to_f64())));
    relit_numerics::scan(x, axis, &element.of_f64(f64::NEG_INFINITY), how, combine)
}
