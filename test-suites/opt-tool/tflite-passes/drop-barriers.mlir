// RUN: opt-tool --tfl-cleanup-optimization-barrier %s | FileCheck %s

// CHECK-LABEL: func.func @barrier(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<3xi32>) -> (tensor<2xf32>, tensor<3xi32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]], %[[ARG1]] : tensor<2xf32>, tensor<3xi32>
// CHECK-NEXT:  }
func.func @barrier(%x: tensor<2xf32>, %y: tensor<3xi32>) -> (tensor<2xf32>, tensor<3xi32>) {
  %0:2 = "stablehlo.optimization_barrier"(%x, %y) : (tensor<2xf32>, tensor<3xi32>) -> (tensor<2xf32>, tensor<3xi32>)
  %1 = "tfl.abs"(%0#0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1, %0#1 : tensor<2xf32>, tensor<3xi32>
}
