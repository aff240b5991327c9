//! Sums of products: of an input and weights, and of two matrices.

use super::*;
use crate::lower::{Layer, Summing};

/// The type in which TOSA sums products of numbers of this grid.
fn sums_of(grid: Grid) -> Type {
    Type::int(if grid.bits == 8 { 32 } else { 48 })
}

/// Weights that have a scale for each index along an axis must have that of the outputs for it.
pub fn weighted_sum(layer: Layer, describe: Summing, ir: &mut Ir) -> Option<Value> {
    let (input, output, kernels) = (Grid::of(layer.input, ir)?, Grid::new(layer.output)?, layer.kernels);
    let weights =
        Quantized::of(layer.weights.ty(ir)).filter(|it| it.is_signed() && it.width() <= 8 && it.blocks().is_none())?;
    let (weights_zero, sums) = (weights.zero_points().next()?, sums_of(input));
    require(weights.zero_points().all(|it| it == weights_zero))?;
    require([input.zero_point, weights_zero].iter().all(|&it| i8::try_from(it).is_ok()))?;
    let steps: Vec<f64> = weights.scales().map(|scale| kernels.rounded(input.scale * scale)).collect();
    require(layer.bias.is_none_or(|bias| counts_in(bias, &steps, ir)))?;
    let late_bias = layer.bias.filter(|bias| sums.is_int(48) && bias.constant(ir).is_none()).filter(|_| {
        upstream_fault!(
            ir,
            "tosa-late-bias",
            "sums of 48 bits are cut to 32 before a bias that is no constant is added"
        )
    });
    let bias = match layer.bias.filter(|_| late_bias.is_none()) {
        None => filled(&[1], sums, 0.0, ir),
        Some(bias) if stored_type(bias.ty(ir)) == sums => bias,
        Some(bias) if bias.dense(ir).is_some() => constant(&bias.dense(ir)?.tensor()?, sums, ir)?,
        Some(bias) => cast(bias, sums, ir),
    };
    let zeros = [zero_point(layer.input, input.zero_point, ir), zero_point(layer.weights, weights_zero, ir)];
    let sum = describe([layer.input, layer.weights, bias, zeros[0], zeros[1]], sums).element(sums).value(ir);
    let factors: Vec<f64> = steps.iter().map(|step| kernels.rounded(step / output.scale)).collect();
    let mut scaling = Rescale::new(sum, &factors, layer.output, kernels.rounding(), ir);
    if let Some(bias) = late_bias {
        let narrowing =
            Rescale { factors: &[1.0], output: Type::i32(), bits: 32, rounding: RoundingMode::DoubleRound, ..scaling };
        scaling.input = add(narrowing.apply(ir)?, centered(bias, RoundingMode::DoubleRound, ir)?, ir);
    }
    scaling.apply_with(scaling.zero_point_constants(ir)?, ir)
}

/// Whether the integers of a bias count the `steps` of the sums that they are added to, as those of every model do.
fn counts_in(bias: Value, steps: &[f64], ir: &Ir) -> bool {
    let count = bias.ty(ir).element_count().map_or(steps.len(), |count| count as usize).min(1 << 20);
    let is_alike = Quantized::of(bias.ty(ir)).is_some_and(|own| {
        let mut pairs = own.scales().cycle().zip(steps.iter().cycle()).take(count);
        own.zero_points().all(|it| it == 0) && pairs.all(|(scale, step)| (scale / step - 1.0).abs() < 1e-6)
    });
    is_alike
        || stored_type(bias.ty(ir)).is_integer()
            && upstream_fault!(
                ir,
                "tosa-bias-scale",
                "a bias is taken to have the scale of the sums, whatever its type says"
            )
}

/// All kernels round twice here.
pub fn matrix_product(
    operands: [Value; 2],
    transposed: [bool; 2],
    output: Type,
    kernels: Kernels,
    ir: &mut Ir,
) -> Option<Value> {
    let (a, b) = (Grid::of(operands[0], ir)?, Grid::of(operands[1], ir)?);
    require([a, b].iter().all(|grid| i8::try_from(grid.zero_point).is_ok()))?;
    let factors = [kernels.rounded(a.scale * b.scale) / Grid::new(output)?.scale];
    let sums = crate::lower::matmul(operands, transposed, sums_of(a), ir)?;
    let scaling = Rescale::new(sums, &factors, output, RoundingMode::DoubleRound, ir);
    scaling.apply_with(scaling.zero_point_constants(ir)?, ir)
}
