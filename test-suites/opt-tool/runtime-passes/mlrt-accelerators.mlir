// RUN: opt-tool --split-input-file --verify-diagnostics --pre-parallel-tf-to-mlrt=use-tpu-host-allocator-for-inputs \
// RUN:   --tf-mlrt-ifrt-set-tpu-host-allocator --tf-mlrt-rewrite-ifrt-load-variable --tf-mlrt-assign-op-key --tf-to-mlrt %s | FileCheck %s

!t = tensor<8xf32>
!r = tensor<!tf_type.resource<!t>>
!key = tensor<3x!tf_type.string>

// A variable stays on the device, and what is computed for the program goes in the host's memory.
// CHECK-LABEL: func @program
// CHECK-NEXT: %[[W:.*]] = tf_mlrt.executeop(%arg1)
// CHECK-NEXT: %[[HOST:.*]] = tf_mlrt_tpu.get_tpu_host_device
// CHECK-NEXT: %[[X:.*]] = tf_mlrt.executeop.device(%[[HOST]]) (%arg0)
// CHECK-NOT: custom_device
// CHECK-NEXT: , %[[Y:.*]] = tf_mlrt_tpu.compile_and_execute(%[[X]], %arg0, %[[W]])
// CHECK-SAME: constant_operand_indices = array<i32: 2>, {{.*}} num_operands = 3
// CHECK-NEXT: tf_mlrt.await %[[Y]]
func.func @program(%x: !t, %v: !r) -> !t {
  %w = "tf.ReadVariableOp"(%v) : (!r) -> !t
  %0 = "tf.Tanh"(%x) : (!t) -> !t
  %key, %1 = "tf.TPUCompileMlirAndExecute"(%0, %x, %w) {metadata = "m", mlir_module = "p", producer_name = "n", operandSegmentSizes = array<i32: 3, 0>} : (!t, !t, !t) -> (!key, !t)
  return %1 : !t
}

// CHECK-LABEL: func @batched
// CHECK: tf_mlrt.batch_function.device(
// CHECK: tf_mlrt.batch_function(
func.func @batched(%x: !t, %v: !r) -> (!t, !t) {
  %0 = "tf.BatchFunction"(%x, %v) {f = @program, num_batch_threads = 1, max_batch_size = 8, batch_timeout_micros = 9, operandSegmentSizes = array<i32: 1, 1>} : (!t, !r) -> !t
  %1 = "tf.BatchFunction"(%x, %v) {f = @ifrt, num_batch_threads = 1, max_batch_size = 8, batch_timeout_micros = 9, operandSegmentSizes = array<i32: 1, 1>} : (!t, !r) -> !t
  return %0, %1 : !t, !t
}

// The host waits for the variable only when it needs it.
// CHECK-LABEL: func @ifrt
// CHECK-NEXT: %[[KEY:.*]], %[[FUTURE:.*]] = "tf_mlrt.ifrt_load_variable"(%arg1)
// CHECK-NEXT: tf_mlrt_tpu.get_tpu_host_device
// CHECK-NEXT: %[[X:.*]] = tf_mlrt.executeop.device
// CHECK-NEXT: tf_mlrt.executeop(%[[X]], %[[KEY]])
// CHECK-NEXT: tf_mlrt.await %[[FUTURE]]
func.func @ifrt(%x: !t, %v: !r) -> !t {
  %key, %w = "tf.IfrtLoadVariable"(%v) {used_by_host = true} : (!r) -> (tensor<!tf_type.string>, !t)
  %0 = "tf.Tanh"(%x) : (!t) -> !t
  %1 = "tf.IfrtCall"(%0, %key) {program_id = 1, variable_arg_indices = [1 : i32]} : (!t, tensor<!tf_type.string>) -> !t
  %2 = "tf.Mul"(%1, %w) : (!t, !t) -> !t
  return %2 : !t
}

// -----

func.func @other_device(%x: tensor<f32>) -> tensor<f32> {
  // expected-error@+1 {{the only tf_mlrt.custom_device is "tpu_host_device"}}
  %0 = "tf.Neg"(%x) {tf_mlrt.custom_device = "pinned"} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// Another thread hears of a side effect only when its kernel has finished, and starting a thread waits for nothing.
// CHECK-LABEL: func @signals
// CHECK-NEXT: %[[FIRST:.*]] = tf_mlrt.async_executeop
// CHECK-NEXT: mlrt.await_control %[[FIRST]]
// CHECK-NEXT: mlrt.promise_control
// CHECK-NEXT: tf_mlrt.await %[[FIRST]]
// CHECK-NEXT: tf_mlrt.async_executeop
func.func @signals(%done: !mlrt.promise) -> tensor<f32> {
  %0 = "tf.SendLetter"() : () -> tensor<f32>
  mlrt.promise_control %done
  %1 = "tf.SendLetter"() : () -> tensor<f32>
  return %1 : tensor<f32>
}
