// RUN: opt-tool --split-input-file --verify-diagnostics --tfrt-deduplicate-functions-invoked-by-batch-function %s | FileCheck %s

!t = tensor<?xf32>

// CHECK: func private @first
func.func private @first(%x: !t) -> !t {
  %0 = "tf.Neg"(%x) : (!t) -> !t
  return %0 : !t
}

// It is still called directly.
// CHECK: func private @second
func.func private @second(%x: !t) -> !t {
  %0 = "tf.Neg"(%x) : (!t) -> !t
  return %0 : !t
}

// CHECK-LABEL: @main
// CHECK-COUNT-2: f = @first
// CHECK: container = "other", f = @second
func.func @main(%x: !t) {
  %0 = "tf.BatchFunction"(%x) {f = @first, shared_name = "q", batch_timeout_micros = 1, max_batch_size = 2, num_batch_threads = 1, operandSegmentSizes = array<i32: 1, 0>} : (!t) -> !t
  %1 = "tf.BatchFunction"(%x) {f = @second, shared_name = "q", batch_timeout_micros = 1, max_batch_size = 2, num_batch_threads = 1, operandSegmentSizes = array<i32: 1, 0>} : (!t) -> !t
  %2 = "tf.BatchFunction"(%x) {f = @second, container = "other", shared_name = "q", batch_timeout_micros = 1, max_batch_size = 2, num_batch_threads = 1, operandSegmentSizes = array<i32: 1, 0>} : (!t) -> !t
  return
}

// -----

!t = tensor<?xf32>

// expected-note@+1 {{this is the other function}}
func.func private @first(%x: !t) -> !t {
  return %x : !t
}

// expected-error@+1 {{with the same shared name are different}}
func.func private @second(%x: !t) -> !t {
  %0 = "tf.Neg"(%x) : (!t) -> !t
  return %0 : !t
}

func.func @main(%x: !t) {
  %0 = "tf.BatchFunction"(%x) {f = @first, shared_name = "q", batch_timeout_micros = 1, max_batch_size = 2, num_batch_threads = 1, operandSegmentSizes = array<i32: 1, 0>} : (!t) -> !t
  %1 = "tf.BatchFunction"(%x) {f = @second, shared_name = "q", batch_timeout_micros = 1, max_batch_size = 2, num_batch_threads = 1, operandSegmentSizes = array<i32: 1, 0>} : (!t) -> !t
  return
}
