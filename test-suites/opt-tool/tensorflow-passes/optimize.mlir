// RUN: opt-tool %s -tf-optimize -split-input-file | FileCheck %s

!image = tensor<1x2x2x2xf32>

// CHECK-LABEL: @factor_per_channel
// CHECK-DAG: %[[FILTER:.*]] = "tf.Const"{{.*}}[1.500000e+01, 2.100000e+01], [1.500000e+01, 2.100000e+01]
// CHECK-DAG: %[[BIAS:.*]] = "tf.Const"{{.*}}dense<[5.000000e+00, 1.400000e+01]>
// CHECK: %[[CONV:.*]] = "tf.Conv2D"(%arg0, %[[FILTER]])
// CHECK-NEXT: "tf.AddV2"(%[[CONV]], %[[BIAS]])
// CHECK-NEXT: return
func.func @factor_per_channel(%x: !image) -> !image {
  %filter = arith.constant dense<3.0> : tensor<1x1x2x2xf32>
  %bias = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %factor = arith.constant dense<[5.0, 7.0]> : tensor<2xf32>
  %0 = "tf.Conv2D"(%x, %filter) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> !image
  %1 = "tf.BiasAdd"(%0, %bias) : (!image, tensor<2xf32>) -> !image
  %2 = "tf.Mul"(%1, %factor) : (!image, tensor<2xf32>) -> !image
  return %2 : !image
}

// CHECK-LABEL: @factor_per_column
// CHECK: "tf.Conv2D"
// CHECK-NEXT: "tf.Mul"
func.func @factor_per_column(%x: !image) -> !image {
  %filter = arith.constant dense<3.0> : tensor<1x1x2x2xf32>
  %factor = arith.constant dense<[[5.0], [7.0]]> : tensor<2x1xf32>
  %0 = "tf.Conv2D"(%x, %filter) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> !image
  %1 = "tf.Mul"(%0, %factor) : (!image, tensor<2x1xf32>) -> !image
  return %1 : !image
}

// CHECK-LABEL: @reshape_first
// CHECK: %[[ROW:.*]] = "tf.Reshape"(%arg0, {{.*}} -> tensor<1x5xi32>
// CHECK-NEXT: "tf.BroadcastTo"(%[[ROW]], {{.*}} -> tensor<4x5xi32>
func.func @reshape_first(%x: tensor<1x1x5xi32>, %wide: tensor<3xi32>, %flat: tensor<2xi32>) -> tensor<4x5xi32> {
  %0 = "tf.BroadcastTo"(%x, %wide) : (tensor<1x1x5xi32>, tensor<3xi32>) -> tensor<4x1x5xi32>
  %1 = "tf.Reshape"(%0, %flat) : (tensor<4x1x5xi32>, tensor<2xi32>) -> tensor<4x5xi32>
  return %1 : tensor<4x5xi32>
}

// -----

// The reshape comes first also where it keeps the rank.
// CHECK-LABEL: func.func @same_rank(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x1x5xf32>) -> tensor<3x5x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[3, 5, 1]> : tensor<3xi64>}> : () -> tensor<3xi64>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<[1, 5, 1]> : tensor<3xi64>}> : () -> tensor<3xi64>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Reshape"(%[[ARG0]], %[[CST_0]]) : (tensor<1x1x5xf32>, tensor<3xi64>) -> tensor<1x5x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.BroadcastTo"(%[[V0]], %[[CST]]) : (tensor<1x5x1xf32>, tensor<3xi64>) -> tensor<3x5x1xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x5x1xf32>
// CHECK-NEXT:  }
func.func @same_rank(%x: tensor<1x1x5xf32>) -> tensor<3x5x1xf32> {
  %wide = "tf.Const"() {value = dense<[1, 3, 5]> : tensor<3xi32>} : () -> tensor<3xi32>
  %last = "tf.Const"() {value = dense<[3, 5, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tf.BroadcastTo"(%x, %wide) : (tensor<1x1x5xf32>, tensor<3xi32>) -> tensor<1x3x5xf32>
  %1 = "tf.Reshape"(%0, %last) : (tensor<1x3x5xf32>, tensor<3xi32>) -> tensor<3x5x1xf32>
  return %1 : tensor<3x5x1xf32>
}
