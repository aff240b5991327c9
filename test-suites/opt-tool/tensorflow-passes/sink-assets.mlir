// RUN: opt-tool %s --tf-saved-model-asset-sinking=saved-model-dir=model --split-input-file --verify-diagnostics | FileCheck %s

// An asset becomes a constant path under the folder of the model.

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@setup]} : () -> ()
  "tf_saved_model.asset"() {filename = "words.txt", sym_name = "words"} : () -> ()
  // CHECK:       module attributes {tf_saved_model.semantics} {
  // CHECK-NEXT:    "tf_saved_model.session_initializer"() <{initializers = [@setup]}> : () -> ()
  // CHECK-LABEL: func.func @setup() attributes {tf_saved_model.exported_names = ["__setup"]} {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<"model/words.txt"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.HashTableV2"() <{key_dtype = !tf_type.string, value_dtype = i64}> : () -> tensor<!tf_type.resource>
  // CHECK-NEXT:    "tf.InitializeTableFromTextFileV2"(%[[V0]], %[[CST]]) <{key_index = -2 : i64, value_index = -1 : i64}> : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @setup(%path: tensor<!tf_type.string> {tf_saved_model.bound_input = @words})
      attributes {tf_saved_model.exported_names = ["__setup"]} {
    %table = "tf.HashTableV2"() {key_dtype = !tf_type.string, value_dtype = i64} : () -> tensor<!tf_type.resource>
    "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = -2, value_index = -1}
      : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
    return
  }
}

// -----

!s = tensor<!tf_type.string>

// Only initializers change, so the asset is still needed.
// CHECK: "tf_saved_model.asset"() <{filename = "both.txt"
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@first]} : () -> ()
  "tf_saved_model.asset"() {filename = "both.txt", sym_name = "both"} : () -> ()
  // CHECK-LABEL: func.func @first() attributes {tf_saved_model.exported_names = ["first"]} {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<"model/both.txt"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @first(%path: !s {tf_saved_model.bound_input = @both})
      attributes {tf_saved_model.exported_names = ["first"]} {
    return
  }
  // CHECK-LABEL: func.func @serve(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.string> {tf_saved_model.bound_input = @both}) attributes {tf_saved_model.exported_names = ["serve"]} {
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @serve(%path: !s {tf_saved_model.bound_input = @both})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    return
  }
}
