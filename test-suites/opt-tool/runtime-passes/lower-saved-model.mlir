// RUN: opt-tool --split-input-file --verify-diagnostics --tfrt-lower-tf-savedmodel=hoist-invariant-ops=true %s | FileCheck %s

!t = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// `weight` is only read after loading; another function writes `counter`.
// CHECK-NOT: tf_saved_model
// CHECK-LABEL: func @_tfrt_resource_init
// CHECK-NEXT: %[[WEIGHT:.*]] = "tf.VarHandleOp"{{.*}} "weight"
// CHECK-NEXT: %[[COUNTER:.*]] = "tf.VarHandleOp"{{.*}} "counter"
// CHECK-NEXT: "tf._TfrtSetResource"(%[[COUNTER]]) <{index = 0 : i64}>
// CHECK-NEXT: %[[READ:.*]] = "tf.ReadVariableOp"(%[[WEIGHT]])
// CHECK-NEXT: %[[EXP:.*]] = "tf.Exp"(%[[READ]])
// CHECK-NEXT: "tf._TfrtSetResource"(%[[EXP]]) <{index = 1 : i64}> {device = "/GPU:0"}
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@load]} : () -> ()

  // CHECK-LABEL: func @restore() attributes {tfrt.cost_threshold = 1 : i64}
  // CHECK-NEXT: tf.VarHandleOp
  func.func @load() attributes {tf_saved_model.exported_names = ["restore"]} {
    %weight = "tf.VarHandleOp"() {container = "", shared_name = "weight"} : () -> !var
    "tf.Restore1"(%weight) : (!var) -> ()
    return
  }

  // CHECK-LABEL: func @predict() -> tensor<f32> {
  // CHECK-NEXT: %[[HANDLE:.*]] = "tf._TfrtGetResource"() <{container = [""], indices = [0], shared_name = ["counter"]}>
  // CHECK-NEXT: %[[FACTOR:.*]] = "tf._TfrtGetResource"() {{.*}} {device = "/GPU:0"}
  // CHECK-NEXT: %[[COUNT:.*]] = "tf.ReadVariableOp"(%[[HANDLE]])
  // CHECK-NEXT: "tf.Mul"(%[[FACTOR]], %[[COUNT]])
  // CHECK-NEXT: f = @predict_0
  // CHECK-LABEL: func @serve()
  func.func @f() -> (!t {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["predict", "serve"]} {
    %weight = "tf.VarHandleOp"() {container = "", shared_name = "weight"} : () -> !var
    %counter = "tf.VarHandleOp"() {container = "", shared_name = "counter"} : () -> !var
    %0 = "tf.ReadVariableOp"(%weight) : (!var) -> !t
    %1 = "tf.Exp"(%0) {device = "/GPU:0"} : (!t) -> !t
    %2 = "tf.ReadVariableOp"(%counter) : (!var) -> !t
    %3 = "tf.Mul"(%1, %2) : (!t, !t) -> !t
    "tf.PartitionedCall"(%3) {f = @predict} : (!t) -> ()
    return %3 : !t
  }

  // CHECK-LABEL: func private @predict_0
  func.func private @predict(%x: !t) {
    %counter = "tf.VarHandleOp"() {container = "", shared_name = "counter"} : () -> !var
    "tf.AssignAddVariableOp"(%counter, %x) : (!var, !t) -> ()
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "g", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  // expected-error@+1 {{argument 0 is still bound to a global tensor or asset}}
  func.func @f(%g: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @g}) attributes {tf_saved_model.exported_names = ["f"]} {
    return
  }
}
