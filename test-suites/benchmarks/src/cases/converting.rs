//! opt-tool beside TensorFlow's tf-opt, on the main passes from TensorFlow to TFLite.

use std::iter::once;

use super::opt_tool::decimals;
use super::tensorflow::{OPS, run};
use crate::job::Case;

const PASSES: [&str; 3] = ["--tfl-prepare-tf", "--tfl-legalize-tf", "--tfl-optimize"];

pub const CASES: &[Case] = &[
    Case { name: "tfl/prepare-tf-100k", prepare: |folder| run(folder, layers(), &PASSES[..1]) },
    Case { name: "tfl/prepare-legalize-optimize-100k", prepare: |folder| run(folder, layers(), &PASSES) },
];

/// Small convolutions, each with a factor, a bias and an activation to take in.
fn layers() -> impl Iterator<Item = String> {
    const STEPS: usize = OPS / 7;
    let step = |at: usize| {
        let [weights, factors, bias] = [0, 1, 2].map(|part| decimals(3 * at + part, 2));
        let (next, window) = (at + 1, r#"{padding = "SAME", strides = [1, 1, 1, 1]}"#);
        format!(
            r#"  %w{at} = "tf.Const"() {{value = dense<[[[[{weights}], [{bias}]]]]> : !w}} : () -> !w
  %k{at} = "tf.Const"() {{value = dense<[{factors}]> : !v}} : () -> !v
  %b{at} = "tf.Const"() {{value = dense<[{bias}]> : !v}} : () -> !v
  %c{at} = "tf.Conv2D"(%{at}, %w{at}) {window} : (!x, !w) -> !x
  %m{at} = "tf.Mul"(%c{at}, %k{at}) : (!x, !v) -> !x
  %s{at} = "tf.BiasAdd"(%m{at}, %b{at}) : (!x, !v) -> !x
  %{next} = "tf.Relu"(%s{at}) : (!x) -> !x"#
        )
    };
    let start =
        "!x = tensor<1x4x4x2xf32>\n!w = tensor<1x1x2x2xf32>\n!v = tensor<2xf32>\nfunc.func @main(%0: !x) -> !x {";
    once(start.to_owned()).chain((0..STEPS).map(step)).chain(once(format!("  return %{STEPS} : !x\n}}")))
}
