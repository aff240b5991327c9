// Where TensorFlow's parameters do not fit the model, ours are the same, with a warning.
// RUN: opt-tool --tfl-prepare-quantize %s 2>%t | FileCheck %s
// RUN: FileCheck %s --input-file=%t --check-prefix=WARN
// RUN: grep warning: %t | count 2

!f = tensor<1x2xf32>
!m = tensor<2x2xf32>
!v = tensor<2xf32>
!q = tensor<1x2x!quant.uniform<u8:f32, 0.5:3>>
!r = tensor<1x2x!quant.uniform<u8:f32, 0.25>>

// CHECK-LABEL: @both_sides_disagree(
// CHECK: %1 = "tfl.logistic"
// CHECK-NEXT: %2 = "tfl.quantize"(%1) {{.*}}5.000000e-01:3
// CHECK-NEXT: %3 = "tfl.dequantize"(%2)
// CHECK-NEXT: "tfl.gather"(%3,
func.func @both_sides_disagree(%x: !q, %row: tensor<1xi32>) -> !r {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  // WARN-DAG: :[[@LINE+1]]:8: warning: this result is not requantized
  %1 = "tfl.logistic"(%0) : (!f) -> !f
  %2 = "tfl.quantize"(%1) {qtype = !q} : (!f) -> !q
  %3 = "tfl.dequantize"(%2) : (!q) -> !f
  %4 = "tfl.gather"(%3, %row) {axis = 0 : i32} : (!f, tensor<1xi32>) -> !f
  %5 = "tfl.quantize"(%4) {qtype = !r} : (!f) -> !r
  return %5 : !r
}

// CHECK-LABEL: @large_bias(
// CHECK: -> tensor<2x2x!quant.uniform<u8<1:255>:f32, 0.0186264515{{[0-9]*}}>>
func.func @large_bias(%x: !q) -> !f {
  // WARN-DAG: :[[@LINE+1]]:8: warning: these weights lose their negative values
  %w = arith.constant dense<[[0.5, -0.5], [0.25, 0.125]]> : !m
  %b = arith.constant dense<[1.0e7, 0.0]> : !v
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.fully_connected"(%0, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !m, !v) -> !f
  return %1 : !f
}

// CHECK-LABEL: @large_bias_and_positive_weights(
// CHECK: -> tensor<2x2x!quant.uniform<u8<1:255>:f32, 0.0186264515{{[0-9]*}}>>
func.func @large_bias_and_positive_weights(%x: !q) -> !f {
  %w = arith.constant dense<[[0.5, 0.75], [0.25, 0.125]]> : !m
  %b = arith.constant dense<[1.0e7, 0.0]> : !v
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.fully_connected"(%0, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !m, !v) -> !f
  return %1 : !f
}

// Only the `quantfork` ops are TFLite's.
// CHECK-LABEL: @other_dialects(
// CHECK-NEXT: %0 = "quantization.stats"(%arg0)
// CHECK-NEXT: %1 = "tfl.quantize"(%0)
// CHECK-NEXT: "tfl.dequantize"(%1)
func.func @other_dialects(%x: !f) -> !f {
  %0 = "quantization.stats"(%x) {layerStats = dense<[0.0, 1.0]> : !v} : (!f) -> !f
  %1 = "quantfork.qcast"(%0) : (!f) -> !q
  %2 = "quantfork.dcast"(%1) : (!q) -> !f
  return %2 : !f
}

// The op and one user agree, so one cast serves both.
// CHECK-LABEL: @one_user_agrees(
// CHECK: %1 = "tfl.gather"
// CHECK-NEXT: %2 = "tfl.quantize"(%1) {{.*}}5.000000e-01:3
// CHECK-NEXT: %3 = "tfl.quantize"(%2) {{.*}}2.500000e-01
func.func @one_user_agrees(%x: !q, %row: tensor<1xi32>) -> (!q, !r) {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.gather"(%0, %row) {axis = 0 : i32} : (!f, tensor<1xi32>) -> !f
  %2 = "tfl.gather"(%1, %row) {axis = 0 : i32} : (!f, tensor<1xi32>) -> !f
  %3 = "tfl.gather"(%2, %row) {axis = 0 : i32} : (!f, tensor<1xi32>) -> !f
  %4 = "tfl.quantize"(%3) {qtype = !q} : (!f) -> !q
  %5 = "tfl.gather"(%1, %row) {axis = 0 : i32} : (!f, tensor<1xi32>) -> !f
  %6 = "tfl.quantize"(%5) {qtype = !r} : (!f) -> !r
  return %4, %6 : !q, !r
}
