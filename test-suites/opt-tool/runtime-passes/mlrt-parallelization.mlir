// RUN: opt-tool --tf-mlrt-parallelization --split-input-file --verify-results %s 2>%t.log | FileCheck %s
// RUN: FileCheck --check-prefix=VERIFIED %s < %t.log
// RUN: opt-tool --tf-mlrt-parallelization --split-input-file --upstream-faults %s | FileCheck --check-prefix=FAULT %s
// RUN: opt-tool --tf-mlrt-parallelization=tfrt-cost-threshold=1000 --split-input-file %s | FileCheck --check-prefix=CHEAP %s
// VERIFIED: checked 4 of 4 changed functions: no difference
// CHEAP-NOT: mlrt.async

!t = tensor<4xf32>

// The slowest chain leads to the return. A side chain gets its own copy of the constant, and starts a thread of its own.
// CHECK-LABEL: func private @branches_stream_2(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: !mlrt.promise)
// CHECK-NEXT: %[[R:.*]] = "tf.Maximum"(%arg0, %arg1)
// CHECK-NEXT: "tf_mlrt.tf_promise"(%arg2, %[[R]])
// CHECK-LABEL: func private @branches_stream_1(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: !mlrt.promise, %arg3: !mlrt.promise)
// CHECK-NEXT: %[[B:.*]] = "tf.Cos"(%arg0)
// CHECK-NEXT: %[[INNER:.*]] = mlrt.async(%[[B]], %arg1, %arg2) {callee = @branches_stream_2}
// CHECK-NEXT: "tf.Const"
// CHECK-NEXT: "tf.Sub"
// CHECK-NEXT: "tf_mlrt.tf_promise"(%arg3,
// CHECK-NEXT: mlrt.await_handle %[[INNER]]
// CHECK-LABEL: func @branches
// CHECK-NEXT: %[[P:.*]]:2, %[[F:.*]]:2 = "tf_mlrt.allocate_futures"
// CHECK-NEXT: %[[OUTER:.*]] = mlrt.async(%arg1, %arg0, %[[P]]#0, %[[P]]#1) {callee = @branches_stream_1}
// CHECK-NEXT: "tf.Const"
// CHECK-NEXT: "tf.Mul"
// CHECK-NEXT: "tf.Mul"
// CHECK-NEXT: "tf_mlrt.tf_await"(%[[F]]#0)
// CHECK-NEXT: "tf_mlrt.tf_await"(%[[F]]#1)
// CHECK-NEXT: mlrt.await_handle %[[OUTER]]
// CHECK-NEXT: return
func.func @branches(%x: !t, %y: !t) -> (!t, !t, !t) {
  %half = "tf.Const"() {value = dense<0.5> : !t} : () -> !t
  %a0 = "tf.Mul"(%x, %half) : (!t, !t) -> !t
  %a1 = "tf.Mul"(%a0, %x) : (!t, !t) -> !t
  %b = "tf.Cos"(%y) : (!t) -> !t
  %c = "tf.Maximum"(%b, %x) : (!t, !t) -> !t
  %d = "tf.Sub"(%b, %half) : (!t, !t) -> !t
  return %a1, %c, %d : !t, !t, !t
}

// -----

!t = tensor<2xi32>
!r = tensor<!tf_type.resource<!t>>

// The write to `%v` waits for the read before it, and the read after it for the write. `%w` waits for nothing.
// CHECK-LABEL: func private @variables_stream_1(%arg0: tensor<!tf_type.resource<tensor<2xi32>>>, %arg1: !mlrt.future, %arg2: !mlrt.promise)
// CHECK-NEXT: mlrt.await_control %arg1
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-LABEL: func private @variables_stream_2(
// CHECK-NEXT: "tf.AssignAddVariableOp"
// CHECK-NEXT: return
// CHECK-LABEL: func private @variables_stream_3(
// CHECK-NEXT: mlrt.await_control
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: mlrt.promise_control
// CHECK-LABEL: func @variables
// CHECK: "tf.ReadVariableOp"
// CHECK-NEXT: mlrt.promise_control
func.func @variables(%v: !r, %w: !r, %x: !t) -> (!t, !t) {
  %old = "tf.ReadVariableOp"(%v) : (!r) -> !t
  "tf.AssignVariableOp"(%v, %x) : (!r, !t) -> ()
  "tf.AssignAddVariableOp"(%w, %x) : (!r, !t) -> ()
  %new = "tf.ReadVariableOp"(%v) : (!r) -> !t
  return %old, %new : !t, !t
}

// -----

!t = tensor<i32>
!r = tensor<!tf_type.resource<!t>>

// A failed assertion stops the write after it.
// CHECK-LABEL: func private @guarded_stream_1(
// CHECK-NEXT: mlrt.await_control
// CHECK-NEXT: "tf.AssignVariableOp"
// FAULT-LABEL: func private @guarded_stream_1(
// FAULT-NEXT: "tf.AssignVariableOp"
func.func @guarded(%ok: tensor<i1>, %v: !r, %x: !t) {
  "tf.Assert"(%ok, %x) : (tensor<i1>, !t) -> ()
  "tf.AssignVariableOp"(%v, %x) : (!r, !t) -> ()
  return
}

// -----

!t = tensor<3xf32>

// What a region uses from outside crosses too.
// CHECK-LABEL: func @captured
// CHECK: %[[SIDE:.*]] = "tf_mlrt.tf_await"
// CHECK-NEXT: "tf.IfRegion"
// CHECK: "tf.Yield"(%[[SIDE]])
func.func @captured(%p: tensor<i1>, %x: !t) -> !t {
  %a = "tf.Mul"(%x, %x) : (!t, !t) -> !t
  %b = "tf.Neg"(%x) : (!t) -> !t
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%a) : (!t) -> ()
  }, {
    "tf.Yield"(%b) : (!t) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> !t
  return %0 : !t
}

// -----

!t = tensor<f32>

// Left alone: by its own threshold, for a value that no future holds, and for its blocks.
// CHECK-LABEL: func @own_threshold
// CHECK-NOT: mlrt.
func.func @own_threshold(%x: !t) -> (!t, !t) attributes {tfrt.cost_threshold = 50} {
  %a = "tf.Neg"(%x) : (!t) -> !t
  %b = "tf.Abs"(%x) : (!t) -> !t
  return %a, %b : !t, !t
}

func.func @scalars(%x: f32) -> (f32, f32) {
  %a = arith.negf %x : f32
  %b = arith.mulf %x, %x : f32
  return %a, %b : f32, f32
}

func.func @blocks(%x: !t) -> (!t, !t) {
  %a = "tf.Neg"(%x) : (!t) -> !t
  %b = "tf.Abs"(%x) : (!t) -> !t
  cf.br ^end
^end:
  return %a, %b : !t, !t
}

// A batch counts as pure, but sees the write.
func.func @batch_after_write(%v: tensor<!tf_type.resource<!t>>, %x: !t) -> !t {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<!t>>, !t) -> ()
  %0 = "tf.BatchFunction"(%v) {f = @read, num_batch_threads = 1, max_batch_size = 1, batch_timeout_micros = 1, operandSegmentSizes = array<i32: 0, 1>} : (tensor<!tf_type.resource<!t>>) -> !t
  return %0 : !t
}

func.func private @read(%v: tensor<!tf_type.resource<!t>>) -> !t {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<!t>>) -> !t
  return %0 : !t
}
