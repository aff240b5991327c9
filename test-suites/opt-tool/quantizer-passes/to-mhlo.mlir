// RUN: opt-tool %s --quant-convert-tf-quant-ops-to-mhlo --split-input-file --verify-diagnostics | FileCheck %s

// Uniform ops become MHLO ops, with integers between them. Scales must be constants.

!s = tensor<f32>
!i = tensor<i32>
!q = tensor<2x2x!tf_type.qint8>
!m = tensor<2x2xf32>

func.func @requantize(%x: !m) -> !m {
  %s = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %z = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %scales = "tf.Const"() {value = dense<[0.5, 0.25]> : tensor<2xf32>} : () -> tensor<2xf32>
  %points = "tf.Const"() {value = dense<[3, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.UniformQuantize"(%x, %s, %z) {quantization_axis = -1, quantization_min_val = -128, quantization_max_val = 127} : (!m, !s, !i) -> !q
  %1 = "tf.UniformRequantize"(%0, %s, %z, %scales, %points) {
    input_quantization_axis = -1, input_quantization_min_val = -128, input_quantization_max_val = 127,
    output_quantization_axis = 1, output_quantization_min_val = -128, output_quantization_max_val = 127
  } : (!q, !s, !i, tensor<2xf32>, tensor<2xi32>) -> !q
  %2 = "tf.UniformDequantize"(%1, %scales, %points) {quantization_axis = 1, quantization_min_val = -128, quantization_max_val = 127}
    : (!q, tensor<2xf32>, tensor<2xi32>) -> !m
  return %2 : !m
}

// -----

!s = tensor<f32>
!i = tensor<i32>

func.func @strided(%x: tensor<1x5x4x2xf32>, %bytes: tensor<3x2x2x3xi8>) -> tensor<1x3x4x3xf32> {
  %s = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %z = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %kernel = "tf.Cast"(%bytes) : (tensor<3x2x2x3xi8>) -> tensor<3x2x2x3x!tf_type.qint8>
  %0 = "tf.UniformQuantizedConvolutionHybrid"(%x, %kernel, %s, %z) {
    window_strides = [2, 1], lhs_dilation = [1, 1], rhs_dilation = [1, 1], padding = "SAME",
    batch_group_count = 1, feature_group_count = 1, dimension_numbers = "\10\03\1A\02\01\02 \02(\032\02\00\01@\03J\02\01\02",
    rhs_quantization_axis = -1, rhs_quantization_min_val = -128, rhs_quantization_max_val = 127
  } : (tensor<1x5x4x2xf32>, tensor<3x2x2x3x!tf_type.qint8>, !s, !i) -> tensor<1x3x4x3xf32>
  return %0 : tensor<1x3x4x3xf32>
}

// -----

!s = tensor<f32>
!i = tensor<i32>
!q = tensor<2x2x!tf_type.qint8>
!m = tensor<2x2xf32>

func.func @unknown_scale(%x: !m, %s: !s, %z: !i) {
  // expected-error @+1 {{failed to legalize operation 'tf.UniformQuantize'}}
  %0 = "tf.UniformQuantize"(%x, %s, %z) {quantization_min_val = -128, quantization_max_val = 127} : (!m, !s, !i) -> !q
  return
}
