// RUN: opt-tool %s --tf-executor-tpu-v1-island-outlining --split-input-file --verify-diagnostics | FileCheck %s

// Metadata marks a replicated program. Of the ops for a TPU, only those that are not replicated mark one.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @step(
// CHECK:      wraps "tf.PartitionedCall"() {{.*}}@_tpu_v1_compat_outlined_func0
// CHECK-NEXT: wraps "tf.Sin"
// CHECK-NEXT: wraps "tf.Cos"
// CHECK-NEXT: wraps "tf.PartitionedCall"() {{.*}}@_tpu_v1_compat_outlined_func1
// CHECK:      module @_tpu_v1_compat_outlined
// CHECK:        "tf.TPUReplicateMetadata"
// CHECK:        "tf.Const"
func.func @step(%x: !v) {
  tf_executor.graph {
    tf_executor.island wraps "tf.TPUReplicateMetadata"() {num_replicas = 2} : () -> ()
    tf_executor.island wraps "tf.Sin"(%x) {_xla_compile_device_type = "TPU", _replication_info = "c"} : (!v) -> !v
    tf_executor.island wraps "tf.Cos"(%x) {_xla_compile_device_type = "GPU"} : (!v) -> !v
    tf_executor.island wraps "tf.Const"() {_xla_compile_device_type = "TPU", value = dense<1.0> : !v} : () -> !v
    tf_executor.fetch
  }
  return
}
