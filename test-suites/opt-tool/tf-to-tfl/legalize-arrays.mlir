// RUN: opt-tool --tfl-legalize-tf --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @shapes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x3xf32>, %[[ARG1:[^ ,]+]]: tensor<1x3xf32>) -> (tensor<2xi32>, tensor<2x3xf32>, tensor<2x4xf32>, tensor<1x3xf32>, tensor<3xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.shape"(%[[ARG0]]) : (tensor<?x3xf32>) -> tensor<2xi32>
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 1]> : tensor<2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.tile"(%[[ARG1]], %[[CST]]) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[}}0, 1], [1, 0]]> : tensor<2x2xi32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<5.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.padv2"(%[[ARG1]], %[[CST_0]], %[[CST_1]]) : (tensor<1x3xf32>, tensor<2x2xi32>, tensor<f32>) -> tensor<2x4xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<1> : tensor<1xi64>
// CHECK-NEXT:    %[[CST_3:[^ ,]+]] = arith.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.reverse_v2"(%[[ARG1]], %[[CST_3]]) : (tensor<1x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.squeeze"(%[[ARG1]]) <{squeeze_dims = [0]}> : (tensor<1x3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V3]], %[[V4]] : tensor<2xi32>, tensor<2x3xf32>, tensor<2x4xf32>, tensor<1x3xf32>, tensor<3xf32>
// CHECK-NEXT:  }
func.func @shapes(%x: tensor<?x3xf32>, %y: tensor<1x3xf32>) -> (tensor<2xi32>, tensor<2x3xf32>, tensor<2x4xf32>, tensor<1x3xf32>, tensor<3xf32>) {
  %0 = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %2 = "tf.Tile"(%y, %1) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %3 = "tf.Const"() {value = dense<[[0, 1], [1, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %4 = "tf.Const"() {value = dense<5.0> : tensor<f32>} : () -> tensor<f32>
  %5 = "tf.PadV2"(%y, %3, %4) : (tensor<1x3xf32>, tensor<2x2xi32>, tensor<f32>) -> tensor<2x4xf32>
  %6 = "tf.Const"() {value = dense<[1]> : tensor<1xi64>} : () -> tensor<1xi64>
  %7 = "tf.ReverseV2"(%y, %6) : (tensor<1x3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
  %8 = "tf.Squeeze"(%y) {squeeze_dims = [0]} : (tensor<1x3xf32>) -> tensor<3xf32>
  return %0, %2, %5, %7, %8 : tensor<2xi32>, tensor<2x3xf32>, tensor<2x4xf32>, tensor<1x3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @mirrored(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> (tensor<3x5xf32>, tensor<2x3xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}0, 1], [2, 0]]> : tensor<2x2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.mirror_pad"(%[[ARG0]], %[[CST]]) <{mode = #tfl<mirror_pad_attr REFLECT>}> : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<3x5xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[2, 3]> : tensor<2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.reverse_sequence"(%[[ARG0]], %[[CST_0]]) <{batch_dim = 0 : i32, seq_dim = 1 : i32}> : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<3x5xf32>, tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @mirrored(%x: tensor<2x3xf32>) -> (tensor<3x5xf32>, tensor<2x3xf32>) {
  %0 = "tf.Const"() {value = dense<[[0, 1], [2, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %1 = "tf.MirrorPad"(%x, %0) {mode = "REFLECT"} : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<3x5xf32>
  %2 = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %3 = "tf.ReverseSequence"(%x, %2) {seq_dim = 1} : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %1, %3 : tensor<3x5xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @joined(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3xf32>) -> (tensor<2x6xf32>, tensor<2x2x3xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.concatenation"(%[[ARG0]], %[[ARG1]]) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.pack"(%[[ARG0]], %[[ARG1]]) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2x3xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<2x6xf32>, tensor<2x2x3xf32>
// CHECK-NEXT:  }
func.func @joined(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> (tensor<2x6xf32>, tensor<2x2x3xf32>) {
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.ConcatV2"(%x, %y, %0) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<i32>) -> tensor<2x6xf32>
  %2 = "tf.Pack"(%x, %y) {axis = 1} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2x3xf32>
  return %1, %2 : tensor<2x6xf32>, tensor<2x2x3xf32>
}

// CHECK-LABEL: func.func @joined_on_unknown_axis(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3xf32>, %[[ARG2:[^ ,]+]]: tensor<i32>) -> tensor<?x?xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ConcatV2"(%[[ARG0]], %[[ARG1]], %[[ARG2]]) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<i32>) -> tensor<?x?xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<?x?xf32>
// CHECK-NEXT:  }
func.func @joined_on_unknown_axis(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>, %axis: tensor<i32>) -> tensor<?x?xf32> {
  %0 = "tf.ConcatV2"(%x, %y, %axis) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<i32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @parted(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<1x3xf32>, tensor<1x3xf32>, tensor<2x1xf32>, tensor<2x2xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = "tfl.unpack"(%[[ARG0]]) <{axis = 0 : i32, num = 2 : i32}> : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]]:2 = "tfl.split"(%[[CST]], %[[ARG0]]) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<2x3xf32>) -> (tensor<1x3xf32>, tensor<1x3xf32>)
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[1, 2]> : tensor<2xi64>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<[1, 2]> : tensor<2xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]]:2 = "tfl.split_v"(%[[ARG0]], %[[CST_2]], %[[CST_1]]) <{num_splits = 2 : i32}> : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x2xf32>)
// CHECK-NEXT:    return %[[V0]]#0, %[[V0]]#1, %[[V1]]#0, %[[V1]]#1, %[[V2]]#0, %[[V2]]#1 : tensor<3xf32>, tensor<3xf32>, tensor<1x3xf32>, tensor<1x3xf32>, tensor<2x1xf32>, tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @parted(%x: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<1x3xf32>, tensor<1x3xf32>, tensor<2x1xf32>, tensor<2x2xf32>) {
  %0:2 = "tf.Unpack"(%x) {axis = 0} : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  %1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %2:2 = "tf.Split"(%1, %x) : (tensor<i32>, tensor<2x3xf32>) -> (tensor<1x3xf32>, tensor<1x3xf32>)
  %3 = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi64>} : () -> tensor<2xi64>
  %4 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %5:2 = "tf.SplitV"(%x, %3, %4) : (tensor<2x3xf32>, tensor<2xi64>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x2xf32>)
  return %0#0, %0#1, %2#0, %2#1, %5#0, %5#1 : tensor<3xf32>, tensor<3xf32>, tensor<1x3xf32>, tensor<1x3xf32>, tensor<2x1xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @images(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x1xf32>) -> (tensor<4x1x1x1xf32>, tensor<1x1x1x4xf32>, tensor<1x4x4x1xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0> : tensor<2x2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.space_to_batch_nd"(%[[ARG0]], %[[CST]], %[[CST_0]]) : (tensor<1x2x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x1x1x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.space_to_depth"(%[[ARG0]]) <{block_size = 2 : i32}> : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x4xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<4> : tensor<2xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.resize_nearest_neighbor"(%[[ARG0]], %[[CST_1]]) <{align_corners = false, half_pixel_centers = true}> : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<1x4x4x1xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]] : tensor<4x1x1x1xf32>, tensor<1x1x1x4xf32>, tensor<1x4x4x1xf32>
// CHECK-NEXT:  }
func.func @images(%x: tensor<1x2x2x1xf32>) -> (tensor<4x1x1x1xf32>, tensor<1x1x1x4xf32>, tensor<1x4x4x1xf32>) {
  %0 = "tf.Const"() {value = dense<[2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<[[0, 0], [0, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %2 = "tf.SpaceToBatchND"(%x, %0, %1) : (tensor<1x2x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x1x1x1xf32>
  %3 = "tf.SpaceToDepth"(%x) {block_size = 2} : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x4xf32>
  %4 = "tf.Const"() {value = dense<[4, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %5 = "tf.ResizeNearestNeighbor"(%x, %4) {half_pixel_centers = true} : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<1x4x4x1xf32>
  return %2, %3, %5 : tensor<4x1x1x1xf32>, tensor<1x1x1x4xf32>, tensor<1x4x4x1xf32>
}

// CHECK-LABEL: func.func @picked(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x4xf32>) -> (tensor<2x4xf32>, tensor<3x1xf32>, tensor<2x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.gather"(%[[ARG0]], %[[CST]]) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<2x4xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<3> : tensor<1xi32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.gather"(%[[ARG0]], %[[CST_0]]) <{axis = 1 : i32, batch_dims = 0 : i32}> : (tensor<3x4xf32>, tensor<1xi32>) -> tensor<3x1xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<[1, 3]> : tensor<2xi64>
// CHECK-NEXT:    %[[CST_3:[^ ,]+]] = arith.constant dense<[3, 0]> : tensor<2xi64>
// CHECK-NEXT:    %[[CST_4:[^ ,]+]] = arith.constant dense<[1, -2]> : tensor<2xi64>
// CHECK-NEXT:    %[[CST_5:[^ ,]+]] = arith.constant dense<[1, 3]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_6:[^ ,]+]] = arith.constant dense<[3, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_7:[^ ,]+]] = arith.constant dense<[1, -2]> : tensor<2xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.strided_slice"(%[[ARG0]], %[[CST_5]], %[[CST_6]], %[[CST_7]]) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 2 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<3x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]] : tensor<2x4xf32>, tensor<3x1xf32>, tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @picked(%x: tensor<3x4xf32>) -> (tensor<2x4xf32>, tensor<3x1xf32>, tensor<2x2xf32>) {
  %0 = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Gather"(%x, %0) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  %2 = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  %3 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %4 = "tf.GatherV2"(%x, %2, %3) : (tensor<3x4xf32>, tensor<1xi32>, tensor<i32>) -> tensor<3x1xf32>
  %5 = "tf.Const"() {value = dense<[1, 3]> : tensor<2xi64>} : () -> tensor<2xi64>
  %6 = "tf.Const"() {value = dense<[3, 0]> : tensor<2xi64>} : () -> tensor<2xi64>
  %7 = "tf.Const"() {value = dense<[1, -2]> : tensor<2xi64>} : () -> tensor<2xi64>
  %8 = "tf.StridedSlice"(%x, %5, %6, %7) {end_mask = 2} : (tensor<3x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<2x2xf32>
  return %1, %4, %8 : tensor<2x4xf32>, tensor<3x1xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @placed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>, %[[ARG2:[^ ,]+]]: tensor<2xi32>) -> (tensor<2x3xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<3> : tensor<i32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.one_hot"(%[[ARG2]], %[[CST]], %[[CST_0]], %[[CST_1]]) <{axis = -1 : i32}> : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<{{\[\[}}3], [1]]> : tensor<2x1xi32>
// CHECK-NEXT:    %[[CST_3:[^ ,]+]] = arith.constant dense<4> : tensor<1xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.scatter_nd"(%[[CST_2]], %[[ARG1]], %[[CST_3]]) : (tensor<2x1xi32>, tensor<2xf32>, tensor<1xi32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[CST_4:[^ ,]+]] = arith.constant dense<1> : tensor<2x1xi32>
// CHECK-NEXT:    %[[CST_5:[^ ,]+]] = arith.constant dense<4> : tensor<1xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.scatter_nd"(%[[CST_4]], %[[ARG1]], %[[CST_5]]) : (tensor<2x1xi32>, tensor<2xf32>, tensor<1xi32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = tfl.add %[[ARG0]], %[[V2]] {fused_activation_function = "NONE"} : tensor<4xf32>
// CHECK-NEXT:    %[[CST_6:[^ ,]+]] = arith.constant dense<{{\[\[}}0], [2]]> : tensor<2x1xi32>
// CHECK-NEXT:    %[[CST_7:[^ ,]+]] = arith.constant dense<9.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.sparse_to_dense"(%[[CST_6]], %[[CST_3]], %[[ARG1]], %[[CST_7]]) : (tensor<2x1xi32>, tensor<1xi32>, tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V3]], %[[V4]] : tensor<2x3xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @placed(%x: tensor<4xf32>, %y: tensor<2xf32>, %n: tensor<2xi32>) -> (tensor<2x3xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %3 = "tf.OneHot"(%n, %0, %1, %2) : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  %4 = "tf.Const"() {value = dense<[[3], [1]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %5 = "tf.Const"() {value = dense<[4]> : tensor<1xi32>} : () -> tensor<1xi32>
  %6 = "tf.ScatterNd"(%4, %y, %5) : (tensor<2x1xi32>, tensor<2xf32>, tensor<1xi32>) -> tensor<4xf32>
  %7 = "tf.Const"() {value = dense<[[1], [1]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %8 = "tf.TensorScatterAdd"(%x, %7, %y) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
  %9 = "tf.Const"() {value = dense<[[0], [2]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %10 = "tf.Const"() {value = dense<9.0> : tensor<f32>} : () -> tensor<f32>
  %11 = "tf.SparseToDense"(%9, %5, %y, %10) : (tensor<2x1xi32>, tensor<1xi32>, tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  return %3, %6, %8, %11 : tensor<2x3xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @diagonals(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<-1> : tensor<i32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.matrix_diag"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.matrix_set_diag"(%[[ARG1]], %[[ARG0]]) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<2x2xf32>, tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @diagonals(%x: tensor<2xf32>, %m: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %3 = "tf.MatrixDiagV3"(%x, %0, %1, %1, %2) : (tensor<2xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<2x2xf32>
  %4 = "tf.MatrixSetDiagV3"(%m, %x, %0) : (tensor<2x2xf32>, tensor<2xf32>, tensor<i32>) -> tensor<2x2xf32>
  return %3, %4 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @upper_diagonal(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<3x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<-1> : tensor<i32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.MatrixDiagV3"(%[[ARG0]], %[[CST]], %[[CST_0]], %[[CST_0]], %[[CST_1]]) : (tensor<2xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<3x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3x3xf32>
// CHECK-NEXT:  }
func.func @upper_diagonal(%x: tensor<2xf32>) -> tensor<3x3xf32> {
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %3 = "tf.MatrixDiagV3"(%x, %0, %1, %1, %2) : (tensor<2xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<3x3xf32>
  return %3 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @suppression(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x4xf32>, %[[ARG1:[^ ,]+]]: tensor<3xf32>) -> (tensor<2xi32>, tensor<i32>, tensor<2xi32>, tensor<2xf32>, tensor<i32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2> : tensor<i32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<5.000000e-01> : tensor<f32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[SELECTED_INDICES:[^ ,]+]], %[[VALID_OUTPUTS:[^ ,]+]] = "tfl.non_max_suppression_v4"(%[[ARG0]], %[[ARG1]], %[[CST]], %[[CST_0]], %[[CST_1]]) : (tensor<3x4xf32>, tensor<3xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<2xi32>, tensor<i32>)
// CHECK-NEXT:    %[[SELECTED_INDICES_2:[^ ,]+]], %[[SELECTED_SCORES:[^ ,]+]], %[[VALID_OUTPUTS_3:[^ ,]+]] = "tfl.non_max_suppression_v5"(%[[ARG0]], %[[ARG1]], %[[CST]], %[[CST_0]], %[[CST_1]], %[[CST_1]]) : (tensor<3x4xf32>, tensor<3xf32>, tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<2xi32>, tensor<2xf32>, tensor<i32>)
// CHECK-NEXT:    return %[[SELECTED_INDICES]], %[[VALID_OUTPUTS]], %[[SELECTED_INDICES_2]], %[[SELECTED_SCORES]], %[[VALID_OUTPUTS_3]] : tensor<2xi32>, tensor<i32>, tensor<2xi32>, tensor<2xf32>, tensor<i32>
// CHECK-NEXT:  }
func.func @suppression(%boxes: tensor<3x4xf32>, %scores: tensor<3xf32>) -> (tensor<2xi32>, tensor<i32>, tensor<2xi32>, tensor<2xf32>, tensor<i32>) {
  %0 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Const"() {value = dense<0.5> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %3:2 = "tf.NonMaxSuppressionV4"(%boxes, %scores, %0, %1, %2) {pad_to_max_output_size = true} : (tensor<3x4xf32>, tensor<3xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<2xi32>, tensor<i32>)
  %4:3 = "tf.NonMaxSuppressionV5"(%boxes, %scores, %0, %1, %2, %2) {pad_to_max_output_size = true} : (tensor<3x4xf32>, tensor<3xf32>, tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<2xi32>, tensor<2xf32>, tensor<i32>)
  return %3#0, %3#1, %4#0, %4#1, %4#2 : tensor<2xi32>, tensor<i32>, tensor<2xi32>, tensor<2xf32>, tensor<i32>
}
