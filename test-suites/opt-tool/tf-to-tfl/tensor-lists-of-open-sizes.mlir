// RUN: opt-tool --tfl-lower-static-tensor-list=take-sizes-from-items --verify-results %s | FileCheck %s
// RUN: not opt-tool --tfl-lower-static-tensor-list %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: opt-tool --tfl-lower-static-tensor-list=allow-tensorlist-pass-through %s | FileCheck %s --check-prefix=KEPT
// REFUSED: error: 'tf.TensorListReserve' op cannot be lowered
// KEPT: "tf.TensorListReserve"
// CHECK-NOT: TensorList
// CHECK: "tf.BroadcastTo"
// CHECK-NOT: TensorList
!list = tensor<!tf_type.variant<tensor<?x2xf32>>>

func.func @batch(%x: tensor<?x2xf32>) -> tensor<2x?x2xf32> {
  %0 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.TensorListReserve"(%0, %1) : (tensor<2xi32>, tensor<i32>) -> !list
  %3 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %4 = "tf.Abs"(%x) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  %5 = "tf.TensorListSetItem"(%2, %3, %4) : (!list, tensor<i32>, tensor<?x2xf32>) -> !list
  %6 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %7 = "tf.Neg"(%x) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  %8 = "tf.TensorListSetItem"(%5, %6, %7) : (!list, tensor<i32>, tensor<?x2xf32>) -> !list
  %9 = "tf.TensorListStack"(%8, %0) : (!list, tensor<2xi32>) -> tensor<2x?x2xf32>
  return %9 : tensor<2x?x2xf32>
}
