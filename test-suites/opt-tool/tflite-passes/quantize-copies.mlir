// An op that may have effects runs once, however it is quantized.
// RUN: opt-tool %s --tfl-quantize | FileCheck %s --check-prefix=STATIC
// RUN: opt-tool %s --tfl-quantize="enable-dynamic-range-quantization enable-custom-op-weight-only=Lookup=true" \
// RUN:   | FileCheck %s --implicit-check-not=Lookup

!f = tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>

// CHECK: custom_code = "Lookup"
func.func @weight_only(%x: !f, %w: !q) -> !f {
  %0 = "tfl.dequantize"(%w) : (!q) -> !f
  %1 = "tfl.custom"(%x, %0) {custom_code = "Lookup", custom_option = #tfl<const_bytes : "0x">} : (!f, !f) -> !f
  return %1 : !f
}

// STATIC-LABEL: @declared_quantizable(
// STATIC-NEXT: "tfl.custom"(%arg0) {{.*}} -> tensor<2x!quant
// STATIC-NOT: tfl.custom
func.func @declared_quantizable(%x: !q) -> !q {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.custom"(%0) {custom_code = "Blend", custom_option = #tfl<const_bytes : "0x">, _tfl_quant_trait = "fully_quantizable"} : (!f) -> !f
  %2 = "tfl.quantize"(%1) {qtype = !q} : (!f) -> !q
  return %2 : !q
}
