// RUN: opt-tool --tfl-quantize --verify-diagnostics %s

!f = tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5:1>>
!r = tensor<2x!quant.uniform<i8:f32, 0.25>>

func.func @scales_that_cannot_be_kept(%x: !q) -> !r {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  // expected-error@+1 {{quantization parameters violate the same scale constraint}}
  %1 = "tfl.maximum"(%0, %0) : (!f, !f) -> !f
  %2 = "tfl.quantize"(%1) {qtype = !r} : (!f) -> !r
  return %2 : !r
}
