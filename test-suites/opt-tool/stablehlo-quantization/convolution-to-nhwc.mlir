// RUN: opt-tool %s --tf-stablehlo-nchw-convolution-to-nhwc --split-input-file --verify-diagnostics | FileCheck %s

// Each axis has its own size, so that a wrong permutation shows.

// CHECK-LABEL: func.func @uneven(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x8x9xf32>, %[[ARG1:[^ ,]+]]: tensor<5x3x1x4xf32>) -> tensor<2x5x8x6xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.transpose %[[ARG0]], dims = [0, 2, 3, 1] : (tensor<2x3x8x9xf32>) -> tensor<2x8x9x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.transpose %[[ARG1]], dims = [2, 3, 1, 0] : (tensor<5x3x1x4xf32>) -> tensor<1x4x3x5xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.convolution(%[[V0]], %[[V1]]) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x8x9x3xf32>, tensor<1x4x3x5xf32>) -> tensor<2x8x6x5xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.transpose %[[V2]], dims = [0, 3, 1, 2] : (tensor<2x8x6x5xf32>) -> tensor<2x5x8x6xf32>
// CHECK-NEXT:    return %[[V3]] : tensor<2x5x8x6xf32>
// CHECK-NEXT:  }
func.func @uneven(%x: tensor<2x3x8x9xf32>, %k: tensor<5x3x1x4xf32>) -> tensor<2x5x8x6xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<2x3x8x9xf32>, tensor<5x3x1x4xf32>) -> tensor<2x5x8x6xf32>
  return %0 : tensor<2x5x8x6xf32>
}
