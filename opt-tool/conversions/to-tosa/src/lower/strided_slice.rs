//! Slices with steps. TOSA's have none, so an axis is cut into steps, and the first element of each is taken.

use relit_ir::tensor::SliceRange;
use relit_tensorflow_dialects::tf::SliceMasks;

use super::pad;
use crate::build::*;

/// The size that an axis is planned with if its own is not known.
const STAND_IN: i64 = 1 << 56;

/// Whether a number grew out of [`STAND_IN`].
fn is_open(number: i64) -> bool {
    number > 1 << 32
}

pub fn strided_slice(x: Value, [begin, end, strides]: [Value; 3], masks: SliceMasks, ir: &mut Ir) -> Option<Value> {
    let (input, mut strides) = (shape_of(x, ir)?, sizes_in(strides, ir).filter(|strides| strides.len() < 32)?);
    require(!input.iter().any(|&size| is_open(size)))?;
    // Bounds that are all masked need not be known.
    let all = (1 << strides.len()) - 1;
    let bounds =
        |value: Value, mask: i64| value.ints(ir).or_else(|| (mask & all == all).then(|| vec![0; strides.len()]));
    let (begin, end) = (bounds(begin, masks.begin & !masks.shrink_axis)?, bounds(end, masks.end | masks.shrink_axis)?);
    let has_entry_for_each_axis = masks.ellipsis | masks.new_axis == 0;
    let is_careless = has_entry_for_each_axis
        && upstream_fault!(
            ir,
            "tosa-strided-slice",
            "bounds are read as if each step were forward, and fitted its axis"
        );
    let mut reversed = Vec::new();
    if is_careless {
        reversed.extend((0..strides.len()).filter(|&axis| strides[axis] < 0));
        strides.iter_mut().for_each(|stride| *stride = stride.abs());
    }
    let assumed: Vec<i64> = input.iter().map(|&size| if size == DYNAMIC { STAND_IN } else { size }).collect();
    let mut plan = masks.plan(&assumed, &begin, &end, &strides)?;
    for (axis, range) in plan.ranges.iter_mut().enumerate() {
        let is_shrunk = has_entry_for_each_axis && axis < 32 && masks.shrink_axis >> axis & 1 == 1;
        let is_known =
            input[axis] != DYNAMIC || range.count == STAND_IN || (is_shrunk || is_careless) && !is_open(range.start);
        require(is_known && range.count > 0)?;
        if range.step < 0 {
            *range = SliceRange { start: range.start + (range.count - 1) * range.step, step: -range.step, ..*range };
            reversed.push(axis);
        }
    }
    let taken = reversed.into_iter().fold(take(x, &plan.ranges, ir)?, |x, axis| reverse(x, axis, ir));
    Some(reshape(taken, &plan.shape.into_iter().map(or_dynamic).collect::<Vec<_>>(), ir))
}

fn or_dynamic(count: i64) -> i64 {
    if is_open(count) { DYNAMIC } else { count }
}

/// The elements of `ranges`, whose steps are positive.
fn take(x: Value, ranges: &[SliceRange], ir: &mut Ir) -> Option<Value> {
    let [mut starts, mut sizes, mut pads, mut stepped, mut firsts, mut counts] = [const { Vec::new() }; 6];
    for (range, &whole) in ranges.iter().zip(shape_of(x, ir)?) {
        let (count, step) = (or_dynamic(range.count), if range.count == 1 { 1 } else { range.step });
        // The last step may reach past the end of the axis.
        let wanted = relit_ir::tensor::shape::multiply(count, step);
        let size = if whole == DYNAMIC { wanted } else { wanted.min(whole - range.start) };
        starts.push(range.start);
        sizes.push(size);
        pads.extend([0, wanted - size]);
        stepped.extend([count].into_iter().chain((step > 1).then_some(step)));
        firsts.extend([count].into_iter().chain((step > 1).then_some(1)));
        counts.push(count);
    }
    let steps = reshape(pad(slice(x, &starts, &sizes, ir), &pads, None, ir)?, &stepped, ir);
    Some(reshape(slice(steps, &vec![0; firsts.len()], &firsts, ir), &counts, ir))
}
