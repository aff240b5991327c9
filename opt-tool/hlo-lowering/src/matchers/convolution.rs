//! A convolution, in whatever layout.

use relit_hlo::stablehlo;
use relit_rewrite::prelude::*;

use super::slide::Slide;
use super::values::dims;

/// The layout with the batch first and the channels last. A layout lists the batch axis, the channel axis and then the
/// spatial ones. That of a kernel starts with its input and output channels.
pub fn channels_last(rank: usize) -> Vec<i64> {
    [0, rank as i64 - 1].into_iter().chain(1..rank as i64 - 1).collect()
}

/// The layout of a kernel whose spatial axes come first, and then its input and output channels.
pub fn spatial_first(rank: usize) -> Vec<i64> {
    [rank as i64 - 2, rank as i64 - 1].into_iter().chain(0..rank as i64 - 2).collect()
}

pub const OHWI: [i64; 4] = [3, 0, 1, 2];
pub const IHWO: [i64; 4] = [0, 3, 1, 2];

/// One whose operands and result have one type of elements, and whose kernel has a static shape.
pub struct Convolution {
    pub input: Value,
    pub kernel: Value,
    pub ty: Type,
    /// Of the input, the kernel and the result.
    pub layouts: [Vec<i64>; 3],
    pub slides: Vec<Slide>,
    pub groups: i64,
    /// Of each group.
    pub input_channels: i64,
    /// Of all groups.
    pub output_channels: i64,
}

impl Convolution {
    pub fn of(op: impl View, ir: &Ir) -> Option<Convolution> {
        let op = stablehlo::Convolution::wrap(op.op());
        let (input, kernel, ty) = (op.lhs(ir), op.rhs(ir), op.result_type(ir));
        require([input, kernel].iter().all(|operand| operand.ty(ir).element() == ty.element()))?;
        require(op.batch_group_count(ir) == 1 && kernel.ty(ir).has_static_shape())?;
        let (layouts, slides) = (op.dimension_numbers(ir).layouts(), Slide::of_convolution(op, ir)?);
        let [input_channels, output_channels] = [0, 1].map(|role| dims(kernel, ir)[layouts[1][role] as usize]);
        let groups = op.feature_group_count(ir);
        Some(Convolution { input, kernel, ty, layouts, slides, groups, input_channels, output_channels })
    }

    pub fn rank(&self) -> usize {
        self.slides.len() + 2
    }

    /// Whether it spreads its input, as a transposed convolution does.
    pub fn is_spreading(&self) -> bool {
        self.slides.iter().any(|slide| slide.spread > 1)
    }

    /// Whether each input channel is convolved by itself.
    pub fn is_depthwise(&self) -> bool {
        self.groups > 1 && self.input_channels == 1
    }

    /// Whether one transposed convolution can do it, if that is cropped afterwards.
    pub fn is_transposed(&self) -> bool {
        self.is_spreading()
            && self.groups == 1
            && self.ty.has_static_shape()
            && self.slides.iter().all(Slide::is_transposable)
    }

    pub fn has_channels_last(&self) -> bool {
        self.layouts[0] == channels_last(self.rank()) && self.layouts[2] == self.layouts[0]
    }

    /// The spatial axes that the op reads backwards, or with `false` forwards, in a kernel of this layout.
    pub fn kernel_axes(&self, layout: &[i64], is_reversed: bool) -> Vec<i64> {
        let axes = self.slides.iter().zip(&layout[2..]).filter(|(slide, _)| slide.is_reversed == is_reversed);
        axes.map(|(_, &axis)| axis).collect()
    }
}
