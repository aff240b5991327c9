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

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// A handle that a branch yields is followed to its read.
// CHECK: "tf_saved_model.global_tensor"() <{sym_name = "g"
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "g", type = !v, value = dense<2.0> : !v} : () -> ()
  // CHECK-LABEL: func.func @chosen(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1> {tf_saved_model.index_path = [0]}, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>> {tf_saved_model.bound_input = @g}) attributes {tf_saved_model.exported_names = ["chosen"]} {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.IfRegion"(%[[ARG0]]) <{is_stateless = true}> ({
  // CHECK-NEXT:      "tf.Yield"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> ()
  // CHECK-NEXT:    }, {
  // CHECK-NEXT:      "tf.Yield"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> ()
  // CHECK-NEXT:    }) : (tensor<i1>) -> tensor<!tf_type.resource<tensor<4xf32>>>
  // CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.ReadVariableOp"(%[[V0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @chosen(%c: !b {tf_saved_model.index_path = [0]}, %g: !r {tf_saved_model.bound_input = @g})
      attributes {tf_saved_model.exported_names = ["chosen"]} {
    %0 = "tf.IfRegion"(%c) ({
      "tf.Yield"(%g) : (!r) -> ()
    }, {
      "tf.Yield"(%g) : (!r) -> ()
    }) {is_stateless = true} : (!b) -> !r
    %1 = "tf.ReadVariableOp"(%0) : (!r) -> !v
    return
  }
}

// -----

!v = tensor<4xf32>
!i = tensor<i32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// TensorFlow does not look into a tf.CaseRegion, so the tensor stays mutable.
// CHECK: "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "g"
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "g", type = !v, value = dense<2.0> : !v} : () -> ()
  // CHECK-LABEL: func.func @cased(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i32> {tf_saved_model.index_path = [0]}, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>> {tf_saved_model.bound_input = @g}) attributes {tf_saved_model.exported_names = ["cased"]} {
  // CHECK-NEXT:    "tf.CaseRegion"(%[[ARG0]]) <{is_stateless = false}> ({
  // CHECK-NEXT:      %[[V0:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
  // CHECK-NEXT:      "tf.Yield"() : () -> ()
  // CHECK-NEXT:    }) : (tensor<i32>) -> ()
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @cased(%c: !i {tf_saved_model.index_path = [0]}, %g: !r {tf_saved_model.bound_input = @g})
      attributes {tf_saved_model.exported_names = ["cased"]} {
    "tf.CaseRegion"(%c) ({
      %0 = "tf.ReadVariableOp"(%g) : (!r) -> !v
      "tf.Yield"() : () -> ()
    }) {is_stateless = false} : (!i) -> ()
    return
  }
}
