// RUN: opt-tool %s --tf-device-constant-sinking --split-input-file --verify-diagnostics | FileCheck %s

// A constant moves into the cluster that uses it.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @clustered(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    "tf.AssignSubVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf_device.cluster"() ({
// CHECK-NEXT:      %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
// CHECK-NEXT:      %[[V1:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[CST]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      "tf.AssignAddVariableOp"(%[[ARG1]], %[[V1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:      tf_device.return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:    }) {note = "kept"} : () -> tensor<4xf32>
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
