//! Ops that count, or move elements.

use relit_hlo::mhlo;
use relit_hlo_lowering::lower::gather::{self, skips_clamping};
use relit_hlo_lowering::lower::kit::int;
use relit_hlo_lowering::lower::movement::{self, is_index_list};
use relit_hlo_lowering::lower::slices;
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
        movement::dynamic_iota::<TensorFlow>,
        movement::dynamic_reshape::<TensorFlow>,
        movement::iota::<TensorFlow>,
        movement::pad::<TensorFlow>,
        movement::reshape::<TensorFlow>,
        slices::dynamic_slice::<TensorFlow>,
        slices::dynamic_update_slice::<TensorFlow>,
        slices::real_dynamic_slice::<TensorFlow>,
        slices::slice::<TensorFlow>,
        concatenate,
        index_select,
        report_dynamic_gather,
        reverse,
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
