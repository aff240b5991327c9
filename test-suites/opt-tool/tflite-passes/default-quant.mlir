// RUN: opt-tool --tfl-default-quant="default-min=-1 default-max=62.75" %s | FileCheck %s

!f = tensor<2x2xf32>
!v = tensor<2xf32>
!q = tensor<2x2x!quant.uniform<i8:f32, 0.5>>

// CHECK: "tfl.quantize"(%arg2){{.*}}<i32:f32, 1.250000e-01>
// CHECK: "tfl.quantize"(%arg0){{.*}}<u8:f32, 2.500000e-01:4>
// CHECK: %[[Y:.*]] = "tfl.fully_connected"
// CHECK-NEXT: "tfl.quantize"(%[[Y]]){{.*}}<u8:f32, 2.500000e-01:4>
func.func @layer(%x: !f, %w: !q, %b: !v) -> !f {
  %0 = "tfl.dequantize"(%w) : (!q) -> !f
  %1 = "tfl.fully_connected"(%x, %0, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !f, !v) -> !f
  return %1 : !f
}
