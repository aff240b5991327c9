// RUN: opt-tool %s --quant-merge-duplicate-resource-ops --split-input-file --verify-diagnostics | FileCheck %s

// The second handle of a variable goes.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @twice(%x: !v) -> !v {
  %out = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    %c1 = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) : (!r, !v) -> ()
    %b, %c2 = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    %y, %c3 = tf_executor.island(%c1) wraps "tf.ReadVariableOp"(%b) : (!r) -> !v
    tf_executor.fetch %y : !v
  }
  return %out : !v
}
