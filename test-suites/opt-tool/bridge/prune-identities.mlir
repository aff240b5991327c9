// RUN: opt-tool %s --tf-tpu-identity-pruning | FileCheck %s
// RUN: opt-tool %s --tf-tpu-identity-pruning --verify-results -o /dev/null

// Identities go from clusters and what they call.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.Identity"(%arg0)
// CHECK: %1 = "tf_device.cluster"() ({
// CHECK: %2 = "tf.PartitionedCall"(%0) <{{.*}}, f = @both}>
// CHECK: tf_device.return %2
// CHECK: return %1
// CHECK-LABEL: func.func private @both(
// CHECK: return %arg0
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  %o = "tf.Identity"(%x) : (!v) -> !v
  %c = "tf_device.cluster"() ({
    %a = "tf.Identity"(%o) : (!v) -> !v
    %b = "tf.PartitionedCall"(%a) {f = @both, config = "", config_proto = "", executor_type = ""} : (!v) -> !v
    tf_device.return %b : !v
  }) : () -> !v
  return %c : !v
}
func.func private @both(%x: !v) -> !v {
  %a:2 = "tf.IdentityN"(%x, %x) : (!v, !v) -> (!v, !v)
  return %a#1 : !v
}
