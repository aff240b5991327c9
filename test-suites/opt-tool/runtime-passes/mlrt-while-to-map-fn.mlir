// RUN: opt-tool --tf-mlrt-while-to-map-fn --verify-results %s 2>%t.log | FileCheck %s
// RUN: FileCheck --check-prefix=VERIFIED %s < %t.log
// RUN: opt-tool --tf-mlrt-while-to-map-fn --tf-mlrt-parallelization --verify-results %s -o /dev/null
// RUN: opt-tool --tf-mlrt-while-to-map-fn %s | opt-tool --tf-mlrt-assign-op-key --tf-to-mlrt | FileCheck --check-prefix=LOWERED %s
// The body that takes an array is checked through its loop.
// VERIFIED: checked 2 of 3 changed functions: no difference
// LOWERED: tf_mlrt.map_fn

!i = tensor<i32>
!t = tensor<2xf32>
!list = tensor<!tf_type.variant<!t>>
!shape = tensor<1xi32>

func.func private @below(%x: !t, %list: !list, %end: !i, %i: !i) -> tensor<i1> {
  %0 = "tf.Less"(%i, %end) : (!i, !i) -> tensor<i1>
  return %0 : tensor<i1>
}

// It has one counter, and sets its element before it counts.
// CHECK-LABEL: func private @"scale/MapFnBody"(%arg0: !mlrt.future, %arg1: !mlrt.promise, %arg2: tensor<i32>, %arg3: tensor<i32>, %arg4: tensor<2xf32>, %arg5: tensor<i32>)
// CHECK-NEXT: "tf.Cast"(%arg3)
// CHECK-NEXT: %[[ITEM:.*]] = "tf.Mul"(%arg4,
// CHECK-NEXT: "tf.Const"
// CHECK-NEXT: "tf.Add"
// CHECK-NEXT: %[[OLD:.*]] = "tf_mlrt.tf_await"(%arg0)
// CHECK-NEXT: %[[NEW:.*]] = "tf.TensorListSetItem"(%[[OLD]], %arg3, %[[ITEM]])
// CHECK-NEXT: "tf_mlrt.tf_promise"(%arg1, %[[NEW]])
// CHECK-NEXT: return
func.func private @scale(%x: !t, %list: !list, %end: !i, %i: !i) -> (!t, !list, !i, !i) {
  %factor = "tf.Cast"(%i) : (!i) -> tensor<f32>
  %item = "tf.Mul"(%x, %factor) : (!t, tensor<f32>) -> !t
  %same = "tf.Identity"(%list) : (!list) -> !list
  %set = "tf.TensorListSetItem"(%same, %i, %item) : (!list, !i, !t) -> !list
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %next = "tf.Add"(%one, %i) : (!i, !i) -> !i
  return %x, %set, %end, %next : !t, !list, !i, !i
}

// The counter ends at the size, and an invariant as it began.
// CHECK-LABEL: func @all_results
// CHECK: %[[SIZE:.*]] = "tf.Const"() <{value = dense<4> :
// CHECK: %[[LIST:.*]] = tf_mlrt.tf_map_fn(%[[SIZE]], %{{.*}}, %arg0, %[[SIZE]]) {body_fn = @"scale/MapFnBody", num_tensor_list_or_flow_in = 1 : i32}
// CHECK-NEXT: %[[ALL:.*]] = "tf.TensorListStack"(%[[LIST]],
// CHECK-NEXT: return %[[ALL]], %arg0, %[[SIZE]]
func.func @all_results(%x: !t) -> (tensor<?x2xf32>, !t, !i) {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %size = "tf.Const"() {value = dense<4> : !i} : () -> !i
  %shape = "tf.Const"() {value = dense<2> : !shape} : () -> !shape
  %list = "tf.TensorListReserve"(%shape, %size) : (!shape, !i) -> !list
  %0:4 = "tf.While"(%x, %list, %size, %zero) {cond = @below, body = @scale, is_stateless = true} : (!t, !list, !i, !i) -> (!t, !list, !i, !i)
  %1 = "tf.TensorListStack"(%0#1, %shape) : (!list, !shape) -> tensor<?x2xf32>
  return %1, %0#0, %0#3 : tensor<?x2xf32>, !t, !i
}

func.func private @every_other(%x: !t, %list: !list, %end: !i, %i: !i) -> (!t, !list, !i, !i) {
  %set = "tf.TensorListSetItem"(%list, %i, %x) : (!list, !i, !t) -> !list
  %two = "tf.Const"() {value = dense<2> : !i} : () -> !i
  %next = "tf.AddV2"(%i, %two) : (!i, !i) -> !i
  return %x, %set, %end, %next : !t, !list, !i, !i
}

func.func private @reads_its_list(%x: !t, %list: !list, %end: !i, %i: !i) -> (!t, !list, !i, !i) {
  %length = "tf.TensorListLength"(%list) : (!list) -> !i
  %set = "tf.TensorListSetItem"(%list, %i, %x) : (!list, !i, !t) -> !list
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %next = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
  return %x, %set, %end, %next : !t, !list, !i, !i
}

func.func private @asserts(%x: !t, %list: !list, %end: !i, %i: !i) -> (!t, !list, !i, !i) {
  %ok = "tf.NotEqual"(%i, %end) : (!i, !i) -> tensor<i1>
  "tf.Assert"(%ok, %i) : (tensor<i1>, !i) -> ()
  %set = "tf.TensorListSetItem"(%list, %i, %x) : (!list, !i, !t) -> !list
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %next = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
  return %x, %set, %end, %next : !t, !list, !i, !i
}

// No map: it ends early, starts late, skips, looks at its list, or has a side effect.
// CHECK-LABEL: func @left_alone
// CHECK-NOT: tf_map_fn
func.func @left_alone(%x: !t, %size: !i, %shape: !shape) {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %two = "tf.Const"() {value = dense<2> : !i} : () -> !i
  %list = "tf.TensorListReserve"(%shape, %size) : (!shape, !i) -> !list
  %0:4 = "tf.While"(%x, %list, %two, %zero) {cond = @below, body = @scale, is_stateless = true} : (!t, !list, !i, !i) -> (!t, !list, !i, !i)
  %1:4 = "tf.While"(%x, %list, %size, %two) {cond = @below, body = @scale, is_stateless = true} : (!t, !list, !i, !i) -> (!t, !list, !i, !i)
  %2:4 = "tf.While"(%x, %list, %size, %zero) {cond = @below, body = @every_other, is_stateless = true} : (!t, !list, !i, !i) -> (!t, !list, !i, !i)
  %3:4 = "tf.While"(%x, %list, %size, %zero) {cond = @below, body = @reads_its_list, is_stateless = true} : (!t, !list, !i, !i) -> (!t, !list, !i, !i)
  %4:4 = "tf.While"(%x, %list, %size, %zero) {cond = @below, body = @asserts, is_stateless = false} : (!t, !list, !i, !i) -> (!t, !list, !i, !i)
  return
}

!f = tensor<f32>
!array = tensor<2x!tf_type.resource<!t>>

func.func private @below_three(%n: !i, %i: !i, %array: !array, %flow: !f, %x: !t) -> tensor<i1> {
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %0 = "tf.Less"(%n, %three) : (!i, !i) -> tensor<i1>
  return %0 : tensor<i1>
}

// An array whose elements come from an inner map, through a call.
// CHECK-LABEL: func private @"rows/MapFnBody"
// CHECK: call @all_results
// CHECK: "tf_mlrt.tf_await"
// CHECK-NEXT: "tf.TensorArrayWriteV3"
// CHECK-LABEL: func @array
// CHECK: tf_mlrt.tf_map_fn
func.func private @rows(%n: !i, %i: !i, %array: !array, %flow: !f, %x: !t) -> (!i, !i, !array, !f, !t) {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %inner:3 = func.call @all_results(%x) : (!t) -> (tensor<?x2xf32>, !t, !i)
  %row = "tf.GatherV2"(%inner#0, %i, %zero) : (tensor<?x2xf32>, !i, !i) -> !t
  %written = "tf.TensorArrayWriteV3"(%array, %i, %row, %flow) : (!array, !i, !t, !f) -> !f
  %n1 = "tf.AddV2"(%n, %one) : (!i, !i) -> !i
  %i1 = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
  return %n1, %i1, %array, %written, %x : !i, !i, !array, !f, !t
}

func.func @array(%x: !t) -> tensor<3x2xf32> {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %array, %flow = "tf.TensorArrayV3"(%three) {dtype = f32} : (!i) -> (!array, !f)
  %0:5 = "tf.While"(%zero, %zero, %array, %flow, %x) {cond = @below_three, body = @rows, is_stateless = false} : (!i, !i, !array, !f, !t) -> (!i, !i, !array, !f, !t)
  %all = "tf.Const"() {value = dense<[2, 0, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %1 = "tf.TensorArrayGatherV3"(%array, %all, %0#3) : (!array, tensor<3xi32>, !f) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}
