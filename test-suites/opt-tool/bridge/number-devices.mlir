// RUN: opt-tool %s --tf-replica-id-to-device-ordinal | FileCheck %s

// An enqueue learns the number of its replica's device.

// CHECK-LABEL: func.func @main(
// CHECK: "tf.EnqueueTPUEmbeddingSparseTensorBatch"(%arg0, %arg0, %arg1, %arg2) <{device_ordinal = 1 : i64, table_ids = [0]}> {_xla_replica_id = 1 : i64}
// CHECK: return
!s = tensor<!tf_type.string>
!dyn = tensor<?xf32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main(%x: tensor<?xi32>, %f: !dyn, %mode: !s) {
    "tf.EnqueueTPUEmbeddingSparseTensorBatch"(%x, %x, %f, %mode) {_xla_replica_id = 1, table_ids = [0],
        device_ordinal = -1} : (tensor<?xi32>, tensor<?xi32>, !dyn, !s) -> ()
    return
  }
}
