// RUN: opt-tool --tf-stablehlo-quantize-composite-functions %s | FileCheck %s
// RUN: opt-tool --tf-stablehlo-quantize-composite-functions=enable-per-channel-quantized-weight=false %s \
// RUN:   | FileCheck %s --check-prefix=ONE-SCALE

// The reshape is quantized with the layer before it. The second call keeps the float function.
// CHECK-LABEL: @model
// CHECK: stablehlo.constant{{.*}}[127, -127], [1, 2]{{.*}}i8<-127:127>:f32:1, {5.000000e-01,2.500000e-01}
// ONE-SCALE: stablehlo.constant{{.*}}[127, -64], [1, 1]{{.*}}i8<-127:127>:f32, 5.000000e-01>
// CHECK: stablehlo.uniform_quantize %arg0{{.*}}7.812500e-03:-128
// CHECK-NEXT: %[[Y:.*]] = call @quantized_dot_general_fn
// CHECK-NEXT: %[[FLAT:.*]] = stablehlo.reshape %[[Y]]
// CHECK-NEXT: stablehlo.uniform_dequantize %[[FLAT]]
func.func @model(%x: tensor<1x2xf32>) -> tensor<2xf32> {
  %w = "tf.Const"() {value = dense<[[63.5, -31.75], [0.5, 0.5]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %0 = "quantization.stats"(%x) {layerStats = dense<[0.0, 1.9921875]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %1 = "tf.XlaCallModule"(%0, %w) {Sout = [#tf_type.shape<1x2>], module = "", version = 5,
    _entry_function = @composite_dot_general_fn, _quantization_method = "static_range_ptq {}",
    _tfl_quant_trait = "fully_quantizable"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %2 = "quantization.stats"(%1) {layerStats = dense<[0.0, 3.984375]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %3 = stablehlo.reshape %2 : (tensor<1x2xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// CHECK-LABEL: @excluded
// CHECK-NEXT: call @composite_dot_general_fn(%arg0, %arg1)
// CHECK-NEXT: return
func.func @excluded(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> {
  %0 = "quantization.stats"(%x) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %1 = "tf.XlaCallModule"(%0, %w) {Sout = [#tf_type.shape<1x2>], module = "", version = 5,
    _entry_function = @composite_dot_general_fn, _quantization_method = "no_quantization {}",
    _tfl_quant_trait = "fully_quantizable"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %2 = "quantization.stats"(%1) {layerStats = dense<[0.0, 2.0]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %2 : tensor<1x2xf32>
}

// CHECK: func.func private @composite_dot_general_fn(%arg0: tensor<1x2xf32>
// CHECK: func.func private @quantized_dot_general_fn
// CHECK-NEXT: stablehlo.dot_general{{.*}}i32:f32:1, {3.906250e-03,0.001953125}
// CHECK-NEXT: stablehlo.uniform_quantize{{.*}}1.562500e-02:-128
func.func private @composite_dot_general_fn(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
