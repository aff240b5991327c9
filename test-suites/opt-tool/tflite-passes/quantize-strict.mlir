// RUN: opt-tool --tfl-quantize=qdq-conversion-mode=Strict %s | FileCheck %s
// RUN: opt-tool --tfl-prepare-quantize=qdq-conversion-mode=Strict %s | FileCheck %s --check-prefix=PREPARE

!f = tensor<2x2xf32>
!q = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
!r = tensor<2x2x!quant.uniform<i8:f32, 0.25>>

// CHECK-LABEL: @marked_throughout(
// CHECK-NEXT: %0 = "tfl.batch_matmul"(%arg0, %arg0) : ({{.*}}) -> tensor<2x2x!quant
// CHECK-NEXT: %1 = "tfl.quantize"(%0)
// CHECK-NEXT: return %1
func.func @marked_throughout(%x: !q) -> !q {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.batch_matmul"(%0, %0) : (!f, !f) -> !f
  %2 = "tfl.quantize"(%1) {qtype = !r} : (!f) -> !r
  %3 = "tfl.dequantize"(%2) : (!r) -> !f
  %4 = "tfl.quantize"(%3) {qtype = !q} : (!f) -> !q
  return %4 : !q
}

// CHECK-LABEL: @input_without_scales(
// CHECK-NEXT: %0 = "tfl.batch_matmul"(%arg0, %arg1)
// CHECK-NEXT: return %0
func.func @input_without_scales(%x: !f, %w: !q) -> !f {
  %0 = stablehlo.composite "quant.fake_quant" %x {decomposition = @round,
    composite_attributes = {scale = dense<> : tensor<0xf64>, zero_point = dense<> : tensor<0xi64>}} : (!f) -> !f
  %1 = "tfl.dequantize"(%w) : (!q) -> !f
  %2 = "tfl.batch_matmul"(%0, %1) : (!f, !f) -> !f
  return %2 : !f
}
func.func private @round(!f) -> !f

// CHECK-LABEL: @weights_alone(
// CHECK-NEXT: %0 = "tfl.dequantize"(%arg1)
// CHECK-NEXT: "tfl.batch_matmul"(%arg0, %0)
func.func @weights_alone(%x: !f, %w: !q) -> !f {
  %0 = "tfl.dequantize"(%w) : (!q) -> !f
  %1 = "tfl.batch_matmul"(%x, %0) : (!f, !f) -> !f
  return %1 : !f
}

// PREPARE-LABEL: @weights_are_not_measured(
// PREPARE-NOT: tfl.quantize
func.func @weights_are_not_measured(%x: !q) -> !f {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !f
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.batch_matmul"(%0, %w) : (!f, !f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @result_without_a_mark(
// CHECK-NEXT: %0 = "tfl.dequantize"
// CHECK-NEXT: "tfl.equal"(%0, %0)
func.func @result_without_a_mark(%x: !q) -> tensor<2x2xi1> {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.equal"(%0, %0) : (!f, !f) -> tensor<2x2xi1>
  return %1 : tensor<2x2xi1>
}
