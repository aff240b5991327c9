// RUN: opt-tool %s --to=tflite --verify-results | FileCheck %s --implicit-check-not='"tf.'
// CHECK-LABEL: @repeated_row(
// CHECK: "tfl.concatenation"
// CHECK-NEXT: "tfl.gather"
// CHECK-LABEL: @elements(
// CHECK: "tfl.unsorted_segment_max"

func.func @repeated_row(%x: tensor<3x2xf32>, %y: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = "tf.Const"() {value = dense<[[2], [0], [2]]> : tensor<3x1xi32>} : () -> tensor<3x1xi32>
  %1 = "tf.TensorScatterUpdate"(%x, %0, %y) : (tensor<3x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

func.func @elements(%x: tensor<?x3xf32>, %places: tensor<2x2xi64>, %y: tensor<2xf32>) -> tensor<?x3xf32> {
  %0 = "tf.TensorScatterUpdate"(%x, %places, %y) : (tensor<?x3xf32>, tensor<2x2xi64>, tensor<2xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}
