// RUN: opt-tool %s --quant-convert-tf-xla-op-to-tf-op --verify-results | FileCheck %s

// CHECK-LABEL: func @product
// CHECK: equation = "abc,dac->abd"
func.func @product(%x: tensor<2x3x4xf32>, %y: tensor<5x2x4xf32>) -> tensor<2x3x5xf32> {
  %0 = "tf.XlaDotV2"(%x, %y) {dimension_numbers = "\0A\01\02\12\01\02\1A\01\00\22\01\01", precision_config = ""} : (tensor<2x3x4xf32>, tensor<5x2x4xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @widening_product
// CHECK: tf.XlaDotV2
func.func @widening_product(%x: tensor<2xi8>) -> tensor<i32> {
  %0 = "tf.XlaDotV2"(%x, %x) {dimension_numbers = "\0A\01\00\12\01\00", precision_config = ""} : (tensor<2xi8>, tensor<2xi8>) -> tensor<i32>
  return %0 : tensor<i32>
}

// XLA moves a start into bounds.
// CHECK-LABEL: func @slice
// CHECK: tf.Minimum
// CHECK: tf.Maximum
// CHECK: tf.Slice
func.func @slice(%x: tensor<4x3xf32>, %at: tensor<1xi32>) -> tensor<2xf32> {
  %sizes = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.XlaGather"(%x, %at, %sizes) {dimension_numbers = "\0A\01\00\12\01\01\1A\01\01", indices_are_sorted = true} : (tensor<4x3xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
