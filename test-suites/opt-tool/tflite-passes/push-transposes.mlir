// RUN: opt-tool --tfl-push-transpose-through-ewise --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @both(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.sub %[[ARG0]], %[[ARG1]] {fused_activation_function = "NONE"} : tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose"(%[[V0]], %[[CST]]) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @both(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = "tfl.transpose"(%y, %0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %3 = "tfl.sub"(%1, %2) {fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @with_constant(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[\[}}-2.500000e-01], [-1.250000e+00], [1.250000e+00]], {{\[\[}}2.500000e-01], [-7.500000e-01], [1.750000e+00]]]> : tensor<2x3x1xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.mul(%[[ARG0]], %[[CST_0]]) <{fused_activation_function = "NONE"}> : (tensor<2x3x4xf32>, tensor<2x3x1xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose"(%[[V0]], %[[CST]]) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4x2x3xf32>
// CHECK-NEXT:  }
func.func @with_constant(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %2 = arith.constant dense<[[-0.25, -1.25, 1.25], [0.25, -0.75, 1.75]]> : tensor<2x3xf32>
  %3 = "tfl.mul"(%1, %2) {fused_activation_function = "NONE"} : (tensor<4x2x3xf32>, tensor<2x3xf32>) -> tensor<4x2x3xf32>
  return %3 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func.func @only_one(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.transpose"(%[[ARG0]], %[[CST]]) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = tfl.add %[[V0]], %[[ARG1]] {fused_activation_function = "NONE"} : tensor<3x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @only_one(%x: tensor<2x3xf32>, %y: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = "tfl.add"(%1, %y) {fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @other_orders(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x2x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.transpose"(%[[ARG0]], %[[CST_0]]) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose"(%[[ARG1]], %[[CST]]) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = tfl.add %[[V0]], %[[V1]] {fused_activation_function = "NONE"} : tensor<2x2x2xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x2x2xf32>
// CHECK-NEXT:  }
func.func @other_orders(%x: tensor<2x2x2xf32>, %y: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
  %2 = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %3 = "tfl.transpose"(%y, %2) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
  %4 = "tfl.add"(%1, %3) {fused_activation_function = "NONE"} : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %4 : tensor<2x2x2xf32>
}
