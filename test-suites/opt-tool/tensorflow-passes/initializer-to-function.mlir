// RUN: opt-tool %s --tf-saved-model-convert-session-initializer-to-function --split-input-file --verify-diagnostics | FileCheck %s
// CHECK:       module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
// CHECK-LABEL: func.func @session_initializer() attributes {tf_saved_model.exported_names = ["session_initializer"]} {
// CHECK-NEXT:    call @setup() : () -> ()
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }

// One function calls the initializers.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
  "tf_saved_model.session_initializer"() {initializers = [@setup]} : () -> ()
  // CHECK-LABEL: func.func private @setup() {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.VarHandleOp"() <{container = "", shared_name = "w"}> : () -> tensor<!tf_type.resource<tensor<4xf32>>>
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<4xf32>}> : () -> tensor<4xf32>
  // CHECK-NEXT:    "tf.AssignVariableOp"(%[[V0]], %[[CST]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
  // CHECK-NEXT:    "tf.NoOp"() : () -> ()
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @setup() attributes {tf_saved_model.exported_names = ["__setup"]} {
    %w = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    %0 = "tf.Const"() {value = dense<0.5> : !v} : () -> !v
    "tf.AssignVariableOp"(%w, %0) : (!r, !v) -> ()
    "tf.NoOp"() : () -> ()
    return
  }
}

// -----

!s = tensor<!tf_type.string>

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{cannot become calls, since @needy has bound inputs}}
  "tf_saved_model.session_initializer"() {initializers = [@needy]} : () -> ()
  "tf_saved_model.asset"() {filename = "list.txt", sym_name = "list"} : () -> ()
  func.func @needy(%path: !s {tf_saved_model.bound_input = @list})
      attributes {tf_saved_model.exported_names = ["needy"]} {
    return
  }
}
