//! The one convolution: any spatial rank, layout, strides, padding, dilations and groups.

use crate::gemm::{self, Matrix, Number};
use crate::taps::{Run, Taps};
use crate::{Output, Window, permuted, require, simd, with_number, within_steps};
use relit_tensor::shape::element_count;
use relit_tensor::{SliceRange, Tensor, parallel};

/// Which dimension of an operand is which.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Layout {
    /// The batch, or the filter's output feature.
    pub outer: usize,
    /// Of the filter, the input feature.
    pub feature: usize,
    pub spatial: Vec<usize>,
}

impl Layout {
    /// NHWC, or OHWI, with this many spatial dimensions.
    pub fn channels_last(spatial: usize) -> Layout {
        Layout { outer: 0, feature: spatial + 1, spatial: (1..=spatial).collect() }
    }

    /// NCHW, or OIHW.
    pub fn channels_first(spatial: usize) -> Layout {
        Layout { outer: 0, feature: 1, spatial: (2..spatial + 2).collect() }
    }

    /// The filter layout HWIO.
    pub fn spatial_first(spatial: usize) -> Layout {
        Layout { outer: spatial + 1, feature: spatial, spatial: (0..spatial).collect() }
    }

    /// The dimensions in the order of [`Layout::channels_last`].
    fn order(&self) -> Vec<usize> {
        [&[self.outer], &self.spatial[..], &[self.feature]].concat()
    }
}

#[derive(Clone, Debug)]
pub struct Convolution {
    /// One for each spatial dimension, of the filter's size.
    pub windows: Vec<Window>,
    pub feature_groups: i64,
    pub batch_groups: i64,
    pub input: Layout,
    pub filter: Layout,
    pub output: Layout,
}

/// Correlates `input` with `filter`: the filter is not reversed.
pub fn convolve(input: &Tensor, filter: &Tensor, how: &Convolution) -> Output {
    require(input.element() == filter.element() && how.feature_groups > 0 && how.batch_groups > 0)?;
    let input = permuted(input, &how.input.order())?;
    let result = match how.batch_groups {
        1 => with_number!(input.element(), T => convolve_as::<T>(&input, filter, how)),
        _ => convolve_batch_groups(&input, filter, how),
    }?;
    let order = how.output.order();
    if order.iter().copied().eq(0..result.rank()) {
        return Some(result);
    }
    require(order.len() == result.rank())?;
    result.transpose(&(0..order.len()).map(|axis| order.iter().position(|&it| it == axis)).collect::<Option<Vec<_>>>()?)
}

/// Each part of the batch meets its own part of the filter's outputs. Channels are last.
fn convolve_batch_groups(input: &Tensor, filter: &Tensor, how: &Convolution) -> Output {
    let part = |x: &Tensor, axis: usize, group: i64| {
        let size = x.shape().get(axis).filter(|&size| size % how.batch_groups == 0)? / how.batch_groups;
        let mut ranges: Vec<_> = x.shape().iter().map(|&size| SliceRange::new(0, size)).collect();
        ranges[axis] = SliceRange::new(group * size, size);
        x.slice(&ranges)
    };
    let layout = Layout::channels_last(how.windows.len());
    let each = Convolution { batch_groups: 1, input: layout.clone(), output: layout, ..how.clone() };
    require(how.batch_groups <= 1 << 16)?;
    let parts =
        (0..how.batch_groups).map(|at| convolve(&part(input, 0, at)?, &part(filter, how.filter.outer, at)?, &each));
    Tensor::concat(&parts.collect::<Option<Vec<_>>>()?, input.rank() - 1)
}

/// The input and the result have their channels last.
fn convolve_as<T: Number>(input: &Tensor, filter: &Tensor, how: &Convolution) -> Output {
    let size = |axis: &usize| filter.shape().get(*axis).copied();
    require(how.filter.spatial.iter().map(size).eq(how.windows.iter().map(|window| Some(window.size))))?;
    let (taken, made, groups) = (size(&how.filter.feature)?, size(&how.filter.outer)?, how.feature_groups);
    let (&depth, extents) = input.shape().split_last()?;
    require(taken.checked_mul(groups)? == depth && made % groups == 0)?;
    let windows = [&[Window::new(1)], &how.windows[..]].concat();
    let taps = Taps::new(extents, &windows)?;
    let shape = [&taps.outputs[..], &[made]].concat();
    if input.is_empty() || filter.is_empty() {
        return Tensor::splat(&shape, &input.element().of_i64(0));
    }
    let [depth, taken, made, groups] = [depth, taken, made, groups].map(|size| size as usize);
    within_steps(&[element_count(&shape)?, taps.count, taken, T::COST])?;

    // A matrix product reads the filter in place whether its outputs come first or last.
    let (is_depthwise, mut order) = (taken == 1 && groups > 1, how.filter.order());
    let has_outputs_first = how.filter.outer == 0 && !is_depthwise;
    order.rotate_left(usize::from(!has_outputs_first));
    let filter = permuted(filter, &order)?;
    let (values, weights) = (input.values::<T>()?, filter.values::<T>()?);
    let matrix = match has_outputs_first {
        true => Matrix::new(&weights, made, taps.count * taken).transposed(),
        false => Matrix::new(&weights, taps.count * taken, made),
    };
    // The depthwise loop skips the padding, which a weight that is not finite turns into NaN.
    let is_depthwise = is_depthwise && weights.iter().all(|weight| weight.times(T::default()) == T::default());
    Tensor::build(&shape, input.element(), |out| {
        if is_depthwise && made == depth {
            depthwise(&taps, &values, &weights, out);
        } else if is_depthwise {
            let repeated: Vec<T> = values.iter().flat_map(|&value| std::iter::repeat_n(value, made / depth)).collect();
            depthwise(&taps, &repeated, &weights, out);
        } else if groups == 1 && windows.iter().all(|&window| window == Window::new(1)) {
            gemm::multiply(Matrix::new(&values, values.len() / depth, depth), matrix, out);
        } else {
            multiply_patches(&taps, &values, matrix, groups, out);
        }
    })
}

/// Copies the patches of some places into the rows of a matrix, and multiplies it by the filter.
fn multiply_patches<T: Number>(taps: &Taps, values: &[T], filter: Matrix<T>, groups: usize, out: &mut [T]) {
    let (taken, made) = (filter.rows / taps.count, filter.columns);
    let (places, width) = (out.len() / made, made / groups);
    // With few places, the filter is the larger operand, and the product cuts that instead.
    let block = if places < width { places } else { gemm::task_lines(places) };
    parallel::fill(out, block * made, filter.rows.div_ceil(4), &|first, out| {
        let mut patches = vec![T::default(); block.min(out.len() / made) * filter.rows];
        for (start, out) in (first / made..).step_by(block).zip(out.chunks_mut(block * made)) {
            let count = out.len() / made;
            for group in 0..groups {
                let (values, layout) = (&values[group * taken..], [groups * taken, filter.rows]);
                if start != first / made && group == 0 {
                    patches.fill(T::default());
                }
                taps.visit(start..start + count, |run| match taken {
                    // The copy of a colour is then no call.
                    3 => copy_run(run, values, &mut patches, layout, 3),
                    _ => copy_run(run, values, &mut patches, layout, taken),
                });
                let patches = Matrix::new(&patches, count, filter.rows);
                if groups == 1 {
                    gemm::multiply(patches, filter, out);
                    continue;
                }
                let (mut part, columns) = (vec![T::default(); count * width], group * width..(group + 1) * width);
                gemm::multiply(patches, filter.some_columns(columns.clone()), &mut part);
                for (out, part) in out.chunks_exact_mut(made).zip(part.chunks_exact(width)) {
                    out[columns.clone()].copy_from_slice(part);
                }
            }
        }
    });
}

/// Copies `taken` channels of each pixel of a run to its tap in the row of its place.
#[inline(always)]
fn copy_run<T: Copy>(run: Run, values: &[T], patches: &mut [T], [depth, row]: [usize; 2], taken: usize) {
    for (place, position) in run.pairs() {
        patches[place * row + run.tap * taken..][..taken].copy_from_slice(&values[position * depth..][..taken]);
    }
}

/// Each channel has a filter of its own. `weights` has the channels last, and `out` holds zeros.
fn depthwise<T: Number>(taps: &Taps, values: &[T], weights: &[T], out: &mut [T]) {
    let depth = weights.len() / taps.count;
    parallel::fill(out, depth, taps.count, &|first, out| {
        simd::widest(
            #[inline(always)]
            || {
                taps.visit(
                    first / depth..(first + out.len()) / depth,
                    #[inline(always)]
                    |run| {
                        let weights = &weights[run.tap * depth..][..depth];
                        let done = add_products::<T, 48>(run, values, weights, out, 0);
                        let done = add_products::<T, 16>(run, values, weights, out, done);
                        let done = add_products::<T, 4>(run, values, weights, out, done);
                        add_products::<T, 1>(run, values, weights, out, done);
                    },
                );
            },
        );
    });
}

/// Adds one tap's products for whole blocks of channels from `start`, whose weights stay in registers. Gives the first
/// channel that is left.
#[inline(always)]
fn add_products<T: Number, const BLOCK: usize>(
    run: Run,
    values: &[T],
    weights: &[T],
    out: &mut [T],
    mut start: usize,
) -> usize {
    for &block in weights[start..].as_chunks::<BLOCK>().0 {
        for (place, position) in run.pairs() {
            let values = &values[position * weights.len() + start..][..BLOCK];
            let sums = &mut out[place * weights.len() + start..][..BLOCK];
            let new: [T; BLOCK] = std::array::from_fn(|at| sums[at].plus(values[at].times(block[at])));
            sums.copy_from_slice(&new);
        }
        start += BLOCK;
    }
    start
}
