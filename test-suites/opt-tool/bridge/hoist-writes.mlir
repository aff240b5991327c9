// RUN: opt-tool %s --tf-hoist-replicate-invariant-resource-writes | FileCheck %s
// RUN: opt-tool %s --tf-hoist-replicate-invariant-resource-writes --verify-results -o /dev/null

// A variable that every replica writes is written once, behind the replicate.

// CHECK-LABEL: func.func @main(
// CHECK: %0:2 = tf_device.replicate {n = 2 : i32} {
// CHECK: %1 = "tf.Sin"(%arg1)
// CHECK: tf_device.return %1
// CHECK: "tf.AssignVariableOp"(%arg0, %0#0)
// CHECK: return
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%r: !r, %x: !v) {
  tf_device.replicate {n = 2 : i32} {
    %a = "tf.Sin"(%x) : (!v) -> !v
    "tf.AssignVariableOp"(%r, %a) : (!r, !v) -> ()
    tf_device.return
  }
  return
}
