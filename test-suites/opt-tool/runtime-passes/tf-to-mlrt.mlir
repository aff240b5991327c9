// RUN: opt-tool --split-input-file --verify-diagnostics --tf-mlrt-assign-op-key --tf-to-mlrt %s | FileCheck %s
// RUN: not opt-tool --split-input-file --tf-to-mlrt %s 2>&1 | FileCheck %s --check-prefix=KEYLESS

// KEYLESS: has no __op_key; run tf-mlrt-assign-op-key first

!t = tensor<f32>

// It comes before its one caller, and still learns that it gets a future, which it hands on.
// CHECK-LABEL: func private @stream(%arg0: !tf_mlrt.tensor, %arg1: !mlrt.future, %arg2: !mlrt.promise)
// CHECK-NEXT: tf_mlrt.promise_future %arg2, %arg1
func.func private @stream(%x: !t, %late: !t, %p: !mlrt.promise) {
  "tf_mlrt.tf_promise"(%p, %late) : (!mlrt.promise, !t) -> ()
  return
}

// CHECK-LABEL: func private @shared(%arg0: !tf_mlrt.tensor)
func.func private @shared(%x: !t) {
  return
}

// CHECK-LABEL: func @main
// CHECK-NEXT: %[[LATE:.*]]:2 = tf_mlrt.async_executeop(%arg0) {node_def = "name: \22queue/QueueDequeueMany_0\22{{.*}}op_key = 0 : i32}
// CHECK-NEXT: mlrt.async(%arg0, %[[LATE]]#0, %arg1) {callee = @stream}
// CHECK-NEXT: %[[NOW:.*]] = tf_mlrt.await %[[LATE]]#0
// CHECK-NEXT: mlrt.async(%[[NOW]]) {callee = @shared}
// CHECK-NEXT: call @shared(%[[NOW]])
// CHECK-NEXT: tf_mlrt.set_resource %[[NOW]] {index = 2 : i64}
// CHECK-NEXT: mlrt.await_all_control %[[LATE]]#1
// CHECK-NEXT: return %[[NOW]]
func.func @main(%x: !t, %p: !mlrt.promise) -> !t {
  %0:2 = "tf.QueueDequeueMany"(%x) : (!t) -> (!t, !t) loc("queue")
  %1 = mlrt.async(%x, %0#0, %p) {callee = @stream} : (!t, !t, !mlrt.promise) -> !mlrt.async_handle
  %2 = mlrt.async(%0#0) {callee = @shared} : (!t) -> !mlrt.async_handle
  "tf.PartitionedCall"(%0#0) {f = @shared} : (!t) -> ()
  "tf._TfrtSetResource"(%0#0) {index = 2, device = "cpu"} : (!t) -> ()
  return %0#0 : !t
}

// CHECK-LABEL: func @_tfrt_fallback_init
// CHECK-NEXT: tf_mlrt.createop {node_def = {{.*}}QueueDequeueMany{{.*}}, op_key = 0 : i32}
// CHECK-NEXT: return

// -----

func.func @references() {
  // expected-error@+1 {{the runtime has no reference types}}
  %0 = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  return
}
