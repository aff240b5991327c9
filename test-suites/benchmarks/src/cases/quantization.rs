//! opt-tool beside TensorFlow's tf-opt, on the quantization of TFLite and StableHLO models.

use std::io;
use std::iter::once;

use super::opt_tool::{decimals, scatter};
use super::tensorflow::run;
use crate::job::{Case, Folder, Job};

const OPS: usize = 100_000;
const ROW: &str = "tensor<1x4xf32>";
const BYTES: &str = "tensor<1x4x!quant.uniform<i8:f32, 0.05:3>>";
const LAYER: &str = r#"{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}"#;
const PREPARE: &str = "--tfl-prepare-quantize=post-training-quantize quantize-signed";
const DYNAMIC_RANGE: &str = "--tfl-quantize=enable-dynamic-range-quantization";

pub const CASES: &[Case] = &[
    Case {
        name: "tfl/dynamic-range-25m-weights",
        prepare: |folder| run(folder, large_layers(25), &["--tfl-prepare-quantize-dynamic-range", DYNAMIC_RANGE]),
    },
    Case { name: "tfl/prepare-quantize-100k", prepare: |folder| calibrated(folder, &[PREPARE]) },
    Case {
        name: "tfl/post-training-chain-100k",
        prepare: |folder| calibrated(folder, &[PREPARE, "--tfl-quantize", "--tfl-post-quantize"]),
    },
    Case {
        name: "tfl/prepare-quantize-dynamic-range-100k",
        prepare: |folder| calibrated(folder, &["--tfl-prepare-quantize-dynamic-range=min-elements-for-weights=16"]),
    },
    Case { name: "tfl/default-quant-100k", prepare: |folder| marked(folder, "--tfl-default-quant") },
    Case { name: "tfl/quantize-100k", prepare: |folder| marked(folder, "--tfl-quantize") },
    Case { name: "tfl/post-quantize-100k", prepare: |folder| marked(folder, "--tfl-post-quantize") },
    Case { name: "tfl/stablehlo-to-tfl-100k", prepare: stablehlo },
];

/// A function from `%0` to the last of the values that its steps define, which all have the type `ty`.
/// A step is given the numbers of its input and its output.
pub fn chain(ty: &'static str, steps: usize, step: impl Fn(usize, usize) -> String) -> impl Iterator<Item = String> {
    once(format!("func.func @model(%0: {ty}) -> {ty} {{"))
        .chain((0..steps).map(move |at| step(at, at + 1)))
        .chain(once(format!("  return %{steps} : {ty}\n}}")))
}

/// The `count` floats of the layer numbered `layer`.
pub fn weights_in_hex(layer: usize, count: usize) -> String {
    let weight = |index| (scatter(layer * count + index, 2_000_000) as f32 / 1e6 - 1.0).to_bits().swap_bytes();
    (0..count).map(|index| format!("{:08X}", weight(index))).collect()
}

/// Fully connected layers of a million weights each.
fn large_layers(count: usize) -> impl Iterator<Item = String> {
    const WIDE: &str = "tensor<1x1000xf32>";
    const WEIGHTS: &str = "tensor<1000x1000xf32>";
    chain(WIDE, count, |at, next| {
        let hex = weights_in_hex(at, 1_000_000);
        format!(
            r#"  %w{at} = arith.constant dense<"0x{hex}"> : {WEIGHTS}
  %b{at} = "tfl.no_value"() {{value}} : () -> none
  %{next} = "tfl.fully_connected"(%{at}, %w{at}, %b{at}) {LAYER} : ({WIDE}, {WEIGHTS}, none) -> {WIDE}"#
        )
    })
}

/// Small layers with the statistics of calibration.
fn calibrated(folder: &Folder, flags: &[&str]) -> io::Result<Job> {
    let step = |at, next| {
        let rows: Vec<String> = (0..4).map(|row| format!("[{}]", decimals(at * 5 + row, 4))).collect();
        let (weights, bias) = (rows.join(", "), decimals(at * 5 + 4, 4));
        let stats =
            format!("{{layerStats = dense<[-1.0, 1.{}]> : tensor<2xf32>}} : ({ROW}) -> {ROW}", scatter(at, 999));
        format!(
            r#"  %w{at} = arith.constant dense<[{weights}]> : tensor<4x4xf32>
  %b{at} = arith.constant dense<[{bias}]> : tensor<4xf32>
  %f{at} = "tfl.fully_connected"(%{at}, %w{at}, %b{at}) {LAYER} : ({ROW}, tensor<4x4xf32>, tensor<4xf32>) -> {ROW}
  %s{at} = "quantfork.stats"(%f{at}) {stats}
  %{next} = "tfl.tanh"(%s{at}) : ({ROW}) -> {ROW}"#
        )
    };
    run(folder, chain(ROW, OPS / 5, step), flags)
}

/// Float ops between casts.
fn marked(folder: &Folder, flag: &str) -> io::Result<Job> {
    let step = |at, next| {
        format!(
            r#"  %q{at} = "tfl.quantize"(%{at}) {{qtype = {BYTES}, volatile}} : ({ROW}) -> {BYTES}
  %d{at} = "tfl.dequantize"(%q{at}) : ({BYTES}) -> {ROW}
  %{next} = tfl.add %d{at}, %d{at} {{fused_activation_function = "NONE"}} : {ROW}"#
        )
    };
    run(folder, chain(ROW, OPS / 3, step), &[flag])
}

/// Matrix products on quantized types, with their rescaling and a residual sum.
fn stablehlo(folder: &Folder) -> io::Result<Job> {
    const WEIGHTS: &str = "tensor<4x4x!quant.uniform<i8:f32:1, {0.1, 0.2, 0.3, 0.4}>>";
    const SUMS: &str = "tensor<1x4x!quant.uniform<i32:f32:1, {0.005, 0.01, 0.015, 0.02}>>";
    let step = |at: usize, next| {
        let hex: String = (0..16).map(|index| format!("{:02X}", scatter((at * 16 + index).pow(2), 127))).collect();
        format!(
            r#"  %w{at} = stablehlo.constant() {{value = dense<"0x{hex}"> : tensor<4x4xi8>}} : () -> {WEIGHTS}
  %s{at} = stablehlo.dot_general %{at}, %w{at}, contracting_dims = [1] x [0] : ({BYTES}, {WEIGHTS}) -> {SUMS}
  %r{at} = stablehlo.uniform_quantize %s{at} : ({SUMS}) -> {BYTES}
  %{next} = stablehlo.add %r{at}, %{at} : {BYTES}"#
        )
    };
    run(folder, chain(BYTES, OPS / 4, step), &["--uniform-quantized-stablehlo-to-tfl"])
}
