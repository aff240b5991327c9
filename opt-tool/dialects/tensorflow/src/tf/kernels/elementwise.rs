//! The elementwise ops that are more than one call of the shared arithmetic.

use relit_eval::{strings, types};
use relit_ir::{Name, Rounding, Type};
use relit_numerics::conjugate;

use super::*;

/// A float that an integer cannot hold saturates here, and NaN gives zero.
pub fn convert(x: Tensor<'static>, to: Element) -> UnspecifiedIf<Output> {
    let overflows = match (x.element().part(), to) {
        (Element::Float(_), Element::Int { width, signed }) => {
            let end = f64::from(width - u32::from(signed)).exp2();
            !x.all(|value| (if signed { -end } else { 0.0 }..end).contains(&value.to_f64().trunc()))
        }
        _ => false,
    };
    UnspecifiedIf(overflows, x.into_element(to))
}

/// `Truncate` matters only where a float loses precision; that kind of rounding is not done here.
pub fn cast(x: Datum, to: Type, truncates: bool) -> Result<UnspecifiedIf<Option<Datum>>> {
    // A cast of a handle or a list only changes what its type says about it.
    let Some(to) = types::element(to) else { return Ok(UnspecifiedIf(false, Some(x))) };
    let x = variables::dereferenced(x)?.into_tensor()?;
    let rounds = matches!((x.element().part(), to.part()), (Element::Float(from), Element::Float(to)) if to != from && to.width() <= from.width());
    (!(rounds && truncates)).or_unsupported("truncating floats")?;
    let UnspecifiedIf(overflows, result) = convert(x, to);
    Ok(UnspecifiedIf(overflows, result.map(Datum::from)))
}

/// Joins strings, and adds numbers.
pub fn add_or_join(x: &Tensor, y: &Tensor, result: Type) -> Output {
    if types::is_string(result) {
        join_strings(vec![x.borrowed(), y.borrowed()], "")
    } else {
        x.binary(BinaryOp::Add, y)
    }
}

pub fn join_strings(parts: Vec<Tensor>, separator: &str) -> Output {
    let shape = parts.iter().try_fold(Vec::new(), |shape, part| shape::broadcast(&shape, part.shape()))?;
    let parts: Vec<_> = parts.iter().map(|part| strings::of(&part.broadcast_to(&shape)?)).collect::<Option<_>>()?;
    let joined =
        |at: usize| Name::new(Vec::from_iter(parts.iter().map(|part| part[at].as_bytes())).join(separator.as_bytes()));
    strings::tensor(&shape, &Vec::from_iter((0..parts.first()?.len()).map(joined)))
}

pub fn add_all(terms: Vec<Tensor>) -> Output {
    let (first, rest) = terms.split_first()?;
    require(rest.iter().all(|term| term.shape() == first.shape()))?;
    rest.iter().try_fold(first.borrowed().into_owned(), |sum, term| sum.binary(BinaryOp::Add, term))
}

/// Holds `x` within the bounds, in place where it can. NaN stays.
pub fn clamp(x: Tensor<'static>, low: f64, high: f64) -> Output {
    if x.element() == Element::F32 && !x.is_splat() {
        let (low, high) = (low as f32, high as f32);
        return x.update(|values: &mut [f32]| values.iter_mut().for_each(|value| *value = value.clamp(low, high)));
    }
    clip(&x, &number(&x, low)?, &number(&x, high)?)
}

pub fn clip(x: &Tensor, low: &Tensor, high: &Tensor) -> Output {
    x.binary(BinaryOp::Min, high)?.binary(BinaryOp::Max, low)
}

/// `x`, times `slope` where it is negative.
pub fn sloped_relu(x: &Tensor, slope: &Tensor) -> Output {
    x.compare(Predicate::Lt, &number(x, 0.0)?)?.select(&x.binary(BinaryOp::Mul, slope)?, x)
}

pub fn leaky_relu(x: &Tensor, slope: f64) -> Output {
    sloped_relu(x, &number(x, slope)?)
}

pub fn leaky_relu_gradient(gradient: &Tensor, x: &Tensor, slope: f64) -> Output {
    formula([gradient, x], |[gradient, x]| if x > 0.0 { gradient } else { gradient * slope })
}

pub fn elu(x: f64) -> f64 {
    if x < 0.0 { x.exp_m1() } else { x }
}

const SELU_SCALE: f64 = 1.050_700_987_355_480_5;
const SELU_ALPHA: f64 = 1.673_263_242_354_377_2;

pub fn selu(x: f64) -> f64 {
    SELU_SCALE * if x < 0.0 { SELU_ALPHA * x.exp_m1() } else { x }
}

/// The derivative of [`selu`] where it gives `y`.
pub fn selu_slope(y: f64) -> f64 {
    if y < 0.0 { y + SELU_SCALE * SELU_ALPHA } else { SELU_SCALE }
}

pub fn softplus(x: f64) -> f64 {
    (if x < 0.0 { 0.0 } else { x }) + (-x.abs()).exp().ln_1p()
}

/// A condition of rank 1 picks whole slices of the first dimension.
pub fn select_rows(condition: &Tensor, x: &Tensor, y: &Tensor) -> Output {
    let mut leading = condition.shape().to_vec();
    require(x.shape() == y.shape() && x.shape().starts_with(&leading))?;
    leading.resize(x.rank(), 1);
    condition.borrowed().reshape(&leading)?.select(x, y)
}

/// Unless it `must_fit`, operands that do not broadcast are simply unequal.
pub fn equality(x: &Tensor, predicate: Predicate, y: &Tensor, must_fit: bool) -> Output {
    if !must_fit && shape::broadcast(x.shape(), y.shape()).is_none() {
        return Tensor::scalar(&(predicate == Predicate::Ne).into());
    }
    x.compare(predicate, y)
}

/// A distance of just the tolerance counts on TensorFlow's CPU kernel, but not by its documentation or in XLA.
pub fn approximately_equal(x: &Tensor, y: &Tensor, tolerance: f64) -> UnspecifiedIf<Output> {
    let distance = x.binary(BinaryOp::Sub, y).and_then(|difference| difference.unary(UnaryOp::Abs));
    let [below, within] = [Predicate::Lt, Predicate::Le]
        .map(|test| distance.as_ref().and_then(|distance| distance.compare(test, &number(distance, tolerance)?)));
    UnspecifiedIf(below != within, within)
}

pub fn classify(x: &Tensor, holds: fn(f64) -> bool) -> Output {
    x.map(Element::Bool, |value| Some(holds(value.to_f64()).into()))
}

pub fn check_numerics(x: &Tensor, message: &str) -> Result<Tensor<'static>> {
    x.all(|value| value.to_f64().is_finite()).or_trap(format_args!("{message}: its operand is not finite"))?;
    Ok(x.borrowed().into_owned())
}

pub fn round(x: Tensor<'static>) -> Output {
    if matches!(x.element(), Element::Int { .. }) { Some(x) } else { x.unary(UnaryOp::RoundTiesToEven) }
}

pub fn reciprocal(x: &Tensor) -> Output {
    BinaryFunction::Div.apply(&number(x, 1.0)?, x)
}

pub fn angle(z: &Tensor) -> Output {
    z.unary(UnaryOp::Imag)?.binary(BinaryOp::Atan2, &z.unary(UnaryOp::Real)?)
}

/// The inverse of the standard normal distribution.
pub fn normal_quantile(p: &Tensor) -> Output {
    let centered = p.cast(Element::F64)?.map_f64(&|p| 2.0 * p - 1.0)?;
    Function::ErfInv.apply(&centered)?.map_f64(&|x| x * std::f64::consts::SQRT_2)?.cast(p.element())
}

pub fn population_count(x: &Tensor, element: Element) -> Output {
    x.map(element, |value| Some(element.of_i64(value.as_int()?.count_ones().into())))
}

/// Keeps the sign of a signed integer.
pub fn shift_right(x: &Tensor, amount: &Tensor) -> Output {
    let is_signed = matches!(x.element(), Element::Int { signed: true, .. });
    x.binary(if is_signed { BinaryOp::ShiftRightArithmetic } else { BinaryOp::ShiftRightLogical }, amount)
}

pub fn real_div(x: &Tensor, y: &Tensor) -> Result<Tensor<'static>> {
    (!matches!(x.element(), Element::Int { .. })).or_unsupported("integers")?;
    BinaryFunction::Div.apply(x, y).or_trap(format_args!(
        "the shapes {:?} and {:?} do not broadcast",
        x.shape(),
        y.shape()
    ))
}

pub fn truncate_div(x: &Tensor, y: &Tensor) -> Output {
    let truncated = |it: &Scalar| {
        Some(it.as_float().map_or_else(|| it.clone(), |it| it.round_to_integral(Rounding::TowardZero).into()))
    };
    x.binary(BinaryOp::Div, y)?.map(x.element(), truncated)
}

pub fn squared_difference(x: &Tensor, y: &Tensor) -> Output {
    let difference = x.binary(BinaryOp::Sub, y)?;
    difference.binary(BinaryOp::Mul, &conjugate(&difference)?)
}

fn zero_where_zero(tested: &Tensor, otherwise: Output) -> Output {
    let zero = number(tested, 0.0)?;
    tested.compare(Predicate::Eq, &zero)?.select(&zero, &otherwise?)
}

pub fn divide_no_nan(x: &Tensor, y: &Tensor) -> Output {
    zero_where_zero(y, BinaryFunction::Div.apply(x, y))
}

pub fn multiply_no_nan(x: &Tensor, y: &Tensor) -> Output {
    zero_where_zero(y, x.binary(BinaryOp::Mul, y))
}

pub fn x_divided_by(x: &Tensor, y: &Tensor) -> Output {
    zero_where_zero(x, BinaryFunction::Div.apply(x, y))
}

/// `x * function(y)`, and zero where `x` is.
pub fn x_times(x: &Tensor, function: Function, y: &Tensor) -> Output {
    zero_where_zero(x, x.binary(BinaryOp::Mul, &function.apply(y)?))
}
