// RUN: opt-tool %s --tf-tpu-reorder-replicate-partitioned-inputs --split-input-file --verify-diagnostics | FileCheck %s

// Replicas of partitions become partitions of replicas.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.TPUReplicatedInput"(%arg0, %arg2) <{is_packed = false}>
// CHECK: %1 = "tf.TPUReplicatedInput"(%arg1, %arg3) <{is_packed = false}>
// CHECK: %2 = "tf.TPUPartitionedInputV2"(%0, %1) <{_XlaSharding = "", is_packed = false, partition_dims = []}>
// CHECK: return %2
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%a: !r, %b: !r, %c: !r, %d: !r) -> !r {
  %p = "tf.TPUPartitionedInputV2"(%a, %b) {_XlaSharding = "", partition_dims = []} : (!r, !r) -> !r
  %q = "tf.TPUPartitionedInputV2"(%c, %d) {_XlaSharding = "", partition_dims = []} : (!r, !r) -> !r
  %in = "tf.TPUReplicatedInput"(%p, %q) : (!r, !r) -> !r
  return %in : !r
}

// -----

!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @mixed(%a: !r, %b: !r) -> !r {
  %p = "tf.TPUPartitionedInputV2"(%a, %b) {_XlaSharding = "", partition_dims = []} : (!r, !r) -> !r
  // expected-error @below {{expects all inputs from 'tf.TPUPartitionedInputV2' ops}}
  %in = "tf.TPUReplicatedInput"(%p, %b) : (!r, !r) -> !r
  return %in : !r
}
