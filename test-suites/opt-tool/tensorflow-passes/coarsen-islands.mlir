// RUN: opt-tool %s --tf-executor-island-coarsening --split-input-file --verify-diagnostics | FileCheck %s

// Islands that depend on each other merge.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @step(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tf_executor.graph {
// CHECK-NEXT:      %[[OUTPUTS:[^ ,]+]], %[[CONTROL:[^ ,]+]] = tf_executor.island {
// CHECK-NEXT:        %[[V1:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:        %[[V2:[^ ,]+]] = "tf.Mul"(%[[V1]], %[[ARG0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:        "tf.AssignVariableOp"(%[[ARG1]], %[[V2]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:        %[[V3:[^ ,]+]] = "tf.Cos"(%[[V2]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:        %[[V4:[^ ,]+]] = "tf.Tanh"(%[[V2]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:        tf_executor.yield %[[V4]] : tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %[[OUTPUTS]] : tensor<4xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @step(%x: !v, %w: !r) -> !v {
  %out = tf_executor.graph {
    %0, %c0 = tf_executor.island wraps "tf.ReadVariableOp"(%w) : (!r) -> !v
    %1, %c1 = tf_executor.island wraps "tf.Mul"(%0, %x) : (!v, !v) -> !v
    %c2 = tf_executor.island wraps "tf.AssignVariableOp"(%w, %1) : (!r, !v) -> ()
    %3, %c3 = tf_executor.island wraps "tf.Tanh"(%1) : (!v) -> !v
    %4, %c4 = tf_executor.island wraps "tf.Cos"(%1) : (!v) -> !v
    tf_executor.fetch %3 : !v
  }
  return %out : !v
}
