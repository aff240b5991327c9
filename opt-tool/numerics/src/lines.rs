//! Operations along one axis.

use crate::{Output, require, simd};
use relit_tensor::shape::element_count;
use relit_tensor::{BinaryOp, Element, MAX_ELEMENTS, Predicate, Scalar, Tensor, UnaryOp};

#[derive(Clone, Copy, Default, Debug)]
pub struct Scan {
    /// Each total leaves out its own element.
    pub exclusive: bool,
    pub reverse: bool,
}

/// The running totals along `axis`, from `start`.
pub fn scan(
    x: &Tensor,
    axis: usize,
    start: &Scalar,
    how: Scan,
    combine: impl Fn(&Scalar, &Scalar) -> Option<Scalar>,
) -> Output {
    let flipped: &[usize] = if how.reverse { &[axis] } else { &[] };
    require(axis < x.rank() && x.len() <= MAX_ELEMENTS)?;
    let x = x.reverse(flipped)?;
    let (stride, size) = (element_count(&x.shape()[axis + 1..])?, x.shape()[axis] as usize);
    let mut totals = vec![start.clone(); stride.min(x.len())];
    let next = |(position, value): (usize, Scalar)| {
        let total = &mut totals[position % stride];
        let before = if position / stride % size == 0 { start.clone() } else { total.clone() };
        *total = combine(&before, &value)?;
        Some(if how.exclusive { before } else { total.clone() })
    };
    Tensor::from_scalars(x.shape(), x.element(), x.iter().enumerate().map(next))?.reverse(flipped)
}

/// The first position along `axis` of the element that `best`, a minimum or maximum, picks, as `i64`. `None` where that
/// is a NaN, on which the runtimes disagree.
pub fn arg_best(x: &Tensor, axis: usize, best: BinaryOp) -> Output {
    let size = *x.shape().get(axis)?;
    let is_best = x.compare(Predicate::Eq, &x.reduce(best, &[axis], true)?)?;
    let (positions, beyond) =
        (Tensor::iota(x.shape(), Element::I64, axis)?, Tensor::scalar(&Element::I64.of_i64(size))?);
    let first = is_best.select(&positions, &beyond)?.reduce(BinaryOp::Min, &[axis], false)?;
    first.all(|position| position.to_i64() < Some(size)).then_some(first)
}

/// The softmax along the last axis, or its logarithm.
pub fn softmax(x: &Tensor, is_logarithmic: bool) -> Output {
    let (last, element) = ([x.rank().checked_sub(1)?], x.element());
    let x = x.cast(element.lane()?)?;
    let shifted = x.binary(BinaryOp::Sub, &x.reduce(BinaryOp::Max, &last, true)?)?;
    let powers = shifted.unary(UnaryOp::Exp)?;
    let total = powers.reduce(BinaryOp::Add, &last, true)?;
    let result = match is_logarithmic {
        true => shifted.binary(BinaryOp::Sub, &total.unary(UnaryOp::Log)?),
        false => powers.binary(BinaryOp::Mul, &total.map_f64(&f64::recip)?),
    };
    result?.into_element(element)
}

/// Adds `bias` to each row of a tensor of `f32`, and holds the sums within bounds, in one pass and in place. NaN stays.
pub fn add_and_clamp(x: Tensor<'static>, bias: &[f32], low: f32, high: f32) -> Output {
    require(low <= high && x.len().is_multiple_of(bias.len()))?;
    x.update(|values: &mut [f32]| {
        simd::widest(
            #[inline(always)]
            || match *bias {
                [bias] => values.iter_mut().for_each(|value| *value = (*value + bias).clamp(low, high)),
                _ => {
                    // Short rows would spend their time on starting the loop.
                    let bias = bias.repeat((256 / bias.len()).max(1));
                    for row in values.chunks_mut(bias.len()) {
                        row.iter_mut().zip(&bias).for_each(|(value, bias)| *value = (*value + bias).clamp(low, high));
                    }
                }
            },
        );
    })
}
