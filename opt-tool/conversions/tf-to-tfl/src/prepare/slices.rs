//! Gives a strided slice one entry for each dimension of its input: no new axes, no ellipsis, and none left out.

use relit_core_dialects::arith::Constant;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{Reshape, SliceMasks, StridedSlice};

patterns! {
    pub static PATTERNS = [reshape_for_new_axes, spell_out_dimensions];
}

fn has(mask: i64, entry: usize) -> bool {
    mask >> entry & 1 == 1
}

fn replace(
    op: StridedSlice,
    input: Value,
    [begin, end, strides]: [Value; 3],
    masks: SliceMasks,
    ir: &mut Ir,
) -> Rewrite {
    let new = StridedSlice::new(input, begin, end, strides).begin_mask(masks.begin).end_mask(masks.end);
    new.ellipsis_mask(masks.ellipsis).new_axis_mask(masks.new_axis).shrink_axis_mask(masks.shrink_axis).replace(op, ir)
}

/// The new axes are added to the input, and then taken whole.
fn reshape_for_new_axes(op: StridedSlice, ir: &mut Ir) -> Rewrite {
    let masks = SliceMasks::of(*op, ir);
    require(masks.new_axis != 0)?;
    let (ty, count) = (op.input(ir).ty(ir), op.begin(ir).ty(ir).element_count().filter(|&count| count < 32)?);
    let added = masks.new_axis & !masks.ellipsis & ((1 << count) - 1);
    let mut sizes = ty.shape()?.to_vec();
    // A reshape can leave one size open, if the others say what that is.
    require(ty.has_static_shape() || sizes.iter().filter(|&&size| size == DYNAMIC || size == 0).count() == 1)?;
    let covered = (sizes.len() + added.count_ones() as usize + 1).checked_sub(count as usize)?;
    let mut axis = 0;
    for entry in 0..count as usize {
        if has(added, entry) {
            require(axis <= sizes.len())?;
            sizes.insert(axis, 1);
        }
        axis += if has(masks.ellipsis, entry) { covered } else { 1 };
    }
    let shape = Constant::indices(ir, &relit_ir::tensor::shape::spelled(&sizes));
    let input = Reshape::new(op.input(ir), shape).result(ty.with_shape(&sizes)).value(ir);
    let (begin, end, shrink_axis) = (masks.begin | added, masks.end | added, masks.shrink_axis & !added);
    let masks = SliceMasks { begin, end, shrink_axis, new_axis: 0, ..masks };
    replace(op, input, [op.begin(ir), op.end(ir), op.strides(ir)], masks, ir)
}

/// The dimensions that an ellipsis stands for, or that come after the last entry, are taken whole.
fn spell_out_dimensions(op: StridedSlice, ir: &mut Ir) -> Rewrite {
    let (masks, sizes) = (SliceMasks::of(*op, ir), op.input(ir).ty(ir).shape()?);
    let (begin, end, strides) = (op.begin(ir).ints(ir)?, op.end(ir).ints(ir)?, op.strides(ir).ints(ir)?);
    let count = begin.len();
    require(masks.new_axis == 0 && sizes.len() < 32 && end.len() == count && strides.len() == count)?;
    let ellipsis = (0..count.min(32)).find(|&entry| has(masks.ellipsis, entry));
    require(ellipsis.is_some() || count < sizes.len())?;
    let whole = (sizes.len() + usize::from(ellipsis.is_some())).checked_sub(count)?;
    let first = ellipsis.unwrap_or(count);
    let entries = (0..first).map(Some).chain(vec![None; whole]).chain((first + 1..count).map(Some));

    let (mut lists, mut spelled) = ([const { Vec::new() }; 3], SliceMasks::default());
    for (axis, entry) in entries.enumerate() {
        let limit = if ellipsis.is_some() { 0 } else { sizes[axis].max(0) };
        let numbers = entry.map_or([0, limit, 1], |entry| [begin[entry], end[entry], strides[entry]]);
        lists.iter_mut().zip(numbers).for_each(|(list, number)| list.push(number));
        spelled.begin |= i64::from(entry.is_none_or(|entry| has(masks.begin, entry))) << axis;
        spelled.end |= i64::from(entry.is_none_or(|entry| has(masks.end, entry))) << axis;
        spelled.shrink_axis |= i64::from(entry.is_some_and(|entry| has(masks.shrink_axis, entry))) << axis;
    }
    let is_narrow = ellipsis.is_some() && lists.iter().flatten().all(|&number| i32::try_from(number).is_ok());
    let element = if is_narrow { Type::i32() } else { op.begin(ir).ty(ir).element() };
    let lists = lists.map(|list| Constant::vector(ir, element, &list));
    replace(op, op.input(ir), lists, spelled, ir)
}
