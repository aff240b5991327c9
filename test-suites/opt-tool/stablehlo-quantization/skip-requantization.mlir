// RUN: opt-tool %s --tf-optimize-graph | FileCheck %s

// Only a requantization that neither clips nor rounds is skipped.

!v = tensor<4xf32>
!fine = tensor<4x!quant.uniform<i32:f32, 0.125>>
!coarse = tensor<4x!quant.uniform<i8:f32, 0.5:7>>

// CHECK-LABEL: @lossless(
// CHECK-NEXT: stablehlo.uniform_dequantize %arg0
func.func @lossless(%x: !coarse) -> !v {
  %0 = stablehlo.uniform_quantize %x : (!coarse) -> !fine
  %1 = stablehlo.uniform_dequantize %0 : (!fine) -> !v
  return %1 : !v
}

// CHECK-LABEL: @lossy(
// CHECK-NEXT: stablehlo.uniform_quantize %arg0
func.func @lossy(%x: !fine) -> !v {
  %0 = stablehlo.uniform_quantize %x : (!fine) -> !coarse
  %1 = stablehlo.uniform_dequantize %0 : (!coarse) -> !v
  return %1 : !v
}

// CHECK-LABEL: @several_scales(
// CHECK-NEXT: stablehlo.uniform_quantize
!channels = tensor<4x!quant.uniform<i32:f32:0, {0.1, 0.2, 0.3, 0.4}>>
func.func @several_scales(%x: !channels) -> !v {
  %0 = stablehlo.uniform_quantize %x : (!channels) -> !coarse
  %1 = stablehlo.uniform_dequantize %0 : (!coarse) -> !v
  return %1 : !v
}
