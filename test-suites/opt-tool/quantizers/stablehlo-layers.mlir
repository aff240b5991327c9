// RUN: opt-tool %s --tf-stablehlo-lift-quantizable-spots-as-functions --verify-results | FileCheck %s --check-prefix=LIFT
// DEFINE: %{specs} = --stablehlo-test-lift-quantizable-spots-as-functions-with-quantization-specs=quantization-specs
// RUN: opt-tool %s %{specs}=disable-all-dot-general | FileCheck %s --check-prefix=OFF
// RUN: opt-tool %s %{specs}=static-range-ptq-to-compute-heavy --tf-stablehlo-prepare-quantize --tf-stablehlo-quantize \
// RUN:   --tf-stablehlo-post-quantize --tf-stablehlo-xla-call-module-to-call --verify-results | FileCheck %s --check-prefix=STEPS
// RUN: opt-tool %s --stablehlo-test-pre-calibration-component | FileCheck %s --check-prefix=BEFORE
// RUN: opt-tool %s --stablehlo-lift-layers --stablehlo-test-post-calibration-component | FileCheck %s --check-prefix=AFTER
// RUN: opt-tool %s --stablehlo-lift-layers=weight-only --tf-stablehlo-insert-weight-param --verify-results \
// RUN:   | FileCheck %s --check-prefix=WEIGHTS
// RUN: not opt-tool %s --tf-stablehlo-prepare-quantize=bit-width=1 2>&1 | FileCheck %s --check-prefix=REFUSED

// REFUSED: cannot have activations of 1 bits

!t = tensor<2x2xf32>

// LIFT-LABEL: func @dense
// LIFT: _entry_function = @composite_dot_general_with_bias_and_relu_fn_1
// OFF: _quantization_method = "no_quantization { }"
// STEPS-LABEL: func @dense
// STEPS: stablehlo.uniform_quantize %arg0
// STEPS-NEXT: call @quantized_dot_general_with_bias_and_relu_fn_1
// STEPS-NEXT: stablehlo.uniform_dequantize
// BEFORE-LABEL: func @dense
// BEFORE: tf.CustomAggregator
// BEFORE-NEXT: tf.XlaCallModule
// BEFORE-NEXT: tf.CustomAggregator
// AFTER-LABEL: func @dense
// AFTER: stablehlo.dot_general {{.*}} : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<2x2xi32>
func.func @dense(%x: !t) -> !t {
  %w = stablehlo.constant dense<[[1.0, 2.0], [0.5, -1.0]]> : !t
  %b = stablehlo.constant dense<[0.5, -0.5]> : tensor<2xf32>
  %zero = stablehlo.constant dense<0.0> : !t
  %0 = "quantization.stats"(%x) {layerStats = dense<[-1.0, 2.0]> : tensor<2xf32>} : (!t) -> !t
  %1 = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (!t, !t) -> !t
  %2 = stablehlo.broadcast_in_dim %b, dims = [1] : (tensor<2xf32>) -> !t
  %3 = stablehlo.add %1, %2 : !t
  %4 = stablehlo.maximum %3, %zero : !t
  %5 = "quantization.stats"(%4) {layerStats = dense<[0.0, 5.0]> : tensor<2xf32>} : (!t) -> !t
  return %5 : !t
}

// The right side of a product can have no zero point.
// STEPS-LABEL: func @two_activations
// STEPS: call @quantized_dot_general_fn_{{.*}}, tensor<2x2x!quant.uniform<i8<-127:127>:f32, 0.0157{{[0-9]*}}>>) ->
func.func @two_activations(%x: !t, %y: !t) -> !t {
  %0 = "quantization.stats"(%x) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (!t) -> !t
  %1 = "quantization.stats"(%y) {layerStats = dense<[0.0, 2.0]> : tensor<2xf32>} : (!t) -> !t
  %2 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [0] : (!t, !t) -> !t
  %3 = "quantization.stats"(%2) {layerStats = dense<[-4.0, 4.0]> : tensor<2xf32>} : (!t) -> !t
  return %3 : !t
}

// LIFT-LABEL: func @uncalibrated
// LIFT: _entry_function = @composite_dot_general_with_relu_dynamic_fn_1
// STEPS-LABEL: func @uncalibrated
// STEPS: call @composite_dot_general_with_relu_dynamic_fn_1
// WEIGHTS-LABEL: func @uncalibrated
// WEIGHTS: qcast{{.*}} -> tensor<512x2x!quant.uniform<i8<-127:127>:f32:1, {
func.func @uncalibrated(%x: tensor<?x512xf32>) -> tensor<?x2xf32> {
  %w = stablehlo.constant dense<0.25> : tensor<512x2xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<?x512xf32>, tensor<512x2xf32>) -> tensor<?x2xf32>
  %1 = shape.shape_of %0 : tensor<?x2xf32> -> tensor<2xindex>
  %2 = stablehlo.dynamic_broadcast_in_dim %zero, %1, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x2xf32>
  %3 = stablehlo.maximum %0, %2 : tensor<?x2xf32>
  return %3 : tensor<?x2xf32>
}

// LIFT-LABEL: func @inside_a_reduction
// LIFT-NEXT: stablehlo.reduce
func.func @inside_a_reduction(%x: tensor<2xf32>, %start: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.reduce(%x init: %start) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
