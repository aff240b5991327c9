//! Mapped outside compilation: every core sends its own rows to its own host, which runs the ops on just those.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, XlaHostComputeMlir};
use relit_tensorflow_dialects::tf_device::{Cluster, Launch};
use relit_tensorflow_dialects::tf_type::ShapeAttr;

use super::groups::Exchange;
use crate::marks::{self, SHARDING};

pub const MAPPED: &str = "_xla_map_outside_compilation";

/// The cluster's cores, if the `marked` ops are mapped.
pub fn cores(cluster: Cluster, marked: &[Op], ir: &Ir) -> Result<Option<usize>, Diagnostic> {
    let is_mapped = marked[0].has_attr(ir, MAPPED);
    for op in marked {
        if op.has_attr(ir, MAPPED) != is_mapped {
            let message = "Cannot mix map_outside_compilation with ordinary outside_compilation in the same graph.";
            return Err(op.error(ir, message));
        }
        let is_nested = op.parent(ir) != Some(*cluster);
        ensure!(op, ir, !is_mapped || !is_nested, "map_outside_compilation inside control flow is not implemented.");
    }
    is_mapped.then(|| relit_tpu::cores_per_replica(*cluster, ir)).transpose()
}

/// The type of one core's rows of `value`.
fn shard_type(value: Value, op: Op, cores: usize, ir: &Ir) -> Result<Type, Diagnostic> {
    let refuse = |what: &str| op.error(ir, format_args!("A map_outside_compilation op's input and output {what}"));
    let shape = value.ty(ir).shape().ok_or_else(|| refuse("types must be ranked tensors."))?;
    let rows = value.ty(ir).shape().and_then(|shape| shape.first()).filter(|&&rows| rows != DYNAMIC);
    let rows =
        rows.ok_or_else(|| refuse("shapes must have rank at least one and the first dimension must be known."))?;
    if rows % cores as i64 != 0 {
        return Err(refuse(&format!("shapes must be divisible by num_cores_per_replica={cores}")));
    }
    Ok(value.ty(ir).with_shape(&[&[rows / cores as i64], &shape[1..]].concat()))
}

pub fn keeps_whole_types(ir: &Ir) -> bool {
    upstream_fault!(
        ir,
        "mapped-host-types",
        "The host's ops keep the types of whole tensors, though they get one core's rows"
    )
}

/// The sharding that the producers of all `inputs` state.
fn common_sharding(inputs: &[Value], op: Op, ir: &Ir) -> Result<Option<Name>, Diagnostic> {
    let mut common = None;
    for producer in inputs.iter().map(|input| input.defining_op(ir)) {
        let stated = producer.and_then(|producer| marks::text(producer, SHARDING, ir));
        let missing = "A map_outside_compilation op's input should have an explicit sharding. \
                       There is no _XlaSharding attribute on the input op.";
        let stated = stated.ok_or_else(|| op.error(ir, missing))?;
        let agrees = *common.get_or_insert(stated) == stated;
        ensure!(op, ir, agrees, "All inputs and outputs of map_outside_compilation should have the same sharding.");
    }
    Ok(common)
}

/// Makes `new` at the cursor, on each core's rows. Returns it, and the whole tensors that its results are rows of.
pub fn host_compute(
    new: tf::New<XlaHostComputeMlir>,
    op: Op,
    Exchange { inputs, outputs }: &Exchange,
    cores: usize,
    ir: &mut Ir,
) -> Result<(XlaHostComputeMlir, Vec<Value>), Diagnostic> {
    let types =
        |values: &[Value]| values.iter().map(|&it| shard_type(it, op, cores, ir)).collect::<Result<Vec<_>, _>>();
    let (input_types, output_types) = (types(inputs)?, types(outputs)?);
    let stated = common_sharding(inputs, op, ir)?;
    let sharding =
        |ty: Type| stated.unwrap_or_else(|| Name::new(relit_sharding::by_rows(cores as i64, ty.rank().unwrap_or(1))));
    let mut shards = Vec::new();
    for (&input, ty) in inputs.iter().zip(input_types) {
        let shard = tf::XlaSpmdFullToShardShape::new(input).manual_sharding(sharding(ty)).dim(-1).unspecified_dims(&[]);
        shards.push(shard.result(ty).value(ir));
    }
    let new = new.manual_sharding(true).results(&output_types).insert(ir);
    new.set_inputs(ir, &shards);
    let mut wholes = Vec::new();
    for (index, (&output, shard)) in outputs.iter().zip(output_types).enumerate() {
        let ty = output.ty(ir);
        let whole = tf::XlaSpmdShardToFullShape::new(new.outputs(ir)[index]).manual_sharding(sharding(ty));
        wholes.push(whole.full_shape(ShapeAttr::new(ty.shape())).dim(-1).unspecified_dims(&[]).result(ty).value(ir));
        if !keeps_whole_types(ir) {
            ir.set_type(output, shard);
        }
    }
    Ok((new, wholes))
}

/// A copy of the first core's launch for another core, at the cursor.
pub fn host_of_core(first: Op, host: Name, core: i64, ir: &mut Ir) -> Op {
    let copy = ir.clone_op(Launch::wrap(first), &mut Mapping::new());
    copy.set_device(ir, host);
    for op in copy.walk::<Op>(ir) {
        if let Some(op) = op.cast::<tf::TPUDeviceOrdinalPlaceholder>(ir) {
            op.set_logical_core(ir, core);
        } else if let Some(op) = op.cast::<tf::XlaRecvAtHost>(ir) {
            op.set_device_ordinal(ir, core);
        } else if let Some(op) = op.cast::<tf::XlaSendFromHost>(ir) {
            op.set_device_ordinal(ir, core);
        }
    }
    *copy
}
