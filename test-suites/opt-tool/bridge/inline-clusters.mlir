// RUN: opt-tool %s --tf-xla-inline-device-ops | FileCheck %s
// RUN: opt-tool %s --tf-xla-inline-device-ops --verify-results -o /dev/null

// The ops of a cluster take its place.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.Sin"(%arg0)
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  %c = "tf_device.cluster"() ({
    %a = "tf.Sin"(%x) : (!v) -> !v
    tf_device.return %a : !v
  }) : () -> !v
  return %c : !v
}
