// RUN: opt-tool --verify-diagnostics --tfr-rewrite-quantized-io %s | FileCheck %s

!q = tensor<4x!quant.uniform<i16:f32, 0.5:3>>

// The cast keeps its type for its other user.
// CHECK-LABEL: @both_ends(%arg0: tensor<4xi16>, %arg1: tensor<4xi16>) -> (tensor<f32>, tensor<4xi16>)
// CHECK: "tf.Measure"(%{{.*}}) : (tensor<4x!quant.uniform
func.func @both_ends(%unused: !q, %x: !q) -> (tensor<f32>, !q) {
  %0 = "tfr.cast"(%x) : (!q) -> !tfr.tensor
  %1 = "tfr.cast"(%0) : (!tfr.tensor) -> !q
  %2 = "tf.Measure"(%1) : (!q) -> tensor<f32>
  return %2, %1 : tensor<f32>, !q
}

// CHECK-LABEL: @called(%arg0: tensor<4x!quant.uniform
// expected-error@+1 {{keeps its quantized types, since it is called}}
func.func @called(%x: !q) {
  return
}

// expected-error@+1 {{should have one user, which should be tfr.cast}}
func.func @caller(%x: !q) {
  call @called(%x) : (!q) -> ()
  return
}
