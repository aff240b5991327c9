// RUN: opt-tool --uniform-quantized-stablehlo-to-tfl --verify-results %s | FileCheck %s
!q = !quant.uniform<i8:f32, 0.5:2>
!weights = !quant.uniform<i8<-127:127>:f32, 0.25>

// CHECK-LABEL: @moves
// CHECK-NOT: stablehlo
// CHECK: tfl.add
// CHECK: tfl.select_v2
// CHECK: tfl.transpose
// CHECK: tfl.concatenation
// CHECK: tfl.reshape
// CHECK: tfl.dequantize
func.func @moves(%a: tensor<2x3x!q>, %b: tensor<2x3x!q>, %test: tensor<i1>) -> tensor<12xf32> {
  %0 = stablehlo.add %a, %b : tensor<2x3x!q>
  %1 = stablehlo.select %test, %0, %b : tensor<i1>, tensor<2x3x!q>
  %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<2x3x!q>) -> tensor<3x2x!q>
  %3 = stablehlo.concatenate %2, %2, dim = 1 : (tensor<3x2x!q>, tensor<3x2x!q>) -> tensor<3x4x!q>
  %4 = stablehlo.reshape %3 : (tensor<3x4x!q>) -> tensor<12x!q>
  %5 = stablehlo.uniform_dequantize %4 : (tensor<12x!q>) -> tensor<12xf32>
  return %5 : tensor<12xf32>
}

// CHECK-LABEL: @hybrid_product
// CHECK: %[[FLOATS:.*]] = "tfl.dequantize"
// CHECK: stablehlo.dot_general %arg0, %[[FLOATS]]
func.func @hybrid_product(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = stablehlo.constant() {value = dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>} : () -> tensor<2x2x!weights>
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2x!weights>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// CHECK-LABEL: @hybrid_convolution
// CHECK: %[[FLOATS:.*]] = "tfl.dequantize"{{.*}} -> tensor<3x1x1x2xf32>
// CHECK: stablehlo.convolution(%arg0, %[[FLOATS]]) dim_numbers = [b, 0, 1, f]x[o, 0, 1, i]
func.func @hybrid_convolution(%x: tensor<1x2x2x2xf32>) -> tensor<1x2x2x3xf32> {
  %w = stablehlo.constant() {value = dense<[[[[1, 2, 5], [3, -4, 6]]]]> : tensor<1x1x2x3xi8>} : () -> tensor<1x1x2x3x!weights>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {}
      {batch_group_count = 1, feature_group_count = 1} : (tensor<1x2x2x2xf32>, tensor<1x1x2x3x!weights>) -> tensor<1x2x2x3xf32>
  return %0 : tensor<1x2x2x3xf32>
}
