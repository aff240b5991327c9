//! Ops that can work on a tensor as it was before a transpose, once their attributes or constants are permuted.

use relit_ir::tensor::{permutation, shape};
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DataFormat};

use super::formats::{format_of, order_between, set_format};

/// Makes `op` fit for its first operand without the transpose by `order`, which the caller then bypasses. Returns
/// whether the first result now needs that transpose, or `None`, with nothing changed, if the op cannot do without.
pub fn absorb(op: tf::AbsorbsTranspose, order: &[i64], ir: &mut Ir) -> Option<bool> {
    ir.cursor_before(op);
    if let Some(mean) = op.cast::<tf::Mean>(ir) {
        return absorb_in_mean(mean, order, ir);
    } else if let Some(pad) = op.cast::<tf::Pad>(ir) {
        let paddings = unpermuted(pad.paddings(ir), order, ir)?;
        let paddings = tf::constant(ir, paddings);
        pad.set_paddings(ir, paddings);
        unpermute_result(*op, order, ir);
    } else {
        let op = op.cast::<tf::LayoutSensitive>(ir)?;
        let own = format_of(op, ir)?;
        let is_source = |&format: &DataFormat| order_between(format, own).is_some_and(|between| between == order);
        set_format(op, [DataFormat::Nhwc, DataFormat::Nchw].into_iter().find(is_source)?, false, ir)?;
    }
    Some(true)
}

pub fn unpermute_result(op: Op, order: &[i64], ir: &mut Ir) {
    ir.set_type(op.result(ir), transposed_type(op.result_type(ir), &permutation::inverse(order)));
}

/// A constant with one row for each axis, as it is before the transpose.
fn unpermuted(rows: Value, order: &[i64], ir: &Ir) -> Option<Dense> {
    let (ty, numbers) = (rows.dense(ir)?.ty(), rows.ints(ir)?);
    require(ty.dim(0) == Some(order.len() as i64) && !numbers.is_empty())?;
    let rows: Vec<&[i64]> = numbers.chunks(numbers.len() / order.len()).collect();
    Some(Dense::from_i64s(ty, permutation::pick(&rows, &permutation::inverse(order)).concat()))
}

fn absorb_in_mean(mean: tf::Mean, order: &[i64], ir: &mut Ir) -> Option<bool> {
    let axes = mean.reduction_indices(ir);
    let reduced = axes.ints(ir)?.into_iter().map(|axis| Some(order[shape::axis(axis, order.len())?]));
    let reduced: Vec<i64> = reduced.collect::<Option<_>>()?;
    // Without the reduced axes, only a transpose of another order would put the others right.
    let keeps_dims = mean.keep_dims(ir);
    require(keeps_dims || order.iter().filter(|axis| !reduced.contains(axis)).is_sorted())?;
    require(!keeps_dims || mean.result_type(ir).rank().is_none_or(|rank| rank == order.len()))?;
    let axes = tf::constant(ir, Dense::from_i64s(axes.dense(ir)?.ty(), reduced));
    mean.set_reduction_indices(ir, axes);
    if keeps_dims {
        unpermute_result(*mean, order, ir);
    }
    Some(keeps_dims)
}
