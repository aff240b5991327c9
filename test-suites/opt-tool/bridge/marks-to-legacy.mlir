// RUN: opt-tool %s --tf-convert-to-legacy-compile-and-replicate-attributes --split-input-file --verify-diagnostics | FileCheck %s
// RUN: sed '/^\/\/ -----/,$d' %s | opt-tool --tf-convert-to-legacy-compile-and-replicate-attributes --verify-results -o /dev/null

// The two marks become the old one.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.Sin"(%arg0) {_tpu_replicate = "c"}
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  %a = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v) -> !v
  return %a : !v
}

// -----

!v = tensor<4xf32>

func.func @half_marked(%x: !v) {
  // expected-error @below {{is expected to have either both or none of '_replication_info' and}}
  %a = "tf.Sin"(%x) {_replication_info = "c"} : (!v) -> !v
  return
}
