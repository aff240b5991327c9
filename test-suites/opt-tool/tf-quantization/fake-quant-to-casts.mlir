// RUN: opt-tool %s --quant-convert-fake-quant-to-qdq --split-input-file --verify-diagnostics | FileCheck %s

// Constant ranges of 8 bits become casts. Others stay.

!s = tensor<f32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func.func @ranges(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x2xf32>, %[[ARG1:[^ ,]+]]: tensor<f32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "quantization.qcast"(%[[ARG0]]) : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8<-127:127>:f32, 0.028346456880644549:-81>>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "quantization.dcast"(%[[V0]]) : (tensor<2x2x!quant.uniform<i8<-127:127>:f32, 0.028346456880644549:-81>>) -> tensor<2x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "quantization.qcast"(%[[ARG0]]) : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32:1, {0.012549019561094396:71,0.033333333333333333:-128}>>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "quantization.dcast"(%[[V2]]) : (tensor<2x2x!quant.uniform<i8:f32:1, {0.012549019561094396:71,0.033333333333333333:-128}>>) -> tensor<2x2xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[ARG0]], %[[ARG1]], %[[ARG1]]) : (tensor<2x2xf32>, tensor<f32>, tensor<f32>) -> tensor<2x2xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.FakeQuantWithMinMaxArgs"(%[[ARG0]]) <{num_bits = 4 : i64}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V1]], %[[V3]], %[[V4]], %[[V5]] : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @ranges(%x: !m, %low: !s) -> (!m, !m, !m, !m) {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {min = -1.3 : f32, max = 5.9 : f32, narrow_range = true} : (!m) -> !m
  %least = "tf.Const"() {value = dense<[-2.5, 0.5]> : tensor<2xf32>} : () -> tensor<2xf32>
  %greatest = "tf.Const"() {value = dense<[0.7, 9.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %1 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%x, %least, %greatest) : (!m, tensor<2xf32>, tensor<2xf32>) -> !m
  %2 = "tf.FakeQuantWithMinMaxVars"(%x, %low, %low) : (!m, !s, !s) -> !m
  %3 = "tf.FakeQuantWithMinMaxArgs"(%x) {num_bits = 4} : (!m) -> !m
  return %0, %1, %2, %3 : !m, !m, !m, !m
}

// Weights keep their range, and a lone channel its axis.
// CHECK-LABEL: @weights(
// CHECK: "quantization.qcast"{{.*}}i8:f32:1, {0.0078431372549019607:-1}
func.func @weights() -> tensor<2x1xf32> {
  %w = "tf.Const"() {value = dense<[[0.3], [-0.7]]> : tensor<2x1xf32>} : () -> tensor<2x1xf32>
  %least = "tf.Const"() {value = dense<-1.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %greatest = "tf.Const"() {value = dense<1.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%w, %least, %greatest) : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}
