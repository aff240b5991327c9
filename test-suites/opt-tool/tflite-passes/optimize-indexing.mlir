// RUN: opt-tool --tfl-optimize --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @every_row(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
// CHECK-NEXT:    return %[[ARG0]], %[[ARG0]] : tensor<3x2xf32>, tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @every_row(%x: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
  %0 = arith.constant dense<[[0], [1], [2]]> : tensor<3x1xi32>
  %1 = "tfl.gather_nd"(%x, %0) : (tensor<3x2xf32>, tensor<3x1xi32>) -> tensor<3x2xf32>
  %2 = arith.constant dense<[3, 2]> : tensor<2xi32>
  %3 = "tfl.scatter_nd"(%0, %x, %2) : (tensor<3x1xi32>, tensor<3x2xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %1, %3 : tensor<3x2xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @rows_out_of_order(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}0], [2], [1]]> : tensor<3x1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.gather_nd"(%[[ARG0]], %[[CST]]) : (tensor<3x2xf32>, tensor<3x1xi32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @rows_out_of_order(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[[0], [2], [1]]> : tensor<3x1xi32>
  %1 = "tfl.gather_nd"(%x, %0) : (tensor<3x2xf32>, tensor<3x1xi32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @marks(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x1xi32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<3> : tensor<i32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<2> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reshape"(%[[ARG0]], %[[CST_2]]) : (tensor<2x1xi32>, tensor<1xi32>) -> tensor<2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.one_hot"(%[[V0]], %[[CST_1]], %[[CST_0]], %[[CST]]) <{axis = -1 : i32}> : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @marks(%x: tensor<2x1xi32>) -> tensor<2x3xf32> {
  %0 = arith.constant dense<[0, 1, 2]> : tensor<3xi32>
  %1 = "tfl.equal"(%x, %0) : (tensor<2x1xi32>, tensor<3xi32>) -> tensor<2x3xi1>
  %2 = "tfl.cast"(%1) : (tensor<2x3xi1>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @doubled_pixels(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x1x3x2xf32>) -> tensor<1x4x6x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[4, 6]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[1, 2, 3, 2]> : tensor<4xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reshape"(%[[ARG0]], %[[CST_0]]) : (tensor<2x1x3x2xf32>, tensor<4xi32>) -> tensor<1x2x3x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.resize_nearest_neighbor"(%[[V0]], %[[CST]]) <{align_corners = false, half_pixel_centers = false}> : (tensor<1x2x3x2xf32>, tensor<2xi32>) -> tensor<1x4x6x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x4x6x2xf32>
// CHECK-NEXT:  }
func.func @doubled_pixels(%x: tensor<2x1x3x2xf32>) -> tensor<1x4x6x2xf32> {
  %0 = arith.constant dense<[[0], [0], [1], [1]]> : tensor<4x1xi32>
  %1 = "tfl.gather_nd"(%x, %0) : (tensor<2x1x3x2xf32>, tensor<4x1xi32>) -> tensor<4x1x3x2xf32>
  %2 = arith.constant dense<[2, 1, 0, 3]> : tensor<4xi32>
  %3 = "tfl.transpose"(%1, %2) : (tensor<4x1x3x2xf32>, tensor<4xi32>) -> tensor<3x1x4x2xf32>
  %4 = arith.constant dense<[[0], [0], [1], [1], [2], [2]]> : tensor<6x1xi32>
  %5 = "tfl.gather_nd"(%3, %4) : (tensor<3x1x4x2xf32>, tensor<6x1xi32>) -> tensor<6x1x4x2xf32>
  %6 = arith.constant dense<[1, 2, 0, 3]> : tensor<4xi32>
  %7 = "tfl.transpose"(%5, %6) : (tensor<6x1x4x2xf32>, tensor<4xi32>) -> tensor<1x4x6x2xf32>
  return %7 : tensor<1x4x6x2xf32>
}

// CHECK-LABEL: func.func @two_of_the_four_greatest(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x6xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2> : tensor<i32>
// CHECK-NEXT:    %[[VALUES:[^ ,]+]], %[[INDICES:[^ ,]+]] = "tfl.topk_v2"(%[[ARG0]], %[[CST]]) : (tensor<2x6xf32>, tensor<i32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
// CHECK-NEXT:    return %[[VALUES]], %[[INDICES]] : tensor<2x2xf32>, tensor<2x2xi32>
// CHECK-NEXT:  }
func.func @two_of_the_four_greatest(%x: tensor<2x6xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
  %0 = arith.constant dense<4> : tensor<i32>
  %1:2 = "tfl.topk_v2"(%x, %0) : (tensor<2x6xf32>, tensor<i32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
  %2 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %3 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %4 = "tfl.slice"(%1#0, %2, %3) : (tensor<2x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  %5 = "tfl.slice"(%1#1, %2, %3) : (tensor<2x4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %4, %5 : tensor<2x2xf32>, tensor<2x2xi32>
}

// CHECK-LABEL: func.func @middle_of_the_greatest(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x6xf32>) -> tensor<2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[0, 1]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<4> : tensor<i32>
// CHECK-NEXT:    %[[VALUES:[^ ,]+]], %[[INDICES:[^ ,]+]] = "tfl.topk_v2"(%[[ARG0]], %[[CST_1]]) : (tensor<2x6xf32>, tensor<i32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.slice"(%[[VALUES]], %[[CST_0]], %[[CST]]) : (tensor<2x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @middle_of_the_greatest(%x: tensor<2x6xf32>) -> tensor<2x2xf32> {
  %0 = arith.constant dense<4> : tensor<i32>
  %1:2 = "tfl.topk_v2"(%x, %0) : (tensor<2x6xf32>, tensor<i32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
  %2 = arith.constant dense<[0, 1]> : tensor<2xi32>
  %3 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %4 = "tfl.slice"(%1#0, %2, %3) : (tensor<2x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %4 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @whole_slice(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<?x3xf32>
// CHECK-NEXT:  }
func.func @whole_slice(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %1 = arith.constant dense<[-1, 3]> : tensor<2xi32>
  %2 = "tfl.slice"(%x, %0, %1) : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %2 : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @plain_slice(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4x3xf32>) -> tensor<2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<2> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.slice"(%[[ARG0]], %[[CST]], %[[CST_0]]) : (tensor<4x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @plain_slice(%x: tensor<4x3xf32>) -> tensor<2x2xf32> {
  %0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %1 = arith.constant dense<[3, 2]> : tensor<2xi32>
  %2 = arith.constant dense<[1, 1]> : tensor<2xi32>
  %3 = "tfl.strided_slice"(%x, %0, %1, %2) {begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32} : (tensor<4x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @slice_from_the_end(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4x3xf32>) -> tensor<2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[-3, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[3, 2]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.strided_slice"(%[[ARG0]], %[[CST]], %[[CST_0]], %[[CST_1]]) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<4x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @slice_from_the_end(%x: tensor<4x3xf32>) -> tensor<2x2xf32> {
  %0 = arith.constant dense<[-3, 0]> : tensor<2xi32>
  %1 = arith.constant dense<[3, 2]> : tensor<2xi32>
  %2 = arith.constant dense<[1, 1]> : tensor<2xi32>
  %3 = "tfl.strided_slice"(%x, %0, %1, %2) {begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32} : (tensor<4x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @picked_bytes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<5x2xi8>) -> tensor<2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[3, 1]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.gather"(%[[ARG0]], %[[CST]]) <{axis = 0 : i32}> : (tensor<5x2xi8>, tensor<2xi32>) -> tensor<2x2xi8>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.cast"(%[[V0]]) : (tensor<2x2xi8>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @picked_bytes(%x: tensor<5x2xi8>) -> tensor<2x2xf32> {
  %0 = "tfl.cast"(%x) : (tensor<5x2xi8>) -> tensor<5x2xf32>
  %1 = arith.constant dense<[3, 1]> : tensor<2xi32>
  %2 = "tfl.gather"(%0, %1) {axis = 0 : i32} : (tensor<5x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}
