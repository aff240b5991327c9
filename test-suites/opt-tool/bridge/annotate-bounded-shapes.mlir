// RUN: opt-tool %s --tf-tpu-annotate-dynamic-shape-inputs | FileCheck %s
// RUN: opt-tool %s --tf-tpu-annotate-dynamic-shape-inputs --verify-results -o /dev/null

// An input whose size is only bounded says so in the program's signature.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf_device.cluster_func"(%arg0) <{func = @program}> {_dynamic_arg_index = [0 : i32], _replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK: return %0
// CHECK-LABEL: func.func private @program(
// CHECK: return %arg0
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  %l = "tf_device.launch"() ({
    %a = "tf.TPUAnnotateTensorsWithDynamicShape"(%x) : (!v) -> !v
    tf_device.return %a : !v
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> !v
  %c = "tf_device.cluster_func"(%l) {func = @program, _replication_info = "c", _xla_compile_device_type = "TPU"}
      : (!v) -> !v
  return %c : !v
}
func.func private @program(%x: !v) -> !v {
  return %x : !v
}
