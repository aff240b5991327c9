// RUN: opt-tool %s --compose-uniform-quantized-type --verify-results | FileCheck %s

// The product stays if its scale is not that of its factors together.
// RUN: sed 's/0.125/0.25/' %s | opt-tool --compose-uniform-quantized-type | not grep '!quant'

!bytes = tensor<2x2xi8>
!ints = tensor<2x2xi32>
!floats = tensor<2x2xf32>

// CHECK-LABEL: func @by_hand(
// CHECK-NEXT: %[[V0:.*]] = stablehlo.uniform_quantize %arg0 : {{.*}} -> tensor<2x2x!quant.uniform<i8:f32, 2.500000e-01:3>>
// CHECK-NEXT: %[[V1:.*]] = stablehlo.uniform_quantize %arg1 : {{.*}} -> tensor<2x2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: %[[V2:.*]] = stablehlo.dot_general %[[V0]], %[[V1]], contracting_dims = [1] x [0] : {{.*}} -> tensor<2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
// CHECK-NEXT: %[[V3:.*]] = stablehlo.uniform_dequantize %[[V2]] : (tensor<2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<2x2xf32>
// CHECK-NEXT: return %[[V3]]
func.func @by_hand(%x: !floats, %y: !floats) -> !floats {
  %four = stablehlo.constant dense<4.0> : tensor<f32>
  %two = stablehlo.constant dense<2.0> : tensor<f32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %merged = stablehlo.constant dense<0.125> : !floats
  %0 = call @uniform_quantize(%x, %four, %three) : (!floats, tensor<f32>, tensor<i32>) -> !bytes
  %1 = stablehlo.convert %0 : (!bytes) -> !ints
  %2 = stablehlo.broadcast_in_dim %three, dims = [] : (tensor<i32>) -> !ints
  %lhs = stablehlo.subtract %1, %2 : !ints
  %3 = call @uniform_quantize(%y, %two, %zero) : (!floats, tensor<f32>, tensor<i32>) -> !bytes
  %4 = stablehlo.convert %3 : (!bytes) -> !ints
  %5 = stablehlo.broadcast_in_dim %zero, dims = [] : (tensor<i32>) -> !ints
  %rhs = stablehlo.subtract %4, %5 : !ints
  %6 = stablehlo.dot_general %lhs, %rhs, contracting_dims = [1] x [0] : (!ints, !ints) -> !ints
  %7 = stablehlo.convert %6 : (!ints) -> !floats
  %8 = stablehlo.multiply %7, %merged : !floats
  %9 = call @uniform_quantize(%8, %two, %three) : (!floats, tensor<f32>, tensor<i32>) -> !bytes
  %10 = call @uniform_dequantize(%9, %two, %three) : (!bytes, tensor<f32>, tensor<i32>) -> !floats
  return %10 : !floats
}

func.func private @uniform_quantize(%x: !floats, %inverse: tensor<f32>, %point: tensor<i32>) -> !bytes {
  %low = stablehlo.constant dense<-128.0> : !floats
  %high = stablehlo.constant dense<127.0> : !floats
  %factor = stablehlo.broadcast_in_dim %inverse, dims = [] : (tensor<f32>) -> !floats
  %0 = stablehlo.convert %point : (tensor<i32>) -> tensor<f32>
  %shift = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> !floats
  %1 = stablehlo.multiply %x, %factor : !floats
  %2 = stablehlo.add %1, %shift : !floats
  %3 = stablehlo.round_nearest_even %2 : !floats
  %4 = stablehlo.clamp %low, %3, %high : !floats
  %5 = stablehlo.convert %4 : (!floats) -> !bytes
  return %5 : !bytes
}

func.func private @uniform_dequantize(%q: !bytes, %inverse: tensor<f32>, %point: tensor<i32>) -> !floats {
  %factor = stablehlo.broadcast_in_dim %inverse, dims = [] : (tensor<f32>) -> !floats
  %0 = stablehlo.convert %point : (tensor<i32>) -> tensor<f32>
  %shift = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> !floats
  %1 = stablehlo.convert %q : (!bytes) -> !floats
  %2 = stablehlo.subtract %1, %shift : !floats
  %3 = stablehlo.divide %2, %factor : !floats
  return %3 : !floats
}
