// RUN: opt-tool %s --tf-executor-break-up-islands --split-input-file --verify-diagnostics | FileCheck %s

// Each op gets an island, and control edges keep the effects in order.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @step(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tf_executor.graph {
// CHECK-NEXT:      %[[OUTPUTS:[^ ,]+]], %[[CONTROL:[^ ,]+]] = tf_executor.island wraps "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:      %[[OUTPUTS_0:[^ ,]+]], %[[CONTROL_1:[^ ,]+]] = tf_executor.island wraps "tf.Mul"(%[[OUTPUTS]], %[[ARG0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      %[[CONTROL_2:[^ ,]+]] = tf_executor.island(%[[CONTROL]]) wraps "tf.AssignVariableOp"(%[[ARG1]], %[[OUTPUTS_0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:      %[[OUTPUTS_3:[^ ,]+]], %[[CONTROL_4:[^ ,]+]] = tf_executor.island wraps "tf.Tanh"(%[[OUTPUTS_0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      %[[CONTROL_5:[^ ,]+]] = tf_executor.island(%[[CONTROL_2]], %[[CONTROL_4]]) wraps "tf.NoOp"() : () -> ()
// CHECK-NEXT:      tf_executor.fetch %[[OUTPUTS_3]], %[[CONTROL_5]] : tensor<4xf32>, !tf_executor.control{{$}}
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

// -----

// An island waits for those whose outputs it yields, but not for those that only its ops use.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @starts(
// CHECK:      %[[A:[^ ]+]], %[[A_DONE:[^ ]+]] = tf_executor.island wraps "tf.Sin"
// CHECK-NEXT: tf_executor.island wraps "tf.Cos"
// CHECK-NEXT: tf_executor.island(%[[A_DONE]]) wraps "tf.Tanh"
func.func @starts(%x: !v) {
  tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Sin"(%x) : (!v) -> !v
    %b, %b_done = tf_executor.island wraps "tf.Cos"(%x) : (!v) -> !v
    %c, %c_done = tf_executor.island {
      %0 = "tf.Tanh"(%b) : (!v) -> !v
      tf_executor.yield %a : !v
    }
    tf_executor.fetch
  }
  return
}

// -----

// Stateful control flow always starts its island, and is fetched.

// CHECK-LABEL: func.func @stateful(
// CHECK:      %[[FIRST:[^ ]+]] = tf_executor.island wraps "tf.NoOp"
// CHECK-NEXT: tf_executor.island(%[[FIRST]]) wraps "tf.LogicalNot"
// CHECK-NEXT: %[[IF:[^ ]+]] = tf_executor.island(%[[FIRST]]) wraps "tf.If"
// CHECK-NEXT: tf_executor.fetch %[[IF]] :
func.func @stateful(%p: tensor<i1>) {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.NoOp"() : () -> ()
    %second = tf_executor.island(%first) {
      %0 = "tf.LogicalNot"(%p) : (tensor<i1>) -> tensor<i1>
      "tf.If"(%0) {then_branch = @branch, else_branch = @branch, is_stateless = false} : (tensor<i1>) -> ()
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}
func.func private @branch()

// -----

// Only an island has a control that stands for its outputs.

!v = tensor<4xf32>

func.func @yields_exit(%x: !v) {
  tf_executor.graph {
    // expected-error @+1 {{fetching non-island as dependency}}
    %out, %left = tf_executor.Exit %x : !v
    %y, %done = tf_executor.island {
      "tf.NoOp"() : () -> ()
      tf_executor.yield %out : !v
    }
    tf_executor.fetch
  }
  return
}
