// RUN: opt-tool %s --tf-saved-model-freeze-global-tensors --split-input-file --verify-diagnostics | FileCheck %s

// An immutable global becomes a constant, also in callees. A mutable one is refused.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "weights", type = !v, value = dense<1.5> : !v} : () -> ()
  // CHECK:       module attributes {tf_saved_model.semantics} {
  // CHECK-LABEL: func.func @serve() -> (tensor<4xf32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["serve"]} {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.PartitionedCall"() <{config = "", config_proto = "", executor_type = "", f = @load}> : () -> tensor<4xf32>
  // CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
  // CHECK-NEXT:  }
  func.func @serve(%w: !r {tf_saved_model.bound_input = @weights}) -> (!v {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tf.PartitionedCall"(%w) {config = "", config_proto = "", executor_type = "", f = @load} : (!r) -> !v
    return %0 : !v
  }
  // CHECK-LABEL: func.func private @load() -> tensor<4xf32> {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<1.500000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
  // CHECK-NEXT:    return %[[CST]] : tensor<4xf32>
  // CHECK-NEXT:  }
  func.func private @load(%w: !r) -> !v {
    %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
    return %0 : !v
  }
}

// -----

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{is not immutable}}
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "weights", type = !v, value = dense<1.5> : !v} : () -> ()
  func.func @serve(%w: !r {tf_saved_model.bound_input = @weights}) -> (!v {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tf.PartitionedCall"(%w) {config = "", config_proto = "", executor_type = "", f = @load} : (!r) -> !v
    return %0 : !v
  }
  func.func private @load(%w: !r) -> !v {
    %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
    return %0 : !v
  }
}
