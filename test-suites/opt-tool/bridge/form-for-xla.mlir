// RUN: opt-tool %s --tf-xla-cluster-formation | FileCheck %s
// RUN: opt-tool %s --tf-xla-cluster-formation --verify-results -o /dev/null

// A call that must be compiled goes into a cluster. Other calls stay.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf_device.cluster"() ({
// CHECK: %2 = "tf.StatefulPartitionedCall"(%arg0) <{{.*}}, f = @wave}> {_xla_compile_device_type = "CPU"}
// CHECK: tf_device.return %2
// CHECK: }) {_cluster_outlined_function_name = "wave", _xla_compile_device_type = "CPU", allow_soft_placement = true}
// CHECK: %1 = "tf.StatefulPartitionedCall"(%0) <{{.*}}, f = @wave}>
// CHECK: return %1
// CHECK-LABEL: func.func private @wave(
// CHECK: %0 = "tf.Sin"(%arg0)
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v attributes {tf.entry_function = {}} {
  %a = "tf.StatefulPartitionedCall"(%x) {_xla_compile_device_type = "CPU", f = @wave, config = "", config_proto = "",
      executor_type = ""} : (!v) -> !v
  %b = "tf.StatefulPartitionedCall"(%a) {f = @wave, config = "", config_proto = "", executor_type = ""} : (!v) -> !v
  return %b : !v
}
func.func private @wave(%x: !v) -> !v {
  %a = "tf.Sin"(%x) : (!v) -> !v
  return %a : !v
}
