// RUN: opt-tool %s --canonicalize | FileCheck %s

// A neutral or absorbing constant stays if it may give the result its shape.

!any = tensor<?xf32>

// CHECK-LABEL: @power(
// CHECK: %[[KEPT:.*]] = "tf.Pow"
// CHECK: return %[[KEPT]], %arg0
func.func @power(%x: !any) -> (!any, !any) {
  %ones = "tf.Const"() {value = dense<1.0> : tensor<4xf32>} : () -> tensor<4xf32>
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.Pow"(%x, %ones) : (!any, tensor<4xf32>) -> !any
  %1 = "tf.Pow"(%x, %one) : (!any, tensor<f32>) -> !any
  return %0, %1 : !any, !any
}

// CHECK-LABEL: @bounds(
// CHECK: tf.Maximum
// CHECK: tf.Minimum
func.func @bounds(%x: tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %zeros = "tf.Const"() {value = dense<0.0> : tensor<1x1xf32>} : () -> tensor<1x1xf32>
  %sixes = "tf.Const"() {value = dense<6.0> : tensor<4xf32>} : () -> tensor<4xf32>
  %0 = "tf.Maximum"(%x, %zeros) : (tensor<*xf32>, tensor<1x1xf32>) -> tensor<*xf32>
  %1 = "tf.Minimum"(%x, %sixes) : (tensor<*xf32>, tensor<4xf32>) -> tensor<*xf32>
  %2 = "tf.Relu"(%1) : (tensor<*xf32>) -> tensor<*xf32>
  return %0, %2 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @tflite(
// CHECK: tfl.add
// CHECK: tfl.maximum
func.func @tflite(%x: !any) -> (!any, !any) {
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %lowest = arith.constant dense<0xFF800000> : tensor<4xf32>
  %0 = "tfl.add"(%x, %zeros) {fused_activation_function = "NONE"} : (!any, tensor<4xf32>) -> !any
  %1 = "tfl.maximum"(%x, %lowest) : (!any, tensor<4xf32>) -> !any
  return %0, %1 : !any, !any
}

// The type stays, but the elements move.
// CHECK-LABEL: @shift(
// CHECK: tensor.pad
func.func @shift(%x: tensor<4xf32>, %fill: f32) -> tensor<4xf32> {
  %0 = tensor.pad %x low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}
