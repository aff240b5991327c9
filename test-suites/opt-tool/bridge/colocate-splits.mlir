// RUN: opt-tool %s --tf-tpu-colocate-splits | FileCheck %s

// A split for the cores runs where its input is.

// CHECK-LABEL: func.func @main(
// CHECK: tf_executor.graph {
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) {_class = ["loc:@input"]}
// CHECK: %outputs_0:2, %control_1 = tf_executor.island wraps "tf.Split"(%arg1, %outputs) {_class = ["loc:@input"]}
// CHECK: %control_2 = tf_executor.island wraps "tf.TPUExecute"(%outputs_0#0, %arg2)
// CHECK: tf_executor.fetch %control_2
// CHECK: return
!v = tensor<4xf32>
!i = tensor<i32>
!key = tensor<3x!tf_type.string>

func.func @main(%x: tensor<8xf32>, %axis: !i, %key: !key) {
  tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Identity"(%x) {_class = ["loc:@input"]}
        : (tensor<8xf32>) -> tensor<8xf32>
    %s:2, %s_done = tf_executor.island wraps "tf.Split"(%axis, %a) : (!i, tensor<8xf32>) -> (!v, !v)
    %e = tf_executor.island wraps "tf.TPUExecute"(%s#0, %key) : (!v, !key) -> ()
    tf_executor.fetch %e : !tf_executor.control
  }
  return
}
