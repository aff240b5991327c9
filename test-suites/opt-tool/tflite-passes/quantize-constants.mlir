// Where TensorFlow stores integers that stand for other numbers, so do we, and say so.
// RUN: opt-tool --tfl-quantize %s 2>%t | FileCheck %s
// RUN: FileCheck %s --input-file=%t --check-prefix=WARN --implicit-check-not=warning:
// RUN: opt-tool --tfl-quantize=legacy-quantize %s 2>%t | FileCheck %s --check-prefix=LEGACY
// RUN: FileCheck %s --input-file=%t --check-prefix=LEGACY-WARN --implicit-check-not=warning:

// Such a warning need not be announced.
// RUN: opt-tool --tfl-quantize --verify-diagnostics %s 2>&1 >/dev/null | count 0

!f = tensor<2xf32>
!channels = tensor<2x!quant.uniform<i32:f32:0, {0.5, 0.25}>>

// CHECK-LABEL: @equal_elements(
// CHECK-NEXT: dense<2> : tensor<2xi32>
// CHECK-NEXT: dense<0> : tensor<2xi32>
// LEGACY-LABEL: @equal_elements(
// LEGACY-NEXT: dense<[2, 4]> : tensor<2xi32>
func.func @equal_elements() -> (!channels, !channels) {
  // WARN: :[[@LINE+1]]:11: warning: {{.*}} the scale of its first channel is used for all
  %ones = arith.constant dense<1.0> : !f
  %zeros = arith.constant dense<0.0> : !f
  %0 = "tfl.quantize"(%ones) {qtype = !channels} : (!f) -> !channels
  %1 = "tfl.quantize"(%zeros) {qtype = !channels} : (!f) -> !channels
  return %0, %1 : !channels, !channels
}

// CHECK-LABEL: @zero_point(
// CHECK-NEXT: dense<[12, 6]>
// LEGACY-LABEL: @zero_point(
// LEGACY-NEXT: dense<[2, -4]>
!shifted = tensor<2x!quant.uniform<i16:f32, 0.5:10>>
func.func @zero_point() -> !shifted {
  // LEGACY-WARN-DAG: :[[@LINE+1]]:8: warning: {{.*}} legacy-quantize ignores zero points
  %c = arith.constant dense<[1.0, -2.0]> : !f
  %0 = "tfl.quantize"(%c) {qtype = !shifted} : (!f) -> !shifted
  return %0 : !shifted
}

// CHECK-LABEL: @beyond_the_range(
// CHECK-NEXT: dense<[2, 127]>
// LEGACY-LABEL: @beyond_the_range(
// LEGACY-NEXT: dense<[2, -56]>
!narrow = tensor<2x!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25}>>
func.func @beyond_the_range() -> !narrow {
  // LEGACY-WARN-DAG: :[[@LINE+1]]:8: warning: {{.*}} to just cover their values
  %c = arith.constant dense<[1.0, 50.0]> : !f
  %0 = "tfl.quantize"(%c) {qtype = !narrow} : (!f) -> !narrow
  return %0 : !narrow
}

// LEGACY-LABEL: @doubles(
// LEGACY-NEXT: dense<[2, -6]> : tensor<2xi16>
!wide = tensor<2x!quant.uniform<i16:f64, 0.5>>
func.func @doubles() -> !wide {
  %c = arith.constant dense<[1.0, -3.0]> : tensor<2xf64>
  %0 = "tfl.quantize"(%c) {qtype = !wide} : (tensor<2xf64>) -> !wide
  return %0 : !wide
}
