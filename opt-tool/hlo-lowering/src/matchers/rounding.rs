//! The formulas in which front ends write the roundings that HLO has no op for. Each starts from the last value.

use relit_hlo::stablehlo::ComparisonDirection::{Eq, Gt, Lt, Ne};
use relit_hlo::stablehlo::{
    Add, And, ComparisonDirection, Divide, Floor, Multiply, Or, Remainder, Select, Sign, Subtract,
};
use relit_rewrite::prelude::*;

use super::values::{Spread, compared, made_by, uniform_number};

/// Whether two tests hold of two values, in either order.
fn either(pair: Option<[Value; 2]>, first: impl Fn(Value) -> bool, second: impl Fn(Value) -> bool) -> bool {
    pair.is_some_and(|[a, b]| first(a) && second(b) || first(b) && second(a))
}

/// What a `V` combines with `number`, which is its second operand unless it commutes.
fn with_number<V: OpKind>(value: Value, number: f64, ir: &Ir) -> Option<Value> {
    let [a, b] = made_by::<V, 2>(value, ir)?;
    let is_swapped = V::DEF != Subtract::DEF && uniform_number(a, ir) == Some(number);
    if is_swapped { Some(b) } else { (uniform_number(b, ir) == Some(number)).then_some(a) }
}

/// What is compared with `number`.
fn against(value: Value, direction: ComparisonDirection, number: f64, ir: &Ir) -> Option<Value> {
    let [a, b] = compared(value, direction, ir)?;
    (uniform_number(b, ir) == Some(number)).then_some(a)
}

fn is_positive(value: Value, ir: &Ir) -> bool {
    let is_all_positive = |numbers: Dense| numbers.has_floats() && numbers.f64s().all(|number| number > 0.0);
    match uniform_number(value, ir) {
        Some(number) => number > 0.0,
        None => Spread::of(value, ir).source.dense(ir).is_some_and(is_all_positive),
    }
}

/// The `x` that is rounded to even: its floor, plus one if the fraction is over a half, or is a half and the floor odd.
pub fn rounded(value: Value, ir: &Ir) -> Option<Value> {
    let [goes_up, above, floor] = made_by::<Select, 3>(value, ir)?;
    let [x] = made_by::<Floor, 1>(floor, ir)?;
    require(with_number::<Add>(above, 1.0, ir)? == floor)?;
    let fraction_is = |test: Value, direction| {
        against(test, direction, 0.5, ir).and_then(|it| made_by::<Subtract, 2>(it, ir)) == Some([x, floor])
    };
    let is_odd = |test: Value| {
        let [whole, even] = made_by::<Subtract, 2>(against(test, Eq, 1.0, ir)?, ir)?;
        let [half] = made_by::<Floor, 1>(with_number::<Multiply>(even, 2.0, ir)?, ir)?;
        require(whole == floor && with_number::<Multiply>(half, 0.5, ir)? == x)
    };
    let is_odd_tie = |test| either(made_by::<And, 2>(test, ir), |it| fraction_is(it, Eq), |it| is_odd(it).is_some());
    either(made_by::<Or, 2>(goes_up, ir), |it| fraction_is(it, Gt), is_odd_tie).then_some(x)
}

/// The operands of a remainder with the sign of the divisor, which is added to one that has the other sign.
pub fn floor_mod(value: Value, ir: &Ir) -> Option<[Value; 2]> {
    let [is_off, moved, rest] = made_by::<Select, 3>(value, ir)?;
    let [a, b] = made_by::<Remainder, 2>(rest, ir)?;
    require(either(made_by::<Add, 2>(moved, ir), |it| it == rest, |it| it == b))?;
    let is_below_zero = |test: Value, side: Value| against(test, Lt, 0.0, ir) == Some(side);
    let signs_differ = |test: Value| {
        is_below_zero(test, rest) && is_positive(b, ir)
            || either(compared(test, Ne, ir), |it| is_below_zero(it, rest), |it| is_below_zero(it, b))
    };
    either(made_by::<And, 2>(is_off, ir), signs_differ, |it| against(it, Ne, 0.0, ir) == Some(rest)).then_some([a, b])
}

/// The operands of Python's `//` of floats, before its last rounding: `(a - a % b) / b`, less one if the signs differ.
pub fn floor_div(value: Value, ir: &Ir) -> Option<[Value; 2]> {
    let [is_off, lower, quotient] = made_by::<Select, 3>(value, ir)?;
    require(with_number::<Add>(lower, -1.0, ir).or_else(|| with_number::<Subtract>(lower, 1.0, ir))? == quotient)?;
    let division = made_by::<Divide, 2>(quotient, ir);
    let [multiple, factor] = division.or_else(|| made_by::<Multiply, 2>(quotient, ir))?;
    let [a, rest] = made_by::<Subtract, 2>(multiple, ir)?;
    let [dividend, b] = made_by::<Remainder, 2>(rest, ir)?;
    let is_inverse = || uniform_number(factor, ir).zip(uniform_number(b, ir)).is_some_and(|(x, y)| x * y == 1.0);
    require(dividend == a && if division.is_some() { factor == b } else { is_inverse() })?;
    let is_sign = |sign: Value, of: Value| {
        made_by::<Sign, 1>(sign, ir) == Some([of]) || uniform_number(sign, ir) == Some(1.0) && is_positive(of, ir)
    };
    let signs_differ = |test| either(compared(test, Ne, ir), |it| is_sign(it, b), |it| is_sign(it, rest));
    either(made_by::<And, 2>(is_off, ir), signs_differ, |it| against(it, Ne, 0.0, ir) == Some(rest)).then_some([a, b])
}
