// RUN: opt-tool %s --tf-tpu-device-propagation | FileCheck %s
// RUN: opt-tool %s --tf-tpu-device-propagation --verify-results -o /dev/null

// An identity takes the TPU of its operand, but not a CPU.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = tf_executor.graph {
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) {device = "/job:w/replica:0/task:0/device:TPU:1"}
// CHECK: %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%arg1)
// CHECK: %outputs_2, %control_3 = tf_executor.island wraps "tf.Mul"(%outputs, %outputs_0)
// CHECK: tf_executor.fetch %outputs_2
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v {tf.device = "/job:w/replica:0/task:0/device:TPU:1"}, %y: !v {tf.device = "/job:w/replica:0/task:0/device:CPU:0"}) -> !v {
  %g = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Identity"(%x) : (!v) -> !v
    %b, %b_done = tf_executor.island wraps "tf.Identity"(%y) : (!v) -> !v
    %c, %c_done = tf_executor.island wraps "tf.Mul"(%a, %b) : (!v, !v) -> !v
    tf_executor.fetch %c : !v
  }
  return %g : !v
}
