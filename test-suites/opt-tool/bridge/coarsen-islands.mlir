// RUN: opt-tool %s --tf-executor-tpu-v1-island-coarsening | FileCheck %s
// RUN: opt-tool %s --tf-executor-tpu-v1-island-coarsening --verify-results -o /dev/null

// The islands of a cluster become one, with its boundary ops.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = tf_executor.graph {
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg0)
// CHECK: %outputs_0, %control_1 = tf_executor.island {
// CHECK: "tf.TPUReplicateMetadata"() <{num_replicas = 2 : i64}> {_replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK: %1 = "tf.TPUReplicatedInput"(%arg0, %arg1)
// CHECK: %2 = "tf.Sin"(%1) {_replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK: %3 = "tf.Mul"(%2, %outputs) {_replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK: %4:2 = "tf.TPUReplicatedOutput"(%3)
// CHECK: tf_executor.yield %4#1
// CHECK: tf_executor.fetch %outputs_0
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v, %y: !v) -> !v {
  %g = tf_executor.graph {
    %meta = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_replication_info = "c",
        _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
    %in, %in_done = tf_executor.island wraps "tf.TPUReplicatedInput"(%x, %y) : (!v, !v) -> !v
    %a, %a_done = tf_executor.island(%meta) wraps "tf.Sin"(%in) {_replication_info = "c",
        _xla_compile_device_type = "TPU"} : (!v) -> !v
    %host, %host_done = tf_executor.island wraps "tf.Neg"(%x) : (!v) -> !v
    %b, %b_done = tf_executor.island wraps "tf.Mul"(%a, %host) {_replication_info = "c",
        _xla_compile_device_type = "TPU"} : (!v, !v) -> !v
    %out:2, %out_done = tf_executor.island wraps "tf.TPUReplicatedOutput"(%b) : (!v) -> (!v, !v)
    tf_executor.fetch %out#1 : !v
  }
  return %g : !v
}
