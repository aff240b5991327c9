// RUN: opt-tool %s --tf-saved-model-asset-sinking=saved-model-dir=model --split-input-file --verify-diagnostics | FileCheck %s

// An asset becomes a constant path under the folder of the model.

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@setup]} : () -> ()
  "tf_saved_model.asset"() {filename = "words.txt", sym_name = "words"} : () -> ()
  func.func @setup(%path: tensor<!tf_type.string> {tf_saved_model.bound_input = @words})
      attributes {tf_saved_model.exported_names = ["__setup"]} {
    %table = "tf.HashTableV2"() {key_dtype = !tf_type.string, value_dtype = i64} : () -> tensor<!tf_type.resource>
    "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = -2, value_index = -1}
      : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
    return
  }
}
