// RUN: opt-tool %s --test-tf-lower-tf --verify-diagnostics | FileCheck %s

// An op whose result type contradicts its operands is not lowered.

// CHECK: "tf.BatchToSpaceND"
func.func @f(%x: tensor<4x3x3x1xf32>) -> tensor<1x7x7x1xf32> {
  %block = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %crops = "tf.Const"() {value = dense<0> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.BatchToSpaceND"(%x, %block, %crops) : (tensor<4x3x3x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x7x7x1xf32>
  return %0 : tensor<1x7x7x1xf32>
}
