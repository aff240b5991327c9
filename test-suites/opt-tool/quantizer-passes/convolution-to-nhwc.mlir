// RUN: opt-tool %s --tf-stablehlo-nchw-convolution-to-nhwc --split-input-file --verify-diagnostics | FileCheck %s

// Each axis has its own size, so that a wrong permutation shows.

func.func @uneven(%x: tensor<2x3x8x9xf32>, %k: tensor<5x3x1x4xf32>) -> tensor<2x5x8x6xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<2x3x8x9xf32>, tensor<5x3x1x4xf32>) -> tensor<2x5x8x6xf32>
  return %0 : tensor<2x5x8x6xf32>
}
