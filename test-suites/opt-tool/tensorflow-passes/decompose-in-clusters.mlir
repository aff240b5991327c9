// RUN: opt-tool %s --tf-device-decompose-resource-ops-in-cluster --split-input-file --verify-diagnostics | FileCheck %s

// Only the update inside the cluster is spelled out.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @clustered(%x: !v, %w: !r) -> !v {
  %k = "tf.Const"() {value = dense<3.0> : !v} : () -> !v
  "tf.AssignSubVariableOp"(%w, %x) : (!r, !v) -> ()
  %out = "tf_device.cluster"() ({
    %0 = "tf.Mul"(%x, %k) : (!v, !v) -> !v
    "tf.AssignAddVariableOp"(%w, %0) : (!r, !v) -> ()
    tf_device.return %0 : !v
  }) {note = "kept"} : () -> !v
  return %out : !v
}
