// RUN: opt-tool %s --tf-saved-model-add-functions-for-exported-names --split-input-file --verify-diagnostics | FileCheck %s

// Each exported name gets a function.

!v = tensor<4xf32>

module attributes {tf_saved_model.semantics} {
  func.func @inner(%x: !v {tf_saved_model.index_path = ["x"]}) -> (!v {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["predict", "serve"]} {
    return %x : !v
  }
}
