//! Convolutions and their gradients, under TensorFlow's conventions for layout and padding.

use relit_ir::{Attr, DYNAMIC, FromAttr, Ir, Op};
use relit_numerics::{Convolution, Layout, Window, convolve};

use super::*;
use crate::tf::{ChannelOrder, DataFormat, Padding};

/// Where an image has its channels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channels {
    First,
    Last,
    /// Split over two dimensions, which only GPUs compute with.
    Vectorized,
}

impl FromAttr for Channels {
    fn from_attr(attr: Attr) -> Option<Channels> {
        Some(match (attr.read(), attr.read()) {
            (Some(DataFormat::Nhwc | DataFormat::Ndhwc), _) | (_, Some(ChannelOrder::ChannelsLast)) => Channels::Last,
            (Some(DataFormat::NchwVectC), _) => Channels::Vectorized,
            _ => Channels::First,
        })
    }
}

impl Channels {
    pub fn layout(self, rank: usize) -> Option<Layout> {
        match self {
            Channels::First => Some(Layout::channels_first(rank.checked_sub(2)?)),
            Channels::Last => Some(Layout::channels_last(rank.checked_sub(2)?)),
            Channels::Vectorized => None,
        }
    }

    /// Runs a kernel that takes and gives its channels last.
    pub(super) fn as_last(self, x: &Tensor, kernel: impl FnOnce(&Tensor) -> Output) -> Output {
        if self == Channels::Last {
            return kernel(x);
        }
        let spatial = self.layout(x.rank())?.spatial;
        let result = kernel(&x.transpose(&[&[0], &spatial[..], &[1]].concat())?)?;
        result.transpose(&Vec::from_iter([0, x.rank() - 1].into_iter().chain(1..x.rank() - 1)))
    }

    /// One value for each channel of `x`, in a shape that broadcasts against it.
    pub(super) fn spread<'a>(self, values: &'a Tensor, x: &Tensor) -> Option<Tensor<'a>> {
        let axis = if self == Channels::Last { x.rank().checked_sub(1)? } else { self.layout(x.rank())?.feature };
        values.borrowed().reshape(&[&x.shape()[axis..=axis], &vec![1; x.rank() - axis - 1]].concat())
    }

    /// All axes of `x` but that of its channels.
    pub(super) fn others(self, x: &Tensor) -> Option<Vec<i64>> {
        let feature = self.layout(x.rank())?.feature as i64;
        Some((0..x.rank() as i64).filter(|&axis| axis != feature).collect())
    }
}

/// How windows move over an image. Each list has an entry for every dimension, or none.
#[derive(Clone)]
pub struct Sliding {
    strides: Vec<i64>,
    dilations: Vec<i64>,
    is_same: bool,
    /// Two sides for each dimension.
    explicit: Vec<i64>,
    channels: Channels,
}

impl Sliding {
    pub fn new(strides: Vec<i64>, padding: Padding, channels: Channels) -> Sliding {
        Sliding { strides, dilations: Vec::new(), is_same: padding == Padding::Same, explicit: Vec::new(), channels }
    }

    /// That of any op that has `strides`, `padding` and `data_format`. `None` if explicit padding is not given.
    pub fn of(op: Op, ir: &Ir) -> Option<Sliding> {
        let attr = |name| op.attr_or_default(ir, name);
        let list = |name| attr(name).and_then(Attr::read::<Vec<i64>>).unwrap_or_default();
        let (padding, explicit) = (attr("padding")?.read()?, list("explicit_paddings"));
        require((padding == Padding::Explicit) != explicit.is_empty())?;
        let sliding = Sliding::new(list("strides"), padding, attr("data_format")?.read()?);
        Some(sliding.dilated(list("dilations")).padded(explicit))
    }

    pub fn dilated(self, dilations: Vec<i64>) -> Sliding {
        Sliding { dilations, ..self }
    }

    pub fn padded(self, explicit: Vec<i64>) -> Sliding {
        Sliding { explicit, ..self }
    }

    pub fn has_unit_strides(&self) -> bool {
        self.strides.iter().all(|&stride| stride == 1)
    }

    /// The window of `size` along one axis of an image of this shape. Its size may be dynamic if the padding is not.
    pub(super) fn window(&self, image: &[i64], axis: usize, size: i64) -> Option<Window> {
        let (stride, dilation) = (*self.strides.get(axis)?, self.dilations.get(axis).copied().unwrap_or(1));
        let [low, high] = self.explicit.as_chunks().0.get(axis).copied().unwrap_or_default();
        let window = Window { size, stride, dilation, low, high, base_dilation: 1 };
        require(size > 0 && stride > 0)?;
        if image[axis] == DYNAMIC {
            return if self.is_same { window.padded_same(1).filter(|_| stride == 1) } else { Some(window) };
        }
        if self.is_same {
            return window.padded_same(image[axis]);
        }
        // A window that overhangs by more than a stride is an error, not an empty result.
        require(window.span()?.checked_sub(stride)? <= image[axis].checked_add(low)?.checked_add(high)?)?;
        Some(window)
    }

    /// How an image and a filter of these shapes are convolved.
    pub fn plan(&self, image: &[i64], filter: &[i64], layout: &Layout) -> Option<Convolution> {
        require(filter.len() == image.len() && layout.spatial.len() + 2 == image.len())?;
        let data = self.channels.layout(image.len())?;
        let window = |(&axis, &own): (&usize, &usize)| self.window(image, axis, filter[own]);
        Some(Convolution {
            windows: data.spatial.iter().zip(&layout.spatial).map(window).collect::<Option<_>>()?,
            feature_groups: image[data.feature].checked_div(filter[layout.feature])?,
            batch_groups: 1,
            input: data.clone(),
            filter: layout.clone(),
            output: data,
        })
    }

    /// Convolves with a filter of any layout. If it has fewer inputs than `x` has channels, they form groups.
    pub fn convolve_with(&self, x: &Tensor, filter: &Tensor, layout: &Layout) -> Output {
        convolve(x, filter, &self.plan(x.shape(), filter.shape(), layout)?)
    }

    pub fn convolve(&self, x: &Tensor, filter: &Tensor) -> Output {
        self.convolve_with(x, filter, &hwio(filter.shape())?)
    }

    /// How the gradient of the output is convolved with the turned filter, to give that of the image.
    pub fn plan_input_gradient(&self, sizes: &[i64], filter: &[i64], gradient: &[i64]) -> Option<Convolution> {
        let mut how = self.plan(sizes, filter, &hwio(filter)?).filter(|_| gradient.len() == sizes.len())?;
        for (window, &axis) in how.windows.iter_mut().zip(&how.input.spatial) {
            let places = window.outputs(sizes[axis]).filter(|&places| places == gradient[axis])?;
            let (low, high) =
                (window.span()? - 1 - window.low, sizes[axis] + window.low - ((places - 1) * window.stride + 1).max(0));
            *window = Window { stride: 1, base_dilation: window.stride, low, high, ..*window };
        }
        Some(how)
    }

    /// The gradient of [`Sliding::convolve`] for an input of `sizes`, which is the transposed convolution.
    pub fn input_gradient(&self, mut sizes: Vec<i64>, filter: &Tensor, gradient: &Tensor) -> Output {
        let (layout, data) = (hwio(filter.shape())?, self.channels.layout(gradient.rank())?);
        let (kernel, &[taken, made]) = filter.shape().split_last_chunk()?;
        if sizes.len() == kernel.len() {
            sizes.insert(0, gradient.shape()[0]);
            sizes.insert(data.feature.min(sizes.len()), taken);
        }
        let how = self.plan_input_gradient(&sizes, filter.shape(), gradient.shape())?;
        // Within each group, the filter's inputs and outputs change places.
        let (groups, taps) = (how.feature_groups, shape::element_count(kernel)? as i64);
        let grouped = filter.reverse(&layout.spatial)?.reshape(&[taps, taken, groups, made.checked_div(groups)?])?;
        let turned = grouped.transpose(&[0, 3, 2, 1])?.reshape(&[kernel, &[made / groups, groups * taken]].concat())?;
        convolve(gradient, &turned, &how).filter(|result| result.shape() == sizes)
    }

    /// How the image is convolved with the gradient of the output, to give that of the filter.
    pub fn plan_filter_gradient(&self, image: &[i64], filter: &[i64], gradient: &[i64]) -> Option<Convolution> {
        let how = self.plan(image, filter, &hwio(filter)?).filter(|_| gradient.len() == image.len())?;
        let turned = |(window, &axis): (&Window, &usize)| {
            let places = window.outputs(image[axis]).filter(|&places| places == gradient[axis])?;
            let high = window.span()? + (places - 1) * window.stride - image[axis] - window.low;
            Some(Window { size: places, stride: window.dilation, dilation: window.stride, high, ..*window })
        };
        let swapped = |layout: &Layout| Layout { outer: layout.feature, feature: layout.outer, ..layout.clone() };
        Some(Convolution {
            windows: how.windows.iter().zip(&how.input.spatial).map(turned).collect::<Option<_>>()?,
            feature_groups: 1,
            batch_groups: how.feature_groups,
            input: swapped(&how.input),
            filter: swapped(&how.output),
            output: swapped(&how.filter),
        })
    }

    /// The gradient of [`Sliding::convolve`] for a filter of `sizes`.
    pub fn filter_gradient(&self, x: &Tensor, sizes: Vec<i64>, gradient: &Tensor) -> Output {
        let how = self.plan_filter_gradient(x.shape(), &sizes, gradient.shape())?;
        convolve(x, gradient, &how).filter(|result| result.shape() == sizes)
    }

    pub fn depthwise(&self, x: &Tensor, filter: &Tensor) -> Output {
        require(x.shape()[self.channels.layout(x.rank())?.feature] == *filter.shape().get(2)?)?;
        self.convolve(x, &filter.borrowed().reshape(&as_groups(filter.shape())?)?)
    }

    pub fn depthwise_input_gradient(&self, sizes: Vec<i64>, filter: &Tensor, gradient: &Tensor) -> Output {
        self.input_gradient(sizes, &filter.borrowed().reshape(&as_groups(filter.shape())?)?, gradient)
    }

    pub fn depthwise_filter_gradient(&self, x: &Tensor, sizes: Vec<i64>, gradient: &Tensor) -> Output {
        self.filter_gradient(x, as_groups(&sizes)?, gradient)?.reshape(&sizes)
    }
}

pub fn hwio(filter: &[i64]) -> Option<Layout> {
    Some(Layout::spatial_first(filter.len().checked_sub(2)?))
}

/// The shape of a depthwise filter as that of a grouped one, with one input in each group.
pub fn as_groups(filter: &[i64]) -> Option<Vec<i64>> {
    let (kernel, &[channels, multiplier]) = filter.split_last_chunk()?;
    Some([kernel, &[1, channels.checked_mul(multiplier)?]].concat())
}

/// The shape of an operand that is there only to give it.
pub fn sizes(x: &Tensor) -> Vec<i64> {
    x.shape().to_vec()
}
