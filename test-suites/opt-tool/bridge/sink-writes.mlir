// RUN: opt-tool %s --tf-tpu-parallel-execute-sink-resource-write | FileCheck %s
// RUN: opt-tool %s --tf-tpu-parallel-execute-sink-resource-write --verify-results -o /dev/null

// A write moves into the region that computes its value.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf_device.parallel_execute"() ({
// CHECK: %1 = "tf.Sin"(%arg1)
// CHECK: "tf.AssignVariableOp"(%arg0, %1)
// CHECK: tf_device.return
// CHECK: }, {
// CHECK: %1 = "tf.Cos"(%arg1)
// CHECK: tf_device.return %1
// CHECK: return %0
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%r: !r, %x: !v) -> !v {
  %p:2 = "tf_device.parallel_execute"() ({
    %a = "tf.Sin"(%x) : (!v) -> !v
    tf_device.return %a : !v
  }, {
    %a = "tf.Cos"(%x) : (!v) -> !v
    tf_device.return %a : !v
  }) : () -> (!v, !v)
  "tf.AssignVariableOp"(%r, %p#0) : (!r, !v) -> ()
  return %p#1 : !v
}
