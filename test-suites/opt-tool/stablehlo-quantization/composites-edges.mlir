// RUN: opt-tool --tf-stablehlo-quantize-composite-functions=merge-fusion-with-dequantize %s \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

// With the option, a layer at the end yields floats, which it clips again.
// CHECK-LABEL: @merged(
// CHECK: %[[Y:.*]] = call @quantized_dot_general_with_relu_fn({{.*}} -> tensor<2x2xf32>
// CHECK-NEXT: return %[[Y]]
// CHECK: %[[SUMS:.*]] = stablehlo.dot_general
// CHECK-NEXT: %[[FLOATS:.*]] = stablehlo.uniform_dequantize %[[SUMS]]
// CHECK-NEXT: stablehlo.clamp %{{.*}}, %[[FLOATS]],
!f = tensor<2x2xf32>
func.func @merged(%x: !f) -> !f {
  %w = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !f
  %0 = "quantization.stats"(%x) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!f) -> !f
  %1 = "tf.XlaCallModule"(%0, %w) {Sout = [#tf_type.shape<2x2>], module = "", version = 5,
    _entry_function = @composite_dot_general_with_relu_fn, _quantization_method = "static_range_ptq {}",
    _tfl_quant_trait = "fully_quantizable"} : (!f, !f) -> !f
  %2 = "quantization.stats"(%1) {layerStats = dense<[0.0, 6.0]> : tensor<2xf32>} : (!f) -> !f
  return %2 : !f
}
func.func private @composite_dot_general_with_relu_fn(%x: !f, %w: !f) -> !f {
  %zero = stablehlo.constant dense<0.0> : !f
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (!f, !f) -> !f
  %1 = stablehlo.maximum %0, %zero : !f
  return %1 : !f
}

// -----

!f = tensor<2xf32>
func.func @unknown_body(%x: !f) -> !f {
  %0 = "quantization.stats"(%x) {layerStats = dense<[0.0, 1.0]> : !f} : (!f) -> !f
  %1 = "tf.XlaCallModule"(%0) {Sout = [#tf_type.shape<2>], module = "", version = 5, _entry_function = @composite_sine_fn,
    _quantization_method = "static_range_ptq {}", _tfl_quant_trait = "fully_quantizable"} : (!f) -> !f
  // expected-error@+1 {{'composite_sine_fn' has no quantized form}}
  %2 = "quantization.stats"(%1) {layerStats = dense<[0.0, 1.0]> : !f} : (!f) -> !f
  return %2 : !f
}
func.func private @composite_sine_fn(%x: !f) -> !f {
  %0 = stablehlo.sine %x : !f
  return %0 : !f
}

// -----

// CHECK-LABEL: @other_signature(
// CHECK-NEXT: "tf.XlaCallModule"
func.func @other_signature(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.XlaCallModule"(%x) {Sout = [#tf_type.shape<2>], module = "", version = 5, _entry_function = @any_size}
    : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @any_size(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}

// CHECK-LABEL: @constants(
// CHECK-DAG: stablehlo.constant() <{value = dense<[2, 4]> : tensor<2xi8>}>
// CHECK-DAG: arith.constant dense<1> : tensor<2xindex>
// CHECK-NOT: uniform_quantize
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
func.func @constants() -> (!q, tensor<2xindex>) {
  %sizes = arith.constant dense<1> : tensor<2xindex>
  %c = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = stablehlo.uniform_quantize %c : (tensor<2xf32>) -> !q
  return %0, %sizes : !q, tensor<2xindex>
}

// -----

// The rescaling would take the place of the sine.
!m = tensor<2x2xf32>
func.func @more_than_clipping(%x: !m) -> !m {
  %w = stablehlo.constant dense<0.5> : !m
  %0 = "quantization.stats"(%x) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!m) -> !m
  %1 = "tf.XlaCallModule"(%0, %w) {Sout = [#tf_type.shape<2x2>], module = "", version = 5, _entry_function = @composite_dot_general_fn,
    _quantization_method = "static_range_ptq {}", _tfl_quant_trait = "fully_quantizable"} : (!m, !m) -> !m
  // expected-error@+1 {{'composite_dot_general_fn' has no quantized form for its body and method}}
  %2 = "quantization.stats"(%1) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!m) -> !m
  return %2 : !m
}
func.func private @composite_dot_general_fn(%x: !m, %w: !m) -> !m {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (!m, !m) -> !m
  %1 = stablehlo.sine %0 : !m
  return %1 : !m
}

// -----

// CHECK-LABEL: @body_elsewhere(
// CHECK-NEXT: dense<127> : tensor<2x2xi8>
// CHECK-NEXT: stablehlo.uniform_dequantize
!m = tensor<2x2xf32>
func.func @body_elsewhere(%x: !m) -> !m {
  %w = stablehlo.constant dense<0.5> : !m
  %0 = "tf.XlaCallModule"(%x, %w) {Sout = [#tf_type.shape<2x2>], module = "", version = 5, _entry_function = @composite_dot_general_fn,
    _quantization_method = "weight_only_ptq {}"} : (!m, !m) -> !m
  return %0 : !m
}
