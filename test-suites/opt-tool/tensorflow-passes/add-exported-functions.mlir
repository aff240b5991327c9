// RUN: opt-tool %s --tf-saved-model-add-functions-for-exported-names --split-input-file --verify-diagnostics | FileCheck %s
// CHECK:       module attributes {tf_saved_model.semantics} {
// CHECK-LABEL: func.func @predict(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32> {tf_saved_model.index_path = ["x"]}) -> (tensor<4xf32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["predict"]} {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = call @inner_internal(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func @serve(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32> {tf_saved_model.index_path = ["x"]}) -> (tensor<4xf32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["serve"]} {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = call @inner_internal(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @inner_internal(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<4xf32>
// CHECK-NEXT:  }

// Each exported name gets a function.

!v = tensor<4xf32>

module attributes {tf_saved_model.semantics} {
  func.func @inner(%x: !v {tf_saved_model.index_path = ["x"]}) -> (!v {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["predict", "serve"]} {
    return %x : !v
  }
}

// -----

!v = tensor<4xf32>

// Wrappers go to the top, other attributes stay, and @own needs none.
module attributes {tf_saved_model.semantics} {
  // CHECK-LABEL: func.func @last(
  // CHECK-NEXT:    call @late_internal(
  // CHECK-LABEL: func.func @renamed(
  // CHECK-NEXT:    call @early_internal(
  // CHECK-LABEL: func.func private @helper() {
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func private @helper() {
    return
  }
  // CHECK-LABEL: func.func private @early_internal(%arg0: tensor<4xf32> {tf.resource_name = "x"}) {
  func.func @early(%x: !v {tf_saved_model.index_path = [0], tf.resource_name = "x"})
      attributes {tf_saved_model.exported_names = ["renamed"]} {
    return
  }
  // CHECK-LABEL: func.func @own() attributes {tf_saved_model.exported_names = ["own"]} {
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @own() attributes {tf_saved_model.exported_names = ["own"]} {
    return
  }
  // CHECK-LABEL: func.func private @late_internal() {
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @late() attributes {tf_saved_model.exported_names = ["last"]} {
    return
  }
}
