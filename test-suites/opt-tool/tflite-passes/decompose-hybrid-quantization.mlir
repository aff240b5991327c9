// RUN: opt-tool --tfl-decompose-hybrid-quantization %s | FileCheck %s

!f = tensor<2x2xf32>
!v = tensor<2xf32>
!q = tensor<2x2x!quant.uniform<i8:f32, 0.5>>

// CHECK: %0 = "tfl.dequantize"(%arg1)
// CHECK-NEXT: %1 = "tfl.fully_connected"(%arg0, %0, %arg2){{.*}} -> tensor<2x2xf32>
// CHECK-NEXT: %2 = "tfl.quantize"(%1)
// CHECK-NEXT: %3 = "tfl.fully_connected"(%2, %arg1, %arg2)
// CHECK-NEXT: return %3
func.func @layers(%x: !f, %w: !q, %b: none) -> !q {
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !q, none) -> !q
  %1 = "tfl.fully_connected"(%0, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!q, !q, none) -> !q
  return %1 : !q
}
