// RUN: opt-tool %s --tf-tpu-resource-read-for-write | FileCheck %s
// RUN: opt-tool %s --tf-tpu-resource-read-for-write --verify-results -o /dev/null

// A variable that a cluster only writes becomes an input too.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.ReadVariableOp"(%arg0)
// CHECK: %1 = "tf_device.cluster_func"(%arg1, %0) <{func = @program}> {_replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK: "tf.AssignVariableOp"(%arg0, %1)
// CHECK: return
// CHECK-LABEL: func.func private @program(
// CHECK: return %arg0
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%p: !r, %x: !v) {
  %c = "tf_device.cluster_func"(%x) {func = @program, _replication_info = "c", _xla_compile_device_type = "TPU"}
      : (!v) -> !v
  "tf.AssignVariableOp"(%p, %c) : (!r, !v) -> ()
  return
}
func.func private @program(%x: !v) -> !v {
  return %x : !v
}
