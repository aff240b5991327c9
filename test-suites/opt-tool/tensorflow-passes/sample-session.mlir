// RUN: split-file %s %t
// RUN: opt-tool %t/handles.mlir --tf-freeze-variables-test-pass | FileCheck %s --check-prefix=FROZEN
// RUN: opt-tool %t/handles.mlir --tf-resource-analyzer-test 2>&1 | FileCheck %s --check-prefix=WRITTEN
// RUN: opt-tool %t/handles.mlir --tf-saved-model-mark-initialized-variables-test | FileCheck %s --check-prefix=MARKED
// RUN: opt-tool %t/handles.mlir --tf-saved-model-mark-initialized-variables-invalid-session-test | not grep _is_initialized
// RUN: not opt-tool %t/handles.mlir --tf-saved-model-initialize-variables-in-session-init 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: opt-tool %t/model.mlir --tf-saved-model-initialize-variables-in-session-init | FileCheck %s --check-prefix=INITIALIZED
// RUN: not opt-tool %t/model.mlir --tf-saved-model-initialize-variables-in-session-init --fail-to-fetch-local-device-manager 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DEVICES
// RUN: opt-tool %t/model.mlir --tf-saved-model-lift-variables-test=import-variables-as-dense-resources | FileCheck %s --check-prefix=LIFTED
// RUN: not opt-tool %t/model.mlir --tf-saved-model-lift-variables-invalid-session-test 2>&1 | FileCheck %s --check-prefix=NONE

// The unwritten variable is frozen, though a branch hands it back. The other two stay.
// FROZEN-LABEL: func.func @main(
// FROZEN-NEXT:    shared_name = "var2"
// FROZEN-NEXT:    shared_name = "elsewhere"
// FROZEN:         "tf.If"(%arg0) {{.*}} : (tensor<i1>) -> ()
// FROZEN-NEXT:    "tf.Const"() <{value = dense<0.000000e+00> : tensor<50xf32>}>
// FROZEN:       func.func private @same() {

// WRITTEN: shared_name: "var2", is_potentially_written: true
// WRITTEN: shared_name: "elsewhere", is_potentially_written: false
// MARKED:  "dense/bias"}> {_is_initialized = true}
// MARKED:  "elsewhere"}> {_is_initialized = false}
// MISSING: error: Can't find variable elsewhere in session
// DEVICES: No Local Device Manager
// NONE:    no session provided

// Restoring comes before the other initializers.
// INITIALIZED:      func.func @SessionInitializerFunction()
// INITIALIZED-NEXT:   shared_name = "dense/bias"
// INITIALIZED-NEXT:   arith.constant dense<0.000000e+00> : tensor<50xf32>
// INITIALIZED-NEXT:   tf.AssignVariableOp
// INITIALIZED:      initializers = [@SessionInitializerFunction, @tables]

// LIFTED: sym_name = "dense/bias", type = tensor<50xf32>, value = dense_resource<dense_elements_f32>
// LIFTED: @main(%arg0: tensor<!tf_type.resource<tensor<50xf32>>> {tf_saved_model.bound_input = @"dense/bias"})
// LIFTED: dense_elements_f32: "0x40000000{{0+}}"

//--- handles.mlir
!r = tensor<!tf_type.resource<tensor<50xf32>>>
!e = tensor<!tf_type.resource<tensor<0xf32>>>
func.func @main(%p: tensor<i1>, %x: tensor<0xf32>) -> (tensor<50xf32>, tensor<0xf32>) {
  %bias = "tf.VarHandleOp"() {shared_name = "dense/bias"} : () -> !r
  %written = "tf.VarHandleOp"() {shared_name = "var2"} : () -> !e
  %unknown = "tf.VarHandleOp"() {shared_name = "elsewhere"} : () -> !e
  "tf.AssignVariableOp"(%written, %x) : (!e, tensor<0xf32>) -> ()
  %back = "tf.If"(%p, %bias) {then_branch = @same, else_branch = @same, is_stateless = false} : (tensor<i1>, !r) -> !r
  %0 = "tf.ReadVariableOp"(%back) : (!r) -> tensor<50xf32>
  %1 = "tf.ReadVariableOp"(%unknown) : (!e) -> tensor<0xf32>
  return %0, %1 : tensor<50xf32>, tensor<0xf32>
}
func.func private @same(%r: !r) -> !r {
  return %r : !r
}

//--- model.mlir
module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
  "tf_saved_model.session_initializer"() {initializers = [@tables]} : () -> ()
  func.func @tables() attributes {tf_saved_model.exported_names = ["tables"], tf_saved_model.initializer_type = "init_op"} {
    return
  }
  func.func @main(%r: tensor<!tf_type.resource<tensor<*xf32>>> {tf.resource_name = "dense/bias"})
      attributes {tf_saved_model.exported_names = ["main"]} {
    %0 = "tf.VarHandleOp"() {shared_name = "dense/bias"} : () -> tensor<!tf_type.resource<tensor<50xf32>>>
    return
  }
}
