// RUN: opt-tool --tfl-optimize --upstream-faults %s | FileCheck %s
// RUN: opt-tool --tfl-optimize %s | not grep zeros_like
// RUN: opt-tool --tfl-optimize --tfl-runtime-verify %s
// RUN: not opt-tool --tfl-optimize --tfl-runtime-verify --upstream-faults %s

// The fault zeros-like-bools: LiteRT has no zeros_like for bools.
// CHECK-LABEL: func.func @never_negative(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.zeros_like"(%[[ARG0]]) : (tensor<4xi1>) -> tensor<4xi1>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.zeros_like"(%[[ARG0]]) : (tensor<4xi1>) -> tensor<4xi1>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.logical_not"(%[[V1]]) : (tensor<4xi1>) -> tensor<4xi1>
// CHECK-NEXT:    return %[[V0]], %[[V2]] : tensor<4xi1>, tensor<4xi1>
// CHECK-NEXT:  }
func.func @never_negative(%p: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
  %0 = "tfl.cast"(%p) : (tensor<4xi1>) -> tensor<4xi32>
  %1 = arith.constant dense<0> : tensor<i32>
  %2 = "tfl.less"(%0, %1) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
  %3 = "tfl.greater_equal"(%0, %1) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
  return %2, %3 : tensor<4xi1>, tensor<4xi1>
}
