// RUN: opt-tool %s --tf-simple-device-assignment=default-device=gpu --split-input-file --verify-diagnostics | FileCheck %s

// Ops without a device get the default.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @placed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) attributes {tf.device = "/device:GPU:7"} {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<4xf32>}> {device = "gpu"} : () -> tensor<4xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[CST]]) {device = "/device:GPU:0"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Sin"(%[[V0]]) {device = "/device:GPU:0"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.AddV2"(%[[V1]], %[[CST]]) {device = "/device:GPU:1"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Cos"(%[[V2]]) {device = "gpu"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]], %[[V3]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @placed(%x: !v) -> (!v, !v) attributes {tf.device = "/device:GPU:7"} {
  %k = "tf.Const"() {value = dense<2.0> : !v} : () -> !v
  %0 = "tf.Mul"(%x, %k) {device = "/device:GPU:0"} : (!v, !v) -> !v
  %1 = "tf.Sin"(%0) {device = "/device:GPU:0"} : (!v) -> !v
  %2 = "tf.AddV2"(%1, %k) {device = "/device:GPU:1"} : (!v, !v) -> !v
  %3 = "tf.Cos"(%2) {device = ""} : (!v) -> !v
  return %1, %3 : !v, !v
}

// -----

// An empty device is filled in on an op of any dialect.

// CHECK-LABEL: func.func @launched(
// CHECK-NEXT: "tf_device.launch"() <{device = "{{.+}}"}>
func.func @launched() {
  "tf_device.launch"() ({
    tf_device.return
  }) {device = ""} : () -> ()
  return
}
