// RUN: opt-tool %s --tf-canonicalize-compile-and-replicate-attributes | FileCheck %s
// RUN: opt-tool %s --tf-canonicalize-compile-and-replicate-attributes --verify-results -o /dev/null

// The old marks become the two new ones.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.Sin"(%arg0) {_replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK: %1 = "tf.Cos"(%0) {_xla_compile_device_type = "GPU", device = "/device:GPU:0"}
// CHECK: return %1
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  %a = "tf.Sin"(%x) {_tpu_replicate = "c"} : (!v) -> !v
  %b = "tf.Cos"(%a) {_XlaMustCompile = true, device = "/device:GPU:0"} : (!v) -> !v
  return %b : !v
}
