// RUN: opt-tool %s --quant-convert-tf-quant-ops-to-mhlo --split-input-file --verify-diagnostics | FileCheck %s

// Uniform ops become MHLO ops, with integers between them. Scales must be constants.

!s = tensor<f32>
!i = tensor<i32>
!q = tensor<2x2x!tf_type.qint8>
!m = tensor<2x2xf32>

// CHECK-LABEL: func.func @requantize(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x2xf32>) -> tensor<2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = "tf.Const"() <{value = dense<[5.000000e-01, 2.500000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = mhlo.uniform_quantize %[[ARG0]] : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = mhlo.bitcast_convert %[[V0]] : (tensor<2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<2x2xi8>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = mhlo.bitcast_convert %[[V1]] : (tensor<2x2xi8>) -> tensor<2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = mhlo.uniform_quantize %[[V2]] : (tensor<2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<2x2x!quant.uniform<i8:f32:1, {5.000000e-01:3,2.500000e-01:4}>>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = mhlo.bitcast_convert %[[V3]] : (tensor<2x2x!quant.uniform<i8:f32:1, {5.000000e-01:3,2.500000e-01:4}>>) -> tensor<2x2xi8>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = mhlo.bitcast_convert %[[V4]] : (tensor<2x2xi8>) -> tensor<2x2x!quant.uniform<i8:f32:1, {5.000000e-01:3,2.500000e-01:4}>>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = mhlo.uniform_dequantize %[[V5]] : (tensor<2x2x!quant.uniform<i8:f32:1, {5.000000e-01:3,2.500000e-01:4}>>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V6]] : tensor<2x2xf32>
// CHECK-NEXT:  }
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

// CHECK-LABEL: func.func @strided(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x5x4x2xf32>, %[[ARG1:[^ ,]+]]: tensor<3x2x2x3xi8>) -> tensor<1x3x4x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = mhlo.convert %[[ARG1]] : tensor<3x2x2x3xi8>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = mhlo.bitcast_convert %[[V0]] : (tensor<3x2x2x3xi8>) -> tensor<3x2x2x3x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = mhlo.convolution(%[[ARG0]], %[[V1]]) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 1], pad = {{\[\[}}1, 1], [0, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x5x4x2xf32>, tensor<3x2x2x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<1x3x4x3xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<1x3x4x3xf32>
// CHECK-NEXT:  }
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

// -----

// CHECK-LABEL: @other_dialects_fold(
// CHECK-NEXT: return %arg0
func.func @other_dialects_fold(%x: i32) -> i32 {
  %0 = arith.andi %x, %x : i32
  return %0 : i32
}

// -----

// CHECK-LABEL: @no_new_constants(
// CHECK-NEXT: "tfl.rank"
func.func @no_new_constants(%x: tensor<2xf32>) -> tensor<i32> {
  %0 = "tfl.rank"(%x) : (tensor<2xf32>) -> tensor<i32>
  return %0 : tensor<i32>
}
