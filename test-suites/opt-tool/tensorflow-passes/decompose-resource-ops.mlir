// RUN: opt-tool %s --tf-device-decompose-resource-ops --split-input-file --verify-diagnostics | FileCheck %s

// Updates become reads, arithmetic and writes.

!v = tensor<4xf32>
!s = tensor<f32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @descent(%w: !r, %rate: !s, %g: !v) {
  "tf.ResourceApplyGradientDescent"(%w, %rate, %g) : (!r, !s, !v) -> ()
  return
}

// -----

!v = tensor<4xf32>
!s = tensor<f32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @ftrl(%w: !r, %sum: !r, %linear: !r, %g: !v, %rate: !s, %l1: !s, %l2: !s, %shrink: !s, %power: !s) {
  "tf.ResourceApplyFtrlV2"(%w, %sum, %linear, %g, %rate, %l1, %l2, %shrink, %power) {multiply_linear_by_lr = true}
    : (!r, !r, !r, !v, !s, !s, !s, !s, !s) -> ()
  return
}

// -----

!i = tensor<i32>

func.func @three_fry(%state: tensor<!tf_type.resource<tensor<2xi64>>>, %count: tensor<ui64>) -> tensor<3xi64> {
  %algorithm = "tf.Const"() {value = dense<2> : !i} : () -> !i
  %0 = "tf.RngReadAndSkip"(%state, %algorithm, %count)
    : (tensor<!tf_type.resource<tensor<2xi64>>>, !i, tensor<ui64>) -> tensor<3xi64>
  return %0 : tensor<3xi64>
}
