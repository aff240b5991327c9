// RUN: opt-tool %s -tf-broadcast-fold | FileCheck %s

// One broadcast must stay, or the result would shrink.
// CHECK-LABEL: @same_row_twice
// CHECK-NEXT: %[[WIDE:.*]] = "tf.BroadcastTo"
// CHECK-NEXT: "tf.Sub"(%arg0, %[[WIDE]])
func.func @same_row_twice(%row: tensor<3xf32>, %sizes: tensor<2xi32>) -> tensor<4x3xf32> {
  %0 = "tf.BroadcastTo"(%row, %sizes) : (tensor<3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %1 = "tf.Sub"(%0, %0) : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// A product broadcasts batches, but not the rows of a matrix.
// CHECK-LABEL: @product
// CHECK-NEXT: %[[WIDE:.*]] = "tf.BroadcastTo"(%arg1
// CHECK-NEXT: "tf.BatchMatMulV2"(%arg0, %[[WIDE]])
func.func @product(%matrix: tensor<3x3xf32>, %rows: tensor<2x1x3xf32>, %sizes: tensor<3xi32>) -> tensor<2x3x3xf32> {
  %0 = "tf.BroadcastTo"(%matrix, %sizes) : (tensor<3x3xf32>, tensor<3xi32>) -> tensor<2x3x3xf32>
  %1 = "tf.BroadcastTo"(%rows, %sizes) : (tensor<2x1x3xf32>, tensor<3xi32>) -> tensor<2x3x3xf32>
  %2 = "tf.BatchMatMulV2"(%0, %1) : (tensor<2x3x3xf32>, tensor<2x3x3xf32>) -> tensor<2x3x3xf32>
  return %2 : tensor<2x3x3xf32>
}
