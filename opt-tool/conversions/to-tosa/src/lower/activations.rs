//! Activations and normalizations of plain numbers.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use relit_ir::Float;

use crate::build::*;

pub const RELU: [f64; 2] = [0.0, f64::INFINITY];
pub const RELU6: [f64; 2] = [0.0, 6.0];
pub const RELU_0_TO_1: [f64; 2] = [0.0, 1.0];
pub const RELU_N1_TO_1: [f64; 2] = [-1.0, 1.0];

/// Holds `x` between two bounds, of which the upper may be infinite.
pub fn bounded(x: Value, [low, high]: [f64; 2], ir: &mut Ir) -> Value {
    let Some(format) = element_of(x, ir).as_float() else {
        let above = maximum(x, low, ir);
        return if high.is_finite() { minimum(above, high, ir) } else { above };
    };
    let is_finite = upstream_fault!(ir, "tosa-finite-relu", "the relu of infinity is the largest float");
    clamp(x, [low, if is_finite { high.min(Float::largest(format, false).to_f64()) } else { high }], ir)
}

/// `x`, times `slope` where it is negative.
pub fn sloped_relu(x: Value, slope: impl Into<Operand>, ir: &mut Ir) -> Value {
    let scaled = mul(x, slope, ir);
    select(greater_equal(x, 0.0, ir), x, scaled, ir)
}

/// With a positive slope that is known, no comparison is needed.
pub fn leaky_relu(x: Value, slope: f64, ir: &mut Ir) -> Value {
    match slope {
        ..=0.0 => sloped_relu(x, slope, ir),
        ..=1.0 => maximum(mul(x, slope, ir), x, ir),
        _ => minimum(mul(x, slope, ir), x, ir),
    }
}

pub fn elu(x: Value, ir: &mut Ir) -> Value {
    let below = sub(exp(x, ir), 1.0, ir);
    select(greater_equal(x, 0.0, ir), x, below, ir)
}

/// `log(1 + exp(x))`, in a form that does not overflow.
pub fn softplus(x: Value, ir: &mut Ir) -> Value {
    add(maximum(x, 0.0, ir), log(add(exp(negate(abs(x, ir), ir), ir), 1.0, ir), ir), ir)
}

pub fn hard_swish(x: Value, ir: &mut Ir) -> Value {
    mul(mul(x, clamp(add(x, 3.0, ir), RELU6, ir), ir), 1.0 / 6.0, ir)
}

pub fn gelu(x: Value, is_approximate: bool, ir: &mut Ir) -> Value {
    let sigmoid = if is_approximate {
        let by_power = upstream_fault!(
            ir,
            "tosa-gelu-power",
            "gelu takes a power of negative numbers, which TOSA leaves undefined"
        );
        let cube = if by_power { pow(x, 3.0, ir) } else { mul(mul(x, x, ir), x, ir) };
        tanh(mul(add(x, mul(cube, 0.044715, ir), ir), (2.0 / PI).sqrt(), ir), ir)
    } else {
        erf(mul(x, FRAC_1_SQRT_2, ir), ir)
    };
    let gate = add(sigmoid, 1.0, ir);
    mul(mul(x, 0.5, ir), gate, ir)
}

/// Each row less its greatest element, so that no power of it overflows.
pub fn below_greatest(x: Value, axis: usize, ir: &mut Ir) -> Value {
    sub(x, reduce_along(tosa::ReduceMax::DEF, x, axis, ir), ir)
}

fn shares_of_powers(x: Value, axis: usize, ir: &mut Ir) -> Value {
    let powers = exp(x, ir);
    mul(powers, reciprocal(reduce_along(tosa::ReduceSum::DEF, powers, axis, ir), ir), ir)
}

pub fn softmax(x: Value, beta: f64, ir: &mut Ir) -> Option<Value> {
    let axis = axis_of(x, -1, ir)?;
    let scaled = if beta == 1.0 { x } else { mul(x, beta, ir) };
    Some(shares_of_powers(below_greatest(scaled, axis, ir), axis, ir))
}

pub fn log_softmax(x: Value, ir: &mut Ir) -> Option<Value> {
    let axis = axis_of(x, -1, ir)?;
    if upstream_fault!(
        ir,
        "tosa-naive-log-softmax",
        "the powers of large logits overflow, and those of small ones vanish"
    ) {
        return Some(log(shares_of_powers(x, axis, ir), ir));
    }
    let shifted = below_greatest(x, axis, ir);
    Some(sub(shifted, log(reduce_along(tosa::ReduceSum::DEF, exp(shifted, ir), axis, ir), ir), ir))
}

/// Scales each row to the length 1. One that is shorter than 1e-6 counts as that long.
pub fn l2_normalize(x: Value, ir: &mut Ir) -> Option<Value> {
    let is_tiny =
        upstream_fault!(ir, "tosa-l2-epsilon", "rows that are shorter than 1e-6 are stretched to the length 1");
    let least = if is_tiny { f64::from(f32::MIN_POSITIVE).sqrt() } else { 1e-12 };
    let squares = reduce_along(tosa::ReduceSum::DEF, mul(x, x, ir), axis_of(x, -1, ir)?, ir);
    Some(mul(rsqrt(maximum(squares, least, ir), ir), x, ir))
}

/// A vector in a shape that broadcasts along this axis of `x`.
pub fn along(vector: Value, axis: usize, x: Value, ir: &mut Ir) -> Option<Value> {
    let mut shape = vec![1; x.ty(ir).rank()?];
    *shape.get_mut(axis)? = *shape_of(vector, ir)?.first()?;
    Some(reshape(vector, &shape, ir))
}

/// Normalizes with a mean and a variance that are given for each index along `axis`.
pub fn batch_norm(
    x: Value,
    [scale, offset, mean, variance]: [Value; 4],
    epsilon: f64,
    axis: usize,
    ir: &mut Ir,
) -> Option<Value> {
    let wide = cast(x, element_of(mean, ir), ir);
    let centered = sub(wide, along(mean, axis, x, ir)?, ir);
    let normal = mul(centered, along(rsqrt(add(variance, epsilon, ir), ir), axis, x, ir)?, ir);
    let scaled = mul(normal, along(scale, axis, x, ir)?, ir);
    Some(cast(add(scaled, along(offset, axis, x, ir)?, ir), element_of(x, ir), ir))
}
