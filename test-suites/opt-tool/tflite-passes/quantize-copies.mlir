// An op that may have effects is left with the unused copies that TensorFlow leaves.
// RUN: opt-tool %s --tfl-quantize | FileCheck %s --check-prefix=STATIC
// RUN: opt-tool %s --tfl-quantize="enable-dynamic-range-quantization enable-custom-op-weight-only=Lookup=true" \
// RUN:   -o %t 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=warning:
// RUN: FileCheck %s --input-file=%t --implicit-check-not=Lookup
// RUN: opt-tool %t --tfl-post-quantize=enable-no-side-effect=Lookup=true \
// RUN:   | FileCheck %s --check-prefix=CLEAN --implicit-check-not=Lookup

!f = tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>

// CHECK-COUNT-1024: custom_code = "Lookup"
// CLEAN: custom_code = "Lookup"
func.func @weight_only(%x: !f, %w: !q) -> !f {
  %0 = "tfl.dequantize"(%w) : (!q) -> !f
  // WARN: :[[@LINE+1]]:8: warning: this op is left with many unused copies
  %1 = "tfl.custom"(%x, %0) {custom_code = "Lookup", custom_option = #tfl<const_bytes : "0x">} : (!f, !f) -> !f
  return %1 : !f
}

// STATIC-LABEL: @declared_quantizable(
// STATIC-COUNT-2: "tfl.custom"(%arg0) {{.*}} -> tensor<2x!quant
// STATIC-NOT: tfl.custom
func.func @declared_quantizable(%x: !q) -> !q {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.custom"(%0) {custom_code = "Blend", custom_option = #tfl<const_bytes : "0x">, _tfl_quant_trait = "fully_quantizable"} : (!f) -> !f
  %2 = "tfl.quantize"(%1) {qtype = !q} : (!f) -> !q
  return %2 : !q
}
