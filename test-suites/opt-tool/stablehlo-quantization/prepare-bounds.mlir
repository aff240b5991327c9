// RUN: opt-tool %s --stablehlo-prepare-layers --verify-results | FileCheck %s

// CHECK-LABEL: func @bound_comes_last(
// CHECK-NEXT: %[[CST:.*]] = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
// CHECK-NEXT: %[[V0:.*]] = stablehlo.maximum %arg0, %[[CST]] : tensor<4xf32>
// CHECK-NEXT: return %[[V0]]
func.func @bound_comes_last(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %low = stablehlo.broadcast_in_dim %zero, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %0 = stablehlo.maximum %low, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @clamp_by_broadcast_numbers(
// CHECK-NEXT: %[[CST:.*]] = stablehlo.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT: %[[CST_0:.*]] = stablehlo.constant dense<6.000000e+00> : tensor<f32>
// CHECK-NEXT: %[[V0:.*]] = stablehlo.clamp %[[CST]], %arg0, %[[CST_0]] : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[V0]]
func.func @clamp_by_broadcast_numbers(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %low = stablehlo.broadcast_in_dim %zero, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %high = stablehlo.constant dense<6.0> : tensor<4xf32>
  %0 = stablehlo.clamp %low, %x, %high : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @two_bounds_are_a_clamp(
// CHECK-NEXT: %[[CST:.*]] = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
// CHECK-NEXT: %[[CST_0:.*]] = stablehlo.constant dense<2.000000e+00> : tensor<f32>
// CHECK-NEXT: %[[V0:.*]] = stablehlo.clamp %[[CST]], %arg0, %[[CST_0]] : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[V0]]
func.func @two_bounds_are_a_clamp(%x: tensor<4xf32>) -> tensor<4xf32> {
  %low = stablehlo.constant dense<-1.0> : tensor<4xf32>
  %high = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.maximum %x, %low : tensor<4xf32>
  %1 = stablehlo.minimum %high, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @bound_that_varies_stays(
// CHECK-NEXT: %[[CST:.*]] = stablehlo.constant dense<[-1.000000e+00, 0.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: %[[CST_0:.*]] = stablehlo.constant dense<2.000000e+00> : tensor<2xf32>
// CHECK-NEXT: %[[V0:.*]] = stablehlo.maximum %arg0, %[[CST]] : tensor<2xf32>
// CHECK-NEXT: %[[V1:.*]] = stablehlo.minimum %[[V0]], %[[CST_0]] : tensor<2xf32>
// CHECK-NEXT: return %[[V1]]
func.func @bound_that_varies_stays(%x: tensor<2xf32>) -> tensor<2xf32> {
  %low = stablehlo.constant dense<[-1.0, 0.0]> : tensor<2xf32>
  %high = stablehlo.constant dense<2.0> : tensor<2xf32>
  %0 = stablehlo.maximum %x, %low : tensor<2xf32>
  %1 = stablehlo.minimum %0, %high : tensor<2xf32>
  return %1 : tensor<2xf32>
}
