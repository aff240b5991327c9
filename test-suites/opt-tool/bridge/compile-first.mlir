// RUN: opt-tool %s --tf-move-tpu-compile-to-front | FileCheck %s
// RUN: opt-tool %s --tf-move-tpu-compile-to-front --verify-results -o /dev/null

// A compilation that needs nothing moves to the front.

// CHECK-LABEL: func.func @main(
// CHECK: %0:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %compilation_status, %program = "tf._TPUCompileMlir"() <{metadata = "", mlir_module = ""}>
// CHECK: tf_device.return %compilation_status, %program
// CHECK: %1 = "tf.Sin"(%arg0)
// CHECK: return %1
!v = tensor<4xf32>
!s = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>

func.func @main(%x: !v) -> !v {
  %a = "tf.Sin"(%x) : (!v) -> !v
  %c:2 = "tf_device.launch"() ({
    %p:2 = "tf._TPUCompileMlir"() {metadata = "", mlir_module = ""} : () -> (!s, !key)
    tf_device.return %p#0, %p#1 : !s, !key
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (!s, !key)
  return %a : !v
}
