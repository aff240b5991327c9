// RUN: opt-tool --tfrt-xla-rewrite --canonicalize %s | FileCheck --check-prefix=CPU %s
// RUN: opt-tool --tf-to-tfrt=target-gpu %s | FileCheck --check-prefixes=BOTH,KERNEL %s
// RUN: opt-tool --tf-to-tfrt="target-gpu use-gpu-compile-and-execute-op" %s | FileCheck --check-prefixes=BOTH,FUSED %s

!t = tensor<2xf32>
!r = tensor<!tf_type.resource<!t>>

func.func private @store(%x: !t, %v: !r) {
  "tf.AssignVariableOp"(%v, %x) : (!r, !t) -> ()
  return
}

func.func private @check(%ok: tensor<i1>) {
  "tf.Assert"(%ok, %ok) : (tensor<i1>, tensor<i1>) -> ()
  return
}

// A launch that writes a variable is not dead. One without a variable would be, so that call stays.
// CPU-LABEL: func @on_cpu
// CPU: "tf.XlaLaunchV2"(%{{.*}}, %arg0) <{constants = [0], function = @store, resources = [1]}>
// CPU-NEXT: "tf.StatefulPartitionedCall"(%arg1)
func.func @on_cpu(%v: !r, %ok: tensor<i1>) {
  %x = "tf.Const"() {value = dense<3.0> : !t} : () -> !t
  "tf.StatefulPartitionedCall"(%x, %v) {f = @store, config = "", config_proto = "", executor_type = "", _XlaMustCompile = true} : (!t, !r) -> ()
  "tf.StatefulPartitionedCall"(%ok) {f = @check, config = "", config_proto = "", executor_type = "", _XlaMustCompile = true} : (tensor<i1>) -> ()
  return
}

func.func private @pair(%a: !t, %b: !t, %c: !t) -> (!t, !t) {
  return %a, %c : !t, !t
}

// The constant stays on the host. A launch with a handle needs a chain, which only the kernel takes.
// BOTH-LABEL: func @on_gpu
// BOTH-NEXT: , %[[W:.*]] = tfrt_fallback_async.executeop.seq{{.*}} "tf.ReadVariableOp"
// KERNEL-NEXT: %[[KEPT:.*]] = gpurt.maybe_transfer_variable %[[W]]
// KERNEL-NEXT: %[[X:.*]] = gpurt.transfer_to_device %arg1
// KERNEL-NEXT: , %[[R:.*]]:2 = tfrt_fallback_async.executeop.seq{{.*}} "tf.XlaLaunch"(%arg1, %[[KEPT]], %[[X]])
// KERNEL-NEXT: %[[Y:.*]] = gpurt.transfer_from_device %[[R]]#1
// KERNEL-NEXT: gpurt.transfer_to_device %[[Y]]
// FUSED-NEXT: "gpurt.compile_and_execute"(%arg1, %[[W]], %arg1) <{func_name = "pair", resource_indices = [1], used_output_indices = [1]}>
// BOTH: tfrt_fallback_async.executeop.seq{{.*}} "tf.XlaLaunch"(%{{.*}}, %arg2)
func.func @on_gpu(%x: !t, %v: !r) {
  %w = "tf.ReadVariableOp"(%v) : (!r) -> !t
  %0:2 = "tf.XlaLaunch"(%x, %w, %x) {device = "/GPU:1", function = @pair, operandSegmentSizes = array<i32: 1, 2, 0>} : (!t, !t, !t) -> (!t, !t)
  "tf.XlaLaunch"(%0#1, %v) {device = "/GPU:1", function = @store, operandSegmentSizes = array<i32: 0, 1, 1>} : (!t, !r) -> ()
  return
}
