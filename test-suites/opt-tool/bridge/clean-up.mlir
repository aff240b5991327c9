// RUN: opt-tool %s --tf-tpu-cleanup-cluster-attributes | FileCheck %s
// RUN: opt-tool %s --tf-tpu-cleanup-cluster-attributes --verify-results -o /dev/null

// Marks go from the ops in a cluster, and stay outside it.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.Cos"(%arg0) {_replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK: %1 = "tf_device.cluster"() ({
// CHECK: %2 = "tf.Sin"(%0)
// CHECK: %3 = "tf.Neg"(%2) {device = "/device:TPU_REPLICATED_CORE:0"}
// CHECK: tf_device.return %3
// CHECK: return %1
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  %o = "tf.Cos"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v) -> !v
  %c = "tf_device.cluster"() ({
    %a = "tf.Sin"(%o) {_replication_info = "c", _xla_compile_device_type = "TPU", device = ""} : (!v) -> !v
    %b = "tf.Neg"(%a) {device = "/device:TPU_REPLICATED_CORE:0"} : (!v) -> !v
    tf_device.return %b : !v
  }) : () -> !v
  return %c : !v
}
