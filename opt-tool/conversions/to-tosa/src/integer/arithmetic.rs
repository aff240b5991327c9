//! Sums, products and means. Each works on `i32`, and rounds to its output's scale at the end.

use super::*;
use crate::lower::Reduction;

/// `a + b` or `a - b`. Both first come to a common scale, which is much finer than theirs.
pub fn sum(
    def: &'static relit_ir::OpDef,
    [a, b]: [Value; 2],
    output: Type,
    kernels: Kernels,
    ir: &mut Ir,
) -> Option<Value> {
    let (grids, result, rounding) = ([Grid::of(a, ir)?, Grid::of(b, ir)?], Grid::new(output)?, kernels.rounding());
    let is_narrow = grids.iter().all(|grid| grid.bits == 8);
    let ratios = grids.map(|grid| kernels.rounded(grid.scale / result.scale));
    let shift = 20.0 - ratios[0].max(ratios[1]).log2().floor();
    if kernels == Kernels::Default && is_narrow && (12.0..=30.0).contains(&shift) {
        // The common scale is a power of two of the output's, and the factors are whole numbers.
        let [a_factor, b_factor] = ratios.map(|ratio| (ratio * shift.exp2()).round_ties_even());
        let (a, b) = (mul(centered(a, rounding, ir)?, a_factor, ir), mul(centered(b, rounding, ir)?, b_factor, ir));
        return rescale(binary(def, a, b, ir), (-shift).exp2(), output, rounding, ir);
    }
    let (room, common) = (if is_narrow { 20f64 } else { 14f64 }.exp2(), 2.0 * grids[0].scale.max(grids[1].scale));
    let mut spread = |x: Value, grid: Grid| match grid.scale / common {
        0.5 => rescale(x, room / 2.0, Type::i32(), rounding, ir),
        share => rescale(rescale(x, room, Type::i32(), rounding, ir)?, share, Type::i32(), rounding, ir),
    };
    let (a, b) = (spread(a, grids[0])?, spread(b, grids[1])?);
    rescale(binary(def, a, b, ir), common / (room * result.scale), output, rounding, ir)
}

pub fn product(a: Value, b: Value, output: Type, kernels: Kernels, ir: &mut Ir) -> Option<Value> {
    // All kernels hold this factor in an `f32`.
    let factor = (Grid::of(a, ir)?.scale * Grid::of(b, ir)?.scale) as f32 / Grid::new(output)?.scale as f32;
    let rounding = kernels.rounding();
    rescale(mul(centered(a, rounding, ir)?, centered(b, rounding, ir)?, ir), factor.into(), output, rounding, ir)
}

/// Both come to a common scale with seven more bits. All kernels round twice here.
pub fn square_of_difference(a: Value, b: Value, output: Type, ir: &mut Ir) -> Option<Value> {
    const ROOM: f64 = 128.0;
    let ([left, right], rounding) = ([Grid::of(a, ir)?, Grid::of(b, ir)?], RoundingMode::DoubleRound);
    require(left.bits == 8 && right.bits == 8)?;
    let common = 2.0 * left.scale.max(right.scale);
    let mut scaled = |x: Value, factor: f64| rescale(x, factor, Type::i32(), rounding, ir);
    let (a, b) = (scaled(a, ROOM)?, scaled(b, ROOM)?);
    let (a, b) = (scaled(a, left.scale / common)?, scaled(b, right.scale / common)?);
    let square = crate::lower::squared_difference(a, b, ir);
    rescale(square, (common / ROOM).powi(2) / Grid::new(output)?.scale, output, rounding, ir)
}

/// The sum, or with `averages` the mean.
pub fn total(
    x: Value,
    reduction: &Reduction,
    averages: bool,
    output: Type,
    kernels: Kernels,
    ir: &mut Ir,
) -> Option<Value> {
    let (grid, rounding) = (Grid::of(x, ir)?, kernels.rounding());
    require((1..1 << (31 - grid.bits)).contains(&reduction.count))?;
    let factor = grid.scale / Grid::new(output)?.scale / if averages { reduction.count as f64 } else { 1.0 };
    rescale(reduction.apply(tosa::ReduceSum::DEF, centered(x, rounding, ir)?, ir), factor, output, rounding, ir)
}
