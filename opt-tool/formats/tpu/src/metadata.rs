//! The `TPUCompileMetadataProto`, which tells the compiler about a program's arguments, results and devices.

use relit_graphdef::schema::{DATA_TYPE, SHAPE};
use relit_graphdef::{shape_proto, type_number};
use relit_ir::{Attr, Diagnostic, Function, Ir, Name, Op, Type, ensure};
use relit_protobuf::{Enum, Message, MessageRef, numbered_from_zero};
use relit_sharding::{SHARDING, Sharding};
use relit_tensorflow_dialects::{tf, tf_type};

use crate::{Assignment, required};

pub const INPUT_SHARDINGS: &str = "input_sharding_configuration";
pub const OUTPUT_SHARDINGS: &str = "output_sharding_configuration";
pub const USES_SPMD: &str = "use_spmd_for_xla_partitioning";
/// On a cluster: which arguments have sizes that are only bounded.
pub const BOUNDED_ARGS: &str = "_dynamic_arg_index";
/// On an argument of a program.
pub const SAME_IN_ALL_REPLICAS: &str = "mhlo.is_same_data_across_replicas";

/// The value of `enable_xla_sharding` that lets the compiler keep a variable in a format of its own.
pub const SHARDING_ALLOWED: i64 = 2;
const PARAMETER: i64 = 1;
const VARIABLE: i64 = 2;

static ARG_KIND: Enum = numbered_from_zero!("INVALID PARAMETER VARIABLE GUARANTEED_CONSTANT");
static PERMISSION: Enum = numbered_from_zero!("DISALLOWED TENTATIVE ALLOWED");
static PRECISION: Enum = numbered_from_zero!("DEFAULT BFLOAT16 FLOAT32 TENSOR_FLOAT32");
static STEP_MARKER: Enum = numbered_from_zero!(
    "STEP_MARK_AT_ENTRY STEP_MARK_AT_TOP_LEVEL_WHILE_LOOP STEP_MARK_NONE STEP_MARK_AT_SECOND_LEVEL_WHILE_LOOP"
);

relit_protobuf::messages! {
    METADATA {
        1 args: Repeated Nested(&ARG);
        2 retvals: Repeated Nested(&RETVAL);
        3 num_replicas: Implicit Signed32;
        4 num_cores_per_replica: Implicit Signed32;
        6 function_library_fingerprint: Implicit Unsigned;
        8 device_assignment: Explicit Nested(&DEVICE_ASSIGNMENT);
        9 session_handle: Implicit Bytes;
        10 guaranteed_const_fingerprint: Implicit Bytes;
        11 padding_maps: Repeated Nested(&PADDING_MAP);
        12 step_marker_location: Implicit Enum(&STEP_MARKER);
        13 xla_fusion_autotuner_thresh: Implicit Signed;
        14 enable_automatic_model_parallelism: Implicit Bool;
        15 use_spmd_for_xla_partitioning: Implicit Bool;
        17 mlir_fingerprint: Implicit Unsigned;
        18 use_auto_spmd_for_xla_partitioning: Implicit Bool;
        19 auto_spmd_mesh_shape: Repeated Signed;
        20 auto_spmd_mesh_ids: Repeated Signed;
        21 compile_options: Explicit Nested(&OPTIONS);
        22 module_name: Implicit Bytes;
        23 use_shardy_partitioner: Implicit Bool;
    }
    ARG {
        1 dtype: Implicit Enum(&DATA_TYPE);
        2 shape: Explicit Nested(&SHAPE);
        3 kind: Implicit Enum(&ARG_KIND);
        4 sharding: Explicit Nested(&SHARDING);
        5 is_same_data_across_replicas: Implicit Bool;
        6 enable_xla_sharding: Implicit Enum(&PERMISSION);
        7 fast_mem: Implicit Bool;
        8 retval_index_for_sharding: Implicit Signed32;
        9 unrestricted_layout: Implicit Bool;
        10 name: Implicit Bytes;
        11 requires_xla_broadcast: Implicit Bool;
        12 is_bounded_dynamic_dim: Repeated Bool;
    }
    RETVAL {
        1 sharding: Explicit Nested(&SHARDING);
    }
    DEVICE_ASSIGNMENT {
        1 replica_count: Implicit Signed32;
        2 computation_count: Implicit Signed32;
        3 computation_devices: Repeated Nested(&COMPUTATION_DEVICES);
    }
    COMPUTATION_DEVICES {
        1 replica_device_ids: Repeated Signed;
    }
    PADDING_MAP {
        1 arg_index: Implicit Signed32;
        2 shape_index: Implicit Signed32;
        3 padding_arg_index: Implicit Signed32;
    }
    OPTIONS {
        1 matrix_unit_operand_precision: Implicit Enum(&PRECISION);
    }
}

/// The metadata that a compile op holds.
pub fn of_compile(op: tf::TPUCompileMlir, ir: &Ir) -> Result<MessageRef<'static>, Diagnostic> {
    let bytes = required::<Name>(*op, "metadata", ir)?.as_bytes();
    METADATA.read(bytes).map_err(|why| op.error(ir, format_args!("has malformed metadata: {why}")))
}

/// The `count` shardings that a cluster lists in the attribute `name`, each with its `OpSharding`.
pub fn shardings(cluster: Op, name: &str, count: usize, ir: &Ir) -> Result<Vec<(Sharding, Message)>, Diagnostic> {
    let listed: &[Attr] = required(cluster, name, ir)?;
    let size = listed.len();
    ensure!(
        cluster,
        ir,
        size == count,
        "bad '{name}' attribute, expected array attribute of size {count}, got size {size}"
    );
    let read = |(index, member): (usize, &Attr)| {
        let bad = |why: String| cluster.error(ir, format_args!("bad '{name}' attribute at index {index}{why}"));
        let given = member.as_name().ok_or_else(|| bad(", not a string".to_owned()))?;
        let sharding = Sharding::parse(given.as_bytes()).map_err(|why| bad(format!(" with value '{given}': {why}")))?;
        Ok((sharding, relit_sharding::message(given.as_bytes()).expect("it has been parsed")))
    };
    listed.iter().enumerate().map(read).collect()
}

/// The metadata of a cluster that runs `program` on its operands.
pub fn for_cluster(cluster: Op, program: Function, devices: &Assignment, ir: &Ir) -> Result<Message, Diagnostic> {
    let metadata = without_devices(cluster, program, devices.replicas.len(), devices.replicas[0].len(), ir)?;
    Ok(metadata.with_all("device_assignment", device_assignment(devices)))
}

/// The same for a runtime that chooses the devices itself.
pub fn without_devices(
    cluster: Op,
    program: Function,
    replicas: usize,
    cores: usize,
    ir: &Ir,
) -> Result<Message, Diagnostic> {
    let marker = match required::<&str>(cluster, "step_marker_location", ir)? {
        "" => 0,
        name => (STEP_MARKER.number)(name).ok_or_else(|| {
            cluster.error(ir, format_args!("bad 'step_marker_location' attribute with value '{name}'"))
        })?,
    };
    let options = cluster.read::<Name>(ir, "tpu_compile_options_proto");
    let options = options.map(|bytes| OPTIONS.read(bytes.as_bytes())).transpose();
    let options = options.map_err(|_| cluster.error(ir, "failed to parse 'tpu_compile_options_proto'"))?;

    let bounded: Vec<i64> = cluster.read(ir, BOUNDED_ARGS).unwrap_or_default();
    let inputs = shardings(cluster, INPUT_SHARDINGS, cluster.operands(ir).len(), ir)?;
    let mut metadata = METADATA.message();
    for (index, (ty, (_, sharding))) in cluster.operand_types(ir).into_iter().zip(inputs).enumerate() {
        let is_shared = index < program.inputs(ir).len()
            && program.arg_attr(ir, index, SAME_IN_ALL_REPLICAS).and_then(Attr::as_bool) == Some(true);
        let arg = argument(ty).ok_or_else(|| {
            let why = format_args!("Converting {} to DataType", ty.element());
            cluster.error(ir, format_args!("failed to determine operand type at index {index}: {why}"))
        })?;
        let arg = arg.with("sharding", sharding).with("is_same_data_across_replicas", is_shared);
        metadata = metadata.with("args", arg.with("is_bounded_dynamic_dim", bounded.contains(&(index as i64))));
    }
    let outputs = shardings(cluster, OUTPUT_SHARDINGS, cluster.results(ir).len(), ir)?;
    let is_set = |name| cluster.read(ir, name) == Some(true);
    Ok(metadata
        .with_all("retvals", outputs.into_iter().map(|(_, sharding)| RETVAL.message().with("sharding", sharding)))
        .with("num_replicas", replicas)
        .with("num_cores_per_replica", cores)
        .with("step_marker_location", marker)
        .with(USES_SPMD, is_set(USES_SPMD))
        .with_all("compile_options", options.map(MessageRef::to_message))
        .with("use_shardy_partitioner", is_set("use_shardy_partitioner")))
}

fn argument(ty: Type) -> Option<Message> {
    let kind = if tf_type::is_resource(ty) { VARIABLE } else { PARAMETER };
    Some(ARG.message().with("dtype", type_number(ty).ok()?).with("shape", shape_proto(ty.shape())).with("kind", kind))
}

/// `None` without a topology.
fn device_assignment(devices: &Assignment) -> Option<Message> {
    let (replicas, cores) = (devices.replicas.len(), devices.replicas[0].len());
    let mut assignment = DEVICE_ASSIGNMENT.message().with("replica_count", replicas).with("computation_count", cores);
    for core in 0..cores {
        let ids: Vec<i64> = devices.replicas.iter().map(|replica| replica[core].id).collect::<Option<_>>()?;
        assignment =
            assignment.with("computation_devices", COMPUTATION_DEVICES.message().with_all("replica_device_ids", ids));
    }
    Some(assignment)
}
