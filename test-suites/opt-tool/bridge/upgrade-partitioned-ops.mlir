// RUN: opt-tool %s --tf-tpu-partitioned-op-conversion | FileCheck %s

// The first version of the ops that join and split becomes the second.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.TPUPartitionedInputV2"(%arg0, %arg1) <{is_packed = false, partition_dims = [2]}>
// CHECK: %1:2 = "tf.TPUPartitionedOutputV2"(%0) <{partition_dims = [2]}>
// CHECK: return %1#0
!v = tensor<4xf32>

func.func @main(%x: !v, %y: !v) -> !v {
  %a = "tf.TPUPartitionedInput"(%x, %y) {partition_dim = 0} : (!v, !v) -> tensor<8xf32>
  %b:2 = "tf.TPUPartitionedOutput"(%a) {partition_dim = 0} : (tensor<8xf32>) -> (!v, !v)
  return %b#0 : !v
}
