// RUN: opt-tool %s --quant-convert-tpu-model-to-cpu --verify-results | FileCheck %s

!v = tensor<3xf32>

// An identity between ops goes. One that is returned names an output, so it stays.
// CHECK-LABEL: @identities(
// CHECK-NEXT: %[[V0:.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: %[[V1:.*]] = "tf.Identity"(%[[V0]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %[[V1]] :
func.func @identities(%x: !v) -> !v {
  %0 = "tf.Identity"(%x) {_tpu_replicate = "cluster"} : (!v) -> !v
  %1 = "tf.Neg"(%0) {_tpu_replicate = "cluster"} : (!v) -> !v
  %2 = "tf.Identity"(%1) : (!v) -> !v
  return %2 : !v
}
