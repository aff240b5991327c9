// RUN: opt-tool %s --tf-annotate-parameter-replication | FileCheck %s
// RUN: opt-tool %s --tf-annotate-parameter-replication --verify-results -o /dev/null

// An argument that all replicas share is marked.

// CHECK-LABEL: func.func @main(
// CHECK: %0:2 = tf_device.replicate([%arg0, %arg1] as %arg2{{.*}}) {n = 2 : i32} {
// CHECK: %1 = "tf_device.cluster_func"(%arg2, %arg0) <{func = @program}>
// CHECK: tf_device.return %1
// CHECK: return %0#1
// CHECK-LABEL: func.func private @program(
// CHECK-SAME: {mhlo.is_same_data_across_replicas = true}
// CHECK: %0 = "tf.Mul"(%arg0, %arg1)
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v, %y: !v) -> !v {
  %all:2 = tf_device.replicate([%x, %y] as %own: !v) {n = 2 : i32} {
    %c = "tf_device.cluster_func"(%own, %x) {func = @program} : (!v, !v) -> !v
    tf_device.return %c : !v
  }
  return %all#1 : !v
}
func.func private @program(%x: !v, %y: !v) -> !v {
  %a = "tf.Mul"(%x, %y) : (!v, !v) -> !v
  return %a : !v
}
