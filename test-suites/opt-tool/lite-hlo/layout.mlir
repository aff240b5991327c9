// RUN: opt-tool --transpose-commute-ops --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @pad_and_pool(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x4xf32>, %[[ARG1:[^ ,]+]]: tensor<f32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.pad %[[ARG0]], %[[ARG1]], low = [0, -1, 1], high = [0, 2, 0], interior = [1, 0, 0] : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<3x4x5xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "stablehlo.reduce_window"(%[[V0]], %[[ARG1]]) <{padding = dense<{{\[\[}}1, 0], [0, 2], [0, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 2, 1>, window_dimensions = array<i64: 2, 2, 3>, window_strides = array<i64: 1, 1, 2>}> ({
// CHECK-NEXT:    ^[[BB0:[^ ,]+]](%[[ARG2:[^ ,]+]]: tensor<f32>, %[[ARG3:[^ ,]+]]: tensor<f32>):
// CHECK-NEXT:      %[[V3:[^ ,]+]] = stablehlo.maximum %[[ARG2]], %[[ARG3]] : tensor<f32>
// CHECK-NEXT:      stablehlo.return %[[V3]] : tensor<f32>
// CHECK-NEXT:    }) : (tensor<3x4x5xf32>, tensor<f32>) -> tensor<3x4x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.transpose %[[V1]], dims = [2, 0, 1] : (tensor<3x4x2xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @pad_and_pool(%x: tensor<2x3x4xf32>, %zero: tensor<f32>) -> tensor<2x3x4xf32> {
  %0 = stablehlo.transpose %x, dims = [2, 0, 1] : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  %1 = stablehlo.pad %0, %zero, low = [1, 0, -1], high = [0, 0, 2], interior = [0, 1, 0] : (tensor<4x2x3xf32>, tensor<f32>) -> tensor<5x3x4xf32>
  %2 = "stablehlo.reduce_window"(%1, %zero) <{padding = dense<[[0, 0], [1, 0], [0, 2]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 2>, window_dimensions = array<i64: 3, 2, 2>, window_strides = array<i64: 2, 1, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %larger = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %larger : tensor<f32>
  }) : (tensor<5x3x4xf32>, tensor<f32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @other_user(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.transpose %[[ARG0]], dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.reverse %[[V0]], dims = [0] : tensor<3x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @other_user(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.reverse %0, dims = [0] : tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}
