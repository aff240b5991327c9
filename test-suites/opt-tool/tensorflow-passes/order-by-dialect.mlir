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
