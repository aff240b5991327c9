// RUN: opt-tool %s --tf-launch-to-device-attribute --split-input-file --verify-diagnostics | FileCheck %s

// A launch dissolves, and its ops take its device.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @launched(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Sub"(%[[ARG1]], %[[ARG0]]) {device = "/device:GPU:0"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Exp"(%[[V0]]) {device = "/device:GPU:0"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @launched(%x: !v, %y: !v) -> !v {
  %out = "tf_device.launch"() ({
    %0 = "tf.Sub"(%y, %x) : (!v, !v) -> !v
    %1 = "tf.Exp"(%0) : (!v) -> !v
    tf_device.return %1 : !v
  }) {device = "/device:GPU:0"} : () -> !v
  return %out : !v
}

// -----

!v = tensor<4xf32>

func.func @conflict(%x: !v) -> !v {
  // expected-error @+1 {{inner op has conflicting 'device' attribute}}
  %out = "tf_device.launch"() ({
    %0 = "tf.Exp"(%x) {device = "/device:CPU:0"} : (!v) -> !v
    tf_device.return %0 : !v
  }) {device = "/device:GPU:0"} : () -> !v
  return %out : !v
}

// -----

// A result that the body does not return is fine while nothing uses it.

// CHECK-LABEL: func.func @spare_result(
// CHECK-NEXT:    return
func.func @spare_result() {
  %0 = "tf_device.launch"() ({
    tf_device.return
  }) {device = "a"} : () -> tensor<f32>
  return
}
