// RUN: opt-tool %s --quant-prepare-quantize-drq --verify-results | FileCheck %s

!v = tensor<3xf32>

// Where only weights are quantized, the ranges of other values serve nothing.
// CHECK-LABEL: @statistics(
// CHECK-NEXT: %[[V0:.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: return %[[V0]] :
func.func @statistics(%x: !v) -> !v {
  %0 = "quantization.stats"(%x) {layerStats = dense<[-1.0, 2.0]> : tensor<2xf32>} : (!v) -> !v
  %1 = "tf.Neg"(%0) : (!v) -> !v
  return %1 : !v
}
