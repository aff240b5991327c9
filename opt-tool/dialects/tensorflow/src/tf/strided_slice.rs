//! What a `tf.StridedSlice` takes from each dimension.

use relit_ir::tensor::SliceRange;
use relit_rewrite::prelude::*;

/// The bit masks of a strided slice. Bit `i` is about entry `i` of its begin, end and strides.
#[derive(Clone, Copy, Default)]
pub struct SliceMasks {
    pub begin: i64,
    pub end: i64,
    pub ellipsis: i64,
    pub new_axis: i64,
    pub shrink_axis: i64,
}

pub struct SlicePlan {
    /// One for each dimension of the input.
    pub ranges: Vec<SliceRange>,
    /// The shape of the result, with new axes and without shrunk ones.
    pub shape: Vec<i64>,
}

impl SliceMasks {
    /// The masks of any op that has them as `begin_mask` and so on.
    pub fn of(op: Op, ir: &Ir) -> SliceMasks {
        let mask = |name| op.read(ir, name).unwrap_or(0);
        SliceMasks {
            begin: mask("begin_mask"),
            end: mask("end_mask"),
            ellipsis: mask("ellipsis_mask"),
            new_axis: mask("new_axis_mask"),
            shrink_axis: mask("shrink_axis_mask"),
        }
    }

    /// The slice of a tensor of the static shape `input`. `None` if it would fail.
    pub fn plan(self, input: &[i64], begin: &[i64], end: &[i64], strides: &[i64]) -> Option<SlicePlan> {
        let count = begin.len();
        require(count < 32 && end.len() == count && strides.len() == count)?;
        let has = |mask: i64, entry: usize| mask >> entry & 1 == 1;
        let takes_dimension = |entry| !has(self.ellipsis | self.new_axis, entry);
        let skipped = input.len().checked_sub((0..count).filter(|&entry| takes_dimension(entry)).count())?;
        let (mut plan, mut sizes) = (SlicePlan { ranges: Vec::new(), shape: Vec::new() }, input.iter().copied());
        for entry in 0..count {
            if has(self.ellipsis, entry) {
                sizes.by_ref().take(skipped).for_each(|size| plan.keep(SliceRange::new(0, size)));
            } else if has(self.new_axis, entry) {
                plan.shape.push(1);
            } else if has(self.shrink_axis, entry) {
                let size = sizes.next()?;
                let index = if begin[entry] < 0 { begin[entry].checked_add(size)? } else { begin[entry] };
                require((0..size).contains(&index) && strides[entry] > 0)?;
                plan.ranges.push(SliceRange::new(index, 1));
            } else {
                let bound = |mask, bounds: &[i64]| (!has(mask, entry)).then_some(bounds[entry]);
                plan.keep(SliceRange::clamped(
                    sizes.next()?,
                    bound(self.begin, begin),
                    bound(self.end, end),
                    strides[entry],
                )?);
            }
        }
        sizes.for_each(|size| plan.keep(SliceRange::new(0, size)));
        Some(plan)
    }
}

impl SlicePlan {
    fn keep(&mut self, range: SliceRange) {
        self.shape.push(range.count);
        self.ranges.push(range);
    }
}
