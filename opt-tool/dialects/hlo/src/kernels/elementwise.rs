//! Elementwise ops.

use std::cmp::Ordering;

use relit_ir::tensor::Predicate;
use relit_ir::{Conversion, Float, Int};
use relit_numerics::{BinaryFunction, Function, total_order};

use super::prelude::*;
use crate::chlo::{BroadcastBinary, BroadcastSelect, ConstantLike};
use crate::mhlo::StochasticConvert;
use crate::stablehlo::{
    Abs, Add, BitcastConvert, Clamp, Compare, ComparisonDirection, ComparisonType, Convert, ReducePrecision, Select,
};

/// On a binary op: what it computes, so that a reduction by it need not run its body.
pub struct Operator(pub BinaryOp);

const ELEMENTS: &str = "these elements";

pub fn unary(op: Abs, ir: &Ir, args: &Operands, operator: UnaryOp) -> Computed {
    args.tensor(op.operand(ir))?.unary(operator).or_unsupported(ELEMENTS)
}

pub fn function(op: Abs, ir: &Ir, args: &Operands, function: Function) -> Computed {
    function.apply(args.tensor(op.operand(ir))?).or_unsupported(ELEMENTS)
}

pub fn conjugate(op: Abs, ir: &Ir, args: &Operands) -> Computed {
    relit_numerics::conjugate(args.tensor(op.operand(ir))?).valid()
}

/// The part that `asin` and `acos` share: the real part is `|cos(Re asin z)|`, scaled to go with `Re z` into `atan2`, and
/// the imaginary part is `|Im asin z|`.
pub fn asin_acos_kernel(op: Abs, ir: &Ir, args: &Operands) -> Computed {
    let z = args.tensor(op.operand(ir))?;
    let height = Function::Asin.apply(z).and_then(|angle| angle.unary(UnaryOp::Imag)?.unary(UnaryOp::Abs)).valid()?;
    let width = z.map_values(|z: relit_ir::tensor::Complex64| ((1.0 - z).sqrt() * (1.0 + z).sqrt()).re.into());
    width.and_then(|width| relit_numerics::complex(&width.unary(UnaryOp::Real)?, &height)).valid()
}

pub fn is_infinite(op: Abs, ir: &Ir, args: &Operands, negative: Option<bool>) -> Computed {
    let test = |x: Float| x.is_infinite() && negative.is_none_or(|negative| x.is_negative() == negative);
    args.tensor(op.operand(ir))?.map(Element::Bool, |x| Some(test(x.as_float()?).into())).valid()
}

pub fn count_bits(op: Abs, ir: &Ir, args: &Operands, count: fn(&Int) -> u32) -> Computed {
    let x = args.tensor(op.operand(ir))?;
    x.map(x.element(), |value| Some(x.element().of_i64(count(value.as_int()?).into()))).valid()
}

pub fn high_product(op: Add, ir: &Ir, args: &Operands) -> Computed {
    let (lhs, is_signed) = (args.tensor(op.lhs(ir))?, !op.result_type(ir).element().is_unsigned());
    let high = |a: &Scalar, b: &Scalar| {
        Some(Scalar::Int { value: a.as_int()?.mul_high(b.as_int()?, is_signed), signed: is_signed })
    };
    lhs.zip(args.tensor(op.rhs(ir))?, lhs.element(), high).or_undefined(MISFIT)
}

pub fn constant_like(op: ConstantLike, ir: &Ir, args: &Operands) -> Computed {
    let value = match op.value(ir).as_array() {
        Some(&[real, imaginary]) => {
            real.as_float().zip(imaginary.as_float()).map(|(a, b)| Scalar::complex(a.into(), b.into()))
        }
        _ => relit_eval::datum_of(op.value(ir)).and_then(|datum| datum.scalar().ok()),
    };
    Tensor::splat(args.tensor(op.operand(ir))?.shape(), &value.or_unsupported("this value")?).valid()
}

/// Both operands, in shapes that broadcast as the op says. Only those of `chlo` may differ.
fn pair<'a>(op: Op, ir: &Ir, args: &'a Operands) -> Result<[Tensor<'a>; 2]> {
    let both = [Add::wrap(op).lhs(ir), Add::wrap(op).rhs(ir)];
    let [lhs, rhs] = [args.tensor(both[0])?.borrowed(), args.tensor(both[1])?.borrowed()];
    let Some(op) = op.cast::<BroadcastBinary>(ir) else {
        return (lhs.shape() == rhs.shape()).then_some([lhs, rhs]).or_undefined(MISFIT);
    };
    let (rank, placed) = (lhs.rank().max(rhs.rank()), op.broadcast_dimensions(ir));
    let raise = |x: Tensor<'a>| {
        let Some(placed) = placed.as_ref().filter(|_| x.rank() < rank) else { return Some(x) };
        let mut shape = vec![1; rank];
        for (&axis, &size) in placed.iter().zip(x.shape()) {
            *shape.get_mut(axis as usize)? = size;
        }
        x.broadcast_in_dim(&shape, &axes(placed))
    };
    let (lhs, rhs) = raise(lhs).zip(raise(rhs)).or_undefined(MISFIT)?;
    shape::broadcast(lhs.shape(), rhs.shape()).map(|_| [lhs, rhs]).or_undefined(MISFIT)
}

pub fn binary(op: Op, ir: &Ir, args: &Operands, operator: BinaryOp) -> Computed {
    let [lhs, rhs] = pair(op, ir, args)?;
    combine(operator, &lhs, &rhs, args)
}

fn combine(operator: BinaryOp, lhs: &Tensor, rhs: &Tensor, args: &Operands) -> Computed {
    let usual = match operator {
        BinaryOp::Div => BinaryFunction::Div.apply(lhs, rhs),
        BinaryOp::Pow => BinaryFunction::Pow.apply(lhs, rhs),
        BinaryOp::Atan2 => BinaryFunction::Atan2.apply(lhs, rhs),
        _ => lhs.binary(operator, rhs),
    };
    let each = |a: &Scalar, b: &Scalar| operator.apply(a, b).or_else(|| unusual(operator, a, b, args));
    usual.or_else(|| lhs.zip(rhs, lhs.element(), each)).or_unsupported(ELEMENTS)
}

/// XLA's results where the operator itself has none.
fn unusual(operator: BinaryOp, a: &Scalar, b: &Scalar, args: &Operands) -> Option<Scalar> {
    let of = |value| Some(a.element()?.of_i64(value));
    match (operator, a) {
        (BinaryOp::Max | BinaryOp::Min, Scalar::Complex(_)) => {
            Some(if order(a, b).is_some_and(Ordering::is_gt) == (operator == BinaryOp::Max) { a } else { b }.clone())
        }
        (BinaryOp::Div | BinaryOp::Rem, Scalar::Int { .. }) => {
            args.note_unspecified();
            match (operator, b.is_zero()) {
                (BinaryOp::Div, true) => of(-1),
                (BinaryOp::Rem, false) => of(0),
                _ => Some(a.clone()),
            }
        }
        (BinaryOp::Pow, Scalar::Int { value, .. }) if value.is_one() || value.is_all_ones() => {
            if b.as_int()?.trailing_zeros() == 0 { Some(a.clone()) } else { of(1) }
        }
        (BinaryOp::ShiftRightArithmetic, Scalar::Int { value, .. }) => of(-i64::from(value.is_negative())),
        (BinaryOp::Pow | BinaryOp::ShiftLeft | BinaryOp::ShiftRightLogical, Scalar::Int { .. }) => of(0),
        _ => None,
    }
}

pub fn binary_function(op: Op, ir: &Ir, args: &Operands, function: BinaryFunction) -> Computed {
    let [lhs, rhs] = pair(op, ir, args)?;
    function.apply(&lhs, &rhs).or_unsupported(ELEMENTS)
}

pub fn complex(op: Op, ir: &Ir, args: &Operands) -> Computed {
    let [real, imaginary] = pair(op, ir, args)?;
    relit_numerics::complex(&real, &imaginary).valid()
}

/// Complex numbers go by their real parts first.
fn order(a: &Scalar, b: &Scalar) -> Option<Ordering> {
    let (Scalar::Complex(a), Scalar::Complex(b)) = (a, b) else { return None };
    let of_part = |part: usize| a[part].as_float()?.compare(b[part].as_float()?);
    of_part(0).filter(|order| order.is_ne()).or_else(|| of_part(0).and(of_part(1)))
}

impl Compare {
    pub fn predicate(self, ir: &Ir) -> Predicate {
        match self.comparison_direction(ir) {
            ComparisonDirection::Eq => Predicate::Eq,
            ComparisonDirection::Ne => Predicate::Ne,
            ComparisonDirection::Ge => Predicate::Ge,
            ComparisonDirection::Gt => Predicate::Gt,
            ComparisonDirection::Le => Predicate::Le,
            ComparisonDirection::Lt => Predicate::Lt,
        }
    }

    /// Whether to take integers for signed ones, if it says otherwise than their type does.
    fn overriding_sign(self, ir: &Ir) -> Option<bool> {
        let element = self.lhs(ir).ty(ir).element();
        match self.compare_type(ir).filter(|_| element.is_integer() && !element.is_int(1))? {
            ComparisonType::Signed if element.is_unsigned() => Some(true),
            ComparisonType::Unsigned if !element.is_unsigned() => Some(false),
            _ => None,
        }
    }

    /// Whether it holds of two elements.
    pub(super) fn test(self, ir: &Ir) -> impl Fn(&Scalar, &Scalar) -> Option<bool> + use<> {
        let (predicate, is_total) = (self.predicate(ir), self.compare_type(ir) == Some(ComparisonType::Totalorder));
        let of_order =
            move |order: Ordering| predicate.apply(&Element::I32.of_i64(order as i64), &Element::I32.of_i64(0));
        let sign = self.overriding_sign(ir);
        move |a, b| match sign {
            Some(is_signed) => of_order(a.as_int()?.compare(b.as_int()?, is_signed)),
            None if is_total => of_order(total_order(a, b)),
            None => predicate.apply(a, b).or_else(|| order(a, b).map_or(Some(false), of_order)),
        }
    }
}

pub fn compare(op: Compare, ir: &Ir, args: &Operands) -> Computed {
    let ([lhs, rhs], test) = (pair(*op, ir, args)?, op.test(ir));
    let is_plain = op.compare_type(ir) != Some(ComparisonType::Totalorder) && op.overriding_sign(ir).is_none();
    let plain = is_plain.then(|| lhs.compare(op.predicate(ir), &rhs)).flatten();
    plain.or_else(|| lhs.zip(&rhs, Element::Bool, |a, b| test(a, b).map(Scalar::Bool))).valid()
}

fn fits(x: &Tensor, whole: &Tensor) -> bool {
    x.rank() == 0 || x.shape() == whole.shape()
}

pub fn clamp(op: Clamp, ir: &Ir, args: &Operands) -> Computed {
    let (min, x, max) = (args.tensor(op.min(ir))?, args.tensor(op.operand(ir))?, args.tensor(op.max(ir))?);
    (fits(min, x) && fits(max, x)).or_undefined(MISFIT)?;
    combine(BinaryOp::Min, &combine(BinaryOp::Max, x, min, args)?, max, args)
}

pub fn select(op: Select, ir: &Ir, args: &Operands) -> Computed {
    let (on_true, on_false) = (args.tensor(op.on_true(ir))?, args.tensor(op.on_false(ir))?);
    (fits(args.tensor(op.pred(ir))?, on_true) && on_true.shape() == on_false.shape()).or_undefined(MISFIT)?;
    broadcast_select(BroadcastSelect::wrap(*op), ir, args)
}

pub fn broadcast_select(op: BroadcastSelect, ir: &Ir, args: &Operands) -> Computed {
    args.tensor(op.pred(ir))?.select(args.tensor(op.on_true(ir))?, args.tensor(op.on_false(ir))?).or_undefined(MISFIT)
}

/// A float that no integer of the result holds saturates.
pub fn convert(op: Convert, ir: &Ir, args: &Operands) -> Computed {
    let (x, to) = (args.tensor(op.operand(ir))?, real_element(op.result(ir), ir, args)?);
    if let (Element::Float(_), Element::Int { width, signed }) = (x.element(), to)
        && !x.all(|value| value.as_float().is_some_and(|value| value.to_int(width, signed).1 != Conversion::Invalid))
    {
        args.note_unspecified();
    }
    if x.element().is_complex() && !to.is_complex() { x.unary(UnaryOp::Real).valid()?.cast(to) } else { x.cast(to) }
        .valid()
}

/// Rounds the magnitude up if its fraction is above the random number, taken as a fraction too.
pub fn stochastic_convert(op: StochasticConvert, ir: &Ir, args: &Operands) -> Computed {
    let (random, to) = (args.tensor(op.random(ir))?, args.element(op.result(ir))?);
    let range = f64::from(random.element().part_width()).exp2();
    let round = |x: &Scalar, random: &Scalar| {
        let magnitude = x.to_f64().abs();
        let rounded = magnitude.trunc() + f64::from(random.to_f64() < (magnitude.fract() * range).trunc());
        Some(to.of_f64(rounded.copysign(x.to_f64())))
    };
    args.tensor(op.operand(ir))?.zip(random, to, round).or_undefined(MISFIT)
}

pub fn reduce_precision(op: ReducePrecision, ir: &Ir, args: &Operands) -> Computed {
    let (x, mantissa_bits) = (args.tensor(op.operand(ir))?, op.mantissa_bits(ir));
    let Element::Float(format) = x.element() else { return None.or_unsupported(ELEMENTS) };
    let own_mantissa = i64::from(format.precision()) - 1;
    let narrows_exponent = op.exponent_bits(ir) < i64::from(format.width()) - 1 - own_mantissa;
    let bias = ((1i64 << (op.exponent_bits(ir).min(32) - 1)) - 1) as f64;
    let reduce = |mut value: Float| {
        if value.is_nan() {
            // Without a mantissa there is no NaN.
            return if mantissa_bits == 0 { Float::infinity(format, false) } else { value };
        }
        if let Ok(dropped @ 1..) = u32::try_from(own_mantissa - mantissa_bits) {
            let below_half = (1 << (dropped - 1)) - 1;
            value = Float::from_bits(
                format,
                (value.bits() + below_half + (value.bits() >> dropped & 1)) >> dropped << dropped,
            );
        }
        match value.to_f64().abs() {
            magnitude if narrows_exponent && magnitude >= (bias + 1.0).exp2() => {
                Float::infinity(format, value.is_negative())
            }
            magnitude if narrows_exponent && magnitude < (1.0 - bias).exp2() => Float::zero(format).copysign(value),
            _ => value,
        }
    };
    x.map(x.element(), |value| Some(reduce(value.as_float()?).into())).valid()
}

/// A narrower element takes a last axis of its own, with the lowest bits first.
pub fn bitcast_convert(op: BitcastConvert, ir: &Ir, args: &mut Operands) -> Computed {
    let (to, x) = (args.element(op.result(ir))?, args.take(op.operand(ir))?);
    let bits = |element: Element| (element.part_width() as usize) << u8::from(element.is_complex());
    let (from_bits, to_bits, mut shape) = (bits(x.element()), bits(to), x.shape().to_vec());
    match from_bits.cmp(&to_bits) {
        Ordering::Equal => return x.bitcast(to).valid(),
        Ordering::Less => _ = shape.pop(),
        Ordering::Greater => shape.push((from_bits / to_bits) as i64),
    }
    let stored = x.expanded_data().valid()?;
    if from_bits.is_multiple_of(8) && to_bits.is_multiple_of(8) {
        return Tensor::new(&shape, to, stored.into_owned()).or_undefined(MISFIT);
    }
    let mut data = vec![0; x.len() * from_bits / to_bits * to.size()];
    for bit in 0..x.len() * from_bits / to_bits * to_bits {
        let source = bit / from_bits * x.element().size() * 8 + bit % from_bits;
        let target = bit / to_bits * to.size() * 8 + bit % to_bits;
        data[target / 8] |= (stored[source / 8] >> (source % 8) & 1) << (target % 8);
    }
    Tensor::new(&shape, to, data).or_undefined(MISFIT)
}
