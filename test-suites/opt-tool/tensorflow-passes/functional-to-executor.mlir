// RUN: opt-tool %s --tf-functional-to-executor-conversion --split-input-file --verify-diagnostics | FileCheck %s

// A body becomes one island of a graph.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @step(%x: !v, %w: !r) -> !v {
  %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
  %1 = "tf.Mul"(%0, %x) : (!v, !v) -> !v
  "tf.AssignVariableOp"(%w, %1) : (!r, !v) -> ()
  %2 = "tf.Tanh"(%1) : (!v) -> !v
  return %2 : !v
}
