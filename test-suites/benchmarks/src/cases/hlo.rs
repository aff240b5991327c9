//! opt-tool beside TensorFlow's tf-opt, on the conversions to and from HLO, and StableHLO's passes.

use std::io;

use super::quantization::chain;
use super::tensorflow::run;
use crate::job::{Case, Folder, Job};

const OPS: usize = 100_000;
const MATRIX: &str = "tensor<8x8xf32>";
const ROW: &str = "tensor<8xf32>";

pub const CASES: &[Case] = &[
    Case { name: "hlo/xla-legalize-tf-100k", prepare: layers },
    Case { name: "hlo/tf-legalize-hlo-100k", prepare: |folder| from_hlo(folder, &["--tf-legalize-hlo"]) },
    Case {
        name: "hlo/prepare-tfl-legalize-hlo-100k",
        prepare: |folder| from_hlo(folder, &["--prepare-hlo", "--tfl-legalize-hlo"]),
    },
    Case { name: "hlo/chlo-legalize-50k", prepare: special_functions },
    Case { name: "hlo/optimize-100k", prepare: idle_steps },
    Case { name: "hlo/commute-transposes-100k", prepare: padded_transposes },
];

/// Dense layers with a residual sum.
fn layers(folder: &Folder) -> io::Result<Job> {
    let step = |at, next| {
        format!(
            r#"  %b{at} = "tf.Const"() {{value = dense<{at}.5> : {ROW}}} : () -> {ROW}
  %m{at} = "tf.MatMul"(%{at}, %0) : ({MATRIX}, {MATRIX}) -> {MATRIX}
  %s{at} = "tf.BiasAdd"(%m{at}, %b{at}) : ({MATRIX}, {ROW}) -> {MATRIX}
  %r{at} = "tf.Relu"(%s{at}) : ({MATRIX}) -> {MATRIX}
  %{next} = "tf.AddV2"(%r{at}, %{at}) : ({MATRIX}, {MATRIX}) -> {MATRIX}"#
        )
    };
    run(folder, chain(MATRIX, OPS / 5, step), &["--xla-legalize-tf"])
}

/// The same layers in `mhlo`, each with a transpose and a sum over its rows.
fn from_hlo(folder: &Folder, passes: &[&'static str]) -> io::Result<Job> {
    let step = |at, next| {
        format!(
            r#"  %z{at} = mhlo.constant dense<{at}.5> : tensor<f32>
  %m{at} = "mhlo.dot_general"(%{at}, %0) <{{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}}> : ({MATRIX}, {MATRIX}) -> {MATRIX}
  %s{at} = mhlo.reduce(%m{at} init: %z{at}) applies mhlo.add across dimensions = [1] : ({MATRIX}, tensor<f32>) -> {ROW}
  %b{at} = "mhlo.broadcast_in_dim"(%s{at}) <{{broadcast_dimensions = dense<1> : tensor<1xi64>}}> : ({ROW}) -> {MATRIX}
  %a{at} = mhlo.add %m{at}, %b{at} : {MATRIX}
  %t{at} = "mhlo.transpose"(%a{at}) <{{permutation = dense<[1, 0]> : tensor<2xi64>}}> : ({MATRIX}) -> {MATRIX}
  %h{at} = mhlo.tanh %t{at} : {MATRIX}
  %{next} = mhlo.maximum %h{at}, %{at} : {MATRIX}"#
        )
    };
    run(folder, chain(MATRIX, OPS / 10, step), passes)
}

fn special_functions(folder: &Folder) -> io::Result<Job> {
    let step = |at, next| {
        format!(
            "  %s{at} = chlo.broadcast_add %{at}, %0 : ({MATRIX}, {MATRIX}) -> {MATRIX}
  %{next} = chlo.acos %s{at} : {MATRIX} -> {MATRIX}"
        )
    };
    run(folder, chain(MATRIX, OPS / 4, step), &["--chlo-legalize-to-stablehlo"])
}

/// Each pad comes after a transpose, and a negation keeps that from moving further.
fn padded_transposes(folder: &Folder) -> io::Result<Job> {
    let step = |at, next| {
        format!(
            "  %c{at} = stablehlo.constant dense<{at}.5> : tensor<f32>
  %t{at} = stablehlo.transpose %{at}, dims = [1, 0] : ({MATRIX}) -> {MATRIX}
  %p{at} = stablehlo.pad %t{at}, %c{at}, low = [1, 0], high = [-1, 0], interior = [0, 0] : ({MATRIX}, tensor<f32>) -> {MATRIX}
  %{next} = stablehlo.negate %p{at} : {MATRIX}"
        )
    };
    run(folder, chain(MATRIX, OPS / 4, step), &["--transpose-commute-ops"])
}

/// Sums of constants, and moves that change nothing.
fn idle_steps(folder: &Folder) -> io::Result<Job> {
    let step = |at, next| {
        format!(
            "  %c{at} = stablehlo.constant dense<{at}.5> : {MATRIX}
  %d{at} = stablehlo.add %c{at}, %c{at} : {MATRIX}
  %t{at} = stablehlo.transpose %{at}, dims = [0, 1] : ({MATRIX}) -> {MATRIX}
  %r{at} = stablehlo.reshape %t{at} : ({MATRIX}) -> {MATRIX}
  %{next} = stablehlo.multiply %d{at}, %r{at} : {MATRIX}"
        )
    };
    run(folder, chain(MATRIX, OPS / 5, step), &["--stablehlo-target-independent-optimization"])
}
