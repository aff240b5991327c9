// RUN: opt-tool %s --quant-prepare-quantize --verify-results | FileCheck %s

!fine = tensor<4x!quant.uniform<i8:f32, 0.25>>
!coarse = tensor<4x!quant.uniform<i8:f32, 0.5>>

// CHECK-LABEL: func @added_cast_is_skipped(
// CHECK-NEXT: %[[V0:.*]] = "quantization.qcast"(%arg0) {volatile} : {{.*}} -> tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: return %[[V0]]
func.func @added_cast_is_skipped(%x: tensor<4xf32>) -> !coarse {
  %0 = "quantization.qcast"(%x) {volatile} : (tensor<4xf32>) -> !fine
  %1 = "quantization.qcast"(%0) : (!fine) -> !coarse
  return %1 : !coarse
}

// CHECK-LABEL: func @own_cast_stays(
// CHECK-NEXT: %[[V0:.*]] = "quantization.qcast"(%arg0) : {{.*}} -> tensor<4x!quant.uniform<i8:f32, 2.500000e-01>>
// CHECK-NEXT: %[[V1:.*]] = "quantization.qcast"(%[[V0]]) : {{.*}} -> tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: return %[[V1]]
func.func @own_cast_stays(%x: tensor<4xf32>) -> !coarse {
  %0 = "quantization.qcast"(%x) : (tensor<4xf32>) -> !fine
  %1 = "quantization.qcast"(%0) : (!fine) -> !coarse
  return %1 : !coarse
}
