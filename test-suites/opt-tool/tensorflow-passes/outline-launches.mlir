// RUN: opt-tool %s --tf-device-launch-outlining --split-input-file --verify-diagnostics | FileCheck %s

// What the body uses becomes arguments, in order of use.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @launched(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf_device.launch_func"(%[[ARG1]], %[[ARG0]]) <{device = "/device:GPU:0", func = @_func}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @_func(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Sub"(%[[ARG0]], %[[ARG1]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Exp"(%[[V0]]) : (tensor<4xf32>) -> tensor<4xf32>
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
