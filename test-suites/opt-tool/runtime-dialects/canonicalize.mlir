// RUN: opt-tool --canonicalize %s | FileCheck %s

!t = !tfrt_fallback.tf_tensor
!h = !corert.tensorhandle

// CHECK-LABEL: @merges
// CHECK-NEXT: %[[BOTH:.*]] = tfrt.merge.chains %arg0, %arg1 : !tfrt.chain, i32
// CHECK-NEXT: tfrt.return %arg0, %[[BOTH]]
func.func @merges(%a: !tfrt.chain, %n: i32) -> (!tfrt.chain, !tfrt.chain) {
  %ready = tfrt.new.chain
  %one = tfrt.merge.chains %ready, %a, %a : !tfrt.chain, !tfrt.chain, !tfrt.chain
  %both = tfrt.merge.chains %a, %ready, %n : !tfrt.chain, !tfrt.chain, i32
  tfrt.return %one, %both : !tfrt.chain, !tfrt.chain
}

// A round trip through a handle goes only if it stays on one device.
// CHECK-LABEL: @round_trips
// CHECK: %[[MOVED:.*]] = tfrt_fallback_async.corert_tensorhandle_to_fallback_tensor {{.*}} {device = "b"}
// CHECK-NEXT: tfrt.return %arg1, %[[MOVED]]
func.func @round_trips(%x: !t, %y: !t) -> (!t, !t) {
  %h:2 = tfrt_fallback_async.fallback_tensor_to_corert_tensorhandle %x, %y {device = "a"} : (!t, !t) -> (!h, !h)
  %0 = tfrt_fallback_async.corert_tensorhandle_to_fallback_tensor %h#1 {device = "a"} : (!h) -> (!t)
  %1 = tfrt_fallback_async.corert_tensorhandle_to_fallback_tensor %h#0 {device = "b"} : (!h) -> (!t)
  tfrt.return %0, %1 : !t, !t
}

// CHECK-LABEL: @executed_constant
// CHECK-NEXT: tfrt_fallback_async.const_dense_tensor dense<[4, 5]> : tensor<2xi8>
// CHECK-NEXT: tfrt.return
func.func @executed_constant(%handler: !corert.ophandler) -> !t {
  %h = corert.executeop(%handler) "tf.Const"() {value = dense<[4, 5]> : tensor<2xi8>} : 1
  %0 = tfrt_fallback_async.corert_tensorhandle_to_fallback_tensor %h {device = "a"} : (!h) -> (!t)
  tfrt.return %0 : !t
}

// Forgetting a shape takes a cast, and shapes that contradict each other stay as they are.
// CHECK-LABEL: @casts
// CHECK: %[[LOOSE:.*]] = "tf.Cast"(%arg0) {{.*}} -> tensor<*xf32>
// CHECK: %[[WRONG:.*]] = "tfr.cast"(%{{.*}}) : (!tfr.tensor) -> tensor<5xf32>
// CHECK: return %[[LOOSE]], %[[WRONG]]
func.func @casts(%x: tensor<4xf32>) -> (tensor<*xf32>, tensor<5xf32>) {
  %any = "tfr.cast"(%x) : (tensor<4xf32>) -> !tfr.tensor
  %0 = "tfr.cast"(%any) : (!tfr.tensor) -> tensor<*xf32>
  %1 = "tfr.cast"(%any) : (!tfr.tensor) -> tensor<5xf32>
  return %0, %1 : tensor<*xf32>, tensor<5xf32>
}

// CHECK-LABEL: @elements
// CHECK: %[[BEYOND:.*]] = tfr.get_element
// CHECK-NEXT: return %arg1, %[[BEYOND]]
func.func @elements(%a: !tfr.tensor, %b: !tfr.tensor) -> (!tfr.tensor, !tfr.tensor) {
  %list = "tfr.build_list"(%a, %b) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor_list
  %one = arith.constant 1 : index
  %length = tfr.get_length %list -> index
  %0 = tfr.get_element %list[%one] : (!tfr.tensor_list, index) -> !tfr.tensor
  %1 = tfr.get_element %list[%length] : (!tfr.tensor_list, index) -> !tfr.tensor
  return %0, %1 : !tfr.tensor, !tfr.tensor
}

// CHECK-LABEL: @constant_tensors
// CHECK-DAG: "tf.Const"() <{value = dense<{{\[}}[1, 2]]> : tensor<1x2xi32>}>
// CHECK-DAG: "tf.Const"() <{value = dense<"mean"> : tensor<!tf_type.string>}>
// CHECK-DAG: tfr.constant [1, 2.000000e+00]
func.func @constant_tensors() -> (tensor<1x2xi32>, !tfr.tensor, !tfr.tensor) {
  %vector = arith.constant dense<[[1, 2]]> : vector<1x2xi32>
  %text = tfr.constant "mean" -> !tfr.attr
  %mixed = tfr.constant [1, 2.0] -> !tfr.attr
  %0 = "tfr.constant_tensor"(%vector) : (vector<1x2xi32>) -> tensor<1x2xi32>
  %1 = "tfr.constant_tensor"(%text) : (!tfr.attr) -> !tfr.tensor
  %2 = "tfr.constant_tensor"(%mixed) : (!tfr.attr) -> !tfr.tensor
  return %0, %1, %2 : tensor<1x2xi32>, !tfr.tensor, !tfr.tensor
}
