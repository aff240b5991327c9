// RUN: opt-tool %s --tf-saved-model-optimize-global-tensors --split-input-file --verify-diagnostics | FileCheck %s

// A global that nothing writes becomes immutable, and an unused one goes.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "weights", type = !v, value = dense<1.5> : !v} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "spare", type = !v, value = dense<1.5> : !v} : () -> ()
  // CHECK:       module attributes {tf_saved_model.semantics} {
  // CHECK-NEXT:    "tf_saved_model.global_tensor"() <{sym_name = "weights", type = tensor<4xf32>, value = dense<1.500000e+00> : tensor<4xf32>}> : () -> ()
  // CHECK-LABEL: func.func @serve(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>> {tf_saved_model.bound_input = @weights}) -> (tensor<4xf32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["serve"]} {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.PartitionedCall"(%[[ARG0]]) <{config = "", config_proto = "", executor_type = "", f = @load}> : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
  // CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
  // CHECK-NEXT:  }
  func.func @serve(%w: !r {tf_saved_model.bound_input = @weights}) -> (!v {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tf.PartitionedCall"(%w) {config = "", config_proto = "", executor_type = "", f = @load} : (!r) -> !v
    return %0 : !v
  }
  // CHECK-LABEL: func.func private @load(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
  // CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
  // CHECK-NEXT:  }
  func.func private @load(%w: !r) -> !v {
    %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
    return %0 : !v
  }
}
