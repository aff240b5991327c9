// RUN: not opt-tool %s --run 2>&1 | FileCheck %s

// The window has size 2 along an axis that is collapsed.
// CHECK: gather-misfit.mlir:[[@LINE+4]]:{{[0-9]+}}: error: {{.*}}tf.XlaGather
func.func @main(%x: tensor<5xi32>) -> tensor<i32> {
  %at = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %sizes = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.XlaGather"(%x, %at, %sizes) {dimension_numbers = "\12\01\00\1A\01\00", indices_are_sorted = true}
    : (tensor<5xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  return %0 : tensor<i32>
}
