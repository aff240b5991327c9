// RUN: opt-tool %s --tf-tpu-resource-partition | FileCheck %s

// Each part of a partitioned variable is read and written on its own.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.ReadVariableOp"(%arg0)
// CHECK: %1 = "tf.ReadVariableOp"(%arg1)
// CHECK: %2 = "tf.TPUPartitionedInputV2"(%0, %1) <{_XlaSharding = "", partition_dims = []}>
// CHECK: %3 = "tf_device.cluster_func"(%2) <{func = @program}> {num_cores_per_replica = 2 : i64, use_spmd_for_xla_partitioning = true}
// CHECK: %4:2 = "tf.TPUPartitionedOutputV2"(%3) <{_XlaSharding = "", partition_dims = []}>
// CHECK: "tf.AssignVariableOp"(%arg0, %4#0) <{validate_shape = false}>
// CHECK: "tf.AssignVariableOp"(%arg1, %4#1) <{validate_shape = false}>
// CHECK: return
// CHECK-LABEL: func.func private @program(
// CHECK: return %arg0
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%a: !r, %b: !r) {
  %p = "tf.TPUPartitionedInputV2"(%a, %b) {_XlaSharding = "", partition_dims = []} : (!r, !r) -> !r
  %w = "tf.ReadVariableOp"(%p) : (!r) -> !v
  %c = "tf_device.cluster_func"(%w) {func = @program, use_spmd_for_xla_partitioning = true, num_cores_per_replica = 2}
      : (!v) -> !v
  "tf.AssignVariableOp"(%p, %c) : (!r, !v) -> ()
  return
}
func.func private @program(%x: !v) -> !v {
  return %x : !v
}
