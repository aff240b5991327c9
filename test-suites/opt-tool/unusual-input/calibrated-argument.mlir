// RUN: opt-tool %s --tfr-rewrite-quantized-io | FileCheck %s

// A calibrated type has no storage type to take its place.

// CHECK: func @f(%arg0: tensor<2x!quant.calibrated<f32<0.000000e+00:6.000000e+00>>>) {
// CHECK-NEXT: return
// CHECK-NEXT: }
func.func @f(%x: tensor<2x!quant.calibrated<f32<0.0:6.0>>>) {
  return
}
