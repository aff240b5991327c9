//! TensorFlow's executor, device and grouping passes, each on a graph that it changes.

use std::io;
use std::iter::once;

use super::tensorflow::{OPS, run};
use crate::job::{Case, Folder, Job};

/// A case that runs one pass on the lines that `$input` gives.
macro_rules! case {
    ($name:literal, $flag:literal, $input:expr) => {
        Case { name: concat!("tf/", $name, "-100k"), prepare: |folder| with_aliases(folder, $input, $flag) }
    };
}
pub(super) use case;

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case!("functional-to-executor", "--tf-functional-to-executor-conversion", function(updates(plain))),
    case!("executor-to-functional", "--tf-executor-to-functional-conversion", graph(updates(island))),
    case!("split-into-island-per-op", "--tf-executor-split-into-island-per-op", one_island(updates(plain))),
    case!("update-control-dependencies", "--tf-executor-update-control-dependencies", graph(updates(island))),
    case!("check-control-dependencies", "--tf-executor-check-control-dependencies", graph(updates(island))),
    case!("verify-for-export", "--tf-verify-for-export", graph(updates(island))),
    case!("tpu-island-outlining", "--tf-executor-tpu-v1-island-outlining", graph(updates(tpu_island))),
    case!("tpu-island-inlining", "--tf-executor-tpu-v1-island-inlining", outlined()),
    case!("legalize-tfg", "--tfe-legalize-tfg", tfg()),
    case!("simple-device-assignment", "--tf-simple-device-assignment", function(updates(plain))),
    case!("device-assignment-by-func-attr", "--tf-device-assignment-by-func-attr", function(updates(plain))),
    case!("constant-op-device-assignment", "--constant-op-device-assignment", function(updates(placed))),
    case!("tensor-device-copy", "--tf-tensor-device-copy", function(updates(placed))),
    case!("attribute-to-launch", "--tf-device-attribute-to-launch", function(with_cluster(updates(placed)))),
    case!("cluster-formation", "--tf-device-cluster-formation", function(updates(placed))),
    case!("launch-to-attribute", "--tf-launch-to-device-attribute", function(regions(launch))),
    case!("launch-outlining", "--tf-device-launch-outlining", function(regions(launch))),
    case!("launch-func-to-call", "--tf-device-convert-launch-func-to-tf-call", function(launched_calls())),
    case!("cluster-outlining", "--tf-device-cluster-outlining", function(regions(cluster))),
    case!("constant-sinking", "--tf-device-constant-sinking", function(regions(cluster))),
    case!("replicate-invariant-hoisting", "--tf-replicate-invariant-op-hoisting", graph(regions(replicate))),
    case!("replicate-to-island", "--tf-replicate-to-island", graph(regions(replicate))),
    case!("parallel-execute-to-islands", "--tf-parallel-execute-to-islands", graph(regions(parallel_execute))),
    case!("order-by-dialect", "--tf-order-by-dialect", function(two_dialects())),
    case!("group-by-dialect", "--tf-group-by-dialect", function(two_dialects())),
    case!("name-anonymous-iterators", "--tf-name-anonymous-iterators", function(iterators())),
    case!("strip-noinline", "--tf-strip-noinline-attribute", small_functions()),
    case!("strip-tf-attributes", "--tf-strip-tf-attributes", small_functions()),
];

pub trait Lines: Iterator<Item = String> {}
impl<T: Iterator<Item = String>> Lines for T {}

pub fn with_aliases(folder: &Folder, lines: impl Lines, flag: &str) -> io::Result<Job> {
    const ALIASES: &str = "!v = tensor<8xf32>\n!r = tensor<!tf_type.resource<tensor<8xf32>>>";
    run(folder, once(ALIASES.into()).chain(lines), &[flag])
}

pub fn between<L: Lines>(before: &str, lines: L, after: &str) -> impl Lines + use<L> {
    once(before.to_owned()).chain(lines).chain(once(after.to_owned()))
}

fn function(body: impl Lines) -> impl Lines {
    between(r#"func.func @f(%0: !v) attributes {tf.device = "/device:CPU:0"} {"#, body, "return\n}")
}

fn graph(nodes: impl Lines) -> impl Lines {
    function(between("tf_executor.graph {", nodes, "tf_executor.fetch\n}"))
}

fn one_island(ops: impl Lines) -> impl Lines {
    graph(between("tf_executor.island {", ops, "tf_executor.yield\n}"))
}

/// A `tf` op, in parts that each form of graph puts together in its own way.
struct Op {
    step: usize,
    result: Option<String>,
    call: String,
    attrs: String,
    signature: &'static str,
}

/// A chain of steps, each of which adds to a variable of its own.
fn updates(write: fn(Op) -> String) -> impl Lines {
    (1..=OPS / 7).flat_map(move |step| {
        let op = |result: Option<&str>, call, attrs, signature| {
            write(Op { step, result: result.map(|prefix| format!("%{prefix}{step}")), call, attrs, signature })
        };
        let name = format!(r#"container = "", shared_name = "v{step}""#);
        [
            op(Some("k"), r#""tf.Const"()"#.into(), format!("value = dense<{step}.0> : !v"), "() -> !v"),
            op(Some("h"), r#""tf.VarHandleOp"()"#.into(), name, "() -> !r"),
            op(Some("r"), format!(r#""tf.ReadVariableOp"(%h{step})"#), String::new(), "(!r) -> !v"),
            op(Some("m"), format!(r#""tf.Mul"(%{}, %k{step})"#, step - 1), String::new(), "(!v, !v) -> !v"),
            op(Some("s"), format!(r#""tf.AddV2"(%r{step}, %m{step})"#), String::new(), "(!v, !v) -> !v"),
            op(None, format!(r#""tf.AssignVariableOp"(%h{step}, %s{step})"#), String::new(), "(!r, !v) -> ()"),
            op(Some(""), format!(r#""tf.Identity"(%s{step})"#), String::new(), "(!v) -> !v"),
        ]
    })
}

fn plain(op: Op) -> String {
    let result = op.result.map_or(String::new(), |result| result + " = ");
    format!("{result}{} {{{}}} : {}", op.call, op.attrs, op.signature)
}

/// The ops without attributes of their own take turns on four devices.
fn placed(op: Op) -> String {
    let device = format!(r#"device = "/device:GPU:{}""#, op.step % 4);
    plain(if op.attrs.is_empty() { Op { attrs: device, ..op } } else { op })
}

fn island(op: Op) -> String {
    let results = op.result.as_ref().map_or(String::new(), |result| format!("{result}, %c{} = ", &result[1..]));
    format!("{results}tf_executor.island wraps {}", plain(Op { result: None, ..op }))
}

fn tpu_island(op: Op) -> String {
    island(if op.attrs.is_empty() { Op { attrs: r#"_xla_compile_device_type = "TPU""#.into(), ..op } } else { op })
}

/// A chain of ops with a small body each. `write` gets the op's number and its body.
fn regions(write: fn(usize, &str) -> String) -> impl Lines {
    (1..=OPS / 4).map(move |at| {
        let body = format!(
            r#"%a = "tf.Tanh"(%k{at}) : (!v) -> !v
%b = "tf.Mul"(%a, %{}) : (!v, !v) -> !v
tf_device.return %b : !v"#,
            at - 1
        );
        write(at, &body)
    })
}

const CONSTANT: &str = r#""tf.Const"() {value = dense<1.0> : !v} : () -> !v"#;

fn launch(at: usize, body: &str) -> String {
    format!(
        "%k{at} = {CONSTANT}\n%{at} = \"tf_device.launch\"() ({{\n{body}\n}}) {{device = \"/device:GPU:0\"}} : () -> !v"
    )
}

fn cluster(at: usize, body: &str) -> String {
    format!("%k{at} = {CONSTANT}\n%{at} = \"tf_device.cluster\"() ({{\n{body}\n}}) : () -> !v")
}

/// The peer crashes if it makes a launch without having read an op of that dialect.
fn with_cluster(ops: impl Lines) -> impl Lines {
    ops.chain(once(r#""tf_device.cluster"() ({ tf_device.return }) : () -> ()"#.to_owned()))
}

/// An island around `op`, which has two results, after one for its constant.
fn two_way_island(at: usize, op: &str) -> String {
    format!(
        "%k{at}, %ck{at} = tf_executor.island wraps {CONSTANT}\n\
         %{at}, %other{at}, %c{at} = tf_executor.island wraps {op} : () -> (!v, !v)"
    )
}

fn replicate(at: usize, body: &str) -> String {
    let attrs = "{n = 2 : i32, operandSegmentSizes = array<i32: 0, 0>}";
    two_way_island(at, &format!("\"tf_device.replicate\"() ({{\n{body}\n}}) {attrs}"))
}

fn parallel_execute(at: usize, body: &str) -> String {
    two_way_island(at, &format!("\"tf_device.parallel_execute\"() ({{\n{body}\n}}, {{\n{body}\n}})"))
}

fn launched_calls() -> impl Lines {
    const ATTRS: &str = r#"{device = "/device:GPU:0", func = @f}"#;
    (0..OPS).map(|_| format!(r#""tf_device.launch_func"(%0) {ATTRS} : (!v) -> ()"#))
}

/// Two chains that take turns.
fn two_dialects() -> impl Lines {
    (1..=OPS).map(|at| match at.saturating_sub(2) {
        input if at % 2 == 0 => format!(r#"%{at} = "tf.Tanh"(%{input}) : (!v) -> !v"#),
        input => format!("%{at} = arith.negf %{input} : !v"),
    })
}

fn iterators() -> impl Lines {
    const ATTRS: &str = "{output_shapes = [#tf_type.shape<8>], output_types = [f32]}";
    (1..=OPS).map(|at| format!(r#"%{at} = "tf.AnonymousIteratorV3"() {ATTRS} : () -> tensor<!tf_type.resource>"#))
}

const SMALL_BODY: &str = "{\n%1 = \"tf.Tanh\"(%0) : (!v) -> !v\nreturn %1 : !v\n}";

fn small_functions() -> impl Lines {
    (0..OPS / 3).map(|at| format!("func.func @f{at}(%0: !v) -> !v attributes {{tf._noinline = true}} {SMALL_BODY}"))
}

/// A chain of islands whose bodies have been outlined for a TPU.
fn outlined() -> impl Lines {
    const MODULE: &str = "@_tpu_v1_compat_outlined";
    const CONFIG: &str = r#"config = "", config_proto = "", executor_type = """#;
    let calls = (1..=OPS / 5).map(|step| {
        let (call, attrs) =
            (format!(r#""tf.PartitionedCall"(%{})"#, step - 1), format!("{CONFIG}, f = {MODULE}::{MODULE}_func{step}"));
        island(Op { step, result: Some(format!("%{step}")), call, attrs, signature: "(!v) -> !v" })
    });
    let functions = (1..=OPS / 5).map(|at| format!("func.func nested {MODULE}_func{at}(%0: !v) -> !v {SMALL_BODY}"));
    graph(calls).chain(between("module @_tpu_v1_compat_outlined {", functions, "}"))
}

/// A chain that is written from its end.
fn tfg() -> impl Lines {
    let nodes = (1..=OPS).rev().map(|at| format!(r#"%{at}, %c{at} = Tanh(%{}) name("n{at}") : (!v) -> (!v)"#, at - 1));
    let source = "%0, %c0 = Placeholder name(\"x\") : () -> (!v)\n}";
    between("tfg.graph #tf_type.version<producer = 1000, min_consumer = 0> {", nodes, source)
}
