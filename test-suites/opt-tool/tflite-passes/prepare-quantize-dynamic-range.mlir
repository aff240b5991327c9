// RUN: opt-tool --tfl-prepare-quantize-dynamic-range="min-elements-for-weights=4" %s | FileCheck %s
// RUN: opt-tool --tfl-prepare-quantize-dynamic-range %s | FileCheck %s --check-prefix=SMALL --implicit-check-not=tfl.quantize
// RUN: opt-tool --tfl-prepare-quantize-dynamic-range=enable-float16-quantization %s | FileCheck %s --check-prefix=HALF
// RUN: not opt-tool --tfl-prepare-quantize-dynamic-range=enable-custom-op-quantization=MyOp=x %s 2>&1 | FileCheck %s --check-prefix=BAD

!f = tensor<2x2xf32>
!v = tensor<2xf32>

// CHECK: %[[Q:.*]] = "tfl.quantize"{{.*}}<i8<-127:127>:f32:0, {4.000000e+00,8.000000e+00}>
// CHECK-NEXT: %[[W:.*]] = "tfl.dequantize"(%[[Q]])
// CHECK: "tfl.fully_connected"(%arg0, %[[W]], %cst_0) <{asymmetric_quantize_inputs = true
// SMALL: "tfl.fully_connected"(%arg0, %cst, %cst_0)
// HALF-DAG: dense<[1.000000e+00, -1.000000e+06]> : tensor<2xf32>
// HALF-DAG: "tfl.dequantize"{{.*}}(tensor<2x2xf16>) -> tensor<2x2xf32>
// BAD: error: cannot read 'MyOp=x' in the option enable-custom-op-quantization
func.func @layer(%x: !f) -> !f {
  %w = arith.constant dense<[[508.0, -3.0], [5.0, -1016.0]]> : !f
  %b = arith.constant dense<[1.0, -1.0e6]> : !v
  %0 = "quantfork.stats"(%x) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (!f) -> !f
  %1 = "tfl.fully_connected"(%0, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !f, !v) -> !f
  return %1 : !f
}
