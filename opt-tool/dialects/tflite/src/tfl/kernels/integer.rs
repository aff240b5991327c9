//! The integer arithmetic of the ops that a quantized network spends its depth on.
//!
//! One value that rounds the other way moves many in the next layer, so that a deep network soon differs by more than one
//! step. These ops therefore round exactly as LiteRT's default kernels do.

use relit_core_dialects::quant::Quantized;

use super::*;

/// Its sum with a small number has no bits for a fraction.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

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
        let ([least, most], element) = (self.bounds(activation)?, self.quantized.stored_element());
        let round = |steps: f32| rounded(steps.max(least).min(most)) + self.zero_point;
        // Short rows would spend their time on starting the loop.
        let factors = factors.repeat(256usize.div_ceil(factors.len()));
        let stored = steps.update(|values: &mut [f32]| {
            for row in values.chunks_mut(factors.len()) {
                row.iter_mut().zip(&factors).for_each(|(value, factor)| *value = round(*value * factor));
            }
        })?;
        if element.part_width() != 8 {
            return stored.into_element(element);
        }
        // The last bits of this sum are the integer. Unlike a cast, which saturates, it vectorizes.
        let bytes: Vec<u8> = stored.values::<f32>()?.iter().map(|value| (value + ROUNDER).to_bits() as u8).collect();
        Tensor::new(stored.shape(), element, bytes)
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
        let (input, output) = (Grid::of(self.input.0.ty)?, Grid::of(self.output)?);
        let (weights, scales) = centered_weights(self.weights, units)?;
        let mut sums = product(&input.centered(self.input.0.tensor)?, &weights)?;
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
    or_on_reals(on_integers(), [lhs, rhs], output, &|lhs, rhs| activation.apply(lhs.binary(op, rhs)))
}

/// `stored` if there is such a result, and otherwise `function` of the real numbers.
fn or_on_reals(stored: Output, [a, b]: [Typed; 2], output: Type, function: Product) -> Result<Tensor<'static>> {
    let shapes =
        format_args!("it has no result for operands of the shapes {:?} and {:?}", a.tensor.shape(), b.tensor.shape());
    stored.map_or_else(|| types::from_real(output, function(&a.real()?, &b.real()?).or_trap(shapes)?), Ok)
}

/// Multiplies by a positive factor in fixed point, which rounds twice: to 31 bits, and then by the factor's exponent.
fn rescaler(factor: f64) -> Option<impl Fn(i64) -> i64> {
    let exponent = Some(factor.log2().floor() + 1.0).filter(|it| (-31.0..8.0).contains(it))?;
    let (fraction, exponent) = ((factor * (31.0 - exponent).exp2()).round() as i128, exponent as i32);
    Some(move |x: i64| {
        let high = (((i128::from(x) << exponent.max(0)) * fraction + (1 << 30)) >> 31) as i64;
        let shift = (-exponent).max(0);
        high.signum() * ((high.abs() + (1 << shift >> 1)) >> shift)
    })
}

/// Plain integers are multiplied as the result's.
pub fn batch_matmul(x: Typed, y: Typed, adjoints: [bool; 2], output: Type) -> Result<Tensor<'static>> {
    let on_integers = || {
        let (a, b, grid) = (Grid::of(x.ty)?, Grid::of(y.ty)?, Grid::of(output).filter(|it| it.quantized.width() <= 8)?);
        let rescale = rescaler(f64::from(a.scale * b.scale) / f64::from(grid.scale))?;
        let sums = relit_numerics::matmul(&a.centered(x.tensor)?, &b.centered(y.tensor)?, adjoints)?;
        grid.store(sums.map_values(|sum: f32| rescale(sum as i64) as f32)?, &[1.0], Activation::None)
    };
    or_on_reals(on_integers(), [x, y], output, &|a, b| {
        batch_product(
            a,
            b,
            adjoints,
            if matches!(a.element(), Element::Int { .. }) { types::element(output)? } else { a.element() },
        )
    })
}

/// Quantized operands first come to a common scale, with seven more bits.
pub fn square_of_difference(lhs: Typed, rhs: Typed, output: Type) -> Result<Tensor<'static>> {
    let on_integers = || {
        let (a, b, grid) =
            (Grid::of(lhs.ty)?, Grid::of(rhs.ty)?, Grid::of(output).filter(|it| it.quantized.width() <= 8)?);
        let common = 2.0 * f64::from(a.scale.max(b.scale));
        let (of_x, of_y) = (rescaler(f64::from(a.scale) / common)?, rescaler(f64::from(b.scale) / common)?);
        let of_square = rescaler((common / 128.0).powi(2) / f64::from(grid.scale))?;
        let square = |x: f32, y: f32| of_square((of_x(x as i64 * 128) - of_y(y as i64 * 128)).pow(2)) as f32;
        grid.store(a.centered(lhs.tensor)?.zip_values(&b.centered(rhs.tensor)?, square)?, &[1.0], Activation::None)
    };
    or_on_reals(on_integers(), [lhs, rhs], output, &squared_difference)
}

/// The mean of stored integers rounds away from zero, wherever the zero point is.
pub fn average_pool(
    x: Typed,
    how: Sliding,
    sizes: Vec<i64>,
    activation: Activation,
    output: Type,
) -> Result<Tensor<'static>> {
    let on_integers = || {
        let grid = Grid::of(output).filter(|_| x.ty.element() == output.element())?;
        let means = how.average_pool(&x.tensor.cast(Element::F32)?, sizes.clone())?.unary(UnaryOp::RoundTiesToAway)?;
        grid.store(grid.centered(&means)?, &[1.0], activation)
    };
    or_on_reals(on_integers(), [x, x], output, &|x, _| activation.apply(how.average_pool(x, sizes.clone())))
}

/// Rounds each sample of `size` floats to the 256 levels that span it and zero. `None` unless all are finite.
pub(super) fn rounded_to_bytes(x: &Tensor, size: i64) -> Output {
    require(size > 0 && x.element() == Element::F32 && x.values::<f32>()?.iter().all(|value| value.is_finite()))?;
    x.borrowed().into_owned().update(|values: &mut [f32]| {
        for sample in values.chunks_mut(size as usize) {
            let (least, most) = sample.iter().fold((0f32, 0f32), |(least, most), &it| (least.min(it), most.max(it)));
            let Some(per_unit) = Some(255.0 / (most - least)).filter(|it| it.is_normal()) else { continue };
            let (lowest, step) = ((least * per_unit).round_ties_even(), per_unit.recip());
            sample.iter_mut().for_each(|it| *it = rounded(*it * per_unit).max(lowest).min(lowest + 255.0) * step);
        }
    })
}

/// Rounds a small number to even. Unlike a call, this vectorizes.
fn rounded(x: f32) -> f32 {
    x + ROUNDER - ROUNDER
}
