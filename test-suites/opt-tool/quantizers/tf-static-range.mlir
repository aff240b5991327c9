// The way from a calibrated TensorFlow model to integers, for each set of ops.
// DEFINE: %{ops} = TF
// DEFINE: %{quantize} = opt-tool %s --verify-results --quant-lift-quantizable-spots-as-functions=target-opset=%{ops} \
// DEFINE:   --quant-insert-quantized-functions=target-opset=%{ops} \
// DEFINE:   --quant-quantize-composite-functions='target-opset=%{ops} enable-per-channel-quantization'
// RUN: %{quantize} | FileCheck %s --check-prefixes=CHECK,TF
// REDEFINE: %{ops} = UNIFORM_QUANTIZED
// RUN: %{quantize} --symbol-dce | FileCheck %s --check-prefixes=CHECK,UNIFORM
// REDEFINE: %{ops} = XLA
// RUN: %{quantize} --inline --tf-shape-inference --quant-replace-cast-hacks-with-tf-xla-ops --quant-optimize \
// RUN:   | FileCheck %s --check-prefixes=CHECK,XLA
// RUN: opt-tool %s --quant-lift-quantizable-spots-as-functions --quant-prepare-quantize=post-training-quantize \
// RUN:   | FileCheck %s --check-prefix=MARKS
// RUN: opt-tool %s --quant-lift-quantizable-spots-as-functions --quant-prepare-quantize=post-training-quantize \
// RUN:   --quant-post-quantize | FileCheck %s --check-prefix=DROPPED --implicit-check-not=qcast

!image = tensor<1x3x3x2xf32>
!row = tensor<1x2xf32>

// CHECK-LABEL: func @convolution
// TF-DAG: dense<{{\[\[\[\[}}127, 127], [64, -64]]]]> : tensor<1x1x2x2xi8>
// TF: @quantize_i8
// TF: @quantized_conv2d_with_bias_and_relu6_fn_0
// TF: "tf.MaxPool"{{.*}} -> tensor<1x3x3x2xi8>
// TF: "tf.AvgPool"
// TF-NEXT: "tf.Round"
// TF: @dequantize_i8
// UNIFORM: @quantized_conv2d_with_bias_and_relu6_fn_0{{.*}} -> tensor<1x3x3x2x!tf_type.qint8>
// UNIFORM: "tf.MaxPool"{{.*}} -> tensor<1x3x3x2xf32>
// XLA: "tf.XlaConvV2"{{.*}} : (tensor<1x3x3x2xi8>, tensor<1x1x2x2xi8>,
// MARKS-LABEL: func @convolution
// MARKS-DAG: qcast{{.*}}tensor<2x!quant.uniform<i32:f32,
// MARKS-DAG: qcast{{.*}}tensor<1x1x2x2x!quant.uniform<i8<-127:127>:f32, 0.015748031496062992>>
// DROPPED: @composite_conv2d_with_bias_and_relu6_fn_1
func.func @convolution(%x: !image) -> !image {
  %w = "tf.Const"() {value = dense<[[[[1.0, 2.0], [0.5, -1.0]]]]> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %b = "tf.Const"() {value = dense<[1.0, 4.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = "quantization.stats"(%x) {layerStats = dense<[-1.0, 2.0]> : tensor<2xf32>} : (!image) -> !image
  %1 = "tf.Conv2D"(%0, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> !image
  %2 = "tf.BiasAdd"(%1, %b) : (!image, tensor<2xf32>) -> !image
  %3 = "tf.Relu6"(%2) : (!image) -> !image
  %4 = "quantization.stats"(%3) {layerStats = dense<[-2.0, 8.0]> : tensor<2xf32>} : (!image) -> !image
  %5 = "tf.MaxPool"(%4) {ksize = [1, 2, 2, 1], padding = "SAME", strides = [1, 1, 1, 1]} : (!image) -> !image
  %6 = "tf.AvgPool"(%5) {ksize = [1, 2, 2, 1], padding = "SAME", strides = [1, 1, 1, 1]} : (!image) -> !image
  return %6 : !image
}

// Its channels lie along two axes, so it gets one scale unless its weights are flattened.
// CHECK-LABEL: func @depthwise
// TF: @quantized_depthwise_conv2d_with_relu_fn_0{{.*}}tensor<2x2x2x2xi8>, tensor<f32>, tensor<i32>, tensor<f32>,
// UNIFORM: @quantized_depthwise_conv2d_with_relu_fn_0{{.*}}tensor<2x2x1x4x!tf_type.qint8>
// XLA: "tf.DepthwiseConv2dNative"{{.*}} : (tensor<1x3x3x2xf32>,
func.func @depthwise(%x: !image) -> tensor<1x3x3x4xf32> {
  %w = "tf.Const"() {value = dense<[[[[1.0, 0.2], [0.5, -1.0]], [[0.1, 0.3], [0.7, 0.0]]],
    [[[-0.4, 0.2], [0.5, 0.9]], [[0.6, -0.3], [0.2, 0.8]]]]> : tensor<2x2x2x2xf32>} : () -> tensor<2x2x2x2xf32>
  %0 = "quantization.stats"(%x) {layerStats = dense<[-1.0, 2.0]> : tensor<2xf32>} : (!image) -> !image
  %1 = "tf.DepthwiseConv2dNative"(%0, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<2x2x2x2xf32>) -> tensor<1x3x3x4xf32>
  %2 = "tf.Relu"(%1) : (tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  %3 = "quantization.stats"(%2) {layerStats = dense<[0.0, 5.0]> : tensor<2xf32>} : (tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  return %3 : tensor<1x3x3x4xf32>
}

// CHECK-LABEL: func @transposed
// TF: @quantized_matmul_fn_0
// UNIFORM: @composite_matmul_fn_1
// XLA: "tf.XlaDotV2"
// XLA-NOT: "tf.Round"
// XLA: return
func.func @transposed(%x: !row) -> !row {
  %w = "tf.Const"() {value = dense<[[1.0, 2.0], [0.5, -1.0]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %0 = "quantization.stats"(%x) {layerStats = dense<[-1.0, 2.0]> : tensor<2xf32>} : (!row) -> !row
  %1 = "tf.MatMul"(%0, %w) {transpose_b = true} : (!row, tensor<2x2xf32>) -> !row
  %2 = "quantization.stats"(%1) {layerStats = dense<[-3.0, 6.0]> : tensor<2xf32>} : (!row) -> !row
  %3 = "tf.Identity"(%2) : (!row) -> !row
  return %3 : !row
}

// CHECK-LABEL: func @without_ranges
// CHECK-NOT: i8>
// CHECK: return
func.func @without_ranges(%x: !row, %y: !row) -> tensor<1x1xf32> {
  %0 = "tf.MatMul"(%x, %y) {transpose_b = true} : (!row, !row) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// TF: quantization_summary = {{.*}}MatMul{{ +}}1/2
// UNIFORM: "tf.UniformQuantizedConvolution"{{.*}}rhs_quantization_axis = 3
