// RUN: opt-tool %s --tf-saved-model-dedup-bound-input-binding-pass --split-input-file --verify-diagnostics | FileCheck %s

// Two arguments that are bound to one global become one.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "weights", type = !v, value = dense<1.5> : !v} : () -> ()
  // CHECK:       module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
  // CHECK-NEXT:    "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "weights", type = tensor<4xf32>, value = dense<1.500000e+00> : tensor<4xf32>}> : () -> ()
  // CHECK-LABEL: func.func @serve(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>> {tf_saved_model.bound_input = @weights}) attributes {tf_saved_model.exported_names = ["serve"]} {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
  // CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG0]], %[[V0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @serve(%a: !r {tf_saved_model.bound_input = @weights}, %b: !r {tf_saved_model.bound_input = @weights})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tf.ReadVariableOp"(%a) : (!r) -> !v
    "tf.AssignVariableOp"(%b, %0) : (!r, !v) -> ()
    return
  }
}
