//! Pooling and resizing.

use relit_core_dialects::quant::Quantized;
use relit_numerics::Layout;
use relit_tensorflow_dialects::tf::kernels::{Resize, Sliding};
use tosa::{ResizeMode, RoundingMode};

use super::{cropped, gather, geometry, with_channels_last};
use crate::build::*;
use crate::integer::Rescale;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pool {
    Average,
    Max,
}

/// Stored integers are pooled as they are, whatever their zero point.
pub fn pool(kind: Pool, x: Value, sliding: &Sliding, [height, width]: [i64; 2], ir: &mut Ir) -> Option<Value> {
    let mut plan = sliding.plan(shape_of(x, ir)?, &[1, height, width, 1], &Layout::channels_last(2))?;
    with_channels_last(x, &plan.input, ir, |x, ir| {
        let x = cropped(x, &mut plan.windows, ir)?;
        let [strides, pads, _] = geometry(&plan.windows);
        if kind == Pool::Max {
            return Some(tosa::MaxPool2D::new(x).kernel(&[height, width]).stride(&strides).pad(&pads).value(ir));
        }
        require(element_of(x, ir) != Type::f64())?;
        let (zero, sums) = (zero_point(x, 0, ir), if element_of(x, ir).is_float() { Type::f32() } else { Type::i32() });
        Some(
            tosa::AvgPool2D::new(x, zero, zero)
                .kernel(&[height, width])
                .stride(&strides)
                .pad(&pads)
                .acc_type(sums)
                .value(ir),
        )
    })
}

/// Pixel `i` of a resized axis lies at `(i * denominator + offset) / numerator` in the original.
#[derive(Clone, Copy)]
struct Placement {
    numerator: i64,
    denominator: i64,
    offset: i64,
}

impl Placement {
    fn new(how: Resize, mode: ResizeMode, from: i64, to: i64, ir: &Ir) -> Placement {
        if from == 1 {
            return Placement { numerator: to, denominator: 1, offset: 0 };
        }
        let (n, d) = if how.align_corners && to > 1 { (to - 1, from - 1) } else { (to, from) };
        let common = greatest_common_divisor(n, d);
        // The fraction is doubled, so that half a pixel on either side is a whole number.
        let (half_before, half_after) = (n / common, d / common);
        let mut offset = if how.half_pixel_centers { half_after } else { 0 };
        if mode == ResizeMode::Bilinear {
            offset -= if how.half_pixel_centers { half_before } else { 0 };
        } else {
            // The sources take the pixel in which a place lies, unless corners are aligned. TOSA takes the nearest.
            offset += if how.align_corners { half_before } else { 0 };
            offset -= if takes_pixel_before(ir) { 0 } else { half_before };
        }
        Placement { numerator: 2 * half_before, denominator: 2 * half_after, offset }
    }

    /// How far the last pixel lies beyond that of the original.
    fn border(self, from: i64, to: i64) -> i64 {
        self.denominator * (to - 1) - self.numerator * (from - 1) + self.offset
    }

    fn nearest(self, at: i64, from: i64) -> i64 {
        (at * self.denominator + self.offset + self.numerator / 2).div_euclid(self.numerator).clamp(0, from - 1)
    }
}

fn takes_pixel_before(ir: &Ir) -> bool {
    upstream_fault!(ir, "tosa-nearest-offset", "a resize to the nearest pixel is off by half a pixel")
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Resizes an image with its channels last to `sizes`.
pub fn resize(x: Value, sizes: &[i64], how: Resize, mode: ResizeMode, ir: &mut Ir) -> Option<Value> {
    let (&[_, height, width, _], &[rows, columns]) = (shape_of(x, ir)?, sizes) else { return None };
    require([height, width, rows, columns].iter().all(|size| (1..1 << 24).contains(size)))?;
    let extents = [(height, rows), (width, columns)];
    let [down, across] = extents.map(|(from, to)| Placement::new(how, mode, from, to, ir));
    if mode == ResizeMode::NearestNeighbor && !takes_pixel_before(ir) {
        // The sources compute places in `f32`, which now and then lands in another pixel than the exact fraction does.
        let pixels =
            |(from, to)| Some(how.nearest_taps(from, to)?.into_iter().map(|[(pixel, _)]| pixel).collect::<Vec<_>>());
        let wanted = [pixels(extents[0])?, pixels(extents[1])?];
        let agrees = |axis: usize| {
            (0..).zip(&wanted[axis]).all(|(at, &pixel)| [down, across][axis].nearest(at, extents[axis].0) == pixel)
        };
        if !agrees(0) || !agrees(1) {
            let pick = |x, (axis, pixels): (i64, Vec<i64>)| {
                gather(x, integers(&[pixels.len() as i64], Type::i32(), pixels, ir), axis, 0, ir)
            };
            return (1..).zip(wanted).try_fold(x, pick);
        }
    }
    let scale = ConstShape::make(ir, &[down.numerator, down.denominator, across.numerator, across.denominator]);
    let offset = ConstShape::make(ir, &[down.offset, across.offset]);
    let border = ConstShape::make(ir, &[down.border(height, rows), across.border(width, columns)]);
    let (resized, element) = (tosa::Resize::new(x, scale, offset, border).mode(mode), element_of(x, ir));
    if mode == ResizeMode::NearestNeighbor || element.is_float() {
        return Some(resized.value(ir));
    }
    // Interpolated integers come out multiplied by both numerators. Their zero point stays in them.
    let (bits, factor) = (Quantized::new(element)?.width(), down.numerator * across.numerator);
    let sum_bits = if bits == 8 { 32 } else { 48 };
    require(factor < 1 << (sum_bits - bits))?;
    let sums = resized.element(Type::int(sum_bits)).value(ir);
    let factors = [(factor as f64).recip()];
    Rescale { zero_points: Some([0, 0]), ..Rescale::new(sums, &factors, element, RoundingMode::SingleRound, ir) }
        .apply(ir)
}
