// The default range gives way to what kernels need.
// RUN: opt-tool --tfl-default-quant=is-signed --tfl-quantize --tfl-post-quantize %s | FileCheck %s

!f = tensor<1x2xf32>
!m = tensor<2x2xf32>
!v = tensor<2xf32>

// Weights are symmetric and whole. One constant is both a bias and an addend. The reshape keeps the fixed range.
// CHECK-LABEL: @main(
// CHECK: "tfl.fully_connected"{{.*}}<i8<-127:127>:f32, 1.000000e+00>>, tensor<2x!quant.uniform<i32
// CHECK: tfl.add{{.*}}tensor<2x!quant.uniform<i8
// CHECK-NEXT: "tfl.softmax"{{.*}} -> tensor<1x2x!quant.uniform<i8:f32, 3.906250e-03:-128>>
// CHECK-NEXT: "tfl.reshape"{{.*}} -> tensor<2x!quant.uniform<i8:f32, 3.906250e-03:-128>>
func.func @main(%x: !f) -> !v {
  %w = arith.constant dense<[[127.0, 0.0], [1.0, -2.0]]> : !m
  %b = arith.constant dense<[0.25, -0.5]> : !v
  %shape = arith.constant dense<2> : tensor<1xi32>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !m, !v) -> !f
  %1 = "tfl.add"(%0, %b) {fused_activation_function = "NONE"} : (!f, !v) -> !f
  %2 = "tfl.softmax"(%1) {beta = 1.0 : f32} : (!f) -> !f
  %3 = "tfl.reshape"(%2, %shape) : (!f, tensor<1xi32>) -> !v
  return %3 : !v
}
