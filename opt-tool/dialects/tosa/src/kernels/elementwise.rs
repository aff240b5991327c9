//! Arithmetic on single elements.

use relit_eval::{OrFault, Result, UnspecifiedIf};
use relit_ir::Attr;

use super::*;
use crate::{NanMode, RoundingMode};

pub fn leading_zeros(x: &Tensor) -> Output {
    let unused = 64u32.checked_sub(x.element().part_width()).filter(|_| !is_float(x))?;
    x.map_values(|value: i64| (value << unused).leading_zeros().min(64 - unused).into())
}

pub fn negate(x: &Tensor, input_zp: Scalar, output_zp: Scalar) -> Output {
    if is_float(x) || x.element().part_width() >= 32 {
        return x.unary(UnaryOp::Neg);
    }
    let zero_point = output_zp.cast(x.element()).to_i64()?;
    saturated(&centered(x, &input_zp)?.map_values(|value: i64| zero_point - value)?, x.element())
}

pub fn extremum(a: &Tensor, op: BinaryOp, b: &Tensor, nans: NanMode) -> Output {
    match nans {
        NanMode::Propagate => a.binary(op, b),
        NanMode::Ignore => without_nans(a, b)?.binary(op, &without_nans(b, a)?),
    }
}

pub fn clamp(x: &Tensor, bounds: [Attr; 2], nans: NanMode) -> Output {
    let [low, high] = bounds.map(|bound| relit_eval::datum_of(bound)?.tensor().ok()?.cast(x.element()));
    extremum(&extremum(x, BinaryOp::Max, &low?, nans)?, BinaryOp::Min, &high?, nans)
}

/// If it `rounds`, the last bit that is shifted out is added.
pub fn shift_right(x: &Tensor, amounts: &Tensor, rounds: bool) -> Output {
    let shifted = x.binary(BinaryOp::ShiftRightArithmetic, amounts)?;
    if !rounds {
        return Some(shifted);
    }
    shifted.binary(
        BinaryOp::Add,
        &x.zip_values(amounts, |x: i64, amount| if amount > 0 { x >> (amount - 1) & 1 } else { 0 })?,
    )
}

pub fn multiply(a: &Tensor, b: &Tensor, shift: i64, output: Element) -> Result<Tensor<'static>> {
    let product = |element| a.cast(element)?.binary(BinaryOp::Mul, &b.cast(element)?);
    if shift == 0 || is_float(a) {
        return product(output).valid();
    }
    (1..64).contains(&shift).or_undefined("its shift is out of range")?;
    let shifted =
        product(Element::I64).and_then(|all| all.map_values(|it: i64| ((it >> (shift - 1)) + 1) >> 1)).valid()?;
    let result = shifted.cast(output).valid()?;
    (result.cast(Element::I64).valid()? == shifted).or_undefined("the product overflows")?;
    Ok(result)
}

/// Floats round to the nearest integer and saturate, integers wrap, and whatever is not zero is true.
pub fn cast(x: &Tensor, to: Element) -> UnspecifiedIf<Output> {
    match to {
        Element::Bool => {
            let zero = Tensor::scalar(&x.element().of_i64(0));
            UnspecifiedIf(false, zero.and_then(|zero| x.compare(Predicate::Ne, &zero)))
        }
        Element::Int { .. } if is_float(x) => {
            UnspecifiedIf(x.has_nan(), x.unary(UnaryOp::RoundTiesToEven).and_then(|whole| whole.cast(to)))
        }
        _ => UnspecifiedIf(false, x.cast(to)),
    }
}

/// A byte picks one of 256 entries. 16 bits interpolate between two of 513, which adds 7 bits of fraction.
pub fn look_up(x: &Tensor, table: Vec<i64>, output: Element) -> Output {
    let (width, [least, _]) = (x.element().part_width(), limits(x.element())?);
    require(matches!((width, table.len()), (8, 256) | (16, 513)))?;
    let entry = |value: i64| {
        let (at, fraction) = (((value - least) >> 7) as usize, value & 127);
        if width == 8 {
            table[(value - least) as usize]
        } else {
            (table[at] << 7) + (table[at + 1] - table[at]) * fraction
        }
    };
    x.cast(Element::I64)?.map_values(entry)?.into_element(output)
}

/// `value * multiplier >> shift`, rounded. Double rounding first rounds away 31 bits.
pub(super) fn scaled(value: i64, multiplier: i64, shift: i64, rounding: RoundingMode) -> i64 {
    let mut half = 1i128 << (shift - 1);
    if rounding == RoundingMode::DoubleRound && shift > 31 {
        half += if value >= 0 { 1 << 30 } else { -(1 << 30) };
    }
    ((i128::from(value) * i128::from(multiplier) + half) >> shift).clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

fn are_valid(multipliers: &[i64], shifts: &[i64]) -> Result<()> {
    let are_valid = multipliers.iter().all(|&it| it >= 0) && shifts.iter().all(|shift| (2..=62).contains(shift));
    are_valid.or_undefined("a multiplier or a shift is out of range")
}

pub fn apply_scale(
    x: &Tensor,
    multipliers: Vec<i64>,
    shifts: Vec<i64>,
    rounding: RoundingMode,
    output: Element,
) -> Result<Tensor<'static>> {
    are_valid(&multipliers, &shifts)?;
    let operands = x.to_i64s().valid()?.into_iter().zip(multipliers).zip(shifts);
    Tensor::from_i64s(
        x.shape(),
        output,
        operands.map(|((x, multiplier), shift)| scaled(x, multiplier, shift, rounding)),
    )
    .valid()
}

/// One multiplier and shift for all elements, or one for each index along the last axis.
pub struct Rescaling {
    pub multipliers: Vec<i64>,
    pub shifts: Vec<i64>,
    pub rounding: RoundingMode,
    /// Of the input and of the output.
    pub is_unsigned: [bool; 2],
}

impl Rescaling {
    pub fn apply(&self, x: &Tensor, [input_zp, output_zp]: [Scalar; 2], output: Element) -> Result<Tensor<'static>> {
        are_valid(&self.multipliers, &self.shifts)?;
        let read_as =
            |element: Element, is_unsigned: bool| Element::Int { width: element.part_width(), signed: !is_unsigned };
        let (input, output) = (read_as(x.element(), self.is_unsigned[0]), read_as(output, self.is_unsigned[1]));
        let compute = || {
            let channels = self.multipliers.len();
            require(self.shifts.len() == channels && (channels == 1 || x.shape().last() == Some(&(channels as i64))))?;
            let (zero_point, [least, most]) = (output_zp.cast(output).to_i64()?, limits(output)?);
            let mut values = centered(&x.borrowed().bitcast(input)?, &input_zp)?.values::<i64>()?.into_owned();
            for (value, (&multiplier, &shift)) in
                values.iter_mut().zip(self.multipliers.iter().zip(&self.shifts).cycle())
            {
                *value = scaled(*value, multiplier, shift, self.rounding).saturating_add(zero_point).clamp(least, most);
            }
            Tensor::from_values(x.shape(), output, &values)
        };
        compute().valid()
    }
}
