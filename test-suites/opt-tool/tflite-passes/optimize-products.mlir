// RUN: opt-tool --tfl-optimize --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @constant_on_the_left(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x4xf32>) -> tensor<3x4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[}}-1.250000e+00, 1.250000e+00], [2.500000e-01, -7.500000e-01], [1.750000e+00, 7.500000e-01]]> : tensor<3x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[CST_0]]) <{adj_x = true, adj_y = true}> : (tensor<2x4xf32>, tensor<3x2xf32>) -> tensor<4x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose"(%[[V0]], %[[CST]]) : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<3x4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x4xf32>
// CHECK-NEXT:  }
func.func @constant_on_the_left(%y: tensor<2x4xf32>) -> tensor<3x4xf32> {
  %0 = arith.constant dense<[[-1.25, 1.25], [0.25, -0.75], [1.75, 0.75]]> : tensor<3x2xf32>
  %1 = "tfl.batch_matmul"(%0, %y) : (tensor<3x2xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @flattened_rows(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x4xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[ARG1]]) : (tensor<2x3x2xf32>, tensor<2x4xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @flattened_rows(%x: tensor<2x3x2xf32>, %y: tensor<2x4xf32>) -> tensor<2x3x4xf32> {
  %0 = arith.constant dense<[6, 2]> : tensor<2xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<6x2xf32>
  %2 = "tfl.batch_matmul"(%1, %y) : (tensor<6x2xf32>, tensor<2x4xf32>) -> tensor<6x4xf32>
  %3 = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %4 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @flattened_rows_and_columns(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2x2xf32>) -> tensor<2x3x2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 3, 2, 2]> : tensor<4xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[2, 4]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reshape"(%[[ARG1]], %[[CST_0]]) : (tensor<2x2x2xf32>, tensor<2xi32>) -> tensor<2x4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[V0]]) : (tensor<2x3x2xf32>, tensor<2x4xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.reshape"(%[[V1]], %[[CST]]) : (tensor<2x3x4xf32>, tensor<4xi32>) -> tensor<2x3x2x2xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x3x2x2xf32>
// CHECK-NEXT:  }
func.func @flattened_rows_and_columns(%x: tensor<2x3x2xf32>, %y: tensor<2x2x2xf32>) -> tensor<2x3x2x2xf32> {
  %0 = arith.constant dense<[6, 2]> : tensor<2xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<6x2xf32>
  %2 = arith.constant dense<[2, 4]> : tensor<2xi32>
  %3 = "tfl.reshape"(%y, %2) : (tensor<2x2x2xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  %4 = "tfl.batch_matmul"(%1, %3) : (tensor<6x2xf32>, tensor<2x4xf32>) -> tensor<6x4xf32>
  %5 = arith.constant dense<[2, 3, 2, 2]> : tensor<4xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<6x4xf32>, tensor<4xi32>) -> tensor<2x3x2x2xf32>
  return %6 : tensor<2x3x2x2xf32>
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

// CHECK-LABEL: func.func @rotated_product(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3x2xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG1]], %[[ARG0]]) <{adj_x = false, adj_y = true}> : (tensor<2x3x2xf32>, tensor<4x2xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @rotated_product(%w: tensor<4x2xf32>, %y: tensor<2x3x2xf32>) -> tensor<2x3x4xf32> {
  %0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %1 = "tfl.transpose"(%y, %0) : (tensor<2x3x2xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  %2 = arith.constant dense<[2, 6]> : tensor<2xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %4 = "tfl.batch_matmul"(%w, %3) : (tensor<4x2xf32>, tensor<2x6xf32>) -> tensor<4x6xf32>
  %5 = arith.constant dense<[4, 2, 3]> : tensor<3xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<4x6xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %7 = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %8 = "tfl.transpose"(%6, %7) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %8 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @transposed_matrix(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<4x2xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[ARG1]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x3x2xf32>, tensor<4x2xf32>, none) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @transposed_matrix(%x: tensor<2x3x2xf32>, %y: tensor<4x2xf32>) -> tensor<2x3x4xf32> {
  %0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %1 = "tfl.transpose"(%y, %0) : (tensor<4x2xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  %2 = "tfl.batch_matmul"(%x, %1) : (tensor<2x3x2xf32>, tensor<2x4xf32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @transposed_product(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2x4xf32>) -> tensor<2x4x3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG1]], %[[ARG0]]) <{adj_x = true, adj_y = true}> : (tensor<2x2x4xf32>, tensor<2x3x2xf32>) -> tensor<2x4x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x4x3xf32>
// CHECK-NEXT:  }
func.func @transposed_product(%x: tensor<2x3x2xf32>, %y: tensor<2x2x4xf32>) -> tensor<2x4x3xf32> {
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<2x3x2xf32>, tensor<2x2x4xf32>) -> tensor<2x3x4xf32>
  %1 = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %2 = "tfl.transpose"(%0, %1) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<2x4x3xf32>
  return %2 : tensor<2x4x3xf32>
}

// CHECK-LABEL: func.func @transposed_batch(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2x4xf32>) -> tensor<3x2x4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[ARG1]]) : (tensor<2x3x2xf32>, tensor<2x2x4xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose"(%[[V0]], %[[CST]]) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x2x4xf32>
// CHECK-NEXT:  }
func.func @transposed_batch(%x: tensor<2x3x2xf32>, %y: tensor<2x2x4xf32>) -> tensor<3x2x4xf32> {
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<2x3x2xf32>, tensor<2x2x4xf32>) -> tensor<2x3x4xf32>
  %1 = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %2 = "tfl.transpose"(%0, %1) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
  return %2 : tensor<3x2x4xf32>
}
