//! The attributes with which TensorFlow tells the bridge where an op is to run.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DeviceName};
use relit_tensorflow_dialects::tf_device::Cluster;

/// The name of the cluster that an op belongs to.
pub const CLUSTER: &str = "_replication_info";
/// The kind of device that an op is compiled for.
pub const DEVICE_TYPE: &str = "_xla_compile_device_type";
/// TensorFlow 1's way to say both, for a TPU.
pub const LEGACY_CLUSTER: &str = "_tpu_replicate";
/// On a `tf.TPUCompilationResult`: the cluster that it tells about.
pub const STATUS_OF: &str = "_tpu_compilation_status";
/// An op of a cluster that runs on the host.
pub const ON_HOST: &str = "_xla_outside_compilation";
/// On a cluster: what XLA cannot compile may run on the host.
pub const SOFT_PLACEMENT: &str = "allow_soft_placement";
/// On a replicate: the arguments that are variables with the same content in every replica.
pub const MIRRORED: &str = "_mirrored_variable_indices";
/// On the ops that bring a weight to one replica, which hands it to the others.
pub const WEIGHT_DISTRIBUTION: &str = "_ici_weight_distribution_mlir_bridge_marker";
pub const SHARDING: &str = "_XlaSharding";
pub const SHARDING_V2: &str = "_XlaShardingV2";
/// On an argument or result of a program.
pub const PROGRAM_SHARDING: &str = "mhlo.sharding";
/// On an argument of a program: the result that may reuse its memory.
pub const ALIASED_RESULT: &str = "tf.aliasing_output";
/// On an argument or result of a function.
pub const ARG_DEVICE: &str = "tf.device";

/// The bytes of a string attribute.
pub fn text(op: Op, name: &str, ir: &Ir) -> Option<Name> {
    op.attr(ir, name)?.as_name()
}

/// An op names both its cluster and a known kind of device, or neither.
pub fn check_cluster(op: Op, ir: &Ir) -> Verdict {
    match (text(op, CLUSTER, ir), text(op, DEVICE_TYPE, ir)) {
        (None, None) => Ok(()),
        (Some(cluster), Some(kind)) => {
            ensure!(op, ir, !cluster.is_empty(), "has an empty '{CLUSTER}' attribute");
            let is_known = ["", "CPU", "GPU", "TPU"].contains(&kind.as_str());
            ensure!(op, ir, is_known, "has invalid '{DEVICE_TYPE}' value '{kind}'");
            Ok(())
        }
        _ => Err(op.error(
            ir,
            format_args!("is expected to have either both or none of '{CLUSTER}' and '{DEVICE_TYPE}' attributes"),
        )),
    }
}

/// Whether `op`, or an op around it within its cluster, is marked for the host.
pub fn is_on_host(op: Op, ir: &Ir) -> bool {
    op.self_and_ancestors(ir).take_while(|op| !op.is::<Cluster>(ir)).any(|op| op.has_attr(ir, ON_HOST))
}

/// Whether `device` is of a kind such as `CPU`.
pub fn is_kind(device: &str, kind: &str) -> bool {
    DeviceName::parse(device).is_some_and(|name| name.kind.as_deref() == Some(kind))
}

/// Whether the op asks for one core of each replica, as with `/device:TPU_REPLICATED_CORE:1`.
pub fn is_on_replicated_core(op: Op, ir: &Ir) -> bool {
    text(op, tf::DEVICE, ir).is_some_and(|device| device.contains("TPU_REPLICATED_CORE"))
}

/// The device of the op that defines `value`, or of the function argument that it is.
pub fn device_of_value(value: Value, ir: &Ir) -> Option<Name> {
    match value.defining_op(ir) {
        Some(op) => text(op, tf::DEVICE, ir),
        None => arg_attr(value, ARG_DEVICE, ir)?.as_name(),
    }
}

/// An attribute of the function argument that `value` is.
pub fn arg_attr(value: Value, name: &str, ir: &Ir) -> Option<Attr> {
    let block = value.argument_of(ir).filter(|block| block.is_entry(ir))?;
    block.parent(ir)?.cast::<Function>(ir)?.arg_attr(ir, value.index(ir), name)
}

/// Sets `name` on these arguments of `function`, or removes it. Positions past the last are ignored.
pub fn set_on_args(
    function: Function,
    name: &str,
    values: impl IntoIterator<Item = (usize, Option<Attr>)>,
    ir: &mut Ir,
) {
    function.set_dictionaries(ir, Function::ARG_ATTRS, with_entries(function.arg_dictionaries(ir), name, values));
}

/// Like [`set_on_args`], for results.
pub fn set_on_results(
    function: Function,
    name: &str,
    values: impl IntoIterator<Item = (usize, Option<Attr>)>,
    ir: &mut Ir,
) {
    function.set_dictionaries(ir, Function::RESULT_ATTRS, with_entries(function.result_dictionaries(ir), name, values));
}

fn with_entries(
    mut dictionaries: Vec<Attr>,
    name: &str,
    values: impl IntoIterator<Item = (usize, Option<Attr>)>,
) -> Vec<Attr> {
    for (index, value) in values {
        if let Some(dictionary) = dictionaries.get_mut(index) {
            *dictionary = dictionary.with_entry(name, value);
        }
    }
    dictionaries
}
