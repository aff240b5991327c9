// RUN: opt-tool --tfl-device-transform-gpu --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @squared_difference(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Sub"(%[[ARG0]], %[[ARG1]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Mul"(%[[V0]], %[[V0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @squared_difference(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.squared_difference"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @split_by_sizes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x3xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x2xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.pseudo_const"() <{value = dense<[-1, -1, -1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.pseudo_const"() <{value = dense<[0, 0, 0, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.pseudo_const"() <{value = dense<[-1, -1, -1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.slice"(%[[ARG0]], %[[V2]], %[[V3]]) : (tensor<1x2x2x3xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x2x2x1xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tfl.slice"(%[[ARG0]], %[[V1]], %[[V0]]) : (tensor<1x2x2x3xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:    return %[[V4]], %[[V5]] : tensor<1x2x2x1xf32>, tensor<1x2x2x2xf32>
// CHECK-NEXT:  }
func.func @split_by_sizes(%x: tensor<1x2x2x3xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x2xf32>) {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %1 = arith.constant dense<3> : tensor<i32>
  %2:2 = "tfl.split_v"(%x, %0, %1) {num_splits = 2 : i32} : (tensor<1x2x2x3xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x2xf32>)
  return %2#0, %2#1 : tensor<1x2x2x1xf32>, tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @without_bias(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<-1.250000e+00> : tensor<1x1x1x1xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.conv_2d"(%[[ARG0]], %[[CST]], %[[V0]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x2x2x1xf32>
// CHECK-NEXT:  }
func.func @without_bias(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = arith.constant dense<[[[[-1.25]]]]> : tensor<1x1x1x1xf32>
  %1 = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.conv_2d"(%x, %0, %1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, none) -> tensor<1x2x2x1xf32>
  return %2 : tensor<1x2x2x1xf32>
}
