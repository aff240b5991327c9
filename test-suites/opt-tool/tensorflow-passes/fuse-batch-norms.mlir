// RUN: opt-tool %s -tf-gpu-op-fusion | FileCheck %s

!image = tensor<1x2x2x3xf32>
!row = tensor<3xf32>

// CHECK-LABEL: @residual
// CHECK-NEXT: "tf._FusedBatchNormEx"(%arg0, %arg1, %arg1, %arg1, %arg1, %arg0) <{activation_mode = "Relu"
// CHECK-NEXT: return %y, %batch_mean
func.func @residual(%x: !image, %c: !row) -> (!image, !row) {
  %0:6 = "tf.FusedBatchNormV3"(%x, %c, %c, %c, %c) {is_training = false}
    : (!image, !row, !row, !row, !row) -> (!image, !row, !row, !row, !row, !row)
  %1 = "tf.AddV2"(%0#0, %x) : (!image, !image) -> !image
  %2 = "tf.Relu"(%1) : (!image) -> !image
  return %2, %0#1 : !image, !row
}

// CHECK-LABEL: @side_input_needs_the_mean
// CHECK-NOT: _FusedBatchNormEx
func.func @side_input_needs_the_mean(%x: !image, %c: !row) -> !image {
  %0:6 = "tf.FusedBatchNormV3"(%x, %c, %c, %c, %c) {is_training = false}
    : (!image, !row, !row, !row, !row) -> (!image, !row, !row, !row, !row, !row)
  %1 = "tf.Mul"(%x, %0#1) : (!image, !row) -> !image
  %2 = "tf.AddV2"(%0#0, %1) : (!image, !image) -> !image
  %3 = "tf.Relu"(%2) : (!image) -> !image
  return %3 : !image
}
