//! Resizing and colours. Images have their channels last.

use super::*;

/// Where the pixels of a resized image lie in the original. Coordinates are computed in `f32`, as TensorFlow does.
#[derive(Clone, Copy)]
pub struct Resize {
    pub align_corners: bool,
    pub half_pixel_centers: bool,
}

/// For each output along one axis, the same number of inputs, and their weights.
type Taps<const N: usize> = Vec<[(i64, f32); N]>;

impl Resize {
    /// The coordinate of each of `to` pixels among `from`. With half-pixel centers, a pixel starts at its index.
    fn coordinates(self, from: i64, to: i64) -> Option<impl Iterator<Item = f32>> {
        require(from > 0 && (1..1 << 24).contains(&to) && !(self.align_corners && self.half_pixel_centers))?;
        let scale =
            if self.align_corners && to > 1 { (from - 1) as f32 / (to - 1) as f32 } else { from as f32 / to as f32 };
        Some((0..to).map(move |at| (at as f32 + self.half()) * scale))
    }

    fn half(self) -> f32 {
        if self.half_pixel_centers { 0.5 } else { 0.0 }
    }

    pub fn nearest_taps(self, from: i64, to: i64) -> Option<Taps<1>> {
        let source = |at: f32| (if self.align_corners { at.round() } else { at.floor() } as i64).min(from - 1);
        Some(self.coordinates(from, to)?.map(|at| [(source(at), 1.0)]).collect())
    }

    pub fn linear_taps(self, from: i64, to: i64) -> Option<Taps<2>> {
        let taps = |at: f32| {
            let weight = at - at.floor();
            [(at.floor(), 1.0 - weight), (at.ceil(), weight)]
                .map(|(at, weight)| ((at as i64).clamp(0, from - 1), weight))
        };
        Some(self.coordinates(from, to)?.map(|at| taps(at - self.half())).collect())
    }

    /// Keys' kernel, at 1024 phases. With half-pixel centers, the taps beyond the edge do not count.
    fn cubic_taps(self, from: i64, to: i64) -> Option<Taps<4>> {
        let a = if self.half_pixel_centers { -0.5 } else { -0.75 };
        let taps = |at: f32| {
            let phase = ((at - at.floor()) * 1024.0).round_ties_even() / 1024.0;
            let taps = [-1, 0, 1, 2].map(|offset| {
                let (source, x) = (at.floor() as i64 + offset, (offset as f32 - phase).abs());
                let weight = if x <= 1.0 {
                    ((a + 2.0) * x - (a + 3.0)) * x * x + 1.0
                } else {
                    ((x - 5.0) * x + 8.0) * x * a - 4.0 * a
                };
                (
                    source.clamp(0, from - 1),
                    if self.half_pixel_centers && !(0..from).contains(&source) { 0.0 } else { weight },
                )
            });
            taps.map(|(source, weight)| (source, weight / taps.iter().map(|tap| tap.1).sum::<f32>()))
        };
        Some(self.coordinates(from, to)?.map(|at| taps(at - self.half())).collect())
    }

    pub fn nearest(self, x: &Tensor, size: Vec<i64>) -> Output {
        along_both(x, &size, |x, axis, to| tapped(x, axis, &self.nearest_taps(x.shape()[axis], to)?, 0))
    }

    /// Runtimes differ in whether they read a pixel whose weight is zero, which shows if that is not finite.
    pub fn interpolated(self, x: &Tensor, size: Vec<i64>) -> UnspecifiedIf<Output> {
        let is_finite = x.values::<f32>().is_none_or(|pixels| pixels.iter().all(|pixel| pixel.is_finite()));
        UnspecifiedIf(!is_finite, self.bilinear(x, size))
    }

    fn bilinear(self, x: &Tensor, size: Vec<i64>) -> Output {
        along_both(&x.cast(Element::F32)?, &size, |x, axis, to| {
            let taps = self.linear_taps(x.shape()[axis], to)?;
            let low = tapped(x, axis, &taps, 0)?;
            let rise = tapped(x, axis, &taps, 1)?.binary(BinaryOp::Sub, &low)?;
            low.binary(BinaryOp::Add, &rise.binary(BinaryOp::Mul, &weights(axis, &taps, 1)?)?)
        })
    }

    pub fn bicubic(self, x: &Tensor, size: Vec<i64>) -> Output {
        along_both(&x.cast(Element::F32)?, &size, |x, axis, to| {
            let taps = self.cubic_taps(x.shape()[axis], to)?;
            let term = |tap| tapped(x, axis, &taps, tap)?.binary(BinaryOp::Mul, &weights(axis, &taps, tap)?);
            add_all((0..4).map(term).collect::<Option<_>>()?)
        })
    }

    /// The mean of the pixels that each new one covers.
    pub fn area(self, x: &Tensor, size: Vec<i64>) -> Output {
        along_both(&x.cast(Element::F32)?, &size, |x, axis, to| {
            let from = x.shape()[axis];
            let scale = self.coordinates(from, to)?.nth(1).unwrap_or(from as f32);
            let share = |index: &[i64]| {
                // The last pixel reaches on past the edge.
                let end = if index[1] == from - 1 { f32::INFINITY } else { (index[1] + 1) as f32 };
                let covered = end.min((index[0] + 1) as f32 * scale) - (index[1] as f32).max(index[0] as f32 * scale);
                Some(Element::F32.of_f64((covered.max(0.0) / scale).into()))
            };
            let shares = Tensor::from_fn(&[to, from], Element::F32, share)?;
            einsum(if axis == 1 { "oh,nhwc->nowc" } else { "ow,nhwc->nhoc" }, vec![shares, x.borrowed()])
        })
    }

    pub fn nearest_gradient(self, gradient: &Tensor, size: Vec<i64>) -> Output {
        transposed_taps(gradient, &size, |from, to| self.nearest_taps(from, to))
    }

    pub fn bilinear_gradient(self, gradient: &Tensor, original: &Tensor) -> Output {
        transposed_taps(gradient, original.shape().get(1..3)?, |from, to| self.linear_taps(from, to))?
            .cast(original.element())
    }
}

/// Resizes the columns, and then the rows.
fn along_both(x: &Tensor, size: &[i64], resize: impl Fn(&Tensor, usize, i64) -> Output) -> Output {
    let &[height, width] = size.as_array().filter(|_| x.rank() == 4)?;
    resize(&resize(x, 2, width)?, 1, height)
}

fn tapped<const N: usize>(x: &Tensor, axis: usize, taps: &Taps<N>, tap: usize) -> Output {
    picked(x, &Vec::from_iter(taps.iter().map(|taps| taps[tap].0)), axis)
}

fn weights<const N: usize>(axis: usize, taps: &Taps<N>, tap: usize) -> Output {
    Tensor::from_f32s(&[taps.len() as i64, 1, 1][..4 - axis], taps.iter().map(|taps| taps[tap].1))
}

/// Hands each pixel of `gradient` back to those of an image of `size` that it was made from.
fn transposed_taps<const N: usize>(
    gradient: &Tensor,
    size: &[i64],
    taps: impl Fn(i64, i64) -> Option<Taps<N>>,
) -> Output {
    let wide = gradient.cast(if gradient.element() == Element::F64 { Element::F64 } else { Element::F32 })?;
    let result = along_both(&wide, size, |x, axis, from| {
        let (taps, mut original) = (taps(from, x.shape()[axis])?, x.shape().to_vec());
        original[axis] = from;
        let term = |tap| {
            let shares = x.binary(BinaryOp::Mul, &weights(axis, &taps, tap)?.cast(x.element())?)?;
            add_at(&original, &tapped(&positions(&original)?, axis, &taps, tap)?, &shares)
        };
        add_all((0..N).map(term).collect::<Option<_>>()?)
    });
    result?.into_element(gradient.element())
}

/// Samples each of `boxes`, whose corners are fractions, from its image among `sources`.
pub fn crop_and_resize(
    images: &Tensor,
    boxes: &Tensor,
    sources: &[i64],
    size: &[i64],
    is_nearest: bool,
    outside: f64,
) -> Output {
    let (&[_, height, width, depth], &[rows, columns]) = (images.shape().as_array()?, size.as_array()?);
    let corners = boxes.values::<f32>().filter(|corners| corners.len() == 4 * sources.len())?;
    Tensor::from_fn(&[sources.len() as i64, rows, columns, depth], Element::F32, |index| {
        let taps = |axis: usize, extent: i64| {
            let ([start, end], last) =
                ([0, 2].map(|side| corners[4 * index[0] as usize + side + axis]), (extent - 1) as f32);
            let at = match size[axis] {
                1 => 0.5 * (start + end) * last,
                count => start * last + index[1 + axis] as f32 * ((end - start) * last / (count - 1) as f32),
            };
            let near = if is_nearest { at.round() } else { at };
            (0.0..=last).contains(&at).then(|| [(near.floor(), 1.0 - near.fract()), (near.ceil(), near.fract())])
        };
        let Some((down, across)) = taps(0, height).zip(taps(1, width)) else {
            return Some(Element::F32.of_f64(outside));
        };
        let pixel =
            |y: f32, x: f32| Some(images.get(&[sources[index[0] as usize], y as i64, x as i64, index[3]])?.to_f64());
        let terms = down.iter().flat_map(|&(y, a)| across.map(|(x, b)| Some(pixel(y, x)? * f64::from(a * b))));
        Some(Element::F32.of_f64(terms.sum::<Option<f64>>()?))
    })
}

pub fn adjust_contrast(x: &Tensor, factor: f64) -> Output {
    formula([x, &mean(x, vec![-3, -2], true)?], |[x, mean]| (x - mean) * factor + mean)
}

/// Changes each pixel of three channels.
pub fn map_pixels(x: &Tensor, change: impl Fn([f64; 3]) -> [f64; 3]) -> Output {
    require(x.shape().last() == Some(&3))?;
    x.borrowed()
        .into_owned()
        .update(|values: &mut [f64]| values.as_chunks_mut().0.iter_mut().for_each(|it| *it = change(*it)))
}

pub fn rgb_to_hsv([red, green, blue]: [f64; 3]) -> [f64; 3] {
    let value = red.max(green).max(blue);
    let range = value - red.min(green).min(blue);
    let sixths = match value {
        _ if range <= 0.0 => 0.0,
        _ if value == red => (green - blue) / range,
        _ if value == green => (blue - red) / range + 2.0,
        _ => (red - green) / range + 4.0,
    };
    [(sixths / 6.0).rem_euclid(1.0), if value > 0.0 { range / value } else { 0.0 }, value]
}

pub fn hsv_to_rgb([hue, saturation, value]: [f64; 3]) -> [f64; 3] {
    let sixths = hue * 6.0;
    let pure = [(sixths - 3.0).abs() - 1.0, 2.0 - (sixths - 2.0).abs(), 2.0 - (sixths - 4.0).abs()];
    pure.map(|part| (1.0 - saturation + saturation * part.clamp(0.0, 1.0)) * value)
}

pub fn adjust_hue(x: &Tensor, turn: f64) -> Output {
    map_pixels(x, |pixel| {
        let ([hue, _, value], least) = (rgb_to_hsv(pixel), pixel.into_iter().fold(f64::INFINITY, f64::min));
        hsv_to_rgb([(hue + turn).rem_euclid(1.0), 1.0, value - least]).map(|part| part + least)
    })
}

pub fn adjust_saturation(x: &Tensor, factor: f64) -> Output {
    map_pixels(x, |pixel| {
        let [hue, saturation, value] = rgb_to_hsv(pixel);
        hsv_to_rgb([hue, (saturation * factor).clamp(0.0, 1.0), value])
    })
}
