// An activation function stays if the type of its layer's result does not clip as it does.
// RUN: opt-tool --tf-stablehlo-quantize-composite-functions %s | FileCheck %s

!f = tensor<2x2xf32>
func.func @model(%x: !f) -> !f {
  %w = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !f
  %0 = "quantization.stats"(%x) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!f) -> !f
  %1 = "tf.XlaCallModule"(%0, %w) {Sout = [#tf_type.shape<2x2>], module = "", version = 5,
    _entry_function = @composite_dot_general_fn, _quantization_method = "static_range_ptq {}",
    _tfl_quant_trait = "fully_quantizable"} : (!f, !f) -> !f
  %2 = "quantization.stats"(%1) {layerStats = dense<[1.0, 3.984375]> : tensor<2xf32>} : (!f) -> !f
  return %2 : !f
}

// CHECK-LABEL: func.func private @quantized_dot_general_fn
// CHECK-DAG: %[[ONE:.*]] = stablehlo.constant{{.*}}dense<-64>
// CHECK-DAG: %[[BYTES:.*]] = stablehlo.uniform_quantize
// CHECK: stablehlo.clamp %[[ONE]], %[[BYTES]],
func.func private @composite_dot_general_fn(%x: !f, %w: !f) -> !f {
  %one = stablehlo.constant dense<1.0> : !f
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (!f, !f) -> !f
  %1 = stablehlo.maximum %0, %one : !f
  return %1 : !f
}
