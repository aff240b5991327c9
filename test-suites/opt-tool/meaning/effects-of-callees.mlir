// RUN: opt-tool %s --tf-executor-update-control-dependencies | FileCheck %s

// The effects of a function are those of the op that runs it.

!v = tensor<f32>
!r = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: @callee_finds_variable(
// CHECK: %[[CALL:[^ ]+]] = tf_executor.island wraps "tf.StatefulPartitionedCall"
// CHECK: tf_executor.island(%[[CALL]]) wraps "tf.ReadVariableOp"
func.func @callee_finds_variable(%x: !v) {
  tf_executor.graph {
    %w, %made = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    tf_executor.island wraps "tf.StatefulPartitionedCall"(%x) {f = @set, config = "", config_proto = "", executor_type = ""} : (!v) -> ()
    tf_executor.island wraps "tf.ReadVariableOp"(%w) : (!r) -> !v
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @condition_writes(
// CHECK: %[[LOOP:[^ ]+]] = tf_executor.island wraps "tf.While"
// CHECK: tf_executor.island(%[[LOOP]]) wraps "tf.ReadVariableOp"
func.func @condition_writes(%w: !r, %x: !v) {
  tf_executor.graph {
    tf_executor.island wraps "tf.While"(%w, %x) {cond = @test, body = @step, is_stateless = false} : (!r, !v) -> (!r, !v)
    tf_executor.island wraps "tf.ReadVariableOp"(%w) : (!r) -> !v
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @callee_asserts(
// CHECK: %[[CALL:[^ ]+]] = tf_executor.island wraps "tf.StatefulPartitionedCall"
// CHECK: tf_executor.fetch %[[CALL]]
func.func @callee_asserts(%p: tensor<i1>) {
  tf_executor.graph {
    tf_executor.island wraps "tf.StatefulPartitionedCall"(%p) {f = @check, config = "", config_proto = "", executor_type = ""} : (tensor<i1>) -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @set(
func.func private @set(%x: !v) {
  tf_executor.graph {
    %w, %made = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    tf_executor.island wraps "tf.AssignVariableOp"(%w, %x) : (!r, !v) -> ()
    tf_executor.fetch
  }
  return
}

func.func private @test(%w: !r, %x: !v) -> !v {
  tf_executor.graph {
    tf_executor.island wraps "tf.AssignVariableOp"(%w, %x) : (!r, !v) -> ()
    tf_executor.fetch
  }
  return %x : !v
}

func.func private @step(%w: !r, %x: !v) -> (!r, !v) {
  tf_executor.graph {
    tf_executor.fetch
  }
  return %w, %x : !r, !v
}

func.func private @check(%p: tensor<i1>) {
  tf_executor.graph {
    tf_executor.island wraps "tf.Assert"(%p, %p) : (tensor<i1>, tensor<i1>) -> ()
    tf_executor.fetch
  }
  return
}
