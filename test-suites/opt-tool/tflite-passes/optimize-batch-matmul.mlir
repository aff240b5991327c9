// RUN: opt-tool --tfl-optimize-batch-matmul --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @weights(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x2x3xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}-1.250000e+00, 1.750000e+00], [1.250000e+00, 7.500000e-01], [2.500000e-01, -2.500000e-01], [-7.500000e-01, -1.250000e+00]]> : tensor<4x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose"(%[[ARG0]], %[[CST_0]]) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.fully_connected"(%[[V1]], %[[CST]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x3x2xf32>, tensor<4x2xf32>, none) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @weights(%x: tensor<2x2x3xf32>) -> tensor<2x3x4xf32> {
  %0 = arith.constant dense<[[-1.25, 1.25, 0.25, -0.75], [1.75, 0.75, -0.25, -1.25]]> : tensor<2x4xf32>
  %1 = "tfl.batch_matmul"(%x, %0) {adj_x = true} : (tensor<2x2x3xf32>, tensor<2x4xf32>) -> tensor<2x3x4xf32>
  return %1 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @weights_for_each_batch(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x2xf32>) -> tensor<2x3x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[\[}}-1.250000e+00], [1.250000e+00]], {{\[\[}}2.500000e-01], [-7.500000e-01]]]> : tensor<2x2x1xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[CST]]) : (tensor<2x3x2xf32>, tensor<2x2x1xf32>) -> tensor<2x3x1xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3x1xf32>
// CHECK-NEXT:  }
func.func @weights_for_each_batch(%x: tensor<2x3x2xf32>) -> tensor<2x3x1xf32> {
  %0 = arith.constant dense<[[[-1.25], [1.25]], [[0.25], [-0.75]]]> : tensor<2x2x1xf32>
  %1 = "tfl.batch_matmul"(%x, %0) : (tensor<2x3x2xf32>, tensor<2x2x1xf32>) -> tensor<2x3x1xf32>
  return %1 : tensor<2x3x1xf32>
}

// CHECK-LABEL: func.func @row_of_ones(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x4xf32>) -> tensor<2x1x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.sum"(%[[ARG0]], %[[V0]]) <{keep_dims = true}> : (tensor<2x3x4xf32>, tensor<1xi32>) -> tensor<2x1x4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2x1x4xf32>
// CHECK-NEXT:  }
func.func @row_of_ones(%y: tensor<2x3x4xf32>) -> tensor<2x1x4xf32> {
  %0 = arith.constant dense<1.0> : tensor<1x3xf32>
  %1 = "tfl.batch_matmul"(%0, %y) : (tensor<1x3xf32>, tensor<2x3x4xf32>) -> tensor<2x1x4xf32>
  return %1 : tensor<2x1x4xf32>
}

// CHECK-LABEL: func.func @layer_of_transpose(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x4xf32>) -> tensor<3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[ARG1]]) <{adj_x = false, adj_y = false}> : (tensor<3x2xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3x4xf32>
// CHECK-NEXT:  }
func.func @layer_of_transpose(%x: tensor<3x2xf32>, %y: tensor<2x4xf32>) -> tensor<3x4xf32> {
  %0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %1 = "tfl.transpose"(%y, %0) : (tensor<2x4xf32>, tensor<2xi32>) -> tensor<4x2xf32>
  %2 = "tfl.no_value"() {value} : () -> none
  %3 = "tfl.fully_connected"(%x, %1, %2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<4x2xf32>, none) -> tensor<3x4xf32>
  return %3 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @transposed_operand(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2x4xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[ARG1]]) <{adj_x = true}> : (tensor<2x2x3xf32>, tensor<2x2x4xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @transposed_operand(%x: tensor<2x2x3xf32>, %y: tensor<2x2x4xf32>) -> tensor<2x3x4xf32> {
  %0 = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %2 = "tfl.batch_matmul"(%1, %y) : (tensor<2x3x2xf32>, tensor<2x2x4xf32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @rotated_operand(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3x2xf32>) -> tensor<3x6xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[6, 2]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reshape"(%[[ARG1]], %[[CST]]) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<6x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[V0]]) <{adj_y = true}> : (tensor<3x2xf32>, tensor<6x2xf32>) -> tensor<3x6xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x6xf32>
// CHECK-NEXT:  }
func.func @rotated_operand(%x: tensor<3x2xf32>, %y: tensor<2x3x2xf32>) -> tensor<3x6xf32> {
  %0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %1 = "tfl.transpose"(%y, %0) : (tensor<2x3x2xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  %2 = arith.constant dense<[2, 6]> : tensor<2xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %4 = "tfl.batch_matmul"(%x, %3) : (tensor<3x2xf32>, tensor<2x6xf32>) -> tensor<3x6xf32>
  return %4 : tensor<3x6xf32>
}
