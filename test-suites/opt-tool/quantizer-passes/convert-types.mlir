// RUN: opt-tool %s --convert-tf-quant-types --split-input-file --verify-diagnostics | FileCheck %s

// Only uniform ops still see qint values, through casts.

!s = tensor<f32>
!i = tensor<i32>
!q = tensor<2x2x!tf_type.qint8>
!m = tensor<2x2xf32>

func.func @relay(%x: !m, %held: !q) -> (!q, !m) {
  %s = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %z = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %0 = "tf.UniformQuantize"(%x, %s, %z) {quantization_min_val = -128, quantization_max_val = 127} : (!m, !s, !i) -> !q
  %1 = "tf.Identity"(%held) : (!q) -> !q
  %2 = "tf.UniformDequantize"(%1, %s, %z) {quantization_min_val = -128, quantization_max_val = 127} : (!q, !s, !i) -> !m
  return %0, %2 : !q, !m
}
