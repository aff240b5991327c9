// RUN: opt-tool %s --tf-executor-update-control-dependencies --split-input-file --verify-diagnostics | FileCheck %s

// The write waits for the read, and the fetch for the write.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @step(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tf_executor.graph {
// CHECK-NEXT:      %[[OUTPUTS:[^ ,]+]], %[[CONTROL:[^ ,]+]] = tf_executor.island wraps "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:      %[[OUTPUTS_0:[^ ,]+]], %[[CONTROL_1:[^ ,]+]] = tf_executor.island wraps "tf.Mul"(%[[OUTPUTS]], %[[ARG0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      %[[CONTROL_2:[^ ,]+]] = tf_executor.island(%[[CONTROL]]) wraps "tf.AssignVariableOp"(%[[ARG1]], %[[OUTPUTS_0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:      %[[OUTPUTS_3:[^ ,]+]], %[[CONTROL_4:[^ ,]+]] = tf_executor.island wraps "tf.Tanh"(%[[OUTPUTS_0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      %[[OUTPUTS_5:[^ ,]+]], %[[CONTROL_6:[^ ,]+]] = tf_executor.island wraps "tf.Cos"(%[[OUTPUTS_0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      tf_executor.fetch %[[OUTPUTS_3]], %[[CONTROL_2]] : tensor<4xf32>, !tf_executor.control{{$}}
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

// -----

func.func @on_one_branch(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    %no, %yes, %taken = tf_executor.Switch %x, %p : tensor<f32>
    // expected-error @+1 {{waits for V1 control flow}}
    %done = tf_executor.island(%taken) wraps "tf.NoOp"() : () -> ()
    tf_executor.fetch
  }
  return
}
