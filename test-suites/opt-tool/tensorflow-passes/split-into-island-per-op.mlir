// RUN: opt-tool %s --tf-executor-split-into-island-per-op --split-input-file --verify-diagnostics | FileCheck %s

// Each op gets an island, with no control edges.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @step(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tf_executor.graph {
// CHECK-NEXT:      %[[OUTPUTS:[^ ,]+]], %[[CONTROL:[^ ,]+]] = tf_executor.island wraps "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:      %[[OUTPUTS_0:[^ ,]+]], %[[CONTROL_1:[^ ,]+]] = tf_executor.island wraps "tf.Mul"(%[[OUTPUTS]], %[[ARG0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      %[[CONTROL_2:[^ ,]+]] = tf_executor.island wraps "tf.AssignVariableOp"(%[[ARG1]], %[[OUTPUTS_0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:      %[[OUTPUTS_3:[^ ,]+]], %[[CONTROL_4:[^ ,]+]] = tf_executor.island wraps "tf.Tanh"(%[[OUTPUTS_0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      tf_executor.fetch %[[OUTPUTS_3]] : tensor<4xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @step(%x: !v, %w: !r) -> !v {
  %out = tf_executor.graph {
    %y, %done = tf_executor.island {
      %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
      %1 = "tf.Mul"(%0, %x) : (!v, !v) -> !v
      "tf.AssignVariableOp"(%w, %1) : (!r, !v) -> ()
      %2 = "tf.Tanh"(%1) : (!v) -> !v
      tf_executor.yield %2 : !v
    }
    tf_executor.fetch %y : !v
  }
  return %out : !v
}
