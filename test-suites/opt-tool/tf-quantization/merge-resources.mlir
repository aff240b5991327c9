// RUN: opt-tool %s --quant-merge-duplicate-resource-ops --split-input-file --verify-diagnostics | FileCheck %s

// The second handle of a variable goes.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @twice(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tf_executor.graph {
// CHECK-NEXT:      %[[OUTPUTS:[^ ,]+]], %[[CONTROL:[^ ,]+]] = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "w"}> : () -> tensor<!tf_type.resource<tensor<4xf32>>>
// CHECK-NEXT:      %[[CONTROL_0:[^ ,]+]] = tf_executor.island wraps "tf.AssignVariableOp"(%[[OUTPUTS]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:      %[[OUTPUTS_1:[^ ,]+]], %[[CONTROL_2:[^ ,]+]] = tf_executor.island(%[[CONTROL_0]]) wraps "tf.ReadVariableOp"(%[[OUTPUTS]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:      tf_executor.fetch %[[OUTPUTS_1]] : tensor<4xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @twice(%x: !v) -> !v {
  %out = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    %c1 = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) : (!r, !v) -> ()
    %b, %c2 = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    %y, %c3 = tf_executor.island(%c1) wraps "tf.ReadVariableOp"(%b) : (!r) -> !v
    tf_executor.fetch %y : !v
  }
  return %out : !v
}

// Another container holds another variable, and a node with control inputs must still wait.
// CHECK-LABEL: @doubtful(
// CHECK-COUNT-3: tf.VarHandleOp
func.func @doubtful() -> (!r, !r) {
  %out:2 = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    %b, %c1 = tf_executor.island wraps "tf.VarHandleOp"() {container = "other", shared_name = "w"} : () -> !r
    %c, %c2 = tf_executor.island(%c0) wraps "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    tf_executor.fetch %b, %c : !r, !r
  }
  return %out#0, %out#1 : !r, !r
}
