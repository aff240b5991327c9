// RUN: opt-tool %s --tf-executor-to-functional-conversion --split-input-file --verify-diagnostics | FileCheck %s

// Islands dissolve in order; dataflow control flow has no functional form.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @step(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Mul"(%[[V0]], %[[ARG0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG1]], %[[V1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Tanh"(%[[V1]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Cos"(%[[V1]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<4xf32>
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

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!c = !tf_executor.control

func.func @switch(%x: !v, %p: !b) -> !v {
  %out = tf_executor.graph {
    // expected-error @+1 {{is not supported for lifting out of tf_executor.graph}}
    %no, %yes, %c = tf_executor.Switch %x, %p : (!v, !b) -> (!v, !v, !c)
    tf_executor.fetch %yes : !v
  }
  return %out : !v
}
