// RUN: opt-tool %s --tf-functional-to-executor-conversion --split-input-file --verify-diagnostics | FileCheck %s

// A body becomes one island of a graph.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @step(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tf_executor.graph {
// CHECK-NEXT:      %[[OUTPUTS:[^ ,]+]], %[[CONTROL:[^ ,]+]] = tf_executor.island {
// CHECK-NEXT:        %[[V1:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:        %[[V2:[^ ,]+]] = "tf.Mul"(%[[V1]], %[[ARG0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:        "tf.AssignVariableOp"(%[[ARG1]], %[[V2]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:        %[[V3:[^ ,]+]] = "tf.Tanh"(%[[V2]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:        tf_executor.yield %[[V3]] : tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %[[OUTPUTS]] : tensor<4xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @step(%x: !v, %w: !r) -> !v {
  %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
  %1 = "tf.Mul"(%0, %x) : (!v, !v) -> !v
  "tf.AssignVariableOp"(%w, %1) : (!r, !v) -> ()
  %2 = "tf.Tanh"(%1) : (!v) -> !v
  return %2 : !v
}
