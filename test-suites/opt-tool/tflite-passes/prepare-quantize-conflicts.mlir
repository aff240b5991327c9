// Where two rules disagree about a value, it is requantized.
// RUN: opt-tool --tfl-prepare-quantize %s | FileCheck %s

!f = tensor<1x2xf32>
!m = tensor<2x2xf32>
!v = tensor<2xf32>
!q = tensor<1x2x!quant.uniform<u8:f32, 0.5:3>>
!r = tensor<1x2x!quant.uniform<u8:f32, 0.25>>

// CHECK-LABEL: @both_sides_disagree(
// CHECK: %1 = "tfl.logistic"
// CHECK-NEXT: %2 = "tfl.quantize"(%1) {{.*}}3.906250e-03
// CHECK-NEXT: %3 = "tfl.quantize"(%2) {{.*}}5.000000e-01:3
// CHECK-NEXT: %4 = "tfl.quantize"(%3) {{.*}}2.500000e-01
// CHECK-NEXT: %5 = "tfl.dequantize"(%4)
// CHECK-NEXT: "tfl.gather"(%5,
func.func @both_sides_disagree(%x: !q, %row: tensor<1xi32>) -> !r {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.logistic"(%0) : (!f) -> !f
  %2 = "tfl.quantize"(%1) {qtype = !q} : (!f) -> !q
  %3 = "tfl.dequantize"(%2) : (!q) -> !f
  %4 = "tfl.gather"(%3, %row) {axis = 0 : i32} : (!f, tensor<1xi32>) -> !f
  %5 = "tfl.quantize"(%4) {qtype = !r} : (!f) -> !r
  return %5 : !r
}

// CHECK-LABEL: @large_bias(
// CHECK: -> tensor<2x2x!quant.uniform<u8<1:255>:f32, 0.0186264515{{[0-9]*}}:128>>
func.func @large_bias(%x: !q) -> !f {
  %w = arith.constant dense<[[0.5, -0.5], [0.25, 0.125]]> : !m
  %b = arith.constant dense<[1.0e7, 0.0]> : !v
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.fully_connected"(%0, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !m, !v) -> !f
  return %1 : !f
}

// CHECK-LABEL: @large_bias_and_positive_weights(
// CHECK: -> tensor<2x2x!quant.uniform<u8<1:255>:f32, 0.0186264515{{[0-9]*}}:1>>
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

// The op and one user agree, so only the other takes the value requantized.
// CHECK-LABEL: @one_user_agrees(
// CHECK: %1 = "tfl.gather"
// CHECK-NEXT: %2 = "tfl.quantize"(%1) {{.*}}5.000000e-01:3
// CHECK-NEXT: %3 = "tfl.dequantize"(%2)
// CHECK-NEXT: "tfl.gather"(%3,
// CHECK: %9 = "tfl.quantize"(%2) {{.*}}2.500000e-01
// CHECK-NEXT: %10 = "tfl.dequantize"(%9)
// CHECK-NEXT: "tfl.gather"(%10,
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

// A result without parameters must hold both operands.
// CHECK-LABEL: @operands_disagree(
// CHECK: "tfl.maximum"
// CHECK-NEXT: "tfl.quantize"{{.*}}5.000000e-01:3
func.func @operands_disagree(%x: !r, %y: !q) -> !f {
  %0 = "tfl.dequantize"(%x) : (!r) -> !f
  %1 = "tfl.dequantize"(%y) : (!q) -> !f
  %2 = "tfl.maximum"(%0, %1) : (!f, !f) -> !f
  return %2 : !f
}

// CHECK-LABEL: @constant_out_of_range(
// CHECK-NOT: "tfl.quantize"
// CHECK: return
func.func @constant_out_of_range(%x: !r) -> !f {
  %c = arith.constant dense<500.0> : !f
  %0 = "tfl.dequantize"(%x) : (!r) -> !f
  %1 = "tfl.maximum"(%0, %c) : (!f, !f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @scales_follow_their_axis(
// CHECK: "tfl.transpose"
// CHECK-NEXT: "tfl.quantize"{{.*}}i8:f32:1, {5.000000e-01,2.500000e-01}
!rows = tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
func.func @scales_follow_their_axis(%x: !m) -> !m {
  %axes = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.quantize"(%x) {qtype = !rows} : (!m) -> !rows
  %1 = "tfl.dequantize"(%0) : (!rows) -> !m
  %2 = "tfl.transpose"(%1, %axes) : (!m, tensor<2xi32>) -> !m
  return %2 : !m
}
