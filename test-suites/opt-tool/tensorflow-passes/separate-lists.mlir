// RUN: opt-tool --tf-replicate-tensor-list-init-ops --canonicalize %s | FileCheck %s

!list = tensor<!tf_type.variant<tensor<*xf32>>>

// CHECK-COUNT-2: tf.TensorListReserve
// CHECK: return %1, %0
func.func @two_uses(%shape: tensor<i32>, %size: tensor<i32>) -> (!list, !list) {
  %0 = "tf.TensorListReserve"(%shape, %size) : (tensor<i32>, tensor<i32>) -> !list
  return %0, %0 : !list, !list
}
