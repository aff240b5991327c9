// RUN: opt-tool %s --tf-promote-var-handles-to-args --split-input-file --verify-diagnostics | FileCheck %s

// Handles of one variable share an argument. A name in another container is another variable.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @handles(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>> {tf.resource_name = "w"}, %[[ARG2:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>> {tf.resource_name = "w"}) {
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    "tf.AssignAddVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    "tf.AssignSubVariableOp"(%[[ARG2]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @handles(%x: !v) {
  %0 = "tf.VarHandleOp"() {container = "a", shared_name = "w"} : () -> !r
  %1 = "tf.VarHandleOp"() {container = "a", shared_name = "w"} : () -> !r
  %2 = "tf.VarHandleOp"() {container = "b", shared_name = "w"} : () -> !r
  "tf.AssignVariableOp"(%0, %x) : (!r, !v) -> ()
  "tf.AssignAddVariableOp"(%1, %x) : (!r, !v) -> ()
  "tf.AssignSubVariableOp"(%2, %x) : (!r, !v) -> ()
  return
}

// -----

!v = tensor<4xf32>

// expected-error @+1 {{expects function 'elsewhere' to have 1 block, got 0}}
func.func private @elsewhere(!v)
