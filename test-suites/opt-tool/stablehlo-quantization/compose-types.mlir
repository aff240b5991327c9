// RUN: opt-tool --compose-uniform-quantized-type %s | FileCheck %s

// The product stays if its constants say more than quantized types can: here a bias, and weights that are not whole.
// RUN: sed 's/12, 6/12, 7/' %s | opt-tool --compose-uniform-quantized-type | not grep '!quant'
// RUN: sed 's/3.0, 4.0/3.0, 4.5/' %s | opt-tool --compose-uniform-quantized-type | not grep '!quant'

// CHECK-LABEL: @by_hand
// CHECK-NEXT: %[[W:.*]] = stablehlo.constant{{.*}}[1, -2], [3, 4]{{.*}}i8:f32:1, {5.000000e-01,2.000000e+00}
// CHECK-NEXT: %[[X:.*]] = stablehlo.uniform_quantize %arg0{{.*}}2.500000e-01:3
// CHECK-NEXT: %[[Y:.*]] = stablehlo.dot_general %[[X]], %[[W]]
// CHECK-NEXT: stablehlo.uniform_dequantize %[[Y]]
// CHECK-NEXT: return
func.func @by_hand(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %inverse = stablehlo.constant dense<4.0> : tensor<f32>
  %zero = stablehlo.constant dense<3> : tensor<i8>
  %w = stablehlo.constant dense<[[1.0, -2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %share = stablehlo.constant dense<[[12, 6]]> : tensor<1x2xi32>
  %merged = stablehlo.constant dense<[[0.125, 0.5]]> : tensor<1x2xf32>
  %0 = call @uniform_quantize(%x, %inverse, %zero) : (tensor<1x2xf32>, tensor<f32>, tensor<i8>) -> tensor<1x2xi8>
  %1 = stablehlo.convert %0 : (tensor<1x2xi8>) -> tensor<1x2xf32>
  %2 = stablehlo.dot_general %1, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %3 = stablehlo.convert %share : (tensor<1x2xi32>) -> tensor<1x2xf32>
  %4 = stablehlo.subtract %2, %3 : tensor<1x2xf32>
  %5 = stablehlo.multiply %4, %merged : tensor<1x2xf32>
  %6 = call @uniform_quantize(%5, %inverse, %zero) : (tensor<1x2xf32>, tensor<f32>, tensor<i8>) -> tensor<1x2xi8>
  %7 = call @uniform_dequantize(%6, %inverse, %zero) : (tensor<1x2xi8>, tensor<f32>, tensor<i8>) -> tensor<1x2xf32>
  return %7 : tensor<1x2xf32>
}

// CHECK-LABEL: @unknown_ending
// CHECK-NOT: !quant
// CHECK: call @decode
func.func @unknown_ending(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %inverse = stablehlo.constant dense<4.0> : tensor<f32>
  %zero = stablehlo.constant dense<3> : tensor<i8>
  %w = stablehlo.constant dense<[[1.0, -2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %share = stablehlo.constant dense<[[12, 6]]> : tensor<1x2xi32>
  %merged = stablehlo.constant dense<[[0.125, 0.5]]> : tensor<1x2xf32>
  %0 = call @uniform_quantize(%x, %inverse, %zero) : (tensor<1x2xf32>, tensor<f32>, tensor<i8>) -> tensor<1x2xi8>
  %1 = stablehlo.convert %0 : (tensor<1x2xi8>) -> tensor<1x2xf32>
  %2 = stablehlo.dot_general %1, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %3 = stablehlo.convert %share : (tensor<1x2xi32>) -> tensor<1x2xf32>
  %4 = stablehlo.subtract %2, %3 : tensor<1x2xf32>
  %5 = stablehlo.multiply %4, %merged : tensor<1x2xf32>
  %6 = call @uniform_quantize(%5, %inverse, %zero) : (tensor<1x2xf32>, tensor<f32>, tensor<i8>) -> tensor<1x2xi8>
  %7 = call @decode(%6, %inverse, %zero) : (tensor<1x2xi8>, tensor<f32>, tensor<i8>) -> tensor<1x2xf32>
  return %7 : tensor<1x2xf32>
}

func.func private @uniform_quantize(tensor<1x2xf32>, tensor<f32>, tensor<i8>) -> tensor<1x2xi8>
func.func private @uniform_dequantize(tensor<1x2xi8>, tensor<f32>, tensor<i8>) -> tensor<1x2xf32>
func.func private @decode(tensor<1x2xi8>, tensor<f32>, tensor<i8>) -> tensor<1x2xf32>
