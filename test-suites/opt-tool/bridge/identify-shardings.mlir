// RUN: opt-tool %s --tf-tpu-sharding-identification | FileCheck %s
// RUN: opt-tool %s --tf-tpu-sharding-identification --verify-results -o /dev/null

// Arguments and results take the sharding that an op near them states.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf_device.cluster_func"(%arg0, %arg0) <{func = @program}> {input_sharding_configuration = ["\08\03\1A\01\02\22\02\00\01", ""],
// CHECK: return %0
// CHECK-LABEL: func.func private @program(
// CHECK-SAME: {mhlo.sharding = "\08\03\1A\01\02\22\02\00\01"}
// CHECK-SAME: {mhlo.sharding = ""}
// CHECK: %0 = "tf.Identity"(%arg0)
// CHECK: %1 = "tf.XlaSharding"(%0) <{_XlaSharding = "\08\03\1A\01\02\22\02\00\01", sharding = "\08\03\1A\01\02\22\02\00\01"}>
// CHECK: %2 = "tf.Sin"(%1)
// CHECK: return %2
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  %c = "tf_device.cluster_func"(%x, %x) {func = @program, num_cores_per_replica = 2,
      use_spmd_for_xla_partitioning = true} : (!v, !v) -> !v
  return %c : !v
}
func.func private @program(%x: !v, %y: !v) -> !v {
  %i = "tf.Identity"(%x) : (!v) -> !v
  %s = "tf.XlaSharding"(%i) {_XlaSharding = "\08\03\1A\01\02\22\02\00\01", sharding = "\08\03\1A\01\02\22\02\00\01"}
      : (!v) -> !v
  %a = "tf.Sin"(%s) : (!v) -> !v
  return %a : !v
}
