// RUN: opt-tool --stablehlo-legalize-quant-to-math --verify-results %s 2>%t | FileCheck %s --implicit-check-not=quant.
// RUN: FileCheck %s --check-prefix=SAME < %t
// RUN: opt-tool --stablehlo-legalize-quantized-op-to-qdq --verify-results %s | FileCheck %s --check-prefix=FLOATS
// RUN: opt-tool --stablehlo-legalize-quantized-op-to-qdq --stablehlo-legalize-qdq-to-quantized-op %s | FileCheck %s --check-prefix=BACK
// SAME: checked 5 of 5 changed functions: no difference

!a = !quant.uniform<i8:f32, 0.05:3>
!b = !quant.uniform<u8:f32, 0.02:120>
!wide = !quant.uniform<i8:f32, 0.25:-7>

// CHECK-LABEL: @sum(
// CHECK: chlo.broadcast_add {{.*}} -> tensor<4xi32>
// FLOATS-LABEL: @sum(
// FLOATS: stablehlo.add {{.*}} : tensor<4xf32>
// BACK-LABEL: @sum(
// BACK: stablehlo.add {{.*}} -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01:-7>>
func.func @sum(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.uniform_quantize %x : (tensor<4xf32>) -> tensor<4x!a>
  %1 = stablehlo.constant() {value = dense<[-128, -1, 5, 127]> : tensor<4xi8>} : () -> tensor<4x!wide>
  %2 = stablehlo.add %0, %1 : (tensor<4x!a>, tensor<4x!wide>) -> tensor<4x!wide>
  %3 = stablehlo.uniform_dequantize %2 : (tensor<4x!wide>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: @on_one_scale_or_in_floats(
// CHECK: stablehlo.maximum {{.*}} : tensor<2x2xui8>
// CHECK: stablehlo.tanh {{.*}} : tensor<2x2xf32>
func.func @on_one_scale_or_in_floats(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.uniform_quantize %x : (tensor<2x2xf32>) -> tensor<2x2x!b>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x2x!b>) -> tensor<2x2x!b>
  %2 = stablehlo.maximum %0, %1 : tensor<2x2x!b>
  %3 = stablehlo.tanh %2 : tensor<2x2x!b>
  %4 = stablehlo.uniform_quantize %3 : (tensor<2x2x!b>) -> tensor<2x2x!quant.uniform<i8:f32:1, {0.01:1, 0.03:-2}>>
  %5 = stablehlo.uniform_dequantize %4 : (tensor<2x2x!quant.uniform<i8:f32:1, {0.01:1, 0.03:-2}>>) -> tensor<2x2xf32>
  return %5 : tensor<2x2xf32>
}

// Both operands have zero points, the sum is rounded once, and it saturates.
// CHECK-LABEL: @product(
// CHECK: stablehlo.dot_general {{.*}} : (tensor<?x3xi8>, tensor<3x2xi8>) -> tensor<?x2xi32>
// CHECK: stablehlo.clamp
// CHECK-NEXT: stablehlo.round_nearest_even
func.func @product(%x: tensor<?x3xf32>, %w: tensor<3x2xf32>) -> tensor<?x2xf32> {
  %0 = stablehlo.uniform_quantize %x : (tensor<?x3xf32>) -> tensor<?x3x!a>
  %1 = stablehlo.uniform_quantize %w : (tensor<3x2xf32>) -> tensor<3x2x!wide>
  %2 = stablehlo.dot %0, %1 : (tensor<?x3x!a>, tensor<3x2x!wide>) -> tensor<?x2x!a>
  %3 = stablehlo.uniform_dequantize %2 : (tensor<?x2x!a>) -> tensor<?x2xf32>
  return %3 : tensor<?x2xf32>
}

// CHECK-LABEL: @convolution(
// CHECK: stablehlo.pad {{.*}} low = [0, 1, 0], high = [0, 2, 0]
// CHECK: stablehlo.convolution{{.*}} -> tensor<1x6x2xi32>
func.func @convolution(%x: tensor<1x4x2xf32>) -> tensor<1x6x2xf32> {
  %0 = stablehlo.uniform_quantize %x : (tensor<1x4x2xf32>) -> tensor<1x4x2x!a>
  %w = stablehlo.constant() {value = dense<[[[1, -2], [30, 4]], [[-5, 60], [7, 8]]]> : tensor<2x2x2xi8>} : () -> tensor<2x2x2x!quant.uniform<i8:f32:2, {0.5, 0.25}>>
  %1 = stablehlo.convolution(%0, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
    : (tensor<1x4x2x!a>, tensor<2x2x2x!quant.uniform<i8:f32:2, {0.5, 0.25}>>) -> tensor<1x6x2x!quant.uniform<i32:f32:2, {0.025, 0.0125}>>
  %2 = stablehlo.uniform_dequantize %1 : (tensor<1x6x2x!quant.uniform<i32:f32:2, {0.025, 0.0125}>>) -> tensor<1x6x2xf32>
  return %2 : tensor<1x6x2xf32>
}

// CHECK-LABEL: @quantized_weights(
// CHECK: stablehlo.optimization_barrier
func.func @quantized_weights(%x: tensor<2xf32>) -> tensor<f32> {
  %w = stablehlo.constant() {value = dense<[9, -4]> : tensor<2xi8>} : () -> tensor<2x!a>
  %0 = stablehlo.dot %x, %w : (tensor<2xf32>, tensor<2x!a>) -> tensor<f32>
  return %0 : tensor<f32>
}
