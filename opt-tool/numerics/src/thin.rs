//! The product of `f32` matrices of which one is small, as in most layers of a network.
//!
//! The library packs both operands, which here takes as long as multiplying them. This reads the large one in place.

use crate::gemm::Matrix;
use crate::simd;

/// How many packed floats stay in the cache while the large operand streams past.
const CACHED: usize = 1 << 16;

/// Writes `large` times `small` to `out`, whose rows and columns are these `strides` apart. `large` has contiguous rows.
pub fn multiply(large: Matrix<f32>, small: Matrix<f32>, out: &mut [f32], strides: [usize; 2]) {
    // Sixteen registers hold the sums of a tile, one row of a panel and a factor.
    let wide = (small.columns + 7) / 16 * 16;
    let block = (CACHED / small.rows).max(1).next_multiple_of(16);
    for start in (0..wide.min(small.columns)).step_by(block) {
        let columns = start..small.columns.min(wide).min(start + block);
        multiply_tiles::<6, 16>(large, small.some_columns(columns), &mut out[start * strides[1]..], strides);
    }
    if wide < small.columns {
        multiply_tiles::<8, 8>(large, small.some_columns(wide..small.columns), &mut out[wide * strides[1]..], strides);
    }
}

/// The columns of `small` in panels of `WIDTH`, each row by row. The last one is padded with zeros.
fn panels<const WIDTH: usize>(small: Matrix<f32>) -> Vec<[f32; WIDTH]> {
    let mut panels = vec![[0.0; WIDTH]; small.rows * small.columns.div_ceil(WIDTH)];
    for column in 0..small.columns {
        let panel = &mut panels[column / WIDTH * small.rows..][..small.rows];
        match small.transposed().row(column) {
            Some(values) => panel.iter_mut().zip(values).for_each(|(row, &value)| row[column % WIDTH] = value),
            None => panel.iter_mut().enumerate().for_each(|(at, row)| row[column % WIDTH] = small.at(at, column)),
        }
    }
    panels
}

fn multiply_tiles<const HEIGHT: usize, const WIDTH: usize>(
    large: Matrix<f32>,
    small: Matrix<f32>,
    out: &mut [f32],
    [row_stride, column_stride]: [usize; 2],
) {
    let panels = panels::<WIDTH>(small);
    simd::widest(
        #[inline(always)]
        || {
            for top in (0..large.rows).step_by(HEIGHT) {
                // The last tile repeats its last row.
                let rows = std::array::from_fn(|at| large.row((top + at).min(large.rows - 1)).unwrap_or_default());
                for (left, panel) in (0..).step_by(WIDTH).zip(panels.chunks_exact(small.rows)) {
                    let sums = tile::<HEIGHT, WIDTH>(rows, panel);
                    let (height, width) = (HEIGHT.min(large.rows - top), WIDTH.min(small.columns - left));
                    let out = &mut out[top * row_stride + left * column_stride..];
                    if column_stride == 1 && width == WIDTH {
                        (0..height).for_each(|row| out[row * row_stride..][..WIDTH].copy_from_slice(&sums[row]));
                    } else if row_stride == 1 && height == HEIGHT {
                        for column in 0..width {
                            out[column * column_stride..][..HEIGHT]
                                .copy_from_slice(&sums.each_ref().map(|row| row[column]));
                        }
                    } else {
                        for (row, sums) in sums[..height].iter().enumerate() {
                            (0..width).for_each(|column| out[row * row_stride + column * column_stride] = sums[column]);
                        }
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn tile<const HEIGHT: usize, const WIDTH: usize>(
    rows: [&[f32]; HEIGHT],
    panel: &[[f32; WIDTH]],
) -> [[f32; WIDTH]; HEIGHT] {
    let mut sums = [[0.0; WIDTH]; HEIGHT];
    assert!(rows.iter().all(|row| row.len() == panel.len()));
    for (depth, values) in panel.iter().enumerate() {
        for (sums, row) in sums.iter_mut().zip(rows) {
            let factor = row[depth];
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum = factor.mul_add(*value, *sum));
        }
    }
    sums
}
