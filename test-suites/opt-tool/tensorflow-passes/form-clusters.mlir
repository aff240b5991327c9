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

// -----

// An op joins across what does not depend on the cluster, and not across what does.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @across(
// CHECK-NEXT: "tf.Cos"
// CHECK-NEXT: "tf_device.launch"
// CHECK-NEXT:   "tf.Sin"
// CHECK-NEXT:   "tf.Mul"
// CHECK-NEXT:   tf_device.return
// CHECK:      "tf.Neg"
// CHECK-NEXT: "tf_device.launch"
// CHECK-NEXT:   "tf.Tanh"
func.func @across(%x: !v) -> !v {
  %0 = "tf.Sin"(%x) {device = "a"} : (!v) -> !v
  %1 = "tf.Cos"(%x) : (!v) -> !v
  %2 = "tf.Mul"(%0, %1) {device = "a"} : (!v, !v) -> !v
  %3 = "tf.Neg"(%2) : (!v) -> !v
  %4 = "tf.Tanh"(%3) {device = "a"} : (!v) -> !v
  return %4 : !v
}

// -----

// Two clusters never come to depend on each other.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @crossed(
// CHECK-COUNT-3: "tf_device.launch"
// CHECK-NOT:     "tf_device.launch"
// CHECK:         {{^}}    return
func.func @crossed(%x: !v) -> (!v, !v) {
  %0 = "tf.Sin"(%x) {device = "a"} : (!v) -> !v
  %1 = "tf.Cos"(%x) {device = "b"} : (!v) -> !v
  %2 = "tf.Neg"(%1) {device = "a"} : (!v) -> !v
  %3 = "tf.Neg"(%0) {device = "b"} : (!v) -> !v
  return %2, %3 : !v, !v
}
