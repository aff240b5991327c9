// RUN: opt-tool %s --tf-tensor-device-copy --split-input-file --verify-diagnostics | FileCheck %s

// An identity stays only if it moves its operand to another device.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @copies(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Sin"(%[[ARG0]]) {device = "/device:GPU:0"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Identity"(%[[V0]]) {device = "/device:CPU:0"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @copies(%x: !v) -> (!v, !v) {
  %0 = "tf.Sin"(%x) {device = "/device:GPU:0"} : (!v) -> !v
  %1 = "tf.Identity"(%0) {device = "/device:GPU:0"} : (!v) -> !v
  %2 = "tf.Identity"(%0) {device = "/device:CPU:0"} : (!v) -> !v
  return %1, %2 : !v, !v
}

// CHECK-LABEL: func.func @reads_reference(
// CHECK-NEXT:    "tf.Identity"
func.func @reads_reference(%x: tensor<4x!tf_type.f32ref>) {
  %0 = "tf.Identity"(%x) : (tensor<4x!tf_type.f32ref>) -> !v
  %1 = "tf.Sin"(%0) : (!v) -> !v
  return
}
