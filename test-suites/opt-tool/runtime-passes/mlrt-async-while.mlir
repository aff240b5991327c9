// RUN: opt-tool --tf-mlrt-async-while --split-input-file --verify-results %s 2>%t.log | FileCheck %s
// RUN: FileCheck --check-prefix=VERIFIED %s < %t.log
// RUN: opt-tool --tf-mlrt-async-while --tf-mlrt-parallelization --split-input-file --verify-results %s -o /dev/null
// VERIFIED: checked 2 of 2 changed functions: no difference

!i = tensor<i32>
!t = tensor<2xf32>
!r = tensor<!tf_type.resource<!t>>

// CHECK-LABEL: func private @"below/TfMlrtAsyncWhilePredicate"(%arg0: tensor<i32>) -> tensor<i1>
func.func private @below(%a: !t, %b: !t, %v: !r, %i: !i) -> tensor<i1> {
  %five = "tf.Const"() {value = dense<5> : !i} : () -> !i
  %0 = "tf.Less"(%i, %five) : (!i, !i) -> tensor<i1>
  return %0 : tensor<i1>
}

// The counter is the last value, and `%b` only moves to another place.
// CHECK-LABEL: func private @"step/TfMlrtAsyncWhileBody"
// CHECK-NEXT: "tf.Const"
// CHECK-NEXT: "tf_mlrt.tf_await"(%arg5)
// CHECK-NEXT: %[[I:.*]] = "tf.AddV2"
// CHECK-NEXT: "tf_mlrt.tf_promise"(%arg6, %[[I]])
// CHECK-NEXT: %[[GO:.*]] = "tf.PartitionedCall"(%[[I]])
// CHECK-NEXT: "tf_mlrt.tf_promise"(%arg0, %[[GO]])
// CHECK-NEXT: "tf.ReadVariableOp"(%arg7)
// CHECK-NEXT: "tf_mlrt.tf_await"(%arg1)
// CHECK-NEXT: %[[SUM:.*]] = "tf.Sub"
// CHECK-NEXT: "tf_mlrt.tf_promise"(%arg4, %[[SUM]])
// CHECK-NEXT: %[[B:.*]] = "tf_mlrt.tf_await"(%arg3)
// CHECK-NEXT: "tf_mlrt.tf_promise"(%arg2, %[[B]])
func.func private @step(%a: !t, %b: !t, %v: !r, %i: !i) -> (!t, !t, !r, !i) {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %next = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
  %w = "tf.ReadVariableOp"(%v) : (!r) -> !t
  %sum = "tf.Sub"(%a, %w) : (!t, !t) -> !t
  return %b, %sum, %v, %next : !t, !t, !r, !i
}

// The loop reads the variable, so it must end before the write.
// CHECK-LABEL: func @then_writes
// CHECK: %[[LOOP:.*]]:5 = tf_mlrt.tf_async_while @"step/TfMlrtAsyncWhileBody"({{.*}}) {invariant_size = 1 : i32}
// CHECK-NEXT: "tf.Neg"
// CHECK-NEXT: "tf_mlrt.tf_await"(%[[LOOP]]#2)
// CHECK-NEXT: "tf.AssignVariableOp"
func.func @then_writes(%x: !t, %y: !t, %v: !r) -> !t {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %0:4 = "tf.While"(%x, %y, %v, %zero) {cond = @below, body = @step, is_stateless = false} : (!t, !t, !r, !i) -> (!t, !t, !r, !i)
  %1 = "tf.Neg"(%x) : (!t) -> !t
  "tf.AssignVariableOp"(%v, %1) : (!r, !t) -> ()
  return %0#1 : !t
}

func.func private @step_and_write(%a: !t, %b: !t, %v: !r, %i: !i) -> (!t, !t, !r, !i) {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %next = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
  %sum = "tf.Sub"(%a, %b) : (!t, !t) -> !t
  "tf.AssignVariableOp"(%v, %sum) : (!r, !t) -> ()
  return %b, %sum, %v, %next : !t, !t, !r, !i
}

// One loop writes a variable, and the other allows one iteration at a time.
// CHECK-LABEL: func @left_alone
// CHECK-COUNT-2: "tf.While"
func.func @left_alone(%x: !t, %v: !r, %i: !i) -> (!t, !t) {
  %0:4 = "tf.While"(%x, %x, %v, %i) {cond = @below, body = @step_and_write, is_stateless = false} : (!t, !t, !r, !i) -> (!t, !t, !r, !i)
  %1:4 = "tf.While"(%x, %x, %v, %i) {cond = @below, body = @step, is_stateless = false, parallel_iterations = 1} : (!t, !t, !r, !i) -> (!t, !t, !r, !i)
  return %0#0, %1#0 : !t, !t
}

// -----

!i = tensor<i32>
!f = tensor<f32>
!array = tensor<2x!tf_type.resource<tensor<f32>>>

func.func private @below(%i: !i, %sum: !f, %array: !array, %flow: !f) -> tensor<i1> {
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %0 = "tf.Less"(%i, %three) : (!i, !i) -> tensor<i1>
  return %0 : tensor<i1>
}

func.func private @step(%i: !i, %sum: !f, %array: !array, %flow: !f) -> (!i, !f, !array, !f) {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %next = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
  %twice = "tf.AddV2"(%sum, %sum) : (!f, !f) -> !f
  %written = "tf.TensorArrayWriteV3"(%array, %i, %twice, %flow) : (!array, !i, !f, !f) -> !f
  return %next, %twice, %array, %written : !i, !f, !array, !f
}

// A scan into a new array is awaited at once. An array from elsewhere may have other users.
// CHECK-LABEL: func @scan
// CHECK: tf_mlrt.tf_async_while
// CHECK-NEXT: "tf_mlrt.tf_await"
// CHECK-NEXT: "tf.Const"
// CHECK-LABEL: func private @foreign_array
// CHECK-NEXT: "tf.While"
func.func @scan(%x: !f) -> tensor<3xf32> {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %array, %flow = "tf.TensorArrayV3"(%three) {dtype = f32} : (!i) -> (!array, !f)
  %0:4 = "tf.While"(%zero, %x, %array, %flow) {cond = @below, body = @step, is_stateless = false} : (!i, !f, !array, !f) -> (!i, !f, !array, !f)
  %all = "tf.Const"() {value = dense<[0, 1, 2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %1 = "tf.TensorArrayGatherV3"(%array, %all, %0#3) : (!array, tensor<3xi32>, !f) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

func.func private @foreign_array(%i: !i, %x: !f, %array: !array, %flow: !f) -> !f {
  %0:4 = "tf.While"(%i, %x, %array, %flow) {cond = @below, body = @step, is_stateless = false} : (!i, !f, !array, !f) -> (!i, !f, !array, !f)
  return %0#3 : !f
}
