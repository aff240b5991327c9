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

// Without its edge, the island would run on both branches.

!v = tensor<4xf32>

func.func @on_one_branch(%x: !v, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{is V1 control flow}}
    %no, %yes, %taken = tf_executor.Switch %x, %p : !v
    %done = tf_executor.island(%taken) wraps "tf.NoOp"() : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

// An unknown op may touch more than the variable that it is given, and a call of a graph is never pure.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @unknown(
// CHECK:      %[[WRITE:[^ ]+]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK-NEXT: %[[MYSTERY:[^ ]+]] = tf_executor.island(%[[WRITE]]) wraps "tf.Mystery"
// CHECK-NEXT: %[[CALL:[^ ]+]] = tf_executor.island(%[[MYSTERY]]) wraps "func.call"
// CHECK-NEXT: tf_executor.fetch %[[CALL]] :
func.func @unknown(%x: !v, %a: !r, %b: !r) {
  tf_executor.graph {
    tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) : (!r, !v) -> ()
    tf_executor.island wraps "tf.Mystery"(%b) : (!r) -> ()
    tf_executor.island wraps "func.call"() {callee = @empty} : () -> ()
    tf_executor.fetch
  }
  return
}
func.func @empty() {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}

// -----

// Branches follow the reads before them and not each other. What comes next follows the reads of each.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @branches(
// CHECK:      %[[A:[^ ]+]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[B:[^ ]+]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[FIRST:[^ ]+]] = tf_executor.island(%[[A]], %[[B]]) wraps
// CHECK-NEXT: %[[SECOND:[^ ]+]] = tf_executor.island(%[[A]], %[[B]]) wraps
// CHECK-NEXT: %[[BESIDE:[^ ]+]] = tf_executor.island(%[[A]], %[[B]]) wraps
// CHECK-NEXT: tf_executor.fetch %[[FIRST]], %[[SECOND]], %[[BESIDE]] :
func.func @branches(%a: !r) {
  tf_executor.graph {
    tf_executor.island wraps "tf.ReadVariableOp"(%a) : (!r) -> !v
    tf_executor.island wraps "tf.ReadVariableOp"(%a) : (!r) -> !v
    tf_executor.island wraps "tf.ReadVariableOp"(%a) {_parallel_execution_ids = "r0:0"} : (!r) -> !v
    tf_executor.island wraps "tf.ReadVariableOp"(%a) {_parallel_execution_ids = "r0:0"} : (!r) -> !v
    tf_executor.island wraps "tf.ReadVariableOp"(%a) {_parallel_execution_ids = "r0:1"} : (!r) -> !v
    tf_executor.fetch
  }
  return
}

// -----

// A send is ordered against no unknown op, so the fetch waits for both.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @sends(
// CHECK:      %[[MYSTERY:[^ ]+]] = tf_executor.island wraps "tf.Mystery"
// CHECK-NEXT: %[[SEND:[^ ]+]] = tf_executor.island wraps "tf.Send"
// CHECK-NEXT: tf_executor.fetch %[[MYSTERY]], %[[SEND]] :
func.func @sends(%x: !v) {
  tf_executor.graph {
    tf_executor.island wraps "tf.Mystery"() : () -> ()
    tf_executor.island wraps "tf.Send"(%x)
      {tensor_name = "t", send_device = "a", recv_device = "b", send_device_incarnation = 0} : (!v) -> ()
    tf_executor.fetch
  }
  return
}

// -----

// A branch needs a group.

func.func @malformed() {
  tf_executor.graph {
    // expected-error @+1 {{Malformed _parallel_execution_ids attribute}}
    tf_executor.island wraps "tf.NoOp"() {_parallel_execution_ids = "0"} : () -> ()
    tf_executor.fetch
  }
  return
}
