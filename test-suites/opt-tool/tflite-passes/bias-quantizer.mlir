// RUN: opt-tool --tfl-bias-quantizer %s | FileCheck %s

!f = tensor<2x2xf32>
!v = tensor<2xf32>
!q = tensor<2x2x!quant.uniform<i8:f32, 0.5>>

// The second layer has a float input, so it keeps the float bias.
// CHECK: %0 = "tfl.quantize"(%cst){{.*}}<i32:f32, 2.500000e-01>>}> {propagated}
// CHECK-NEXT: %1 = "tfl.dequantize"(%0)
// CHECK: %3 = "tfl.fully_connected"(%2, %2, %1)
// CHECK-NEXT: "tfl.fully_connected"(%3, %2, %cst)
func.func @layers(%x: !q) -> !f {
  %b = arith.constant dense<[1.0, 2.0]> : !v
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.fully_connected"(%0, %0, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !f, !v) -> !f
  %2 = "tfl.fully_connected"(%1, %0, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !f, !v) -> !f
  return %2 : !f
}

// No kernel quantizes to 32 bits at run time.
// CHECK-LABEL: @marked_with_another_scale(
// CHECK-NOT: "tfl.quantize"
!other = tensor<2x!quant.uniform<i32:f32, 0.125>>
func.func @marked_with_another_scale(%x: !q, %b: !other) -> !f {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.dequantize"(%b) : (!other) -> !v
  %2 = "tfl.fully_connected"(%0, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !f, !v) -> !f
  return %2 : !f
}
