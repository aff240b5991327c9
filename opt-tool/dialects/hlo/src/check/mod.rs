//! The `check` dialect: assertions on the values of tensors.

mod syntax;

use std::ops::RangeInclusive;

use relit_eval::{Datum, Fault, Machine, Operands, OrFault, Result, datum_of, text};
use relit_ir::tensor::{Predicate, Scalar, shape};
use relit_ir::{Float, Int, Sign};
use relit_rewrite::prelude::*;
use syntax::{parse_close, parse_with_constant, print_close, print_with_constant};

use crate::interpreter::Probed;

relit_ir::include_ops!("check");

/// The tolerances of the checks that are written as custom calls.
const CALL_TOLERANCE: f64 = 1e-3;
const CALL_ULPS: RangeInclusive<u64> = 0..=3;

fn unsigned(width: u32) -> Type {
    Type::integer(width, Sign::Unsigned)
}

/// Traps at the first pair of elements that do not `agree`.
fn expect(actual: &Datum, expected: &Datum, agree: impl Fn(&Scalar, &Scalar) -> bool) -> Result<()> {
    let (actual, expected) = (actual.tensor()?, expected.tensor()?);
    (actual.shape() == expected.shape() && actual.element() == expected.element()).or_trap("the types differ")?;
    let stored = if actual.is_splat() && expected.is_splat() { 1 } else { actual.len() };
    match actual.iter().zip(expected.iter()).take(stored).enumerate().find(|(_, (a, b))| !agree(a, b)) {
        None => Ok(()),
        Some((at, (a, b))) => {
            let (index, a, b) =
                (shape::indices(actual.shape()).nth(at).unwrap_or_default(), text::number(&a), text::number(&b));
            Err(Fault::trap(format_args!("element {index:?} is {a}, but {b} was expected")))
        }
    }
}

fn are_equal(a: &Scalar, b: &Scalar) -> bool {
    Predicate::Eq.apply(a, b) == Some(true)
}

/// Floats, and the parts of complex numbers, must pass `test`. Anything else must be equal.
fn floats_agree(a: &Scalar, b: &Scalar, test: &dyn Fn(Float, Float) -> bool) -> bool {
    match (a, b) {
        (Scalar::Complex(a), Scalar::Complex(b)) => a.iter().zip(b.iter()).all(|(a, b)| floats_agree(a, b, test)),
        (Scalar::Float(a), Scalar::Float(b)) => test(*a, *b),
        _ => a == b,
    }
}

fn within(tolerance: f64) -> impl Fn(&Scalar, &Scalar) -> bool {
    let test =
        move |a: Float, b: Float| a == b || a.is_nan() && b.is_nan() || (a.to_f64() - b.to_f64()).abs() <= tolerance;
    move |a, b| floats_agree(a, b, &test)
}

/// How many floats apart two are. One that is not finite is as far as can be from all but its like.
fn ulps(a: Float, b: Float) -> u64 {
    let (x, y) = (a.abs().bits(), b.abs().bits());
    match () {
        () if a == b || a.is_nan() && b.is_nan() => 0,
        () if !a.is_finite() || !b.is_finite() => u64::MAX,
        () => (if a.is_negative() == b.is_negative() { x.abs_diff(y) } else { x + y }).try_into().unwrap_or(u64::MAX),
    }
}

/// The distance of complex numbers is that of their parts that are further apart.
fn within_ulps(range: RangeInclusive<u64>) -> impl Fn(&Scalar, &Scalar) -> bool {
    move |a, b| {
        floats_agree(a, b, &|a, b| ulps(a, b) <= *range.end())
            && (*range.start() == 0 || !floats_agree(a, b, &|a, b| ulps(a, b) < *range.start()))
    }
}

fn constant(value: Attr) -> Result<Datum> {
    datum_of(value).or_unsupported("this kind of constant")
}

fn expect_eq(op: ExpectEq, ir: &Ir, args: &Operands) -> Result<()> {
    expect(args.datum(op.lhs(ir)), args.datum(op.rhs(ir)), are_equal)
}

fn expect_eq_const(op: ExpectEqConst, ir: &Ir, args: &Operands) -> Result<()> {
    expect(args.datum(op.lhs(ir)), &constant(op.value(ir))?, are_equal)
}

fn expect_almost_eq(op: ExpectAlmostEq, ir: &Ir, args: &Operands) -> Result<()> {
    expect(args.datum(op.lhs(ir)), args.datum(op.rhs(ir)), within(op.tolerance(ir)))
}

fn expect_almost_eq_const(op: ExpectAlmostEqConst, ir: &Ir, args: &Operands) -> Result<()> {
    expect(args.datum(op.lhs(ir)), &constant(op.value(ir))?, within(op.tolerance(ir)))
}

fn expect_close(op: ExpectClose, ir: &Ir, args: &Operands) -> Result<()> {
    let [min, max] =
        [op.min_ulp_difference(ir), op.max_ulp_difference(ir)].map(|ulps| ulps.as_int().map_or(0, Int::to_u64));
    expect(args.datum(op.actual(ir)), args.datum(op.expected(ir)), within_ulps(min..=max))
}

fn expect_serialized_eq(op: ExpectSerializedEq, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<()> {
    let seen = machine.state::<Probed>().0.get(op.probe_id(ir)).and_then(|all| all.get(op.iter(ir) as usize));
    expect(seen.or_trap("the probe has not run that often")?, args.datum(op.expected(ir)), are_equal)
}

/// A custom call of one of the checks. `check.eq` gives its verdict as a result.
pub(crate) fn call(target: &str, actual: &Datum, expected: &Datum) -> Result<Vec<Datum>> {
    match target {
        "check.eq" => return Ok(vec![expect(actual, expected, within(CALL_TOLERANCE)).is_ok().into()]),
        "check.expect_eq" => expect(actual, expected, are_equal)?,
        "check.expect_almost_eq" => expect(actual, expected, within(CALL_TOLERANCE))?,
        "check.expect_close" => expect(actual, expected, within_ulps(CALL_ULPS))?,
        _ => return Err(Fault::unsupported(target)),
    }
    Ok(Vec::new())
}
