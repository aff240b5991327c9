// RUN: opt-tool %s --tf-order-by-dialect --split-input-file --verify-diagnostics | FileCheck %s

// Ops of one dialect move together.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @mixed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Sin"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Cos"(%[[V0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = mhlo.negate %[[ARG0]] : tensor<4xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = mhlo.add %[[V2]], %[[V1]] : tensor<4xf32>
// CHECK-NEXT:    return %[[V1]], %[[V3]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @mixed(%x: !v) -> (!v, !v) {
  %0 = "tf.Sin"(%x) : (!v) -> !v
  %1 = mhlo.negate %x : !v
  %2 = "tf.Cos"(%0) : (!v) -> !v
  %3 = mhlo.add %1, %2 : !v
  return %2, %3 : !v, !v
}

// -----

// A call of a function without effects can pass a read.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @pure_call(
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: call @pure
func.func @pure_call(%x: !v, %w: !r) {
  "tf.AssignVariableOp"(%w, %x) : (!r, !v) -> ()
  call @pure(%w) : (!r) -> ()
  %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
  return
}
func.func private @pure(%w: !r) {
  return
}
