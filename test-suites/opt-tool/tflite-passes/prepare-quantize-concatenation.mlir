// The concatenation of unsigned bytes rescales, so it takes marked values as they are.
// RUN: opt-tool --tfl-prepare-quantize %s | FileCheck %s

!f = tensor<1xf32>
!all = tensor<3xf32>
!a = tensor<1x!quant.uniform<u8:f32, 0.1:200>>
!b = tensor<1x!quant.uniform<u8:f32, 0.3:20>>

// CHECK-LABEL: @the_rest_covers_the_marked_operands(
// CHECK-NEXT: "tfl.quantize"(%arg2) {{.*}}0.35490196078431374:56
// CHECK-NOT: "tfl.quantize"
// CHECK: "tfl.concatenation"
// CHECK-NEXT: "tfl.quantize"{{.*}}0.35490196078431374:56
func.func @the_rest_covers_the_marked_operands(%x: !a, %y: !b, %z: !f) -> !all {
  %0 = "tfl.dequantize"(%x) : (!a) -> !f
  %1 = "tfl.dequantize"(%y) : (!b) -> !f
  %2 = "tfl.concatenation"(%0, %1, %z) {axis = 0 : i32, fused_activation_function = "NONE"} : (!f, !f, !f) -> !all
  return %2 : !all
}

// CHECK-LABEL: @the_rest_follows_the_result(
// CHECK-NEXT: "tfl.quantize"(%arg2) {{.*}}5.000000e-01:7
!result = tensor<3x!quant.uniform<u8:f32, 0.5:7>>
func.func @the_rest_follows_the_result(%x: !a, %y: !b, %z: !f) -> !result {
  %0 = "tfl.dequantize"(%x) : (!a) -> !f
  %1 = "tfl.dequantize"(%y) : (!b) -> !f
  %2 = "tfl.concatenation"(%0, %1, %z) {axis = 0 : i32, fused_activation_function = "NONE"} : (!f, !f, !f) -> !all
  %3 = "tfl.quantize"(%2) {qtype = !result} : (!all) -> !result
  return %3 : !result
}
