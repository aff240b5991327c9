// RUN: opt-tool --split-input-file --verify-diagnostics --tf-to-tfrt=target-tpurt=true %s | FileCheck %s

!t = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK: func @_tfrt_fallback_init
// CHECK-NEXT: createop(%arg0) key(0) device("/job:localhost/replica:0/task:0/device:CPU:0") "tf.ReadVariableOp"() {dtype = f32} num_args(1)

// Two reads run side by side, the write waits for both, and the last read for the write.
// CHECK-LABEL: func @reads_then_write(%arg0: !tfrt.chain, %arg1: !tfrt_fallback.tf_tensor {tf.name = "v"})
// CHECK-NEXT: %[[A:[^,]*]], %{{.*}} = tfrt_fallback_async.executeop.seq(%arg0) key(0)
// CHECK-NEXT: %[[B:[^,]*]], %{{.*}} = tfrt_fallback_async.executeop.seq(%arg0) key(1)
// CHECK-NEXT: %[[BOTH:.*]] = tfrt.merge.chains %[[A]], %[[B]]
// CHECK-NEXT: %[[WRITE:.*]] = tfrt_fallback_async.executeop.seq(%[[BOTH]]) key(2)
// CHECK-NEXT: %[[LAST:[^,]*]], %[[VALUE:.*]] = tfrt_fallback_async.executeop.seq(%[[WRITE]]) key(3)
// CHECK-NEXT: tfrt.return %[[LAST]], %[[VALUE]]
func.func @reads_then_write(%v: !var {tf.name = "v"}) -> !t {
  %0 = "tf.ReadVariableOp"(%v) : (!var) -> !t
  %1 = "tf.ReadVariableOp"(%v) : (!var) -> !t
  "tf.AssignVariableOp"(%v, %0) : (!var, !t) -> ()
  %2 = "tf.ReadVariableOp"(%v) : (!var) -> !t
  return %2 : !t
}

// A read of a tensor array has no chain, so closing the array waits for its value.
// CHECK-LABEL: func @close_after_read
// CHECK-NEXT: %[[VALUE:.*]] = tfrt_fallback_async.executeop key
// CHECK-NEXT: %[[DONE:.*]] = tfrt.merge.chains %[[VALUE]], %arg0
// CHECK-NEXT: executeop.seq(%[[DONE]]) {{.*}} "tf.TensorArrayCloseV3"
func.func @close_after_read(%array: tensor<2x!tf_type.resource>, %i: tensor<i32>, %flow: !t) {
  %0 = "tf.TensorArrayReadV3"(%array, %i, %flow) : (tensor<2x!tf_type.resource>, tensor<i32>, !t) -> !t
  "tf.TensorArrayCloseV3"(%array) : (tensor<2x!tf_type.resource>) -> ()
  return
}

// A tensor is converted only where it changes runtime.
// CHECK-LABEL: func @across_devices
// CHECK-NEXT: %[[GPU:.*]] = corert.get_op_handler %arg0 "/gpu:1"
// CHECK-NEXT: %[[IN:.*]] = tfrt_fallback_async.fallback_tensor_to_corert_tensorhandle %arg1
// CHECK-NEXT: %[[SIN:.*]] = corert.executeop(%[[GPU]]) "tf.Sin"(%[[IN]]) {T = f32} : 1
// CHECK-NEXT: %[[COS:.*]] = corert.executeop(%[[GPU]]) "tf.Cos"(%[[SIN]])
// CHECK-NEXT: %[[OUT:.*]] = tfrt_fallback_async.corert_tensorhandle_to_fallback_tensor %[[COS]] {device = "/gpu:1"}
// CHECK-NEXT: cost(2) device("/cpu:0") "tf.Tan"(%[[OUT]])
func.func @across_devices(%x: !t) -> !t {
  %0 = "tf.Sin"(%x) {device = "/gpu:1"} : (!t) -> !t
  %1 = "tf.Cos"(%0) {device = "/gpu:1"} : (!t) -> !t
  %2 = "tf.Tan"(%1) {device = "/cpu:0"} : (!t) -> !t
  return %2 : !t
}

// CHECK-LABEL: func @repeated_string
// CHECK-NEXT: const_string_tensor {shape = [1, 3], value = ["a", "a", "a"]}
func.func @repeated_string() {
  %0 = "tf.Const"() {value = dense<"a"> : tensor<1x3x!tf_type.string>} : () -> tensor<1x3x!tf_type.string>
  return
}

// Only a string names the function now, so it becomes public.
// CHECK-LABEL: func @names_function
// CHECK-NEXT: "tf.Apply"() {} {f = "square"}
// CHECK: func.func @square0
func.func @names_function() {
  "tf.Apply"() {f = @square0} : () -> ()
  return
}

func.func private @square0() {
  return
}

// CHECK: func private @small(!tfrt.chain, !tfrt_fallback.tf_tensor) -> (!tfrt.chain, !tfrt_fallback.tf_tensor)
func.func private @small(!t) -> tensor<i1>
func.func private @large(!t) -> tensor<i1>
func.func private @step(!t) -> !t

// One body under two conditions needs two functions.
// CHECK-LABEL: func @two_loops
// CHECK: %[[FIRST:.*]]:2 = tfrt.while %{{.*}} @"step/tfrt_body_1"
// CHECK-NEXT: tfrt.call @"large/tfrt_predicate"(%[[FIRST]]#0, %[[FIRST]]#1)
// CHECK-NEXT: tfrt.while %{{.*}} @"step/tfrt_body_1_0"
// CHECK: func @"step/tfrt_body_1_0"
// CHECK-NEXT: tfrt.call @step
// CHECK-NEXT: tfrt.call @"large/tfrt_predicate"
func.func @two_loops(%x: !t) -> !t {
  %0 = "tf.While"(%x) {cond = @small, body = @step, is_stateless = false} : (!t) -> !t
  %1 = "tf.While"(%0) {cond = @large, body = @step, is_stateless = false} : (!t) -> !t
  return %1 : !t
}

// -----

func.func @regions(%c: tensor<i1>) {
  // expected-error@+1 {{the runtime takes control flow only as calls of functions}}
  "tf.IfRegion"(%c) ({ "tf.Yield"() : () -> () }, { "tf.Yield"() : () -> () }) {is_stateless = false} : (tensor<i1>) -> ()
  return
}

// -----

func.func @attribute() {
  // expected-error@+1 {{the runtime has no form for the attribute 'settings'}}
  "tf.Odd"() {settings = {a = 1}} : () -> ()
  return
}

// -----

func.func @foreign(%x: tensor<f32>) {
  // expected-error@+1 {{only TensorFlow's ops can be lowered}}
  %0 = arith.negf %x : tensor<f32>
  return
}

// -----

func.func @tpu(%key: tensor<3x!tf_type.string>) {
  // expected-error@+1 {{TPU programs are not lowered}}
  "tf.TPUExecute"(%key) : (tensor<3x!tf_type.string>) -> ()
  return
}

// -----

// expected-error@+1 {{it does not end in 'func.return'}}
func.func @lowered_by_hand() {
  tfrt.return
}

// -----

// expected-error@+1 {{is a SavedModel; run tfrt-lower-tf-savedmodel first}}
module attributes {tf_saved_model.semantics} {
}
