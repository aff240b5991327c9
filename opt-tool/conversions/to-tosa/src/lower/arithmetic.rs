//! Arithmetic that TOSA has no single op for.

use relit_ir::OpDef;
use relit_ir::tensor::Tensor;

use crate::build::*;
use crate::integer;

fn width(x: Value, ir: &Ir) -> u32 {
    stored_type(x.ty(ir)).bit_width().unwrap_or(0)
}

fn is_float(x: Value, ir: &Ir) -> bool {
    element_of(x, ir).is_float()
}

/// Narrow integers as `i32`, which is what most of TOSA's arithmetic takes.
pub fn widened(x: Value, ir: &mut Ir) -> Option<Value> {
    match element_of(x, ir).is_unsigned() {
        true if width(x, ir) <= 16 => integer::rescale(x, 1.0, Type::i32(), tosa::RoundingMode::SingleRound, ir),
        true => None,
        false => Some(if is_float(x, ir) || width(x, ir) >= 32 { x } else { cast(x, Type::i32(), ir) }),
    }
}

/// An op of two operands, on at least 32 bits.
pub fn wide_binary(def: &'static OpDef, a: Value, b: Value, ir: &mut Ir) -> Option<Value> {
    require(element_of(a, ir) == element_of(b, ir))?;
    Some(binary(def, widened(a, ir)?, widened(b, ir)?, ir))
}

pub fn not_equal(a: Value, b: Value, ir: &mut Ir) -> Option<Value> {
    Some(not(wide_binary(tosa::Equal::DEF, a, b, ir)?, ir))
}

pub fn add_all(terms: &[Value], ir: &mut Ir) -> Option<Value> {
    match *terms {
        [a, b, ref rest @ ..] => Some(rest.iter().fold(add(a, b, ir), |sum, &term| add(term, sum, ir))),
        _ => terms.first().copied(),
    }
}

/// Integers round toward zero. TOSA does not divide floats, so a constant divisor must have a finite reciprocal.
pub fn divide(a: Value, b: Value, ir: &mut Ir) -> Option<Value> {
    if is_float(a, ir) {
        let overflows = |divisor: Tensor| {
            !divisor.all(|it| it.is_zero() || !divisor.element().of_f64(it.to_f64().recip()).to_f64().is_infinite())
        };
        require(!b.dense(ir).and_then(Dense::tensor).is_some_and(overflows))?;
        return Some(mul(a, reciprocal(b, ir), ir));
    }
    Some(cast(wide_binary(tosa::IntDiv::DEF, a, b, ir)?, element_of(a, ir), ir))
}

pub fn floor_divide(a: Value, b: Value, ir: &mut Ir) -> Option<Value> {
    if is_float(a, ir) {
        // A product with the reciprocal can land on the wrong side of a whole quotient. Multiplying back tells.
        let guess = floor(divide(a, b, ir)?, ir);
        let (a, b) = (select(greater(0.0, b, ir), negate(a, ir), a, ir), abs(b, ir));
        let (less, more) = (sub(guess, 1.0, ir), add(guess, 1.0, ir));
        let quotient = select(greater(mul(guess, b, ir), a, ir), less, guess, ir);
        return Some(select(greater_equal(a, mul(more, b, ir), ir), more, quotient, ir));
    }
    // An inexact quotient of numbers whose signs differ was rounded up.
    let (element, a, b) = (element_of(a, ir), widened(a, ir)?, widened(b, ir)?);
    let quotient = divide(a, b, ir)?;
    let [one, zero] = [1.0, 0.0].map(|number| scalar(quotient, number, ir));
    let multiplies =
        upstream_fault!(ir, "tosa-floor-div-sign", "the sign of a quotient is that of a product, which overflows");
    let signs = if multiplies { mul(a, b, ir) } else { xor(a, b, ir) };
    let is_inexact = not(equal(a, mul(b, quotient, ir), ir), ir);
    let (is_negative, less) = (greater(zero, signs, ir), sub(quotient, one, ir));
    Some(cast(select(and(is_inexact, is_negative, ir), less, quotient, ir), element, ir))
}

/// Only of integers: of floats, this formula loses all digits where the quotient is large.
pub fn floor_modulo(a: Value, b: Value, ir: &mut Ir) -> Option<Value> {
    require(!is_float(a, ir))?;
    let (element, a, b) = (element_of(a, ir), widened(a, ir)?, widened(b, ir)?);
    // Dividing the least integer by -1 overflows. Dividing by 1 leaves the same remainder.
    let b = select(equal(b, -1.0, ir), 1.0, b, ir);
    Some(cast(sub(a, mul(floor_divide(a, b, ir)?, b, ir), ir), element, ir))
}

pub fn squared_difference(a: Value, b: Value, ir: &mut Ir) -> Value {
    let difference = sub(a, b, ir);
    mul(difference, difference, ir)
}

pub fn sqrt(x: Value, ir: &mut Ir) -> Value {
    reciprocal(rsqrt(x, ir), ir)
}

/// Integers wrap, where `tosa.negate` would saturate narrow ones.
pub fn opposite(x: Value, ir: &mut Ir) -> Value {
    if is_float(x, ir) || width(x, ir) >= 32 { negate(x, ir) } else { sub(0.0, x, ir) }
}

pub fn sign(x: Value, ir: &mut Ir) -> Value {
    let [zero, minus_one, one] = [0.0, -1.0, 1.0].map(|number| scalar(x, number, ir));
    let keeps_nan = is_float(x, ir) && !upstream_fault!(ir, "tosa-sign-of-nan", "the sign of NaN is 0");
    let (is_positive, is_negative) = (greater(x, zero, ir), greater(zero, x, ir));
    select(is_positive, one, select(is_negative, minus_one, if keeps_nan { x } else { zero }, ir), ir)
}

/// To the nearest whole number, and from a tie to the even one.
pub fn round(x: Value, ir: &mut Ir) -> Value {
    let below = floor(x, ir);
    let (fraction, half) = (sub(x, below, ir), mul(below, 0.5, ir));
    let is_odd_tie = and(equal(fraction, 0.5, ir), greater(half, floor(half, ir), ir), ir);
    select(or(greater(fraction, 0.5, ir), is_odd_tie, ir), add(below, 1.0, ir), below, ir)
}

/// The sources hold the amount of a shift within the width. TOSA leaves any other undefined.
pub fn shift_amount(amount: Value, ir: &mut Ir) -> Value {
    if upstream_fault!(ir, "tosa-shift-amount", "a shift by a negative amount, or by the width or more, is undefined") {
        return amount;
    }
    minimum(maximum(amount, 0.0, ir), f64::from(width(amount, ir)) - 1.0, ir)
}

/// Converts as C does: a float becomes an integer by rounding toward zero.
pub fn convert(x: Value, element: Type, ir: &mut Ir) -> Option<Value> {
    if element_of(x, ir) == element {
        return Some(x);
    }
    let goes_through_i32 = element_of(x, ir).is_unsigned() || width(x, ir) == 1 && element.is_float();
    let mut x = if goes_through_i32 { widened(x, ir)? } else { x };
    if is_float(x, ir) && element.is_int(1) {
        return Some(not(equal(x, 0.0, ir), ir));
    }
    if is_float(x, ir) && element.is_integer() {
        x = select(greater(0.0, x, ir), ceil(x, ir), floor(x, ir), ir);
    }
    if !element.is_unsigned() {
        return Some(cast(x, element, ir));
    }
    let bits = element.bit_width().filter(|&bits| bits <= 16)?;
    let wrapped = binary(tosa::BitwiseAnd::DEF, cast(x, Type::i32(), ir), f64::from((1 << bits) - 1), ir);
    integer::rescale(wrapped, 1.0, element, tosa::RoundingMode::SingleRound, ir)
}

/// Rounds to a grid of `2^bits` levels, less one if it is narrow, that has zero on it and spans about `min` to `max`.
pub fn fake_quantize(x: Value, [min, max]: [f64; 2], bits: i64, is_narrow: bool, ir: &mut Ir) -> Option<Value> {
    require(min < max && (2..=16).contains(&bits))?;
    let grid = relit_tensorflow_dialects::tf::kernels::FakeQuant { bits, is_narrow };
    let [low, high, step, steps_per_unit] = grid.nudged(min as f32, max as f32).map(f64::from);
    let steps = mul(sub(maximum(minimum(x, high, ir), low, ir), low, ir), steps_per_unit, ir);
    Some(add(mul(floor(add(steps, 0.5, ir), ir), step, ir), low, ir))
}
