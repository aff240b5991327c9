// RUN: opt-tool %s --tf-optimize-graph --split-input-file --verify-diagnostics | FileCheck %s

// A requantization is skipped, and a first quantization is not.

!v = tensor<4xf32>

!fine = tensor<4x!quant.uniform<i32:f32, 0.001>>
!coarse = tensor<4x!quant.uniform<i8:f32, 0.5:7>>

// CHECK-LABEL: func.func @both(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4x!quant.uniform<i32:f32, 1.000000e-03>>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.uniform_dequantize %[[ARG0]] : (tensor<4x!quant.uniform<i32:f32, 1.000000e-03>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.uniform_quantize %[[ARG1]] : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 5.000000e-01:7>>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.uniform_dequantize %[[V1]] : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:7>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]], %[[V2]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @both(%x: !fine, %y: !v) -> (!v, !v) {
  %0 = stablehlo.uniform_quantize %x : (!fine) -> !coarse
  %1 = stablehlo.uniform_dequantize %0 : (!coarse) -> !v
  %2 = stablehlo.uniform_quantize %y : (!v) -> !coarse
  %3 = stablehlo.uniform_dequantize %2 : (!coarse) -> !v
  return %1, %3 : !v, !v
}

// CHECK-LABEL: @several_scales(
// CHECK-NEXT: stablehlo.uniform_quantize
!channels = tensor<4x!quant.uniform<i32:f32:0, {0.1, 0.2, 0.3, 0.4}>>
func.func @several_scales(%x: !channels) -> !v {
  %0 = stablehlo.uniform_quantize %x : (!channels) -> !coarse
  %1 = stablehlo.uniform_dequantize %0 : (!coarse) -> !v
  return %1 : !v
}
