// RUN: opt-tool %s --tf-saved-model-remove-vars-in-session-initializer --split-input-file --verify-diagnostics | FileCheck %s

// Variables and their users leave the initializer.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
  "tf_saved_model.session_initializer"() {initializers = [@setup]} : () -> ()
  // CHECK:       module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
  // CHECK-NEXT:    "tf_saved_model.session_initializer"() <{initializers = [@setup]}> : () -> ()
  // CHECK-LABEL: func.func @setup() attributes {tf_saved_model.exported_names = ["__setup"]} {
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

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// The other user of the initial value stays, and so does the op that is joined to nothing.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@joined]} : () -> ()
  // CHECK-LABEL: func.func @joined() attributes {tf_saved_model.exported_names = ["joined"]} {
  // CHECK-NEXT:    "tf.Const"
  // CHECK-NEXT:    "tf.Neg"
  // CHECK-NEXT:    "tf.NoOp"() : () -> ()
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @joined() attributes {tf_saved_model.exported_names = ["joined"]} {
    %w = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
    %0 = "tf.Const"() {value = dense<1.0> : !v} : () -> !v
    "tf.AssignVariableOp"(%w, %0) : (!r, !v) -> ()
    %1 = "tf.Neg"(%0) : (!v) -> !v
    "tf.NoOp"() : () -> ()
    return
  }
}
