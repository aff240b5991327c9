//! Multiplying integers by a real factor, which is how TOSA goes from one scale to another.

use relit_core_dialects::quant::Storage;

use super::*;
use crate::lower::stored_zero;

pub struct Rescale<'a> {
    pub input: Value,
    /// One, or one for each index along the last axis.
    pub factors: &'a [f64],
    /// The type of the result's elements.
    pub output: Type,
    pub rounding: RoundingMode,
    /// The width of the multipliers: 32 or 16.
    pub bits: u32,
    /// Those of the input and the output, if not what their types say.
    pub zero_points: Option<[i64; 2]>,
}

fn is_unsigned(element: Type) -> bool {
    element.is_unsigned() || Quantized::new(element).is_some_and(|quantized| !quantized.is_signed())
}

/// `factor` as `multiplier / 2^shift`, with as many digits as `bits` hold.
fn fixed_point(factor: f64, bits: u32) -> Option<(i64, i64)> {
    const SHIFTS: std::ops::RangeInclusive<i64> = 2..=62;
    require(factor >= 0.0 && factor.is_finite())?;
    let with_shift = |shift: i64| ((factor * (shift as f64).exp2()).round() as i64, shift);
    let longest = (f64::from(bits - 1) - factor.log2().floor()).min(*SHIFTS.end() as f64) as i64;
    let mut candidates = (longest - 2..=longest).rev().filter(|shift| SHIFTS.contains(shift)).map(with_shift);
    candidates.find(|&(multiplier, _)| multiplier < 1 << (bits - 1))
}

impl<'a> Rescale<'a> {
    /// TOSA scales 48 bits only with a short multiplier, which rounds once.
    pub fn new(input: Value, factors: &'a [f64], output: Type, rounding: RoundingMode, ir: &Ir) -> Rescale<'a> {
        let (bits, rounding) =
            if element_of(input, ir).is_int(48) { (16, RoundingMode::SingleRound) } else { (32, rounding) };
        Rescale { input, factors, output, rounding, bits, zero_points: None }
    }

    pub fn apply(&self, ir: &mut Ir) -> Option<Value> {
        let factors = self.factor_constants(ir)?;
        self.finish(factors, self.zero_point_constants(ir)?, ir)
    }

    /// The same with the constants in another order, which the checks of existing tests see.
    pub fn apply_with(&self, zero_points: [Value; 2], ir: &mut Ir) -> Option<Value> {
        self.finish(self.factor_constants(ir)?, zero_points, ir)
    }

    fn factor_constants(&self, ir: &mut Ir) -> Option<[Value; 2]> {
        let pairs = self.factors.iter().map(|&factor| fixed_point(factor, self.bits)).collect::<Option<Vec<_>>>()?;
        let shape = [pairs.len() as i64];
        let multipliers = integers(&shape, Type::int(self.bits), pairs.iter().map(|pair| pair.0), ir);
        Some([multipliers, integers(&shape, Type::int(8), pairs.iter().map(|pair| pair.1), ir)])
    }

    pub fn zero_point_constants(&self, ir: &mut Ir) -> Option<[Value; 2]> {
        let elements = [element_of(self.input, ir), self.output];
        let mut constant = |side: usize| {
            let (element, bits) = (elements[side], stored_type(elements[side]).bit_width()?);
            let number = self.zero_points.map_or_else(|| stored_zero(element), |given| Some(given[side]))?;
            let (least, most) = Storage::limits(bits.min(Storage::MAX_WIDTH), !is_unsigned(element));
            require(
                (least..=most).contains(&number)
                    || upstream_fault!(
                        ir,
                        "tosa-wrapped-zero-point",
                        "a zero point that its storage cannot hold wraps around"
                    ),
            )?;
            Some(integers(&[1], Type::int(bits), [number], ir))
        };
        Some([constant(0)?, constant(1)?])
    }

    fn finish(&self, [multiplier, shift]: [Value; 2], [input_zp, output_zp]: [Value; 2], ir: &mut Ir) -> Option<Value> {
        let rescaled = tosa::Rescale::new(self.input, multiplier, shift, input_zp, output_zp)
            .scale32(self.bits == 32)
            .rounding_mode(self.rounding)
            .per_channel(self.factors.len() > 1)
            .input_unsigned(is_unsigned(element_of(self.input, ir)))
            .output_unsigned(is_unsigned(self.output));
        let rescaled = rescaled.element(self.output).value(ir);
        // A rescale saturates only at the ends of the storage.
        Some(
            match Grid::new(self.output).filter(|grid| <[i64; 2]>::from(Storage::limits(grid.bits, true)) != grid.range)
            {
                Some(grid) => clamp(rescaled, grid.range.map(|end| end as f64), ir),
                None => rescaled,
            },
        )
    }
}

/// `x` less its zero point, times `factor`, plus the zero point of `output`, held within that type.
pub fn rescale(x: Value, factor: f64, output: Type, rounding: RoundingMode, ir: &mut Ir) -> Option<Value> {
    Rescale::new(x, &[factor], output, rounding, ir).apply(ir)
}

/// How many steps each element is from zero, as `i32`.
pub fn centered(x: Value, rounding: RoundingMode, ir: &mut Ir) -> Option<Value> {
    rescale(x, 1.0, Type::i32(), rounding, ir)
}
