// RUN: opt-tool %s --tf-executor-convert-control-to-data-outputs | FileCheck %s
// RUN: opt-tool %s --tf-executor-convert-control-to-data-outputs --verify-results -o /dev/null

// Each variable of a loop gets a value that orders the ops on it from round to round.

// CHECK-LABEL: func.func @main(
// CHECK: tf_executor.graph {
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<2>
// CHECK: %outputs_0, %control_1 = tf_executor.island wraps "tf.Const"() <{value = dense<1>
// CHECK: %outputs_2:6, %control_3 = tf_executor.island wraps "tf.While"(%outputs, %arg0, %arg1, %arg2, %outputs_0, %outputs_0) <{body = @step, cond = @more,
// CHECK: tf_executor.fetch %control_3
// CHECK: return
// CHECK-LABEL: func.func private @more(
// CHECK: %0 = tf_executor.graph {
// CHECK: tf_executor.fetch %arg0
// CHECK: return %0
// CHECK-LABEL: func.func private @step(
// CHECK: %0:6 = tf_executor.graph {
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg4)
// CHECK: %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%arg5)
// CHECK: %outputs_2, %control_3 = tf_executor.island wraps "tf.Const"() <{value = dense<1>
// CHECK: %outputs_4, %control_5 = tf_executor.island wraps "tf.Sub"(%arg0, %outputs_2)
// CHECK: %control_6 = tf_executor.island(%control) wraps "tf.AssignAddVariableOp"(%arg1, %arg3)
// CHECK: %control_7 = tf_executor.island(%control_1) wraps "tf.AssignSubVariableOp"(%arg2, %arg3)
// CHECK: %outputs_8, %control_9 = tf_executor.island(%control_6) wraps "tf.Identity"(%arg4)
// CHECK: %outputs_10, %control_11 = tf_executor.island(%control_7) wraps "tf.Identity"(%arg5)
// CHECK: tf_executor.fetch %outputs_4, %arg1, %arg2, %arg3, %outputs_8, %outputs_10
// CHECK: return %0#0, %0#1, %0#2, %0#3, %0#4, %0#5
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>
!i = tensor<i32>

func.func @main(%p: !r, %q: !r, %x: !v) {
  tf_executor.graph {
    %two, %two_done = tf_executor.island wraps "tf.Const"() {value = dense<2> : !i} : () -> !i
    %w:4, %w_done = tf_executor.island wraps "tf.While"(%two, %p, %q, %x) {cond = @more, body = @step,
        is_stateless = false} : (!i, !r, !r, !v) -> (!i, !r, !r, !v)
    tf_executor.fetch %w_done : !tf_executor.control
  }
  return
}
func.func private @more(%n: !i, %p: !r, %q: !r, %x: !v) -> !i {
  %g = tf_executor.graph {
    tf_executor.fetch %n : !i
  }
  return %g : !i
}
func.func private @step(%n: !i, %p: !r, %q: !r, %x: !v) -> (!i, !r, !r, !v) {
  %g:4 = tf_executor.graph {
    %one, %one_done = tf_executor.island wraps "tf.Const"() {value = dense<1> : !i} : () -> !i
    %less, %less_done = tf_executor.island wraps "tf.Sub"(%n, %one) : (!i, !i) -> !i
    %a = tf_executor.island wraps "tf.AssignAddVariableOp"(%p, %x) : (!r, !v) -> ()
    %b = tf_executor.island wraps "tf.AssignSubVariableOp"(%q, %x) : (!r, !v) -> ()
    tf_executor.fetch %less, %p, %q, %x, %a, %b : !i, !r, !r, !v, !tf_executor.control, !tf_executor.control
  }
  return %g#0, %g#1, %g#2, %g#3 : !i, !r, !r, !v
}
