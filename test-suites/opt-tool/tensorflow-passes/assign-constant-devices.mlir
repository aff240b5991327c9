// RUN: opt-tool %s --constant-op-device-assignment --split-input-file --verify-diagnostics | FileCheck %s

// A constant is copied to the device of each user.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @placed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) attributes {tf.device = "/device:GPU:7"} {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<4xf32>}> {device = "/device:GPU:1"} : () -> tensor<4xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<4xf32>}> {device = "/device:GPU:0"} : () -> tensor<4xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[CST_0]]) {device = "/device:GPU:0"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Sin"(%[[V0]]) {device = "/device:GPU:0"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.AddV2"(%[[V1]], %[[CST]]) {device = "/device:GPU:1"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Cos"(%[[V2]]) {device = ""} : (tensor<4xf32>) -> tensor<4xf32>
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

// The original stays for a user without a device.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @partly(
// CHECK-NEXT: %[[COPY:[^ ]+]] = "tf.Const"{{.*}} {device = "a"}
// CHECK-NEXT: %[[ORIGINAL:[^ ]+]] = "tf.Const"{{.*}}}> :
// CHECK-NEXT: "tf.Sin"(%[[COPY]])
// CHECK-NEXT: return %[[ORIGINAL]]
func.func @partly() -> !v {
  %k = "tf.Const"() {value = dense<2.0> : !v} : () -> !v
  %0 = "tf.Sin"(%k) {device = "a"} : (!v) -> !v
  return %k : !v
}
