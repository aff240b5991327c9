// RUN: opt-tool %s --tf-tpu-host-computation-expansion | FileCheck %s
// RUN: opt-tool %s --tf-tpu-host-computation-expansion --verify-results -o /dev/null

// A cast that only feeds the host joins it.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf_device.cluster"() ({
// CHECK: %1 = "tf.Cast"(%arg0) {_xla_outside_compilation = ""}
// CHECK: %2 = "tf.Sin"(%1) {_xla_outside_compilation = "0"}
// CHECK: %cst = "tf.Const"() <{value = dense<4>
// CHECK: %3 = "tf.Fill"(%cst, %2)
// CHECK: tf_device.return %3
// CHECK: return %0
!v = tensor<4xf32>
!i = tensor<i32>

func.func @main(%x: !i) -> !v {
  %c = "tf_device.cluster"() ({
    %f = "tf.Cast"(%x) : (!i) -> tensor<f32>
    %a = "tf.Sin"(%f) {_xla_outside_compilation = "0"} : (tensor<f32>) -> tensor<f32>
    %dims = "tf.Const"() {value = dense<4> : tensor<1xi32>} : () -> tensor<1xi32>
    %b = "tf.Fill"(%dims, %a) : (tensor<1xi32>, tensor<f32>) -> !v
    tf_device.return %b : !v
  }) : () -> !v
  return %c : !v
}
