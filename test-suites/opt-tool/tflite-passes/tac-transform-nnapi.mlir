// RUN: opt-tool --tfl-device-transform-nnapi %s | FileCheck %s

// CHECK: tfl.average_pool_2d{{.*}}filter_height = 4 : i32, filter_width = 6 : i32{{.*}} -> tensor<2x1x1x3xf32>
// CHECK-NEXT: tfl.reshape{{.*}} -> tensor<2x3xf32>
// CHECK-NEXT: tfl.mean{{.*}} -> tensor<2x4xf32>
func.func @means(%x: tensor<2x4x6x3xf32>) -> (tensor<2x3xf32>, tensor<2x4xf32>) {
  %spatial = arith.constant dense<[-2, 1]> : tensor<2xi32>
  %inner = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.mean"(%x, %spatial) {keep_dims = false} : (tensor<2x4x6x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.mean"(%x, %inner) {keep_dims = false} : (tensor<2x4x6x3xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  return %0, %1 : tensor<2x3xf32>, tensor<2x4xf32>
}
