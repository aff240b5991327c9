// RUN: opt-tool %s --tf-executor-update-control-dependencies --split-input-file --verify-diagnostics | FileCheck %s

// The write waits for the read, and the fetch for the write.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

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
