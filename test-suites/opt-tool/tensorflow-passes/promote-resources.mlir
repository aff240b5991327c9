// RUN: opt-tool %s --tf-promote-resources-to-args --split-input-file --verify-diagnostics | FileCheck %s

// Variables become arguments and results, also through branches and loops.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%x: !v, %w: !r) -> !v {
  %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
  %1 = "tf.Mul"(%0, %x) : (!v, !v) -> !v
  "tf.AssignVariableOp"(%w, %1) : (!r, !v) -> ()
  %2 = "tf.Tanh"(%1) : (!v) -> !v
  return %2 : !v
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%p: !b, %x: !v, %w: !r) {
  "tf.If"(%p, %w, %x) {then_branch = @store, else_branch = @skip, is_stateless = false} : (!b, !r, !v) -> ()
  return
}
func.func private @store(%w: !r, %x: !v) {
  "tf.AssignVariableOp"(%w, %x) : (!r, !v) -> ()
  return
}
func.func private @skip(%w: !r, %x: !v) {
  return
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%p: !b, %w: !r) -> !v {
  %0:2 = "tf.While"(%p, %w) {cond = @again, body = @double, is_stateless = false} : (!b, !r) -> (!b, !r)
  %1 = "tf.ReadVariableOp"(%0#1) : (!r) -> !v
  return %1 : !v
}
func.func private @again(%p: !b, %w: !r) -> !b {
  return %p : !b
}
func.func private @double(%p: !b, %w: !r) -> (!b, !r) {
  %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
  %1 = "tf.AddV2"(%0, %0) : (!v, !v) -> !v
  "tf.AssignVariableOp"(%w, %1) : (!r, !v) -> ()
  %2 = "tf.LogicalNot"(%p) : (!b) -> !b
  return %2, %w : !b, !r
}

// -----

!r = tensor<!tf_type.resource<tensor<4xf32>>>

// expected-error @+1 {{expects users of resource argument 0 to be 'tf.ReadVariableOp' or 'tf.AssignVariableOp', got [tf.DestroyResourceOp]}}
func.func @main(%w: !r) {
  "tf.DestroyResourceOp"(%w) : (!r) -> ()
  return
}
