// RUN: opt-tool --test-tf-lower-tf --verify-results %s | FileCheck %s

// CHECK-LABEL: @empty(
// CHECK: tf.BroadcastTo
func.func @empty(%a: tensor<2xi32>) -> tensor<?x?xf32> {
  %0 = "tf.Empty"(%a) {init = true} : (tensor<2xi32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @inverse(
// CHECK-NOT: tf.InvertPermutation
func.func @inverse(%a: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.InvertPermutation"(%a) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @scatter(
// CHECK: tf.TensorScatterAdd
func.func @scatter(%a: tensor<2x1xi32>, %b: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %c0 = "tf.Const"() {value = dense<[4, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ScatterNd"(%a, %b, %c0) : (tensor<2x1xi32>, tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: @size(
// CHECK: tf.Prod
func.func @size(%a: tensor<?x3xf32>) -> tensor<i32> {
  %0 = "tf.Size"(%a) : (tensor<?x3xf32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: @sparse_cross_entropy(
// CHECK: tf.OneHot
func.func @sparse_cross_entropy(%a: tensor<2x3xf32>, %b: tensor<2xi32>) -> (tensor<2xf32>, tensor<2x3xf32>) {
  %0:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%a, %b)
      : (tensor<2x3xf32>, tensor<2xi32>) -> (tensor<2xf32>, tensor<2x3xf32>)
  return %0#0, %0#1 : tensor<2xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: @composition(
// CHECK: tf.Abs
// CHECK: tf.Tanh
func.func @composition(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf._UnaryOpsComposition"(%a) {op_names = ["Abs", "Tanh"]} : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: @dequantize(
// CHECK: 1.280000e+02
// CHECK: tf.Mul
func.func @dequantize(%a: tensor<3x!tf_type.qint8>, %b: tensor<f32>, %c: tensor<f32>) -> tensor<3xf32> {
  %0 = "tf.Dequantize"(%a, %b, %c) {mode = "MIN_COMBINED"}
      : (tensor<3x!tf_type.qint8>, tensor<f32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
