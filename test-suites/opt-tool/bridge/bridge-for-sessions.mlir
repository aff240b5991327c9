// RUN: opt-tool %s --tf-replicated-clustering-bridge-v1 --tf-dialect-to-executor-v1 | FileCheck %s
// RUN: opt-tool %s --tf-replicated-clustering-bridge-v1 --tf-dialect-to-executor-v1 --verify-results -o /dev/null

// Version 1 works on the clusters of a graph, and leaves the rest as it is.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = tf_executor.graph {
// CHECK: %outputs:2, %control = tf_executor.island wraps "tf._TPUCompileMlir"()
// CHECK: %control_0 = tf_executor.island wraps "tf.TPUCompileSucceededAssert"(%outputs#0) {device = "/job:w/replica:0/task:0/device:CPU:0"}
// CHECK: %outputs_1, %control_2 = tf_executor.island wraps "tf.TPUExecute"(%arg0, %outputs#1) {device = "/job:w/replica:0/task:0/device:TPU:0"}
// CHECK: %control_3 = tf_executor.island(%control, %control_0, %control_2) wraps "tf.NoOp"()
// CHECK: %outputs_4, %control_5 = tf_executor.island(%control_3) wraps "tf.Neg"(%outputs_1)
// CHECK: tf_executor.fetch %outputs_4
// CHECK: return %0
!v = tensor<4xf32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main(%x: !v) -> !v {
    %g = tf_executor.graph {
      %meta = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 1,
          num_cores_per_replica = 1, topology = "", device_assignment = [], step_marker_location = "",
          use_spmd_for_xla_partitioning = false} : () -> ()
      %in, %in_done = tf_executor.island wraps "tf.TPUReplicatedInput"(%x) : (!v) -> !v
      %a, %a_done = tf_executor.island(%meta) wraps "tf.Sin"(%in) {_tpu_replicate = "c"} : (!v) -> !v
      %out, %out_done = tf_executor.island wraps "tf.TPUReplicatedOutput"(%a) : (!v) -> !v
      %host, %host_done = tf_executor.island wraps "tf.Neg"(%out) : (!v) -> !v
      tf_executor.fetch %host : !v
    }
    return %g : !v
  }
}
