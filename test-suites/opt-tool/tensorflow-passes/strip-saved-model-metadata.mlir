// RUN: opt-tool %s --tf-strip-saved-module-metadata --split-input-file --verify-diagnostics | FileCheck %s

// Only plain functions are left.

!v = tensor<4xf32>

module attributes {tf_saved_model.semantics} {
  // CHECK-LABEL: func.func @serve(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
  // CHECK-NEXT:    return %[[ARG0]] : tensor<4xf32>
  // CHECK-NEXT:  }
  func.func @serve(%x: !v {tf_saved_model.index_path = ["x"]}) -> (!v {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    return %x : !v
  }
}
