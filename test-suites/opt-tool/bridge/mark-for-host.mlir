// RUN: opt-tool %s --tf-mark-ops-for-outside-compilation --split-input-file --verify-diagnostics | FileCheck %s

// Ops with strings go to the host, if the cluster allows it.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf_device.cluster"() ({
// CHECK: %1 = "tf.AsString"(%arg0) {_xla_outside_compilation = "auto0"}
// CHECK: %2 = "tf.StringToNumber"(%1) {_xla_outside_compilation = "auto1"}
// CHECK: %3 = "tf.Sin"(%2)
// CHECK: tf_device.return %3
// CHECK: }) {allow_soft_placement = true}
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  %c = "tf_device.cluster"() ({
    %text = "tf.AsString"(%x) : (!v) -> tensor<4x!tf_type.string>
    %a = "tf.StringToNumber"(%text) : (tensor<4x!tf_type.string>) -> !v
    %b = "tf.Sin"(%a) : (!v) -> !v
    tf_device.return %b : !v
  }) {allow_soft_placement = true} : () -> !v
  return %c : !v
}

// -----

!v = tensor<4xf32>

func.func @bound_to_the_device(%x: !v) {
  "tf_device.cluster"() ({
    // expected-error @below {{isn't compilable for TPU device. enable soft_device_placement option to run on CPU}}
    %text = "tf.AsString"(%x) : (!v) -> tensor<4x!tf_type.string>
    tf_device.return
  }) {allow_soft_placement = false} : () -> ()
  return
}
