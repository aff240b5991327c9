//! opt-tool beside TensorFlow's tf-opt, on the quantizers of TensorFlow and StableHLO: from a calibrated model to integers.

use std::io;
use std::iter::once;

use super::opt_tool::scatter;
use super::quantization::weights_in_hex;
use super::tensorflow::run;
use crate::job::{Case, Folder, Job};

const LAYER: &str = "composite_dot_general_with_bias_fn_";

pub const CASES: &[Case] = &[
    Case { name: "quant/tf-25m-weights", prepare: |folder| tensorflow(folder, 25, 1000) },
    Case { name: "quant/tf-100k", prepare: |folder| tensorflow(folder, 100_000 / 6, 4) },
    Case { name: "quant/stablehlo-25m-weights", prepare: |folder| stablehlo(folder, 25, 1000) },
    Case { name: "quant/stablehlo-100k", prepare: |folder| stablehlo(folder, 100_000 / 9, 4) },
];

/// `layer` makes the next `%f` from the `%x` with its number. Statistics turn each `%f` into a `%x`.
fn model(layers: usize, width: usize, layer: impl Fn(usize) -> String) -> impl Iterator<Item = String> {
    let stats = |at| {
        let range = format!("dense<[-1.0, 1.{}]> : tensor<2xf32>", scatter(at, 999));
        format!(r#"  %x{at} = "quantization.stats"(%f{at}) {{layerStats = {range}}} : (!row) -> !row"#)
    };
    let start = format!(
        "!row = tensor<1x{width}xf32>
!bias = tensor<{width}xf32>
!weights = tensor<{width}x{width}xf32>
func.func @main(%f0: !row) -> !row {{"
    );
    once(start)
        .chain((0..layers).flat_map(move |at| [stats(at), layer(at)]))
        .chain([stats(layers), format!("  return %x{layers} : !row\n}}")])
}

fn tensorflow(folder: &Folder, layers: usize, width: usize) -> io::Result<Job> {
    let layer = |at| {
        let (weights, bias, next) = (weights_in_hex(at, width * width), weights_in_hex(at, width), at + 1);
        format!(
            r#"  %w{at} = "tf.Const"() {{value = dense<"0x{weights}"> : !weights}} : () -> !weights
  %b{at} = "tf.Const"() {{value = dense<"0x{bias}"> : !bias}} : () -> !bias
  %p{at} = "tf.MatMul"(%x{at}, %w{at}) {{transpose_a = false, transpose_b = false}} : (!row, !weights) -> !row
  %s{at} = "tf.BiasAdd"(%p{at}, %b{at}) {{data_format = "NHWC"}} : (!row, !bias) -> !row
  %f{next} = "tf.Relu"(%s{at}) : (!row) -> !row"#
        )
    };
    let passes = [
        "--quant-lift-quantizable-spots-as-functions",
        "--quant-insert-quantized-functions",
        "--quant-quantize-composite-functions",
    ];
    run(folder, model(layers, width, layer), &passes)
}

/// Its layers are already lifted, since tf-opt has no pass that gives them a method.
fn stablehlo(folder: &Folder, layers: usize, width: usize) -> io::Result<Job> {
    let layer = |at| {
        let (weights, bias, next) = (weights_in_hex(at, width * width), weights_in_hex(at, width), at + 1);
        format!(
            r#"  %w{at} = stablehlo.constant dense<"0x{weights}"> : !weights
  %b{at} = stablehlo.constant dense<"0x{bias}"> : !bias
  %f{next} = "tf.XlaCallModule"(%x{at}, %w{at}, %b{at}) {{Sout = [#tf_type.shape<1x{width}>], module = "", version = 9,
    _entry_function = @{LAYER}{at}, _original_entry_function = "{LAYER}{at}", _quantization_method = "static_range_ptq {{ }}",
    _tfl_quant_trait = "fully_quantizable"}} : (!row, !weights, !bias) -> !row"#
        )
    };
    let function = |at| {
        format!(
            "func.func private @{LAYER}{at}(%x: !row, %w: !weights, %b: !bias) -> !row attributes {{_from_xla_call_module}} {{
  %0 = stablehlo.broadcast_in_dim %b, dims = [1] : (!bias) -> !row
  %1 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (!row, !weights) -> !row
  %2 = stablehlo.add %1, %0 : !row
  return %2 : !row
}}"
        )
    };
    let lines = model(layers, width, layer).chain((0..layers).map(function));
    run(folder, lines, &["--tf-stablehlo-quantize-composite-functions"])
}
