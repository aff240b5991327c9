//! PyTorch's `avg_pool2d`. TFLite's pool never counts padding and knows only two ways to pad, so any other padding
//! becomes zeros in the image, and a factor then corrects each mean that counted too many of them.

use relit_core_dialects::arith::Constant;
use relit_hlo::stablehlo::Composite;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{self, Padding};

use super::{float_input, setting, with_channels_last};

/// The most windows for which factors are made.
const MOST_WINDOWS: i64 = 1 << 24;

/// The windows along the height or the width.
struct Windows {
    size: i64,
    length: i64,
    stride: i64,
    padding: i64,
    count: i64,
}

impl Windows {
    fn along(axis: usize, op: Composite, images: Value, ir: &Ir) -> Option<Windows> {
        let entry = |name| <[i64; 2]>::try_from(setting::<Vec<i64>>(op, name, ir)?).ok().map(|pair| pair[axis]);
        let (size, count) = (images.ty(ir).dim(2 + axis)?, op.result_type(ir).dim(2 + axis)?);
        let (length, stride, padding) = (entry("kernel_size")?, entry("stride")?, entry("padding")?);
        require([size, count, length, stride].iter().all(|number| (1..1 << 29).contains(number)))?;
        require((0..=length / 2).contains(&padding) && (count - 1) * stride < size + padding)?;
        let windows = Windows { size, length, stride, padding, count };
        // The result's type says whether sizes are rounded up, but no window may be missing from it.
        (windows.padded_size() < count * stride + length).then_some(windows)
    }

    /// How far the last window reaches past the image.
    fn overhang(&self) -> i64 {
        ((self.count - 1) * self.stride + self.length - self.padding - self.size).max(0)
    }

    fn edges(&self) -> [i64; 2] {
        [self.padding, self.padding.max(self.overhang())]
    }

    fn padded_size(&self) -> i64 {
        self.size + self.edges().iter().sum::<i64>()
    }

    fn is_padded_as(&self, padding: Padding) -> bool {
        let covers_all = self.count == (self.size + self.stride - 1) / self.stride;
        match padding {
            Padding::Valid => self.edges() == [0, 0],
            Padding::Same => covers_all && self.padding == (self.padding + self.overhang()) / 2,
        }
    }

    /// How many elements each window counts. What hangs over the padding never counts.
    fn divisors(&self, counts_padding: bool) -> impl Iterator<Item = i64> + Clone {
        let margin = if counts_padding { self.padding } else { 0 };
        let starts = (0..self.count).map(|index| index * self.stride - self.padding);
        starts.map(move |start| (start + self.length).min(self.size + margin) - start.max(-margin))
    }
}

pub fn lower(op: Composite, ir: &mut Ir) -> Rewrite {
    let images = float_input(op, ir)?;
    require(images.ty(ir).rank() == Some(4) && op.result_type(ir).rank() == Some(4))?;
    let (rows, columns) = (Windows::along(0, op, images, ir)?, Windows::along(1, op, images, ir)?);
    let counts_padding: bool = setting(op, "count_include_pad", ir)?;
    // Python's `None` comes as a string.
    let divisor = setting::<i64>(op, "divisor_override", ir);
    require(divisor != Some(0) && rows.count * columns.count <= MOST_WINDOWS)?;

    let pool = |images, padding, ty, ir: &mut Ir| {
        let pool = tfl::AveragePool2D::new(images).filter_height(rows.length).filter_width(columns.length);
        pool.stride_h(rows.stride).stride_w(columns.stride).padding(padding).result(ty).value(ir)
    };
    let fits = |&padding: &Padding| rows.is_padded_as(padding) && columns.is_padded_as(padding);
    let own_padding = [Padding::Valid, Padding::Same].into_iter().find(fits);
    with_channels_last(op, images, ir, |images, ty, ir| {
        if let Some(padding) = own_padding.filter(|_| !counts_padding && divisor.is_none()) {
            return pool(images, padding, ty, ir);
        }
        let means = pool(pad(images, &rows, &columns, ir), Padding::Valid, ty, ir);
        let area = (rows.length * columns.length) as f64;
        let widths = columns.divisors(counts_padding);
        let counted = rows.divisors(counts_padding).flat_map(|height| widths.clone().map(move |width| height * width));
        let factors: Vec<f64> = counted.map(|count| area / divisor.unwrap_or(count) as f64).collect();
        if factors.iter().all(|&factor| factor == 1.0) {
            return means;
        }
        let factors = Dense::from_f64s(Type::tensor(&[1, rows.count, columns.count, 1], Type::f32()), factors);
        tfl::Mul::new(means, Constant::make(ir, factors)).result(ty).value(ir)
    });
    Some(())
}

fn pad(images: Value, rows: &Windows, columns: &Windows, ir: &mut Ir) -> Value {
    let mut shape = images.ty(ir).shape().unwrap_or_default().to_vec();
    shape[1..3].copy_from_slice(&[rows.padded_size(), columns.padded_size()]);
    let edges = [[0, 0], rows.edges(), columns.edges(), [0, 0]].concat();
    let edges = Constant::make(ir, Dense::from_i64s(Type::tensor(&[4, 2], Type::i32()), edges));
    tfl::Pad::new(images, edges).result(images.ty(ir).with_shape(&shape)).value(ir)
}
