//! Activations that are linear in pieces.

use super::*;

/// Holds `x` between the stored integers that are nearest to two real bounds.
pub fn held(x: Value, bounds: [f64; 2], ir: &mut Ir) -> Option<Value> {
    let grid = Grid::of(x, ir)?;
    let [least, most] = grid.range.map(|end| end as f64);
    let stored = |bound: f64| f64::from((bound as f32 / grid.scale as f32).round_ties_even()) + grid.zero_point as f64;
    Some(clamp(x, bounds.map(|bound| stored(bound).clamp(least, most)), ir))
}

pub fn relu(x: Value, bounds: [f64; 2], output: Type, ir: &mut Ir) -> Option<Value> {
    let factor = Grid::of(x, ir)?.scale / Grid::new(output)?.scale;
    held(rescale(x, factor, output, RoundingMode::SingleRound, ir)?, bounds, ir)
}

/// A rescale takes no negative factor.
pub fn leaky_relu(x: Value, slope: f64, output: Type, kernels: Kernels, ir: &mut Ir) -> Option<Value> {
    let (factor, rounding) = (Grid::of(x, ir)?.scale / Grid::new(output)?.scale, kernels.rounding());
    require(slope >= 0.0)?;
    let (sloped, level) =
        (rescale(x, slope * factor, Type::i32(), rounding, ir)?, rescale(x, factor, Type::i32(), rounding, ir)?);
    let chosen = if slope <= 1.0 { maximum(level, sloped, ir) } else { minimum(level, sloped, ir) };
    rescale(chosen, 1.0, output, rounding, ir)
}

/// `x`, times `slopes` where it is negative.
pub fn sloped_relu(x: Value, slopes: Value, output: Type, kernels: Kernels, ir: &mut Ir) -> Option<Value> {
    let (input, slope, result) = (Grid::of(x, ir)?.scale, Grid::of(slopes, ir)?.scale, Grid::new(output)?.scale);
    let rounding = kernels.rounding();
    let steps = centered(x, rounding, ir)?;
    let is_positive = greater_equal(steps, 0.0, ir);
    let sloped =
        rescale(mul(steps, centered(slopes, rounding, ir)?, ir), input * slope / result, output, rounding, ir)?;
    Some(select(is_positive, rescale(x, input / result, output, rounding, ir)?, sloped, ir))
}
