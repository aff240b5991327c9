//! Functions that TOSA lacks, by polynomials.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::build::*;

/// `factors` are those of the powers of `x`, from the highest down to the first.
fn polynomial(x: Value, factors: &[f64], constant: f64, ir: &mut Ir) -> Value {
    let highest = mul(x, factors[0], ir);
    add(factors[1..].iter().fold(highest, |sum, &factor| mul(add(sum, factor, ir), x, ir)), constant, ir)
}

/// `1 - erf(x)` would lose all digits for a large `x`. This Chebyshev fit has a relative error of 1.2e-7.
pub fn erfc(x: Value, ir: &mut Ir) -> Option<Value> {
    const FACTORS: [f64; 9] =
        [0.17087277, -0.82215223, 1.48851587, -1.13520398, 0.27886807, -0.18628806, 0.09678418, 0.37409196, 1.00002368];
    let element = Some(element_of(x, ir)).filter(|&element| element != Type::f64())?;
    let x = cast(x, Type::f32(), ir);
    let t = reciprocal(add(mul(abs(x, ir), 0.5, ir), 1.0, ir), ir);
    let tail = mul(t, exp(sub(polynomial(t, &FACTORS, -1.26551223, ir), mul(x, x, ir), ir), ir), ir);
    Some(cast(select(greater(0.0, x, ir), sub(2.0, tail, ir), tail, ir), element, ir))
}

/// The angle within the first octant comes from the ratio of the two sizes, and is then mirrored into its place.
pub fn atan2(y: Value, x: Value, ir: &mut Ir) -> Option<Value> {
    require(element_of(x, ir).is_f32())?;
    let by_table =
        upstream_fault!(ir, "tosa-atan2-table", "atan2 has 16 bits, and is wrong for zeros, infinities and NaN");
    let (height, width) = (abs(y, ir), abs(x, ir));
    let (less, more) = (minimum(height, width, ir), maximum(height, width, ir));
    let ratio = mul(reciprocal(more, ir), less, ir);
    let angle = if by_table {
        arctangent_by_table(ratio, ir)
    } else {
        // Two zeros and two infinities have no ratio.
        let of_equals = cast(greater(more, 0.0, ir), Type::f32(), ir);
        arctangent(select(equal(less, more, ir), of_equals, ratio, ir), ir)
    };
    let is_negative = |x: Value, ir: &mut Ir| {
        // The reciprocal of -0 is negative.
        let is_below_zero = greater(0.0, x, ir);
        if by_table { is_below_zero } else { or(is_below_zero, greater(0.0, reciprocal(x, ir), ir), ir) }
    };
    let steep = sub(FRAC_PI_2, angle, ir);
    let angle = select(greater(height, width, ir), steep, angle, ir);
    let leftward = sub(PI, angle, ir);
    let angle = select(is_negative(x, ir), leftward, angle, ir);
    let downward = negate(angle, ir);
    Some(select(is_negative(y, ir), downward, angle, ir))
}

/// For 0 to 1, by formula 4.4.49 of Abramowitz and Stegun, whose error is 2e-8.
fn arctangent(x: Value, ir: &mut Ir) -> Value {
    const FACTORS: [f64; 8] = [
        0.0028662257,
        -0.0161657367,
        0.0429096138,
        -0.0752896400,
        0.1065626393,
        -0.1420889944,
        0.1999355085,
        -0.3333314528,
    ];
    mul(polynomial(mul(x, x, ir), &FACTORS, 1.0, ir), x, ir)
}

fn arctangent_by_table(x: Value, ir: &mut Ir) -> Value {
    let index = cast(mul(sub(mul(x, 2.0, ir), 1.0, ir), 32767.0, ir), Type::int(16), ir);
    let entries = (0..=512).map(|at| ((f64::from(at) / 512.0).atan() * 32768.0).round() as i64);
    let table = integers(&[513], Type::int(16), entries, ir);
    let angle = tosa::Table::new(index, table).element(Type::i32()).value(ir);
    mul(cast(angle, Type::f32(), ir), (-22f64).exp2(), ir)
}
