// RUN: opt-tool %s --tf-device-cluster-outlining --split-input-file --verify-diagnostics | FileCheck %s

// The body becomes a function, and the attributes stay on its call.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @clustered(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
// CHECK-NEXT:    "tf.AssignSubVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf_device.cluster_func"(%[[ARG0]], %[[CST]], %[[ARG1]]) <{func = @_func}> {note = "kept"} : (tensor<4xf32>, tensor<4xf32>, tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @_func(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>, %[[ARG2:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[ARG1]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    "tf.AssignAddVariableOp"(%[[ARG2]], %[[V0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @clustered(%x: !v, %w: !r) -> !v {
  %k = "tf.Const"() {value = dense<3.0> : !v} : () -> !v
  "tf.AssignSubVariableOp"(%w, %x) : (!r, !v) -> ()
  %out = "tf_device.cluster"() ({
    %0 = "tf.Mul"(%x, %k) : (!v, !v) -> !v
    "tf.AssignAddVariableOp"(%w, %0) : (!r, !v) -> ()
    tf_device.return %0 : !v
  }) {note = "kept"} : () -> !v
  return %out : !v
}
