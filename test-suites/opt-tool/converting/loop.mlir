// A loop that fills a list, as tf.map_fn makes it.
// RUN: opt-tool %s -o %t.tflite --verify-results
// RUN: opt-tool %t.tflite | FileCheck %s --implicit-check-not='"tf.'
// CHECK: "tfl.while"
// CHECK: "tfl.dynamic_update_slice"
!list = tensor<!tf_type.variant<tensor<*xf32>>>
!n = tensor<i32>
!m = tensor<3x2xf32>

func.func @main(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %3 = "tf.TensorListReserve"(%1, %2) : (tensor<i32>, tensor<i32>) -> !list
  %4:3 = "tf.While"(%0, %3, %x) {body = @step, cond = @goes_on, is_stateless = true} : (tensor<i32>, !list, tensor<3x2xf32>) -> (tensor<i32>, !list, tensor<3x2xf32>)
  %5 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %6 = "tf.TensorListStack"(%4#1, %5) : (!list, tensor<1xi32>) -> tensor<3x2xf32>
  return %6 : tensor<3x2xf32>
}

func.func private @goes_on(%n: !n, %list: !list, %x: !m) -> tensor<i1> {
  %0 = "tf.Const"() {value = dense<3> : !n} : () -> !n
  %1 = "tf.Less"(%n, %0) : (!n, !n) -> tensor<i1>
  return %1 : tensor<i1>
}

func.func private @step(%n: !n, %list: !list, %x: !m) -> (!n, !list, !m) {
  %0 = "tf.Const"() {value = dense<1> : !n} : () -> !n
  %1 = "tf.AddV2"(%n, %0) : (!n, !n) -> !n
  %2 = "tf.Gather"(%x, %n) : (!m, !n) -> tensor<2xf32>
  %3 = "tf.Selu"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  %4 = "tf.TensorListSetItem"(%list, %n, %3) : (!list, !n, tensor<2xf32>) -> !list
  return %1, %4, %x : !n, !list, !m
}
