//! Distributions that are made from uniform numbers.

use relit_hlo::stablehlo::RngDistribution::Uniform;

use super::functions::{normal_quantile, normal_share};
use crate::legalize::kit::*;
use crate::legalize::transfers::{draw, is_unseeded};

patterns! {
    pub static PATTERNS = [categorical, integers, parameterized, truncated];
}

/// The shape of the result, unless the op has a seed.
fn drawn_shape<V: View>(op: Site<V>) -> Option<&'static [i64]> {
    op.result_type().static_shape().filter(|_| is_unseeded(op.untyped()))
}

/// Numbers above 0 and below 1.
fn shares<'a>(op: Site<'a>, element: Type, shape: &[i64]) -> Term<'a> {
    draw([f32::MIN_POSITIVE.into(), 1.0].map(|end| op.scalar(element, end)), shape, Uniform)
}

fn integers(op: Site<tf::RandomUniformInt>) -> Rewrite {
    let ([_, low, high], shape) = (op.operands(), drawn_shape(op)?);
    require(low.rank() == 0 && high.rank() == 0)?;
    finish(op, &[draw([low, high], shape, Uniform)])
}

/// Standard normal numbers between two tensors. Shares near 1 have few digits, so the upper tail is drawn as the lower.
fn normal_between<'a>(low: Term<'a>, high: Term<'a>) -> Term<'a> {
    let is_upper = low.gt(low.filled(0.0));
    let ends = [is_upper.select(-high, low), is_upper.select(-low, high)];
    let [first, last] = ends.map(normal_share);
    let numbers = normal_quantile(first + (last - first) * shares(low.site(), low.element(), low.dims()));
    is_upper.select(-numbers, numbers).clamp(low, high)
}

/// Within two deviations of the mean.
fn truncated(op: Site<tf::TruncatedNormal>) -> Rewrite {
    let (shape, element) = (drawn_shape(op)?, op.result_type().element());
    let [low, high] = [-2.0, 2.0].map(|end| op.scalar(element, end).widened().spread(shape, &[]));
    finish(op, &[normal_between(low, high).converted(element)])
}

/// Each parameter is one number, or has one for each batch.
fn parameterized(op: Site<tf::ParameterizedTruncatedNormal>) -> Rewrite {
    let ([_, mean, deviation, low, high], shape) = (op.operands(), drawn_shape(op)?);
    let (parameters, batches) = ([mean, deviation, low, high], *shape.first()?);
    require(parameters.iter().all(|it| it.rank() == 0 || it.dims() == [1] || it.dims() == [batches]))?;
    let [mean, deviation, low, high] = parameters.map(|it| it.widened().spread(shape, &[0][..it.rank()]));
    let standard = normal_between((low - mean) / deviation, (high - mean) / deviation);
    finish(op, &[(mean + deviation * standard).clamp(low, high).converted(op.result_type().element())])
}

/// The class with the greatest logit once Gumbel's noise is added. One whose logit is not finite is never drawn.
fn categorical(op: Site<tf::Multinomial>) -> Rewrite {
    let ([logits], &[_, count]) = (op.operands(), drawn_shape(op)?.as_array()?);
    let &[batches, classes] = logits.static_dims()?.as_array()?;
    let logits = if logits.element().is_float() { logits.widened() } else { logits.cast(Type::f32()) };
    let logits = logits.finite().select(logits, logits.filled(f64::NEG_INFINITY));
    let grid = [batches, count, classes];
    let noisy = logits.spread(&grid, &[0, 2]) - (-shares(op.untyped(), logits.element(), &grid).log()).log();
    finish(op, &[op.make(tf::ArgMax::new(*noisy, *op.int(Type::i32(), 2)).result(op.result_type()))])
}
