// RUN: opt-tool %s --tf-replicated-clustering-bridge-v2 --tfrt-lower-cluster-to-runtime-ops-tpu --tf-dialect-to-executor-v2 | FileCheck %s
// RUN: opt-tool %s --tf-replicated-clustering-bridge-v2 --tfrt-lower-cluster-to-runtime-ops-tpu --verify-results -o /dev/null
// RUN: opt-tool %s --tf-replicated-clustering-bridge-v2 --tfrt-lower-cluster-to-runtime-ops-tpu --tf-dialect-to-executor-v2 -o %t.mlir
// RUN: opt-tool %s --diff-with=%t.mlir --verify-results

// From a graph with marks to a graph that compiles and executes, with the same results and variables.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = tf_executor.graph {
// CHECK: %outputs:2, %control = tf_executor.island wraps "tf._TPUCompileMlir"()
// CHECK: %control_0 = tf_executor.island wraps "tf.TPUCompileSucceededAssert"(%outputs#0) {_parallel_execution_ids = "r0:0", device =
// CHECK: %outputs_1, %control_2 = tf_executor.island wraps "tf.TPUExecuteAndUpdateVariables"(%arg0, %arg2, %outputs#1) <{device_var_reads_indices = [1],
// CHECK: %outputs_3:2, %control_4 = tf_executor.island wraps "tf._TPUCompileMlir"()
// CHECK: %control_5 = tf_executor.island wraps "tf.TPUCompileSucceededAssert"(%outputs_3#0) {_parallel_execution_ids = "r0:1", device =
// CHECK: %outputs_6, %control_7 = tf_executor.island wraps "tf.TPUExecuteAndUpdateVariables"(%arg1, %arg3, %outputs_3#1) <{device_var_reads_indices = [1],
// CHECK: tf_executor.fetch %outputs_6, %control_2, %control_7
// CHECK: return %0
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main(%x: !v, %y: !v, %p: !r, %q: !r) -> !v {
    %g = tf_executor.graph {
      %meta = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2,
          num_cores_per_replica = 1, topology = "", device_assignment = [], step_marker_location = "",
          use_spmd_for_xla_partitioning = false} : () -> ()
      %in, %in_done = tf_executor.island wraps "tf.TPUReplicatedInput"(%x, %y) : (!v, !v) -> !v
      %own, %own_done = tf_executor.island wraps "tf.TPUReplicatedInput"(%p, %q) : (!r, !r) -> !r
      %a, %a_done = tf_executor.island(%meta) wraps "tf.Sin"(%in) {_tpu_replicate = "c"} : (!v) -> !v
      %add = tf_executor.island wraps "tf.AssignAddVariableOp"(%own, %a) {_tpu_replicate = "c"} : (!r, !v) -> ()
      %out:2, %out_done = tf_executor.island wraps "tf.TPUReplicatedOutput"(%a) : (!v) -> (!v, !v)
      tf_executor.fetch %out#1, %add : !v, !tf_executor.control
    }
    return %g : !v
  }
}
