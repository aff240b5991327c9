// RUN: opt-tool --split-input-file --verify-diagnostics --tf-executor-to-tfrt-pipeline="hoist-invariant-ops=true tfrt-cost-threshold=7" %s | FileCheck %s

!t = tensor<4xf32>
!ref = tensor<4x!tf_type.f32ref>

// A graph on a reference variable, with a dead node and a call. The read is hoisted, and the call inlined.
// CHECK: tfrt.cost_threshold = 7
// CHECK-LABEL: func @_tfrt_resource_init
// CHECK: "tf.VarHandleOp"
// CHECK: "tf.ReadVariableOp"
// CHECK: set_resource
// CHECK-LABEL: func @serve(%arg0: !tfrt.chain, %arg1: !tfrt_fallback.tf_tensor)
// CHECK: , %[[WEIGHT:.*]] = tfrt_fallback_async.get_resource
// CHECK-NEXT: %[[POWER:.*]] = tfrt_fallback_async.executeop {{.*}} "tf.Pow"(%arg1, %[[WEIGHT]])
// CHECK: tfrt.return %{{.*}}, %[[POWER]]
// CHECK-NOT: func
module attributes {tf_saved_model.semantics, tf.versions = {producer = 1000 : i32}} {
  func.func @main(%x: !t {tf_saved_model.index_path = [0]}) -> (!t {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = tf_executor.graph {
      %w, %c0 = tf_executor.island wraps "tf.VariableV2"() {shared_name = "w", shape = #tf_type.shape<4>} : () -> !ref
      %r, %c1 = tf_executor.island wraps "tf.Identity"(%w) : (!ref) -> !t
      %dead, %c2 = tf_executor.island wraps "tf.Sin"(%x) : (!t) -> !t
      %y, %c3 = tf_executor.island wraps "tf.PartitionedCall"(%x, %r) {f = @power} : (!t, !t) -> !t
      tf_executor.fetch %y : !t
    }
    return %0 : !t
  }

  func.func private @power(%x: !t, %y: !t) -> !t {
    %0 = "tf.Pow"(%x, %y) : (!t, !t) -> !t
    return %0 : !t
  }
}

// -----

module attributes {tf.versions = {producer = 1000 : i32}} {
  func.func @tpu(%key: tensor<3x!tf_type.string>) {
    // expected-error@+1 {{TPU programs are not lowered}}
    "tf.TPUExecute"(%key) : (tensor<3x!tf_type.string>) -> ()
    return
  }
}
