// RUN: opt-tool %s --quant-convert-fake-quant-to-qdq --split-input-file --verify-diagnostics | FileCheck %s

// Constant ranges of 8 bits become casts. Others stay.

!s = tensor<f32>
!m = tensor<2x2xf32>

func.func @ranges(%x: !m, %low: !s) -> (!m, !m, !m, !m) {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {min = -1.3 : f32, max = 5.9 : f32, narrow_range = true} : (!m) -> !m
  %least = "tf.Const"() {value = dense<[-2.5, 0.5]> : tensor<2xf32>} : () -> tensor<2xf32>
  %greatest = "tf.Const"() {value = dense<[0.7, 9.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %1 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%x, %least, %greatest) : (!m, tensor<2xf32>, tensor<2xf32>) -> !m
  %2 = "tf.FakeQuantWithMinMaxVars"(%x, %low, %low) : (!m, !s, !s) -> !m
  %3 = "tf.FakeQuantWithMinMaxArgs"(%x) {num_bits = 4} : (!m) -> !m
  return %0, %1, %2, %3 : !m, !m, !m, !m
}
