// RUN: opt-tool %s --stablehlo-legalize-to-hlo --prepare-hlo --tfl-legalize-hlo --verify-results | FileCheck %s

// LiteRT has no convolution without channels.
// CHECK: mhlo.convolution
func.func @empty(%x: tensor<1x3x3x0xf32>, %w: tensor<2x1x1x0xf32>) -> tensor<1x3x3x2xf32> {
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[o, 0, 1, i]->[b, 0, 1, f], window = {}
      {batch_group_count = 1, feature_group_count = 1} : (tensor<1x3x3x0xf32>, tensor<2x1x1x0xf32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}
