// RUN: opt-tool --tfl-optimize-op-order --verify-diagnostics %s | FileCheck %s

!q = !quant.uniform<i8:f32, 0.5>
!rows = !quant.uniform<i8:f32:0, {0.5, 0.25}>

// CHECK-LABEL: @past_two
// CHECK-NEXT: tfl.gather
// CHECK-NEXT: tfl.reduce_max{{.*}} -> tensor<6x!quant
// CHECK-NEXT: tfl.dequantize{{.*}} -> tensor<6xf32>
func.func @past_two(%x: tensor<9x6x!q>, %i: tensor<2xi32>, %axis: tensor<i32>) -> tensor<6xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<9x6x!q>) -> tensor<9x6xf32>
  %1 = "tfl.gather"(%0, %i) {axis = 0 : i32} : (tensor<9x6xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %2 = "tfl.reduce_max"(%1, %axis) {keep_dims = false} : (tensor<2x6xf32>, tensor<i32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// The row that is picked decides the scale, so it is dequantized first.
// CHECK-LABEL: @scale_for_each_row
// CHECK: tfl.dequantize
// CHECK-NEXT: tfl.gather
func.func @scale_for_each_row(%x: tensor<2x6x!rows>, %i: tensor<1xi32>) -> tensor<1x6xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<2x6x!rows>) -> tensor<2x6xf32>
  %1 = "tfl.gather"(%0, %i) {axis = 0 : i32} : (tensor<2x6xf32>, tensor<1xi32>) -> tensor<1x6xf32>
  return %1 : tensor<1x6xf32>
}
