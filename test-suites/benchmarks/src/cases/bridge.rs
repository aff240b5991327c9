//! The TPU bridge, on programs of 100,000 ops: one large cluster, many small ones, or 256 replicas.

use std::iter::once;

use super::graphs::{Lines, between, with_aliases};
use super::tensorflow::OPS;
use crate::job::Case;

macro_rules! case {
    ($name:literal, $flag:literal, $input:expr) => {
        Case { name: concat!("bridge/", $name), prepare: |folder| with_aliases(folder, $input, $flag) }
    };
}

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case!("form-one-cluster-100k", "--tf-tpu-cluster-formation", marked(MARK, 1, OPS / 6, 2)),
    case!("form-many-clusters-100k", "--tf-tpu-cluster-formation", marked(MARK, OPS / 50, 8, 2)),
    case!("form-256-replicas", "--tf-tpu-cluster-formation", marked(MARK, 1, OPS / 256, 256)),
    case!("pipeline-100k", "--tf-replicated-clustering-bridge-v2", marked(LEGACY_MARK, 1, OPS / 6, 2)),
    case!("pipeline-256-replicas", "--tf-replicated-clustering-bridge-v2", marked(LEGACY_MARK, 1, OPS / 256, 256)),
    case!("mark-for-host-100k", "--tf-mark-ops-for-outside-compilation", cluster(with_host_ops())),
    case!("extract-host-ops-100k", "--tf-extract-outside-compilation", cluster(with_host_ops())),
    case!("extract-head-and-tail-100k", "--tf-extract-head-tail-outside-compilation", cluster(with_host_ops())),
    case!("merge-branches-100k", "--tf-merge-control-flow", cluster(branches())),
    case!("identify-shardings-100k", "--tf-tpu-sharding-identification", programs(OPS / 50, 16, 2)),
    case!("rewrite-100k", "--tf-tpu-rewrite", programs(OPS / 50, 16, 2)),
    case!("rewrite-256-replicas", "--tf-tpu-rewrite", programs(40, 16, 256)),
    case!("merge-variables-100k", "--tf-tpu-merge-variables-with-execute", executions()),
];

const MARK: &str = r#"_xla_compile_device_type = "TPU", _replication_info"#;
const LEGACY_MARK: &str = "_tpu_replicate";
const LAUNCH_END: &str = r#"}) {device = "/job:w/replica:0/task:0/device:TPU:0"} : () -> !v"#;
const TOPOLOGY: &str = r#"num_cores_per_replica = 1, topology = "", device_assignment = []"#;

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn module(replicas: usize, functions: impl Lines) -> impl Lines {
    let device = |name: &str| format!(r#""/job:w/replica:0/task:0/device:{name}""#);
    let tpus = list(replicas, |id| device(&format!("TPU:{id}")));
    let start = format!(
        "module attributes {{tf.versions = {{producer = 888 : i32}}, tf.devices = [{}, {}, {tpus}]}} {{",
        device("CPU:0"),
        device("TPU_SYSTEM:0")
    );
    once(start).chain(functions).chain(once("}".into()))
}

/// Clusters in which each step takes an input for each replica, and gives an output.
fn marked(mark: &'static str, clusters: usize, steps: usize, replicas: usize) -> impl Lines {
    let cluster = move |c: usize| {
        let mark = format!(r#"{mark} = "c{c}""#);
        let start =
            format!(r#""tf.TPUReplicateMetadata"() {{{mark}, num_replicas = {replicas}, {TOPOLOGY}}} : () -> ()"#);
        let types = list(replicas, |_| "!v".into());
        let step = move |s: usize| {
            let inputs = list(replicas, |r| if r == s % replicas { "%y".into() } else { "%x".into() });
            let last = if s == 0 { "%x".into() } else { format!("%t{c}_{}", s - 1) };
            format!(
                r#"%i{c}_{s} = "tf.TPUReplicatedInput"({inputs}) : ({types}) -> !v
%m{c}_{s} = "tf.Mul"(%i{c}_{s}, {last}) {{{mark}}} : (!v, !v) -> !v
%a{c}_{s} = "tf.AddV2"(%m{c}_{s}, %x) {{{mark}}} : (!v, !v) -> !v
%t{c}_{s} = "tf.Tanh"(%a{c}_{s}) {{{mark}}} : (!v) -> !v
%o{c}_{s}:{replicas} = "tf.TPUReplicatedOutput"(%t{c}_{s}) : (!v) -> ({types})
"tf.AssignAddVariableOp"(%r, %o{c}_{s}#0) : (!r, !v) -> ()"#
            )
        };
        once(start).chain((0..steps).map(step))
    };
    let start = "func.func @main(%x: !v, %y: !v, %r: !r) { tf_executor.graph { %all = tf_executor.island {";
    let end = "tf_executor.yield }\ntf_executor.fetch %all : !tf_executor.control }\nreturn }";
    module(replicas, between(start, (0..clusters).flat_map(cluster), end))
}

fn cluster(body: impl Lines) -> impl Lines {
    let start = r#"func.func @main(%0: !v, %c: tensor<i1>) -> !v { %all = "tf_device.cluster"() ({"#;
    let end = format!("}}) {{{TOPOLOGY}, allow_soft_placement = true}} : () -> !v\nreturn %all : !v\n}}");
    module(1, between(start, body, &end))
}

/// A chain of ops, of which every tenth is for the host.
fn with_host_ops() -> impl Lines {
    let op = |at: usize| {
        let mark = if at % 10 == 5 { r#"{_xla_outside_compilation = "0"}"# } else { "" };
        format!(r#"%{at} = "tf.Tanh"(%{}) {mark} : (!v) -> !v"#, at - 1)
    };
    (1..=OPS).map(op).chain(once(format!("tf_device.return %{OPS} : !v")))
}

/// A chain of branches on one condition, which an op between them breaks after every tenth.
fn branches() -> impl Lines {
    let step = |at: usize| {
        let branch = |name| format!(r#"{{ %b = "tf.{name}"(%{}) : (!v) -> !v "tf.Yield"(%b) : (!v) -> () }}"#, at - 1);
        match at % 10 {
            0 => format!(r#"%{at} = "tf.Tanh"(%{}) : (!v) -> !v"#, at - 1),
            _ => format!(
                r#"%{at} = "tf.IfRegion"(%c) ({}, {}) {{is_stateless = true}} : (tensor<i1>) -> !v"#,
                branch("Sin"),
                branch("Cos")
            ),
        }
    };
    (1..=OPS / 5).map(step).chain(once(format!("tf_device.return %{} : !v", OPS / 5)))
}

/// Outlined clusters, each with three ops for each of its inputs.
fn programs(count: usize, inputs: usize, replicas: usize) -> impl Lines {
    let (types, shardings) = (list(inputs, |_| "!v".into()), list(inputs, |_| r#""""#.into()));
    let (own, args) = (list(replicas, |_| "%x".into()), list(inputs, |_| "%a".into()));
    let call = move |p: usize| {
        format!(
            r#"%{p}:{replicas} = tf_device.replicate([{own}] as %a: !v) {{n = {replicas} : i32}} {{
%c = "tf_device.cluster_func"({args}) {{func = @p{p}, _replication_info = "c{p}", _xla_compile_device_type = "TPU",
  {TOPOLOGY}, step_marker_location = "", use_spmd_for_xla_partitioning = false,
  input_sharding_configuration = [{shardings}], output_sharding_configuration = [""]}} : ({types}) -> !v
tf_device.return %c : !v
}}"#
        )
    };
    let program = move |p: usize| {
        let step = |at: usize| {
            format!(
                r#"%s{at} = "tf.XlaSharding"(%a{at}) {{_XlaSharding = "", sharding = ""}} : (!v) -> !v
%m{at} = "tf.Mul"(%s{at}, %{}) : (!v, !v) -> !v
%t{at} = "tf.Tanh"(%m{at}) : (!v) -> !v"#,
                if at == 0 { "a0".into() } else { format!("t{}", at - 1) }
            )
        };
        let start = format!("func.func private @p{p}({}) -> !v {{", list(inputs, |at| format!("%a{at}: !v")));
        once(start).chain((0..inputs).map(step)).chain(once(format!("return %t{} : !v\n}}", inputs - 1)))
    };
    let main = between("func.func @main(%x: !v) {", (0..count).map(call), "return\n}");
    module(replicas, main.chain((0..count).flat_map(program)))
}

/// Executions that each update the variable of the one before.
fn executions() -> impl Lines {
    let step = |at: usize| {
        format!(
            r#"%v{at} = "tf.ReadVariableOp"(%r) : (!r) -> !v
%e{at} = "tf_device.launch"() ({{
%e = "tf.TPUExecute"(%v{at}, %key) : (!v, tensor<3x!tf_type.string>) -> !v
tf_device.return %e : !v
{LAUNCH_END}
"tf.AssignVariableOp"(%r, %e{at}) : (!r, !v) -> ()"#
        )
    };
    let start = r#"func.func @main(%r: !r {tf.device = "/job:w/replica:0/task:0/device:TPU:0"},
        %key: tensor<3x!tf_type.string>) {"#;
    between(start, (0..OPS / 5).map(step), "return\n}")
}
