//! Convolutions, products, pools, resizing, Fourier transforms and reductions.

use relit_eval::UnspecifiedIf;
use relit_ir::Ir;
use relit_numerics::{Convolution, Fft, Layout, Window};

use super::*;
use crate::{Convolving, DepthwiseConv2D, NanMode, ResizeMode, RoundingMode, shapes};

pub struct Layer<'a> {
    pub input: &'a Tensor<'a>,
    pub weight: &'a Tensor<'a>,
    pub bias: &'a Tensor<'a>,
    pub zero_points: [Scalar; 2],
    pub output: Element,
}

impl Layer<'_> {
    fn run(&self, weight: &Tensor, windows: Vec<Window>, filter: Layout, feature_groups: i64) -> Output {
        let image = Layout::channels_last(windows.len());
        let how = Convolution { windows, feature_groups, batch_groups: 1, input: image.clone(), filter, output: image };
        let (input, weight) = (centered(self.input, &self.zero_points[0])?, centered(weight, &self.zero_points[1])?);
        let sums = relit_numerics::convolve(&input, &weight, &how)?;
        sums.binary(BinaryOp::Add, &self.bias.cast(sums.element())?)?.into_element(self.output)
    }

    pub fn convolve(&self, op: Convolving, ir: &Ir) -> Output {
        let windows = shapes::convolution_windows(op, self.weight.shape(), ir);
        if !op.is::<DepthwiseConv2D>(ir) {
            let layout = Layout::channels_last(windows.len());
            return self.run(self.weight, windows, layout, 1);
        }
        let &[height, width, channels, multiplier] = self.weight.shape() else { return None };
        let weight = self.weight.borrowed().reshape(&[height, width, 1, channels * multiplier])?;
        self.run(&weight, windows, Layout::spatial_first(2), channels)
    }

    /// Adding a copy of the weights for each pixel is convolving the spread-out pixels with the reversed weights.
    pub fn convolve_transposed(&self, strides: Vec<i64>, pads: Vec<i64>) -> Output {
        let window = |axis: usize| {
            let size = *self.weight.shape().get(axis + 1)?;
            let (low, high) = (pads[2 * axis].checked_add(size - 1)?, pads[2 * axis + 1].checked_add(size - 1)?);
            Some(Window { low, high, base_dilation: strides[axis], ..Window::new(size) })
        };
        self.run(&self.weight.reverse(&[1, 2])?, vec![window(0)?, window(1)?], Layout::channels_last(2), 1)
    }
}

pub fn matmul([a, b]: [&Tensor; 2], [a_zp, b_zp]: [Scalar; 2], output: Element) -> Output {
    require(a.rank() == 3 && b.rank() == 3 && a.shape()[0] == b.shape()[0])?;
    relit_numerics::matmul(&centered(a, &a_zp)?, &centered(b, &b_zp)?, [false, false])?.into_element(output)
}

fn pool(x: &Tensor, op: BinaryOp, windows: &[Window]) -> Output {
    let all = [&[Window::new(1)], windows, &[Window::new(1)]].concat();
    relit_numerics::pool(x, op, &all, &op.identity(x.element())?)
}

/// Padding does not count. Integers are divided by multiplying with a little more than the reciprocal.
pub fn average_pool(x: &Tensor, windows: Vec<Window>, [input_zp, output_zp]: [Scalar; 2]) -> Output {
    let sums = pool(&centered(x, &input_zp)?, BinaryOp::Add, &windows)?;
    let &[_, height, width, _] = x.shape() else { return None };
    let counts = pool(&Tensor::splat(&[1, height, width, 1], &sums.element().of_i64(1))?, BinaryOp::Add, &windows)?;
    if is_float(x) {
        return sums.binary(BinaryOp::Div, &counts)?.into_element(x.element());
    }
    let zero_point = output_zp.cast(x.element()).to_i64()?;
    let mean = |sum: i64, count: i64| {
        let bits = i64::from((count as u64).next_power_of_two().ilog2());
        scaled(sum, (((1 << 30) + 1) << bits) / count.max(1), 30 + bits, RoundingMode::SingleRound) + zero_point
    };
    saturated(&sums.zip_values(&counts, mean)?, x.element())
}

/// What `combine` gives for `x`. If NaNs are ignored, one comes out only where nothing else went in.
fn combined(x: &Tensor, op: BinaryOp, nans: NanMode, combine: &dyn Fn(&Tensor, BinaryOp) -> Output) -> Output {
    if nans == NanMode::Propagate || !x.has_nan() {
        return combine(x, op);
    }
    let numbers = combine(&without_nans(x, &Tensor::scalar(&op.identity(x.element())?)?)?, op)?;
    combine(&x.compare(Predicate::Eq, x)?, BinaryOp::Max)?
        .select(&numbers, &Tensor::scalar(&x.element().of_f64(f64::NAN))?)
}

pub fn max_pool(x: &Tensor, windows: Vec<Window>, nans: NanMode) -> Output {
    combined(x, BinaryOp::Max, nans, &|x, op| pool(x, op, &windows))
}

pub fn reduce(x: &Tensor, op: BinaryOp, axis: i64, nans: NanMode) -> Output {
    let axis = usize::try_from(axis).ok()?;
    // Narrow floats are summed in `f32`.
    let wide = if is_float(x) { x.cast(x.element().lane()?)? } else { x.borrowed() };
    combined(&wide, op, nans, &|x, op| x.reduce(op, &[axis], true))?.into_element(x.element())
}

/// The first of the greatest. A NaN that propagates is greater than any number.
pub fn argmax(x: &Tensor, axis: i64, nans: NanMode, output: Element) -> Output {
    let first = |x: &Tensor| relit_numerics::arg_best(x, axis.try_into().ok()?, BinaryOp::Max);
    if !x.has_nan() {
        return first(x)?.into_element(output);
    }
    let of_numbers = first(&without_nans(x, &Tensor::scalar(&BinaryOp::Max.identity(x.element())?)?)?)?;
    if nans == NanMode::Ignore {
        return of_numbers.into_element(output);
    }
    let is_nan = x.compare(Predicate::Ne, x)?;
    is_nan.reduce(BinaryOp::Max, &[axis as usize], false)?.select(&first(&is_nan)?, &of_numbers)?.into_element(output)
}

/// Backends differ in whether they read a pixel whose weight is zero, which shows if that is not finite.
pub fn resize(x: &Tensor, placement: [Vec<i64>; 3], mode: ResizeMode, output: Element) -> UnspecifiedIf<Output> {
    let is_finite = || x.values::<f32>().is_none_or(|pixels| pixels.iter().all(|pixel| pixel.is_finite()));
    UnspecifiedIf(mode == ResizeMode::Bilinear && !is_finite(), resized(x, placement, mode, output))
}

/// Pixel `i` of an axis lies at `(i * denominator + offset) / numerator`. Interpolated integers are not divided by the
/// numerators.
fn resized(x: &Tensor, [scale, offsets, borders]: [Vec<i64>; 3], mode: ResizeMode, output: Element) -> Output {
    require(x.rank() == 4 && scale.iter().all(|&it| it > 0))?;
    let mut image = x.cast(if is_float(x) { x.element().lane()? } else { Element::I64 })?;
    for (axis, ((&[numerator, denominator], offset), border)) in
        (1..).zip(scale.as_chunks().0.iter().zip(offsets).zip(borders))
    {
        let size = x.shape()[axis];
        let count = shapes::resized_reach(size, numerator, offset, border)? / denominator;
        require((0..1 << 24).contains(&count))?;
        let places: Vec<i64> = (0..=count).map(|at| (at * denominator).saturating_add(offset)).collect();
        let pixels = |pixel: &dyn Fn(i64) -> i64| {
            let indices = places.iter().map(|&place| pixel(place).clamp(0, size - 1));
            image.gather(&Tensor::from_i64s(&[count + 1], Element::I64, indices)?, axis, 0)
        };
        if mode == ResizeMode::NearestNeighbor {
            image = pixels(&|place| place.saturating_add(numerator / 2).div_euclid(numerator))?;
            continue;
        }
        let weighted = |step: i64| {
            let unit = if is_float(x) { numerator as f64 } else { 1.0 };
            let share = |place: &i64| {
                if step == 0 { numerator - place.rem_euclid(numerator) } else { place.rem_euclid(numerator) }
            };
            let weights: Vec<f64> = places.iter().map(|place| share(place) as f64 / unit).collect();
            let weights = Tensor::from_values(&[count + 1, 1, 1][..4 - axis], image.element(), &weights)?;
            pixels(&|place| place.div_euclid(numerator) + step)?.binary(BinaryOp::Mul, &weights)
        };
        image = weighted(0)?.binary(BinaryOp::Add, &weighted(1)?)?;
    }
    image.into_element(output)
}

fn parts(spectrum: &Tensor) -> Option<[Tensor<'static>; 2]> {
    Some([spectrum.unary(UnaryOp::Real)?, spectrum.unary(UnaryOp::Imag)?])
}

/// The inverse does not divide by the number of elements: it is the transform with the two parts swapped.
pub fn fft(real: &Tensor, imaginary: &Tensor, is_inverse: bool) -> Option<[Tensor<'static>; 2]> {
    if is_inverse {
        return fft(imaginary, real, false).map(|[imaginary, real]| [real, imaginary]);
    }
    parts(&relit_numerics::fft(&relit_numerics::complex(real, imaginary)?, Fft::Forward, real.shape().get(1..)?)?)
}

pub fn real_fft(x: &Tensor) -> Option<[Tensor<'static>; 2]> {
    parts(&relit_numerics::fft(x, Fft::Real, x.shape().get(1..)?)?)
}
