// RUN: opt-tool %s --tf-device-cluster-formation --split-input-file --verify-diagnostics | FileCheck %s

// Neighbours on one device share a launch.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @placed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) attributes {tf.device = "/device:GPU:7"} {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf_device.launch"() <{device = "/device:GPU:0"}> ({
// CHECK-NEXT:      %[[V3:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[CST]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      %[[V4:[^ ,]+]] = "tf.Sin"(%[[V3]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      tf_device.return %[[V4]] : tensor<4xf32>
// CHECK-NEXT:    }) : () -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf_device.launch"() <{device = "/device:GPU:1"}> ({
// CHECK-NEXT:      %[[V3:[^ ,]+]] = "tf.AddV2"(%[[V0]], %[[CST]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      tf_device.return %[[V3]] : tensor<4xf32>
// CHECK-NEXT:    }) : () -> tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Cos"(%[[V1]]) {device = ""} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]], %[[V2]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @placed(%x: !v) -> (!v, !v) attributes {tf.device = "/device:GPU:7"} {
  %k = "tf.Const"() {value = dense<2.0> : !v} : () -> !v
  %0 = "tf.Mul"(%x, %k) {device = "/device:GPU:0"} : (!v, !v) -> !v
  %1 = "tf.Sin"(%0) {device = "/device:GPU:0"} : (!v) -> !v
  %2 = "tf.AddV2"(%1, %k) {device = "/device:GPU:1"} : (!v, !v) -> !v
  %3 = "tf.Cos"(%2) {device = ""} : (!v) -> !v
  return %1, %3 : !v, !v
}
