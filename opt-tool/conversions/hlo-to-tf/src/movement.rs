//! Ops that count, or move elements.

use relit_hlo::mhlo;
use relit_hlo_lowering::lower::gather::{self, skips_clamping};
use relit_hlo_lowering::lower::kit::{convert, int};
use relit_hlo_lowering::lower::movement::{self, has_range, is_index_list, last_starts, starts_type};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Const};

use crate::target::TensorFlow;

patterns! {
    pub static PATTERNS = [
        gather::row_pieces::<TensorFlow>,
        gather::gather::<TensorFlow>,
        movement::broadcast,
        movement::broadcast_in_dim::<TensorFlow>,
        movement::dimension_size::<TensorFlow>,
        movement::dynamic_broadcast::<TensorFlow>,
        movement::dynamic_reshape::<TensorFlow>,
        movement::iota::<TensorFlow>,
        movement::pad::<TensorFlow>,
        movement::reshape::<TensorFlow>,
        concatenate,
        dynamic_iota,
        dynamic_slice,
        dynamic_update_slice,
        index_select,
        real_dynamic_slice,
        report_dynamic_gather,
        reverse,
        slice,
        transpose,
    ];
}

fn transpose(op: mhlo::Transpose, ir: &mut Ir) -> Rewrite {
    let order = op.permutation(ir);
    tf::Transpose::new(op.operand(ir), Const::i64s(ir, &order)).replace(op, ir)
}

fn reverse(op: mhlo::Reverse, ir: &mut Ir) -> Rewrite {
    let axes = op.dimensions(ir);
    tf::ReverseV2::new(op.operand(ir), Const::i64s(ir, &axes)).replace(op, ir)
}

fn concatenate(op: mhlo::Concatenate, ir: &mut Ir) -> Rewrite {
    let (parts, axis) = (op.inputs(ir).to_vec(), op.dimension(ir));
    tf::ConcatV2::new(parts, int::<Const>(ir, Type::i64(), axis)).replace(op, ir)
}

fn strided_slice(op: Op, [starts, limits, strides]: [Value; 3], ir: &mut Ir) -> Rewrite {
    let new = tf::StridedSlice::new(op.operand(ir, 0), starts, limits, strides);
    new.begin_mask(0).end_mask(0).ellipsis_mask(0).new_axis_mask(0).shrink_axis_mask(0).replace(op, ir)
}

fn slice(op: mhlo::Slice, ir: &mut Ir) -> Rewrite {
    let lists = [op.start_indices(ir), op.limit_indices(ir), op.strides(ir)];
    strided_slice(*op, lists.map(|list| Const::i64s(ir, &list)), ir)
}

fn real_dynamic_slice(op: mhlo::RealDynamicSlice, ir: &mut Ir) -> Rewrite {
    require(is_index_list(op.strides(ir), ir))?;
    strided_slice(*op, [op.start_indices(ir), op.limit_indices(ir), op.strides(ir)], ir)
}

fn pack(scalars: &[Value], element: Type, ir: &mut Ir) -> Value {
    tf::Pack::new(scalars).axis(0).result(Type::tensor(&[scalars.len() as i64], element)).value(ir)
}

/// A `tf.Slice` from starts that are clamped, so that it stays inside the operand.
fn dynamic_slice(op: mhlo::DynamicSlice, ir: &mut Ir) -> Rewrite {
    let (mut starts, sizes) = (op.start_indices(ir).to_vec(), op.slice_sizes(ir));
    let (element, limits) = (starts_type(&starts, ir)?, last_starts(op, ir)?);
    let (zero, ty) = (int::<Const>(ir, element, 0), Type::tensor(&[], element));
    for (start, limit) in starts.iter_mut().zip(limits) {
        let signed = tf::Cast::new(*start).truncate(false).result(ty).value(ir);
        let lowered = tf::Minimum::new(signed, int::<Const>(ir, element, limit)).result(ty).value(ir);
        *start = tf::Maximum::new(lowered, zero).result(ty).value(ir);
    }
    tf::Slice::new(op.operand(ir), pack(&starts, element, ir), Const::i64s(ir, &sizes)).replace(op, ir)
}

fn dynamic_update_slice(op: mhlo::DynamicUpdateSlice, ir: &mut Ir) -> Rewrite {
    let starts = op.start_indices(ir).to_vec();
    let element = starts_type(&starts, ir)?;
    let starts: Vec<Value> = starts.into_iter().map(|start| convert(ir, start, element)).collect();
    tf::XlaDynamicUpdateSlice::new(op.operand(ir), op.update(ir), pack(&starts, element, ir)).replace(op, ir)
}

/// A range up to a length that is known only at run time.
fn dynamic_iota(op: mhlo::DynamicIota, ir: &mut Ir) -> Rewrite {
    let (sizes, ty) = (op.output_shape(ir), op.result_type(ir));
    require(ty.rank() == Some(1) && has_range(ty.element()) && is_index_list(sizes, ir))?;
    let length = convert(ir, sizes, ty.element());
    let length = tf::Reshape::new(length, Const::indices(ir, &[])).result(ty.with_shape(&[])).value(ir);
    let [start, step] = [0.0, 1.0].map(|number| Const::scalar(ir, ty.element(), number));
    tf::Range::new(start, length, step).replace(op, ir)
}

/// A `tf.GatherV2` of indices that are clamped, as those of any gather are.
fn index_select(op: mhlo::TorchIndexSelect, ir: &mut Ir) -> Rewrite {
    let (input, mut indices, axis, batches) = (op.operand(ir), op.index(ir), op.dim(ir), op.batch_dims(ir));
    let size = input.ty(ir).dim(usize::try_from(axis).ok()?)?;
    require(is_index_list(indices, ir) && (0..=axis).contains(&batches))?;
    if !skips_clamping(ir) {
        let ty = indices.ty(ir);
        let [first, last] = [0, size - 1].map(|number| int::<Const>(ir, ty.element(), number));
        indices = mhlo::Clamp::new(first, indices, last).result(ty).value(ir);
    }
    tf::GatherV2::new(input, indices, int::<Const>(ir, Type::i64(), axis)).batch_dims(batches).replace(op, ir)
}

/// A gather from an operand of unknown size is an error, after which the other ops are still converted.
fn report_dynamic_gather(op: mhlo::Gather, ir: &mut Ir) -> Rewrite {
    if !op.operand(ir).ty(ir).has_static_shape() {
        ir.report(op.error(ir, "Dynamic shaped operand is not supported."));
    }
    None
}
