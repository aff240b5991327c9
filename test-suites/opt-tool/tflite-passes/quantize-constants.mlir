// The stored integers stand for the numbers of the constant.
// RUN: opt-tool --tfl-quantize %s | FileCheck %s
// RUN: opt-tool --tfl-quantize=legacy-quantize %s | FileCheck %s

!f = tensor<2xf32>
!channels = tensor<2x!quant.uniform<i32:f32:0, {0.5, 0.25}>>

// CHECK-LABEL: @equal_elements(
// CHECK-NEXT: dense<[2, 4]> : tensor<2xi32>
// CHECK-NEXT: dense<0> : tensor<2xi32>
func.func @equal_elements() -> (!channels, !channels) {
  %ones = arith.constant dense<1.0> : !f
  %zeros = arith.constant dense<0.0> : !f
  %0 = "tfl.quantize"(%ones) {qtype = !channels} : (!f) -> !channels
  %1 = "tfl.quantize"(%zeros) {qtype = !channels} : (!f) -> !channels
  return %0, %1 : !channels, !channels
}

// CHECK-LABEL: @zero_point(
// CHECK-NEXT: dense<[12, 6]>
!shifted = tensor<2x!quant.uniform<i16:f32, 0.5:10>>
func.func @zero_point() -> !shifted {
  %c = arith.constant dense<[1.0, -2.0]> : !f
  %0 = "tfl.quantize"(%c) {qtype = !shifted} : (!f) -> !shifted
  return %0 : !shifted
}

// CHECK-LABEL: @beyond_the_range(
// CHECK-NEXT: dense<[2, 127]>
!narrow = tensor<2x!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25}>>
func.func @beyond_the_range() -> !narrow {
  %c = arith.constant dense<[1.0, 50.0]> : !f
  %0 = "tfl.quantize"(%c) {qtype = !narrow} : (!f) -> !narrow
  return %0 : !narrow
}

// CHECK-LABEL: @doubles(
// CHECK-NEXT: dense<[2, -6]> : tensor<2xi16>
!wide = tensor<2x!quant.uniform<i16:f64, 0.5>>
func.func @doubles() -> !wide {
  %c = arith.constant dense<[1.0, -3.0]> : tensor<2xf64>
  %0 = "tfl.quantize"(%c) {qtype = !wide} : (tensor<2xf64>) -> !wide
  return %0 : !wide
}
