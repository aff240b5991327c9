// The evaluator runs a thread only when something waits, so a missing wait shows.
// RUN: opt-tool %s --run --entry ordered | FileCheck --check-prefix=ORDERED %s
// RUN: opt-tool %s --run --entry racing | FileCheck --check-prefix=RACING %s
// RUN: not opt-tool %s --run --entry stuck 2>&1 | FileCheck --check-prefix=STUCK %s
// ORDERED: 2 : tensor<i32>
// RACING: 1 : tensor<i32>
// STUCK: it waits for a promise that nothing can fulfil

!t = tensor<i32>
!r = tensor<!tf_type.resource<!t>>

func.func private @one() -> !r {
  %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> !r
  %one = "tf.Const"() {value = dense<1> : !t} : () -> !t
  "tf.AssignVariableOp"(%v, %one) : (!r, !t) -> ()
  return %v : !r
}

func.func private @double(%v: !r, %done: !mlrt.promise) {
  %x = "tf.ReadVariableOp"(%v) : (!r) -> !t
  "tf.AssignAddVariableOp"(%v, %x) : (!r, !t) -> ()
  mlrt.promise_control %done
  return
}

func.func @ordered() -> !t {
  %v = call @one() : () -> !r
  %p, %f = "mlrt.allocate_control_futures"() {num = 1 : i32, resultSegmentSizes = array<i32: 1, 1>} : () -> (!mlrt.promise, !mlrt.future)
  %thread = mlrt.async(%v, %p) {callee = @double} : (!r, !mlrt.promise) -> !mlrt.async_handle
  mlrt.await_control %f
  %x = "tf.ReadVariableOp"(%v) : (!r) -> !t
  mlrt.await_handle %thread
  return %x : !t
}

func.func @racing() -> !t {
  %v = call @one() : () -> !r
  %p, %f = "mlrt.allocate_control_futures"() {num = 1 : i32, resultSegmentSizes = array<i32: 1, 1>} : () -> (!mlrt.promise, !mlrt.future)
  %thread = mlrt.async(%v, %p) {callee = @double} : (!r, !mlrt.promise) -> !mlrt.async_handle
  %x = "tf.ReadVariableOp"(%v) : (!r) -> !t
  mlrt.await_handle %thread
  return %x : !t
}

func.func @stuck() {
  %p, %f = "mlrt.allocate_control_futures"() {num = 1 : i32, resultSegmentSizes = array<i32: 1, 1>} : () -> (!mlrt.promise, !mlrt.future)
  mlrt.await_control %f
  return
}
