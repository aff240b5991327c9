// RUN: opt-tool %s --convert-tf-quant-types --split-input-file --verify-diagnostics | FileCheck %s

// Only uniform ops still see qint values, through casts.

!s = tensor<f32>
!i = tensor<i32>
!q = tensor<2x2x!tf_type.qint8>
!m = tensor<2x2xf32>

// CHECK-LABEL: func.func @relay(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2xi8>) -> (tensor<2x2xi8>, tensor<2x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.UniformQuantize"(%[[ARG0]], %[[CST]], %[[CST_0]]) <{quantization_max_val = 127 : i64, quantization_min_val = -128 : i64}> : (tensor<2x2xf32>, tensor<f32>, tensor<i32>) -> tensor<2x2x!tf_type.qint8>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Cast"(%[[V0]]) <{Truncate = false}> : (tensor<2x2x!tf_type.qint8>) -> tensor<2x2xi8>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Identity"(%[[ARG1]]) : (tensor<2x2xi8>) -> tensor<2x2xi8>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Cast"(%[[V2]]) <{Truncate = false}> : (tensor<2x2xi8>) -> tensor<2x2x!tf_type.qint8>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.UniformDequantize"(%[[V3]], %[[CST]], %[[CST_0]]) <{quantization_max_val = 127 : i64, quantization_min_val = -128 : i64}> : (tensor<2x2x!tf_type.qint8>, tensor<f32>, tensor<i32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V1]], %[[V4]] : tensor<2x2xi8>, tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @relay(%x: !m, %held: !q) -> (!q, !m) {
  %s = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %z = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %0 = "tf.UniformQuantize"(%x, %s, %z) {quantization_min_val = -128, quantization_max_val = 127} : (!m, !s, !i) -> !q
  %1 = "tf.Identity"(%held) : (!q) -> !q
  %2 = "tf.UniformDequantize"(%1, %s, %z) {quantization_min_val = -128, quantization_max_val = 127} : (!q, !s, !i) -> !m
  return %0, %2 : !q, !m
}

// -----

// CHECK-LABEL: @cast_to_the_same_type(
// CHECK-NEXT: return %arg0 : tensor<2xi8>
!q = tensor<2x!tf_type.qint8>
func.func @cast_to_the_same_type(%x: !q) -> !q {
  %0 = "tf.Cast"(%x) : (!q) -> !q
  return %0 : !q
}

// -----

func.func @needs_qint(%x: tensor<2x!tf_type.qint8>, %bound: tensor<f32>) -> tensor<2xf32> {
  // expected-error@+1 {{failed to legalize operation 'tf.Dequantize', which needs its qint types}}
  %0 = "tf.Dequantize"(%x, %bound, %bound) : (tensor<2x!tf_type.qint8>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
