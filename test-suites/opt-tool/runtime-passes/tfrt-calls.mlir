// RUN: opt-tool %s --tf-to-tfrt | FileCheck %s

!t = tensor<f32>

func.func private @first(%x: !t) -> !t {
  return %x : !t
}

func.func private @second(%x: !t) -> !t {
  %0 = "tf.Neg"(%x) : (!t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @branch(
// CHECK-NEXT: %[[V0:.*]] = tfrt_fallback_async.predicate %arg1
// CHECK-NEXT: %[[V1:.*]]:2 = tfrt.cond %[[V0]] @first @second(%arg0, %arg2)
// CHECK-NEXT: %[[V2:.*]] = tfrt.merge.chains %[[V1]]#0, %arg0 : !tfrt.chain, !tfrt.chain
// CHECK-NEXT: tfrt.return %[[V2]], %[[V1]]#1
func.func @branch(%c: tensor<i1>, %x: !t) -> !t {
  %0 = "tf.If"(%c, %x) {then_branch = @first, else_branch = @second, is_stateless = true} : (tensor<i1>, !t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @case(
// CHECK-NEXT: %[[V0:.*]] = tfrt_fallback_async.fallback_tensor_to_corert_tensorhandle %arg1 {device = "/job:localhost/replica:0/task:0/device:CPU:0"}
// CHECK-NEXT: %[[V1:.*]] = corert.tensorhandle_to_int32 %[[V0]]
// CHECK-NEXT: %[[V2:.*]]:2 = tfrt.case %[[V1]] [@second, @first](%arg0, %arg2)
// CHECK-NEXT: %[[V3:.*]] = tfrt.merge.chains %[[V2]]#0, %arg0 : !tfrt.chain, !tfrt.chain
// CHECK-NEXT: tfrt.return %[[V3]], %[[V2]]#1
func.func @case(%i: tensor<i32>, %x: !t) -> !t {
  %0 = "tf.Case"(%i, %x) {branches = [@second, @first], is_stateless = true} : (tensor<i32>, !t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @batch(
// CHECK-NEXT: %[[V0:.*]] = tfrt_fallback_async.batch_function device("/job:localhost/replica:0/task:0/device:CPU:0") @first (%arg1) {Tcaptured = [], Tin = [f32], Tout = [f32], batch_timeout_micros = 5 : i64, max_batch_size = 4 : i64, num_batch_threads = 2 : i64} : 1
// CHECK-NEXT: tfrt.return %arg0, %[[V0]]
func.func @batch(%x: !t) -> !t {
  %0 = "tf.BatchFunction"(%x) {f = @first, batch_timeout_micros = 5, max_batch_size = 4, num_batch_threads = 2,
      operandSegmentSizes = array<i32: 1, 0>} : (!t) -> !t
  return %0 : !t
}
