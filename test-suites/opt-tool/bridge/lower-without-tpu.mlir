// RUN: opt-tool %s --tfrt-lower-cluster-to-runtime-ops-non-tpu | FileCheck %s
// RUN: opt-tool %s --tfrt-lower-cluster-to-runtime-ops-non-tpu --verify-results -o /dev/null

// Without TPUs a cluster becomes a launch of XLA.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.XlaLaunch"(%arg0) <{function = @wave, operandSegmentSizes = array<i32: 0, 1, 0>}>
// CHECK: return %0
// CHECK-LABEL: func.func private @wave(
// CHECK: %0 = "tf.Sin"(%arg0)
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  %a = "tf_device.cluster_func"(%x) {func = @wave} : (!v) -> !v
  return %a : !v
}
func.func private @wave(%x: !v) -> !v {
  %a = "tf.Sin"(%x) : (!v) -> !v
  return %a : !v
}
