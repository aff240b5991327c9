// RUN: opt-tool %s --tf-unroll-batch-matmul --split-input-file --verify-diagnostics | FileCheck %s

// A product stays if only one side knows the size that is summed over.

// CHECK-LABEL: func.func @half_known(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x?xf32>, %[[ARG1:[^ ,]+]]: tensor<5x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.BatchMatMulV2"(%[[ARG0]], %[[ARG1]]) : (tensor<2x?xf32>, tensor<5x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @half_known(%x: tensor<2x?xf32>, %y: tensor<5x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %y) : (tensor<2x?xf32>, tensor<5x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
