//! The integer arithmetic of the ops that a quantized network spends its depth on.
//!
//! One value that rounds the other way moves many in the next layer, so that a deep network soon differs by more than one
//! step. These ops therefore round exactly as LiteRT's default kernels do.

use relit_core_dialects::quant::Quantized;

use super::*;

/// A type with one scale, narrow enough for `f32` to hold its integers.
#[derive(Clone, Copy)]
struct Grid {
    quantized: Quantized,
    scale: f32,
    zero_point: f32,
}

impl Grid {
    fn of(ty: Type) -> Option<Grid> {
        let quantized = Quantized::of(ty).filter(|it| it.width() <= 16 && it.expressed() == Some(Type::f32()))?;
        let (scale, zero_point) = quantized.scale_and_zero_point()?;
        Some(Grid { quantized, scale: scale as f32, zero_point: zero_point as f32 })
    }

    /// The stored integers less the zero point, as `f32`.
    fn centered(self, stored: &Tensor) -> Output {
        relit_numerics::add_and_clamp(stored.cast(Element::F32)?, &[-self.zero_point], f32::MIN, f32::MAX)
    }

    /// The least and the greatest number of steps from zero that an activation leaves.
    fn bounds(self, activation: Activation) -> Option<[f32; 2]> {
        let [low, high] = activation.limits()?;
        let storage = self.quantized.storage();
        let [least, most] = [storage.min, storage.max].map(|end| end as f32 - self.zero_point);
        Some([low, high].map(|bound| (bound / self.scale).round_ties_even().max(least).min(most)))
    }

    /// Stores `steps` from zero, each times the factor of its channel.
    fn store(self, steps: Tensor<'static>, factors: &[f32], activation: Activation) -> Output {
        // Adding this leaves no bits for a fraction, so it rounds to even, and unlike a call it vectorizes.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        let [least, most] = self.bounds(activation)?;
        let round = |steps: f32| steps.max(least).min(most) + ROUNDER - (ROUNDER - self.zero_point);
        let stored = steps.update(|values: &mut [f32]| match *factors {
            [factor] => values.iter_mut().for_each(|value| *value = round(*value * factor)),
            _ => values.chunks_mut(factors.len()).for_each(|row| {
                row.iter_mut().zip(factors).for_each(|(value, factor)| *value = round(*value * factor));
            }),
        });
        stored?.into_element(self.quantized.stored_element())
    }
}

pub fn quantize(x: Typed, output: Type) -> Result<Tensor<'static>> {
    let real = x.real()?.into_owned();
    match Grid::of(output).filter(|_| !real.has_nan()) {
        Some(grid) => grid.store(real, &[grid.scale.recip()], Activation::None).valid(),
        None => types::from_real(output, real),
    }
}

impl Layer<'_> {
    /// The stored results, if the input, the weights and the output are all integers that the runtime can take.
    pub(super) fn on_integers(&self, units: usize, product: Product) -> Output {
        let (input, output) = (Grid::of(self.input.ty)?, Grid::of(self.output)?);
        let (weights, scales) = centered_weights(self.weights, units)?;
        let mut sums = product(&input.centered(self.input.tensor)?, &weights)?;
        let steps: Vec<f32> = scales.iter().map(|scale| input.scale * scale).collect();
        if let Some(bias) = self.bias {
            let bias = bias_in_steps(bias, &steps).filter(|bias| sums.shape().last() == Some(&(bias.len() as i64)))?;
            sums = relit_numerics::add_and_clamp(sums, &bias, f32::MIN, f32::MAX)?;
        }
        output.store(sums, &Vec::from_iter(steps.iter().map(|step| step / output.scale)), self.activation)
    }
}

/// The weights less their zero point as `f32`, and their one scale or that of each unit.
fn centered_weights(weights: Typed, units: usize) -> Option<(Tensor<'static>, Vec<f32>)> {
    if let Some(grid) = Grid::of(weights.ty) {
        return Some((grid.centered(weights.tensor)?, vec![grid.scale]));
    }
    let quantized =
        Quantized::of(weights.ty).filter(|it| it.axis() == Some(units as i64) && it.zero_points().all(|it| it == 0))?;
    require(quantized.scales().len() as i64 == *weights.tensor.shape().get(units)?)?;
    Some((weights.tensor.cast(Element::F32)?, quantized.scales().map(|scale| scale as f32).collect()))
}

/// A bias in the `steps` of a layer's sums. Normally those are its own scales, and this is what it stores.
fn bias_in_steps(bias: Typed, steps: &[f32]) -> Option<Vec<f32>> {
    let quantized = Quantized::of(bias.ty).filter(|it| it.is_uniform() && it.zero_points().all(|it| it == 0))?;
    let mut pairs = quantized.scales().cycle().zip(steps.iter().cycle()).take(bias.tensor.len());
    require(pairs.all(|(scale, &step)| (scale / f64::from(step) - 1.0).abs() < 1e-6))?;
    Some(bias.tensor.values::<f32>()?.into_owned())
}

/// Adds or subtracts. Quantized operands are scaled by multipliers of 21 bits.
pub fn add(lhs: Typed, op: BinaryOp, rhs: Typed, activation: Activation, output: Type) -> Result<Tensor<'static>> {
    let on_integers = || {
        let (a, b, grid) =
            (Grid::of(lhs.ty)?, Grid::of(rhs.ty)?, Grid::of(output).filter(|it| it.quantized.width() <= 8)?);
        let ratios = [a.scale, if op == BinaryOp::Sub { -b.scale } else { b.scale }].map(|scale| scale / grid.scale);
        let shift =
            Some(20.0 - ratios[0].max(ratios[1].abs()).log2().floor()).filter(|it| (12.0..=30.0).contains(it))? as u32;
        let [x_factor, y_factor] = ratios.map(|ratio| (ratio * (1 << shift) as f32).round_ties_even() as i64);
        let steps = a.centered(lhs.tensor)?.zip_values(&b.centered(rhs.tensor)?, |x: f32, y| {
            ((x as i64 * x_factor + y as i64 * y_factor + (1 << (shift - 1))) >> shift) as f32
        });
        grid.store(steps?, &[1.0], activation)
    };
    if let Some(stored) = on_integers() {
        return Ok(stored);
    }
    let (lhs, rhs) = (lhs.real()?, rhs.real()?);
    let shapes = format_args!("it has no result for operands of the shapes {:?} and {:?}", lhs.shape(), rhs.shape());
    types::from_real(output, activation.apply(lhs.binary(op, &rhs)).or_trap(shapes)?)
}
