// Weights in bytes, with activations in floats or quantized while the model runs.
// DEFINE: %{how} = quantization-method=drq
// DEFINE: %{quantize} = opt-tool %s --verify-results --quant-lift-quantizable-spots-as-functions-drq='%{how} min-num-elements-for-weights=4' \
// DEFINE:   --quant-insert-quantized-functions='%{how}' --quant-quantize-composite-functions='%{how} enable-per-channel-quantization'
// RUN: %{quantize} | FileCheck %s --check-prefixes=CHECK,PLAIN
// REDEFINE: %{how} = quantization-method=weight_only target-opset=XLA
// RUN: %{quantize} | FileCheck %s --check-prefixes=CHECK,PLAIN
// REDEFINE: %{how} = quantization-method=drq target-opset=UNIFORM_QUANTIZED
// RUN: %{quantize} | FileCheck %s --check-prefixes=CHECK,UNIFORM
// RUN: opt-tool %s --quant-lift-quantizable-spots-as-functions-drq --quant-preprocess-op \
// RUN:   --quant-prepare-quantize-drq=enable-per-channel-quantization --verify-results | FileCheck %s --check-prefix=FLAT

!image = tensor<1x2x2x2xf32>

// CHECK-LABEL: func @depthwise
// PLAIN: @quantized_depthwise_conv2d_fn_0{{.*}}tensor<1x1x2x2xi8>
// UNIFORM: @quantized_depthwise_conv2d_fn_0{{.*}}tensor<1x1x1x4x!tf_type.qint8>, tensor<4xf32>
// FLAT: tensor<1x1x1x4x!quant.uniform<i8<-127:127>:f32:3, {
// FLAT: func private @composite_depthwise_conv2d_fn_1_0
// FLAT: "tf.Reshape"(%arg1, {{.*}} -> tensor<1x1x2x2xf32>
func.func @depthwise(%x: !image) -> tensor<1x2x2x4xf32> {
  %w = "tf.Const"() {value = dense<[[[[1.0, 2.0], [0.5, -1.0]]]]> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %0 = "tf.DepthwiseConv2dNative"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> tensor<1x2x2x4xf32>
  return %0 : tensor<1x2x2x4xf32>
}

// CHECK-LABEL: func @lookup
// PLAIN: @quantized_gather_fn_0
// UNIFORM: @composite_gather_fn_1
func.func @lookup(%at: tensor<2xi32>) -> tensor<2xf32> {
  %table = "tf.Const"() {value = dense<[1.0, -2.0, 0.3, 4.0]> : tensor<4xf32>} : () -> tensor<4xf32>
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.GatherV2"(%table, %at, %axis) : (tensor<4xf32>, tensor<2xi32>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @small
// CHECK: @composite_matmul_fn_1
func.func @small(%x: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %w = "tf.Const"() {value = dense<[[1.0], [2.0]]> : tensor<2x1xf32>} : () -> tensor<2x1xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}
