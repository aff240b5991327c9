//! The sliding window of convolutions and windowed reductions.

use super::prelude::*;

/// A window as an op's attributes give it. An empty list stands for the default along every axis.
#[derive(Default)]
pub struct Window {
    pub sizes: Vec<i64>,
    pub strides: Vec<i64>,
    pub padding: Vec<[i64; 2]>,
    pub base_dilations: Vec<i64>,
    pub window_dilations: Vec<i64>,
    pub reversal: Vec<bool>,
}

/// The low and high padding of each axis.
pub fn padding_pairs(padding: Option<Dense>) -> Check<Vec<[i64; 2]>> {
    let Some(padding) = padding else { return Ok(Vec::new()) };
    let shape = dims(padding.ty());
    demand!(
        matches!(shape, [_, 2]),
        "expects the shape of padding-attribute to be {{N, 2}}, but got {{{}}}.",
        comma_list(shape)
    );
    Ok(padding.i64s().collect::<Vec<_>>().as_chunks().0.to_vec())
}

fn factor(list: &[i64], axis: usize) -> i64 {
    list.get(axis).copied().unwrap_or(1)
}

fn dilated(size: i64, dilation: i64) -> i128 {
    if size == 0 { 0 } else { (i128::from(size) - 1) * i128::from(dilation) + 1 }
}

impl Window {
    pub fn check(&self) -> Check {
        let rank = self.sizes.len();
        for (name, count) in [
            ("window-strides", self.strides.len()),
            ("base-dilation factors", self.base_dilations.len()),
            ("window-dilation factors", self.window_dilations.len()),
            ("padding-entries", self.padding.len()),
            ("window-reversal", self.reversal.len()),
        ] {
            demand!(
                count == 0 || count == rank,
                "expects {name} to have same dimension-size as size of window dimensions ({rank}), but got: {count}."
            );
        }
        for (axis, &size) in self.sizes.iter().enumerate() {
            for (name, value) in [
                ("value", if size == DYNAMIC { 1 } else { size }),
                ("stride", factor(&self.strides, axis)),
                ("base dilation factor", factor(&self.base_dilations, axis)),
                ("window dilation factor", factor(&self.window_dilations, axis)),
            ] {
                demand!(
                    value > 0,
                    "expects window to have positive {name} for {axis}-th window dimension, but got {value}."
                );
            }
        }
        Ok(())
    }

    /// At how many places a checked window fits along `axis` of an operand that is `size` long there.
    pub fn positions(&self, axis: usize, size: i64) -> i64 {
        if size == DYNAMIC || self.sizes[axis] == DYNAMIC {
            return DYNAMIC;
        }
        let padding: i128 = self.padding.get(axis).into_iter().flatten().map(|&edge| i128::from(edge)).sum();
        let base = dilated(size, factor(&self.base_dilations, axis)) + padding;
        let room = base - dilated(self.sizes[axis], factor(&self.window_dilations, axis));
        if room < 0 { 0 } else { narrow(room / i128::from(factor(&self.strides, axis)) + 1) }
    }

    /// The positions along each axis of `operand`. Those in a bounded dimension are bounded.
    pub fn slide_over(&self, operand: Type) -> Vec<Extent> {
        let slide = |(axis, extent): (usize, Extent)| {
            extent.with_limit(self.positions(axis, extent.limit().unwrap_or(DYNAMIC)))
        };
        extents(operand).into_iter().enumerate().map(slide).collect()
    }
}
