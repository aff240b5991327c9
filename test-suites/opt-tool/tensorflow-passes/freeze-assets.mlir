// RUN: opt-tool %s --tf-saved-model-freeze-assets --split-input-file --verify-diagnostics | FileCheck %s

// A table's file becomes a constant path.

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@setup]} : () -> ()
  "tf_saved_model.asset"() {filename = "words.txt", sym_name = "words"} : () -> ()
  // CHECK:       module attributes {tf_saved_model.semantics} {
  // CHECK-NEXT:    "tf_saved_model.session_initializer"() <{initializers = [@setup]}> : () -> ()
  // CHECK-NEXT:    "tf_saved_model.asset"() <{filename = "words.txt", sym_name = "words"}> : () -> ()
  // CHECK-LABEL: func.func @setup() attributes {tf_saved_model.exported_names = ["__setup"]} {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<"words.txt"> : tensor<1x!tf_type.string>}> : () -> tensor<1x!tf_type.string>
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.HashTableV2"() <{key_dtype = !tf_type.string, value_dtype = i64}> : () -> tensor<!tf_type.resource>
  // CHECK-NEXT:    "tf.InitializeTableFromTextFileV2"(%[[V0]], %[[CST]]) <{delimiter = "\09", key_index = -2 : i64, offset = 0 : i64, value_index = -1 : i64, vocab_size = -1 : i64}> : (tensor<!tf_type.resource>, tensor<1x!tf_type.string>) -> ()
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

// An asset with another user stays bound. The loader loses its device, but not its offset.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.asset"() {filename = "tags.txt", sym_name = "tags"} : () -> ()
  // CHECK-LABEL: func.func @load(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.string> {tf_saved_model.bound_input = @tags}) attributes {tf_saved_model.exported_names = ["load"]} {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<"tags.txt"> : tensor<1x!tf_type.string>}> : () -> tensor<1x!tf_type.string>
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ReadFile"(%[[ARG0]]) : (tensor<!tf_type.string>) -> tensor<!tf_type.string>
  // CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.HashTableV2"() <{key_dtype = !tf_type.string, value_dtype = i64}> : () -> tensor<!tf_type.resource>
  // CHECK-NEXT:    "tf.InitializeTableFromTextFileV2"(%[[V1]], %[[CST]]) <{delimiter = "\09", key_index = -2 : i64, offset = 3 : i64, value_index = -1 : i64, vocab_size = -1 : i64}> : (tensor<!tf_type.resource>, tensor<1x!tf_type.string>) -> ()
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @load(%path: !s {tf_saved_model.bound_input = @tags})
      attributes {tf_saved_model.exported_names = ["load"]} {
    %0 = "tf.ReadFile"(%path) : (!s) -> !s
    %table = "tf.HashTableV2"() {key_dtype = !tf_type.string, value_dtype = i64} : () -> tensor<!tf_type.resource>
    "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = -2, value_index = -1, offset = 3, device = "/CPU:0"}
      : (tensor<!tf_type.resource>, !s) -> ()
    return
  }
}
