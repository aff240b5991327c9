// RUN: opt-tool --tfl-optimize-broadcast-like --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @absorbed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.add(%[[ARG0]], %[[ARG1]]) <{fused_activation_function = "NONE"}> : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = tfl.mul(%[[ARG1]], %[[CST]]) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<2x3xf32>, tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @absorbed(%x: tensor<3xf32>, %y: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %1 = "tfl.broadcast_to"(%x, %0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %2 = "tfl.add"(%1, %y) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = arith.constant dense<2.0> : tensor<2x3xf32>
  %4 = "tfl.mul"(%y, %3) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2, %4 : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @needed_for_the_shape(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x1xf32>) -> tensor<4x2x3xi1> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[4, 2, 3]> : tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.broadcast_to"(%[[ARG0]], %[[CST]]) : (tensor<3xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = tfl.less(%[[V0]], %[[ARG1]]) : (tensor<4x2x3xf32>, tensor<2x1xf32>) -> tensor<4x2x3xi1>
// CHECK-NEXT:    return %[[V1]] : tensor<4x2x3xi1>
// CHECK-NEXT:  }
func.func @needed_for_the_shape(%x: tensor<3xf32>, %y: tensor<2x1xf32>) -> tensor<4x2x3xi1> {
  %0 = arith.constant dense<[4, 2, 3]> : tensor<3xi32>
  %1 = "tfl.broadcast_to"(%x, %0) : (tensor<3xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %2 = "tfl.less"(%1, %y) : (tensor<4x2x3xf32>, tensor<2x1xf32>) -> tensor<4x2x3xi1>
  return %2 : tensor<4x2x3xi1>
}

// CHECK-LABEL: func.func @unknown_sizes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>, %[[ARG1:[^ ,]+]]: tensor<?x3xf32>, %[[ARG2:[^ ,]+]]: tensor<2xi32>) -> tensor<?x3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.broadcast_to"(%[[ARG0]], %[[ARG2]]) : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = tfl.add %[[V0]], %[[ARG1]] {fused_activation_function = "NONE"} : tensor<?x3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<?x3xf32>
// CHECK-NEXT:  }
func.func @unknown_sizes(%x: tensor<3xf32>, %y: tensor<?x3xf32>, %shape: tensor<2xi32>) -> tensor<?x3xf32> {
  %0 = "tfl.broadcast_to"(%x, %shape) : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %1 = "tfl.add"(%0, %y) {fused_activation_function = "NONE"} : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @postponed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 3]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.exp"(%[[ARG0]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.broadcast_to"(%[[V0]], %[[CST]]) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @postponed(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %1 = "tfl.broadcast_to"(%x, %0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %2 = "tfl.exp"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @batch(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2x4xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[ARG1]]) : (tensor<1x3x2xf32>, tensor<2x2x4xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @batch(%x: tensor<1x3x2xf32>, %y: tensor<2x2x4xf32>) -> tensor<2x3x4xf32> {
  %0 = arith.constant dense<[2, 3, 2]> : tensor<3xi32>
  %1 = "tfl.broadcast_to"(%x, %0) : (tensor<1x3x2xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %2 = "tfl.batch_matmul"(%1, %y) : (tensor<2x3x2xf32>, tensor<2x2x4xf32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @sum_across(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2> : tensor<1xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.sum"(%[[ARG0]], %[[CST_0]]) <{keep_dims = false}> : (tensor<1x3xf32>, tensor<1xi32>) -> tensor<1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.broadcast_to"(%[[V0]], %[[CST]]) : (tensor<1xf32>, tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @sum_across(%x: tensor<1x3xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %1 = "tfl.broadcast_to"(%x, %0) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %2 = arith.constant dense<[1]> : tensor<1xi32>
  %3 = "tfl.sum"(%1, %2) {keep_dims = false} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// CHECK-LABEL: func.func @sum_along(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0> : tensor<1xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[2, 3]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.broadcast_to"(%[[ARG0]], %[[CST_0]]) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.sum"(%[[V0]], %[[CST]]) <{keep_dims = false}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @sum_along(%x: tensor<1x3xf32>) -> tensor<3xf32> {
  %0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %1 = "tfl.broadcast_to"(%x, %0) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %2 = arith.constant dense<[0]> : tensor<1xi32>
  %3 = "tfl.sum"(%1, %2) {keep_dims = false} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<3xf32>
  return %3 : tensor<3xf32>
}
