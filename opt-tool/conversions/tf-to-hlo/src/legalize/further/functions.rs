//! Elementwise functions, and a convolution with some of them fused in.

use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2, TAU};

use relit_hlo::chlo;

use crate::legalize::convolutions::{convolution, plan};
use crate::legalize::kit::*;

patterns! {
    pub static PATTERNS = [bessel, bucketize, fused_convolution, quantile];
}

fn bessel(op: Site<tf::BesselI0e>) -> Rewrite {
    let [x] = op.operands();
    finish(op, &[chlo::bessel_i0e(x)])
}

/// The share of a standard normal distribution that lies below `x`.
pub fn normal_share(x: Term) -> Term {
    (x * x.filled(-FRAC_1_SQRT_2)).unary(chlo::Erfc::new) * x.filled(0.5)
}

/// The inverse of that. `2 * share - 1` loses the digits of a small share, so the tails are found by Newton's method.
pub fn normal_quantile(share: Term) -> Term {
    const TAIL: f64 = 0.01;
    const STEPS: usize = 3;
    let number = |number: f64| share.filled(number);
    let middle = (share * number(2.0) - number(1.0)).unary(chlo::ErfInv::new) * number(SQRT_2);
    let tail = share.min(number(1.0) - share);
    let square = tail.log() * number(-2.0);
    let mut x = -(square - (square * number(TAU)).log()).sqrt();
    for _ in 0..STEPS {
        let (below, density) = (normal_share(x), (x * x * number(-0.5)).exp() / number(TAU.sqrt()));
        let better = x - (below / tail).log() * below / density;
        x = better.finite().select(better, x);
    }
    (tail.lt(number(TAIL)) & tail.gt(number(0.0))).select(share.lt(number(0.5)).select(x, -x), middle)
}

fn quantile(op: Site<tf::Ndtri>) -> Rewrite {
    let [share] = op.operands();
    finish(op, &[normal_quantile(share.widened()).converted(share.element())])
}

/// Counts the boundaries that an element is not below, which for NaN are all. Integers are compared as `f32`.
fn bucketize(op: Site<tf::Bucketize>) -> Rewrite {
    let ([x], boundaries) = (op.operands(), op.read(tf::Bucketize::boundaries));
    let grid = [&[boundaries.len() as i64], x.static_dims()?].concat();
    let x = if x.element().is_float() { x } else { x.cast(Type::f32()) };
    let boundaries = op.constant(Dense::from_f64s(x.like(&grid[..1]), boundaries)).spread(&grid, &[0]);
    let is_reached = x.repeat(&grid[..1]).lt(boundaries).not();
    finish(op, &[is_reached.cast(Type::i32()).reduce(BinaryOp::Add, &[0])])
}

/// A bias, and perhaps a ReLU. With bytes it computes in `f32`, from two scales and a side input, and then rounds.
fn fused_convolution(op: Site<tf::FusedConv2D>) -> Rewrite {
    let ([x, filter], ty) = (op.operands(), op.result_type());
    let has_relu = match op.read(tf::FusedConv2D::fused_ops)[..] {
        ["BiasAdd"] => false,
        ["BiasAdd", "Relu"] => true,
        _ => return None,
    };
    require(op.read(tf::FusedConv2D::filter_format) == tf::FilterFormat::Hwio && x.rank() == 4)?;
    let (how, shape) = (plan(op.untyped(), x, filter.static_dims()?)?, ty.static_shape()?);
    let (bias, side, scales) = match op.all_operands()[2..] {
        [bias] if ty.element().is_float() && bias.element() == ty.element() => (bias, None, None),
        [bias, side, scale, side_scale] if ty.element().is_int(8) && scale.rank() == 0 && side_scale.rank() == 0 => {
            (bias, (!side.dims().contains(&0)).then_some(side), Some([scale, side_scale]))
        }
        _ => return None,
    };
    require(bias.dims() == [shape[how.output.feature]] && side.is_none_or(|side| side.dims() == shape))?;

    let element = if scales.is_some() { Type::f32() } else { ty.element() };
    let everywhere = |number: f64| op.scalar(element, number).spread(shape, &[]);
    let bytes = scales.map(|[scale, side_scale]| (scale, side_scale.copied(), everywhere(i8::MIN.into())));
    let sums = convolution(x.converted(element), filter.converted(element), &how);
    let sums = sums.lhs_dilation(&[1; 2]).window_reversal(&[false; 2]).result(ty.with_element(element));
    let mut result = op.make(sums).cast(element);
    if let Some((scale, ..)) = bytes {
        result = result * scale.copied().over(result);
    }
    result = result + bias.cast(element).spread(shape, &[how.output.feature as i64]);
    if let Some((side, (_, scale, _))) = side.zip(bytes) {
        result = result + side.cast(element) * scale.over(result);
    }
    if has_relu {
        result = result.max(everywhere(0.0));
    }
    if let Some((.., least)) = bytes {
        result = result.clamp(least, everywhere(i8::MAX.into())).unary(hlo::RoundNearestEven::new).cast(ty.element());
    }
    finish(op, &[result])
}
