//! The softmax in fixed point: powers from a table, and the reciprocal of their sum once that is shifted to near 1.

use super::*;
use crate::lower::below_greatest;

const ROUNDING: RoundingMode = RoundingMode::SingleRound;

pub fn softmax(x: Value, beta: f64, output: Type, ir: &mut Ir) -> Option<Value> {
    let (input, result, axis) = (Grid::of(x, ir)?, Grid::new(output)?, axis_of(x, -1, ir)?);
    let length = x.ty(ir).dim(axis).filter(|&length| length < 1 << 16)?;
    // The shares are worked out in the steps that every model's softmax has.
    let step = if input.bits == 8 { -8f64 } else { -15f64 }.exp2();
    require(beta > 0.0 && result.scale >= step)?;
    let differences = below_greatest(centered(x, ROUNDING, ir)?, axis, ir);
    let shares = match input.bits {
        8 => of_bytes(differences, beta * input.scale, axis, length, ir)?,
        _ => of_16_bits(differences, beta * input.scale, axis, ir)?,
    };
    rescale(shares, step / result.scale, output, ROUNDING, ir)
}

/// The sums along `axis` shifted to between 2^30 and 2^31, and the leading zeros that they had.
fn normalized_sums(powers: Value, axis: usize, ir: &mut Ir) -> (Value, Value) {
    let sums = reduce_along(tosa::ReduceSum::DEF, powers, axis, ir);
    let zeros = leading_zeros(sums, ir);
    (shift_left(sums, sub(zeros, 1.0, ir), ir), zeros)
}

/// The shares in 256ths. A power has 31 bits of fraction, and a table for each of its bytes.
fn of_bytes(differences: Value, scale: f64, axis: usize, length: i64, ir: &mut Ir) -> Option<Value> {
    let index = rescale(differences, SPAN as f64, Type::int(16), ROUNDING, ir)?;
    let power = |at: i64| {
        if at > 0 { 0 } else { (((at as f64 * scale).exp() * 31f64.exp2()).round() as i64).min(i32::MAX.into()) }
    };
    let bytes =
        [24, 16, 8, 0].map(|place| look_up(index, (-256..=256).map(|at| power(at) >> place & 255), Type::i32(), ir));
    let [first, second, third] =
        [(0, 17.0), (1, 9.0), (2, 1.0)].map(|(byte, amount)| shift_left(bytes[byte], amount, ir));
    let last = shift_right(bytes[3], 7.0, true, ir);
    let powers = add(add(add(first, second, ir), third, ir), last, ir);

    // So many bits make room for the sum of a row.
    let room = f64::from(length.max(1).ilog2() + 1).max(12.0);
    let (sums, zeros) = normalized_sums(shift_right(powers, room, true, ir), axis, ir);
    let shares = mul_shifted(powers.into(), reciprocal_by_newton(sums, ir).into(), 30, ir);
    // A sum of 512 or more would need a longer shift than TOSA defines, so part of it comes first.
    let early = if length < 512 { 0.0 } else { room - 4.0 };
    let shares = if early == 0.0 { shares } else { shift_right(shares, early, false, ir) };
    Some(shift_right(shares, sub(23.0 + room - early, zeros, ir), true, ir))
}

/// `1 / x` with 29 bits of fraction, for an `x` between 1/2 and 1 that has 31. Newton's method starts from a line.
fn reciprocal_by_newton(x: Value, ir: &mut Ir) -> Value {
    let fixed = |number: f64| (number * 29f64.exp2()).round();
    let times = |a: Value, b: Operand, ir: &mut Ir| mul_shifted(a.into(), b, 31, ir);
    let start = add(times(x, fixed(-32.0 / 17.0).into(), ir), fixed(48.0 / 17.0), ir);
    (0..3).fold(start, |guess, _| {
        let error = sub(fixed(1.0), times(guess, x.into(), ir), ir);
        add(guess, mul(times(guess, error.into(), ir), 4.0, ir), ir)
    })
}

/// The shares with 15 bits of fraction, by tables of `exp(x)` from -10 to 0 and of `1 / (1 + x)` from 0 to 1.
fn of_16_bits(differences: Value, scale: f64, axis: usize, ir: &mut Ir) -> Option<Value> {
    const REACH: f64 = 10.0;
    let look_up_real = |index: Value, function: &dyn Fn(f64) -> f64, ir: &mut Ir| {
        let entries = interpolating(|at| function(at as f64 / 65536.0) * 32768.0);
        shift_right(look_up(cast(index, Type::int(16), ir), entries, Type::i32(), ir), 7.0, true, ir)
    };
    let factor = scale * 65535.0 / REACH;
    let mut index = add(rescale(differences, factor, Type::i32(), RoundingMode::DoubleRound, ir)?, 32767.0, ir);
    if factor > 1.0 {
        index = maximum(index, -32768.0, ir);
    }
    let powers = look_up_real(index, &|x| ((x - 1.0) * REACH).exp(), ir);
    let (sums, zeros) = normalized_sums(powers, axis, ir);
    let index = sub(shift_right(sub(sums, 30f64.exp2(), ir), 14.0, false, ir), 32768.0, ir);
    let shares = mul(look_up_real(index, &|x| (1.0 + x).recip(), ir), powers, ir);
    Some(shift_right(shares, sub(31.0, zeros, ir), true, ir))
}
