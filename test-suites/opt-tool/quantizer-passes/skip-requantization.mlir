// RUN: opt-tool %s --tf-optimize-graph --split-input-file --verify-diagnostics | FileCheck %s

// A requantization is skipped, and a first quantization is not.

!v = tensor<4xf32>

!fine = tensor<4x!quant.uniform<i32:f32, 0.001>>
!coarse = tensor<4x!quant.uniform<i8:f32, 0.5:7>>

func.func @both(%x: !fine, %y: !v) -> (!v, !v) {
  %0 = stablehlo.uniform_quantize %x : (!fine) -> !coarse
  %1 = stablehlo.uniform_dequantize %0 : (!coarse) -> !v
  %2 = stablehlo.uniform_quantize %y : (!v) -> !coarse
  %3 = stablehlo.uniform_dequantize %2 : (!coarse) -> !v
  return %1, %3 : !v, !v
}
