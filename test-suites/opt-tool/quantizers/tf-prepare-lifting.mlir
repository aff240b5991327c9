// RUN: opt-tool %s --quant-prepare-lifting --verify-results | FileCheck %s

!image = tensor<1x2x2x2xf32>
!v = tensor<2xf32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func @batch_norm
// CHECK-DAG: dense<{{\[\[\[\[}}1.000000e+00, 6.000000e+00], [2.000000e+00, 1.200000e+01]]]]>
// CHECK-DAG: dense<[0.000000e+00, -3.000000e+00]>
// CHECK: %[[SUMS:.*]] = "tf.Conv2D"(%arg0,
// CHECK-NEXT: "tf.BiasAdd"(%[[SUMS]],
// CHECK-NEXT: return
func.func @batch_norm(%x: !image) -> !image {
  %w = arith.constant dense<[[[[1.0, 2.0], [2.0, 4.0]]]]> : tensor<1x1x2x2xf32>
  %scale = "tf.Const"() {value = dense<[2.0, 6.0]> : !v} : () -> !v
  %one = "tf.Const"() {value = dense<1.0> : !v} : () -> !v
  %mean = "tf.Const"() {value = dense<[1.0, 1.0]> : !v} : () -> !v
  %offset = "tf.Const"() {value = dense<[1.0, 0.0]> : !v} : () -> !v
  %variance = "tf.Const"() {value = dense<3.0> : !v} : () -> !v
  %0 = "tf.StopGradient"(%x) : (!image) -> !image
  %1 = "tf.Conv2D"(%0, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> !image
  %2 = "tf.Identity"(%1) : (!image) -> !image
  %3:6 = "tf.FusedBatchNormV3"(%2, %scale, %offset, %mean, %variance) {epsilon = 1.0 : f32, is_training = false} : (!image, !v, !v, !v, !v) -> (!image, !v, !v, !v, !v, !v)
  return %3#0 : !image
}

// The channels of transposed weights are their rows.
// CHECK-LABEL: func @transposed
// CHECK: dense<{{\[\[}}2.000000e+00, 4.000000e+00], [3.000000e+01, 4.000000e+01]]>
// CHECK-NOT: tf.Mul"
func.func @transposed(%x: !m) -> !m {
  %w = "tf.Const"() {value = dense<[[1.0, 2.0], [3.0, 4.0]]> : !m} : () -> !m
  %c = "tf.Const"() {value = dense<[2.0, 10.0]> : !v} : () -> !v
  %0 = "tf.MatMul"(%x, %w) {transpose_b = true} : (!m, !m) -> !m
  %1 = "tf.Mul"(%0, %c) : (!m, !v) -> !m
  return %1 : !m
}

// CHECK-LABEL: func @channels_first
// CHECK: tf.FusedBatchNormV3
func.func @channels_first(%x: !image, %v: !v) -> !image {
  %0:6 = "tf.FusedBatchNormV3"(%x, %v, %v, %v, %v) {data_format = "NCHW", is_training = false} : (!image, !v, !v, !v, !v) -> (!image, !v, !v, !v, !v, !v)
  return %0#0 : !image
}

// CHECK-LABEL: func @computed_weights
// CHECK-NOT: tf.BroadcastTo
// CHECK: tf.MatMul
func.func @computed_weights(%x: tensor<1x64xf32>) -> tensor<1x64xf32> {
  %c = "tf.Const"() {value = dense<0.5> : tensor<f32>} : () -> tensor<f32>
  %shape = "tf.Const"() {value = dense<64> : tensor<2xi32>} : () -> tensor<2xi32>
  %w = "tf.BroadcastTo"(%c, %shape) : (tensor<f32>, tensor<2xi32>) -> tensor<64x64xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x64xf32>, tensor<64x64xf32>) -> tensor<1x64xf32>
  return %0 : tensor<1x64xf32>
}
