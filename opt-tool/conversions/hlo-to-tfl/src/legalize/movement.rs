//! Ops that count, or move elements.

use relit_core_dialects::arith::Constant;
use relit_hlo::mhlo;
use relit_hlo_lowering::lower::kit::{self, convert, finish, int};
use relit_hlo_lowering::lower::movement::{self, has_range, is_index_list, last_starts, sides_of, starts_type};
use relit_hlo_lowering::matchers::values::dims;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::target::{Lite, narrowed};

patterns! {
    pub static PATTERNS = [
        movement::broadcast,
        movement::broadcast_in_dim::<Lite>,
        movement::dimension_size::<Lite>,
        movement::dynamic_broadcast::<Lite>,
        movement::dynamic_reshape::<Lite>,
        movement::iota::<Lite>,
        movement::pad::<Lite>,
        movement::reshape::<Lite>,
        concatenate,
        dynamic_iota,
        dynamic_slice,
        dynamic_update_slice,
        interior_padding,
        real_dynamic_slice,
        reverse,
        slice,
        transpose,
    ];
}

fn transpose(op: mhlo::Transpose, ir: &mut Ir) -> Rewrite {
    let order = op.permutation(ir);
    tfl::Transpose::new(op.operand(ir), narrowed(tfl::Const::i64s(ir, &order), ir)).replace(op, ir)
}

fn reverse(op: mhlo::Reverse, ir: &mut Ir) -> Rewrite {
    let axes = op.dimensions(ir);
    tfl::ReverseV2::new(op.operand(ir), narrowed(Constant::i64s(ir, &axes), ir)).replace(op, ir)
}

fn concatenate(op: mhlo::Concatenate, ir: &mut Ir) -> Rewrite {
    tfl::Concatenation::new(op.inputs(ir)).axis(op.dimension(ir)).replace(op, ir)
}

/// The lists are the starts, the limits and the strides.
fn strided_slice(op: Op, lists: [Value; 3], ir: &mut Ir) -> Rewrite {
    let [starts, limits, strides] = lists.map(|list| narrowed(list, ir));
    let new = tfl::StridedSlice::new(op.operand(ir, 0), starts, limits, strides).offset(false);
    new.begin_mask(0).end_mask(0).ellipsis_mask(0).new_axis_mask(0).shrink_axis_mask(0).replace(op, ir)
}

fn slice(op: mhlo::Slice, ir: &mut Ir) -> Rewrite {
    let lists = [op.start_indices(ir), op.limit_indices(ir), op.strides(ir)];
    require(lists.iter().flatten().all(|&number| i32::try_from(number).is_ok()))?;
    strided_slice(*op, lists.map(|list| Constant::i64s(ir, &list)), ir)
}

fn real_dynamic_slice(op: mhlo::RealDynamicSlice, ir: &mut Ir) -> Rewrite {
    strided_slice(*op, [op.start_indices(ir), op.limit_indices(ir), op.strides(ir)], ir)
}

fn pack(scalars: &[Value], element: Type, ir: &mut Ir) -> Value {
    let count = scalars.len() as i64;
    tfl::Pack::new(scalars).axis(0).values_count(count).result(Type::tensor(&[count], element)).value(ir)
}

/// A `tfl.slice` from starts that are clamped, so that it stays inside the operand.
fn dynamic_slice(op: mhlo::DynamicSlice, ir: &mut Ir) -> Rewrite {
    let (mut starts, sizes) = (op.start_indices(ir).to_vec(), op.slice_sizes(ir));
    let (element, limits) = (starts_type(&starts, ir)?, last_starts(op, ir)?);
    let (zero, ty) = (int::<Constant>(ir, element, 0), Type::tensor(&[], element));
    for (start, limit) in starts.iter_mut().zip(limits) {
        let last = int::<Constant>(ir, element, limit);
        let raised = tfl::Maximum::new(zero, convert(ir, *start, element)).result(ty).value(ir);
        *start = tfl::Minimum::new(last, raised).result(ty).value(ir);
    }
    tfl::Slice::new(op.operand(ir), pack(&starts, element, ir), Constant::i64s(ir, &sizes)).replace(op, ir)
}

fn dynamic_update_slice(op: mhlo::DynamicUpdateSlice, ir: &mut Ir) -> Rewrite {
    let starts = op.start_indices(ir).to_vec();
    let element = starts_type(&starts, ir)?;
    let starts: Vec<Value> = starts.into_iter().map(|start| convert(ir, start, element)).collect();
    tfl::DynamicUpdateSlice::new(op.operand(ir), op.update(ir), pack(&starts, element, ir)).replace(op, ir)
}

/// Padding between elements is a `tfl.dilate` before that at the edges.
fn interior_padding(op: mhlo::Pad, ir: &mut Ir) -> Rewrite {
    let (input, filler, gaps, sides) =
        (op.operand(ir), op.padding_value(ir), op.interior_padding(ir), sides_of(op, ir));
    require(gaps.iter().any(|&gap| gap > 0) && gaps.iter().all(|&gap| gap < i32::MAX.into()))?;
    require(dims(filler, ir).is_empty())?;
    let spread = |(&size, gap): (&i64, &i64)| if size > 0 { size + (size - 1) * gap } else { size };
    let shape: Vec<i64> = dims(input, ir).iter().zip(&gaps).map(spread).collect();
    let steps = Constant::indices(ir, &gaps.iter().map(|gap| gap + 1).collect::<Vec<_>>());
    let dilated = tfl::Dilate::new(input, steps, filler).result(input.ty(ir).with_shape(&shape)).value(ir);
    let result = kit::pad(ir, dilated, filler, &sides, &vec![0; gaps.len()]);
    finish(op, result, ir)
}

/// A range up to a length that is known only at run time.
fn dynamic_iota(op: mhlo::DynamicIota, ir: &mut Ir) -> Rewrite {
    let (sizes, ty) = (op.output_shape(ir), op.result_type(ir));
    require(ty.rank() == Some(1) && has_range(ty.element()) && is_index_list(sizes, ir))?;
    let [start, step] = [0.0, 1.0].map(|number| Constant::scalar(ir, ty.element(), number));
    let length = convert(ir, sizes, ty.element());
    tfl::Range::new(start, tfl::Kit::reshape(ir, length, &[]), step).replace(op, ir)
}
