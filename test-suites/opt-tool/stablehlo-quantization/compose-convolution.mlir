// RUN: opt-tool %s --compose-uniform-quantized-type --verify-results | FileCheck %s

// The convolution stays if what is taken from it is not the zero point's share.
// RUN: sed 's/dense<3> : tensor<1xi8>/dense<2> : tensor<1xi8>/' %s | opt-tool --compose-uniform-quantized-type \
// RUN:   | not grep '!quant'

!bytes = tensor<1x3x2xi8>
!floats = tensor<1x3x2xf32>

// The filter's scales are the merged ones over the input's, which is a quarter.
// CHECK-LABEL: func @by_hand(
// CHECK-NEXT: %[[CST:.*]] = stablehlo.constant() <{value = dense<{{\[\[}}[1, -2], [3, 4]]]> : tensor<1x2x2xi8>}> : {{.*}} -> tensor<1x2x2x!quant.uniform<i8:f32:2, {5.000000e-01,2.000000e+00}>>
// CHECK-NEXT: %[[V0:.*]] = stablehlo.uniform_quantize %arg0 : {{.*}} -> tensor<1x3x2x!quant.uniform<i8:f32, 2.500000e-01:3>>
// CHECK-NEXT: %[[V1:.*]] = stablehlo.convolution(%[[V0]], %[[CST]]) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : {{.*}} -> tensor<1x3x2x!quant.uniform<i8:f32, 2.500000e-01:3>>
// CHECK-NEXT: %[[V2:.*]] = stablehlo.uniform_dequantize %[[V1]] : (tensor<1x3x2x!quant.uniform<i8:f32, 2.500000e-01:3>>) -> tensor<1x3x2xf32>
// CHECK-NEXT: return %[[V2]]
func.func @by_hand(%x: !floats) -> !floats {
  %inverse = stablehlo.constant dense<4.0> : tensor<f32>
  %zero = stablehlo.constant dense<3> : tensor<i8>
  %point = stablehlo.constant dense<3> : tensor<1xi8>
  %w = stablehlo.constant dense<[[[1.0, -2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>
  %merged = stablehlo.constant dense<[0.125, 0.5]> : tensor<2xf32>
  %0 = call @uniform_quantize(%x, %inverse, %zero) : (!floats, tensor<f32>, tensor<i8>) -> !bytes
  %1 = stablehlo.convert %0 : (!bytes) -> !floats
  %2 = stablehlo.convolution(%1, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
      {batch_group_count = 1, feature_group_count = 1} : (!floats, tensor<1x2x2xf32>) -> !floats
  %3 = stablehlo.reshape %point : (tensor<1xi8>) -> tensor<i8>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<i8>) -> !bytes
  %5 = stablehlo.convert %4 : (!bytes) -> !floats
  %6 = stablehlo.convolution(%5, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
      {batch_group_count = 1, feature_group_count = 1} : (!floats, tensor<1x2x2xf32>) -> !floats
  %7 = stablehlo.subtract %2, %6 : !floats
  %8 = stablehlo.broadcast_in_dim %merged, dims = [2] : (tensor<2xf32>) -> !floats
  %9 = stablehlo.multiply %7, %8 : !floats
  %10 = call @uniform_quantize(%9, %inverse, %zero) : (!floats, tensor<f32>, tensor<i8>) -> !bytes
  %11 = call @uniform_dequantize(%10, %inverse, %zero) : (!bytes, tensor<f32>, tensor<i8>) -> !floats
  return %11 : !floats
}

func.func private @uniform_quantize(%x: !floats, %inverse: tensor<f32>, %point: tensor<i8>) -> !bytes {
  %low = stablehlo.constant dense<-128.0> : !floats
  %high = stablehlo.constant dense<127.0> : !floats
  %factor = stablehlo.broadcast_in_dim %inverse, dims = [] : (tensor<f32>) -> !floats
  %0 = stablehlo.convert %point : (tensor<i8>) -> tensor<f32>
  %shift = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> !floats
  %1 = stablehlo.multiply %x, %factor : !floats
  %2 = stablehlo.add %1, %shift : !floats
  %3 = stablehlo.round_nearest_even %2 : !floats
  %4 = stablehlo.clamp %low, %3, %high : !floats
  %5 = stablehlo.convert %4 : (!floats) -> !bytes
  return %5 : !bytes
}

func.func private @uniform_dequantize(%q: !bytes, %inverse: tensor<f32>, %point: tensor<i8>) -> !floats {
  %factor = stablehlo.broadcast_in_dim %inverse, dims = [] : (tensor<f32>) -> !floats
  %0 = stablehlo.convert %point : (tensor<i8>) -> tensor<f32>
  %shift = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> !floats
  %1 = stablehlo.convert %q : (!bytes) -> !floats
  %2 = stablehlo.subtract %1, %shift : !floats
  %3 = stablehlo.divide %2, %factor : !floats
  return %3 : !floats
}
