// RUN: opt-tool %s --tf-executor-break-up-islands --split-input-file --verify-diagnostics | FileCheck %s

// Each op gets an island, and control edges keep the effects in order.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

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
