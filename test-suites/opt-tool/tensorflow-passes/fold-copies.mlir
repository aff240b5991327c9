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

// What states no device is on any, and a copy to a TPU is never needed.
// CHECK-LABEL: func.func @unstated(
// CHECK-NEXT:    return %arg0, %arg1 :
func.func @unstated(%x: !v, %y: !v {tf.device = "/device:CPU:0"}) -> (!v, !v) {
  %0 = "tf.Identity"(%x) {device = "/device:GPU:0"} : (!v) -> !v
  %1 = "tf.Identity"(%y) {device = "/device:TPU:0"} : (!v) -> !v
  return %0, %1 : !v, !v
}

// An empty device is not the same as none, and a function's result keeps its type.
// CHECK-LABEL: func.func @staying(
// CHECK-COUNT-2: "tf.Identity"
func.func @staying(%x: !v {tf.device = ""}, %y: !v) -> (!v, tensor<*xf32>) {
  %0 = "tf.Identity"(%x) : (!v) -> !v
  %1 = "tf.Identity"(%y) : (!v) -> tensor<*xf32>
  return %0, %1 : !v, tensor<*xf32>
}
