//! Replaces the ops that join or split along one axis with their successors, which list the parts of every axis.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static PASS: Pass = pass!("tf-tpu-partitioned-op-conversion", "Upgrade TPUPartitionedInput and Output to V2", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<tf::TPUPartitionedInput>(ir) {
        let parts = parts(*op, op.partition_dim(ir), op.inputs(ir).len(), ir)?;
        ir.cursor_before(op);
        tf::TPUPartitionedInputV2::new(op.inputs(ir))
            .inherit(op, ir)
            .partition_dims(&parts)
            .is_packed(false)
            .replace(op, ir);
    }
    for op in function.walk::<tf::TPUPartitionedOutput>(ir) {
        let parts = parts(*op, op.partition_dim(ir), op.output(ir).len(), ir)?;
        ir.cursor_before(op);
        tf::TPUPartitionedOutputV2::new(op.inputs(ir)).inherit(op, ir).partition_dims(&parts).replace(op, ir);
    }
    Ok(())
}

/// A negative axis means that every core has the whole tensor.
fn parts(op: Op, axis: i64, cores: usize, ir: &Ir) -> Result<Vec<i64>, Diagnostic> {
    let ty = super::content_type(*op.operand_types(ir).first().ok_or_else(|| op.error(ir, "has no operands"))?);
    let unranked =
        || op.plain_error(ir, format_args!("cannot convert op with unranked or non-tensor input type '{ty}'."));
    let rank = ty.rank().ok_or_else(unranked)? as i64;
    if axis >= rank {
        return Err(op.plain_error(ir, format_args!("cannot partition '{ty}' (rank = {rank}) along dimension {axis}.")));
    }
    Ok((0..rank).filter(|_| axis >= 0).map(|at| if at == axis { cores as i64 } else { 1 }).collect())
}
