//! opt-tool beside TensorFlow's tf-opt, on models and graphs.

use std::io;
use std::iter::once;

use super::opt_tool::{decimals, scatter};
use crate::job::{Case, Folder, Job};

pub const OPS: usize = 100_000;

pub const CASES: &[Case] = &[
    Case { name: "tf/parse-print-model-100mb", prepare: |folder| run(folder, model(330), &[]) },
    Case { name: "tf/canonicalize-100k", prepare: |folder| run(folder, functional(), &["--canonicalize"]) },
    Case { name: "tf/shape-inference-100k", prepare: |folder| run(folder, functional(), &["--tf-shape-inference"]) },
    Case {
        name: "tf/break-up-islands-100k",
        prepare: |folder| {
            run(folder, functional(), &["--tf-functional-to-executor-conversion", "--tf-executor-break-up-islands"])
        },
    },
    Case {
        name: "tf/island-coarsening-100k",
        prepare: |folder| run(folder, islands(), &["--tf-executor-island-coarsening"]),
    },
    Case { name: "tf/graph-pruning-100k", prepare: |folder| run(folder, islands(), &["--tf-executor-graph-pruning"]) },
];

pub fn run(folder: &Folder, lines: impl IntoIterator<Item = String>, flags: &[&str]) -> io::Result<Job> {
    folder.write("input.mlir", lines)?;
    Ok(Job { peer: "tf-opt".into(), ..Job::new("opt-tool", once(&"input.mlir").chain(flags).copied()) })
}

/// Convolution layers whose filters are in hex and whose gains are in decimal.
fn model(layers: usize) -> impl Iterator<Item = String> {
    const IMAGE: &str = "tensor<1x24x24x64xf32>";
    const FILTER: &str = "tensor<3x3x64x64xf32>";
    const GAIN: &str = "tensor<8x1x1x1x64xf32>";
    let layer = |at: usize| {
        let weight = |index| (scatter(at * 40_000 + index, 2_000_000) as f32 / 1e6 - 1.0).to_bits().swap_bytes();
        let hex: String = (0..3 * 3 * 64 * 64).map(|index| format!("{:08X}", weight(index))).collect();
        let rows: Vec<String> = (0..8).map(|row| format!("[[[[{}]]]]", decimals(at * 8 + row, 64))).collect();
        let (gains, next) = (rows.join(", "), at + 1);
        format!(
            r#"  %w{at} = "tf.Const"() <{{value = dense<"0x{hex}"> : {FILTER}}}> : () -> {FILTER}
  %g{at} = "tf.Const"() <{{value = dense<[{gains}]> : {GAIN}}}> : () -> {GAIN}
  %c{at} = "tf.Conv2D"(%{at}, %w{at}) <{{padding = "SAME", strides = [1, 1, 1, 1]}}> : ({IMAGE}, {FILTER}) -> {IMAGE}
  %s{at} = "tf.Mul"(%c{at}, %g{at}) : ({IMAGE}, {GAIN}) -> tensor<8x1x24x24x64xf32>
  %{next} = "tf.Relu"(%c{at}) {{device = ""}} : ({IMAGE}) -> {IMAGE}"#
        )
    };
    let header = format!("func.func @main(%0: {IMAGE}) -> {IMAGE} {{");
    once(header).chain((0..layers).map(layer)).chain(once(format!("  return %{layers} : {IMAGE}\n}}")))
}

/// The op that makes `%at` from earlier values of the type `ty`.
pub fn arithmetic(at: usize, ty: &str) -> String {
    let (last, earlier) = (at - 1, at - 1 - scatter(at * 7, at.min(12)));
    match ["AddV2", "Mul", "Sub", "Tanh", "Relu"][scatter(at * at, 5)] {
        unary @ ("Tanh" | "Relu") => format!("\"tf.{unary}\"(%{last}) : ({ty}) -> {ty}"),
        binary => format!("\"tf.{binary}\"(%{last}, %{earlier}) : ({ty}, {ty}) -> {ty}"),
    }
}

/// One function in which only the argument has a known shape.
fn functional() -> impl Iterator<Item = String> {
    const ANY: &str = "tensor<*xf32>";
    let header = format!(
        "module attributes {{tf.versions = {{producer = 1000 : i32}}}} {{\n\
         func.func @main(%x: tensor<8x16xf32>) -> {ANY} {{\n  %0 = \"tf.Abs\"(%x) : (tensor<8x16xf32>) -> {ANY}"
    );
    let body = (1..=OPS).map(|at| format!("  %{at} = {}", arithmetic(at, ANY)));
    once(header).chain(body).chain(once(format!("  return %{OPS} : {ANY}\n}}\n}}")))
}

/// A graph with an island for each op, as TensorFlow imports it.
fn islands() -> impl Iterator<Item = String> {
    const TYPE: &str = "tensor<8x16xf32>";
    let header = format!("func.func @main(%0: {TYPE}) -> {TYPE} {{\n%out = tf_executor.graph {{");
    let body = (1..=OPS).map(|at| format!("  %{at}, %c{at} = tf_executor.island wraps {}", arithmetic(at, TYPE)));
    let footer = format!("  tf_executor.fetch %{OPS} : {TYPE}\n}}\nreturn %out : {TYPE}\n}}");
    once(header).chain(body).chain(once(footer))
}
