// Written by Inputs/record.py. The expected values are TensorFlow's.
// RUN: opt-tool --interpret --split-input-file %s
// RUN: opt-tool --canonicalize --split-input-file %s | FileCheck %s
// RUN: opt-tool --canonicalize --interpret --split-input-file %s
// CHECK-NOT: "tf.{{.*}}"(%

func.func @OnesLike_1() {
  %v0 = arith.constant dense<[[[-2, 0]], [[1, -2]]]> : tensor<2x1x2xi32>
  %v1 = "tf.OnesLike"(%v0) : (tensor<2x1x2xi32>) -> (tensor<2x1x2xi32>)
  check.expect_eq_const %v1, dense<[[[1, 1]], [[1, 1]]]> : tensor<2x1x2xi32>
  return
}

// -----

func.func @Rank_1() {
  %v0 = arith.constant dense<[[[-2, 0]], [[1, -2]]]> : tensor<2x1x2xi32>
  %v1 = "tf.Rank"(%v0) : (tensor<2x1x2xi32>) -> (tensor<i32>)
  check.expect_eq_const %v1, dense<3> : tensor<i32>
  return
}

// -----

func.func @Shape_1() {
  %v0 = arith.constant dense<[[[-2, 0]], [[1, -2]]]> : tensor<2x1x2xi32>
  %v1 = "tf.Shape"(%v0) : (tensor<2x1x2xi32>) -> (tensor<3xi32>)
  check.expect_eq_const %v1, dense<[2, 1, 2]> : tensor<3xi32>
  return
}

// -----

func.func @Size_1() {
  %v0 = arith.constant dense<[[[-2, 0]], [[1, -2]]]> : tensor<2x1x2xi32>
  %v1 = "tf.Size"(%v0) : (tensor<2x1x2xi32>) -> (tensor<i32>)
  check.expect_eq_const %v1, dense<4> : tensor<i32>
  return
}

// -----

func.func @Squeeze_1() {
  %v0 = arith.constant dense<[[[-2, 0]], [[1, -2]]]> : tensor<2x1x2xi32>
  %v1 = "tf.Squeeze"(%v0) : (tensor<2x1x2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v1, dense<[[-2, 0], [1, -2]]> : tensor<2x2xi32>
  return
}

// -----

func.func @Where_1() {
  %v0 = arith.constant dense<[[[-2, 0]], [[1, -2]]]> : tensor<2x1x2xi32>
  %v1 = "tf.Where"(%v0) : (tensor<2x1x2xi32>) -> (tensor<3x3xi64>)
  check.expect_eq_const %v1, dense<[[0, 0, 0], [1, 0, 0], [1, 0, 1]]> : tensor<3x3xi64>
  return
}

// -----

func.func @ZerosLike_1() {
  %v0 = arith.constant dense<[[[-2, 0]], [[1, -2]]]> : tensor<2x1x2xi32>
  %v1 = "tf.ZerosLike"(%v0) : (tensor<2x1x2xi32>) -> (tensor<2x1x2xi32>)
  check.expect_eq_const %v1, dense<[[[0, 0]], [[0, 0]]]> : tensor<2x1x2xi32>
  return
}

// -----

func.func @BroadcastArgs_1() {
  %v0 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %v1 = arith.constant dense<[3]> : tensor<1xi32>
  %v2 = "tf.BroadcastArgs"(%v0, %v1) : (tensor<2xi32>, tensor<1xi32>) -> (tensor<2xi32>)
  check.expect_eq_const %v2, dense<[2, 3]> : tensor<2xi32>
  return
}

// -----

func.func @BroadcastGradientArgs_1() {
  %v0 = arith.constant dense<[2, 1, 4]> : tensor<3xi32>
  %v1 = arith.constant dense<[3, 1]> : tensor<2xi32>
  %v2, %v2_1 = "tf.BroadcastGradientArgs"(%v0, %v1) : (tensor<3xi32>, tensor<2xi32>) -> (tensor<1xi32>, tensor<2xi32>)
  check.expect_eq_const %v2, dense<[1]> : tensor<1xi32>
  check.expect_eq_const %v2_1, dense<[0, 2]> : tensor<2xi32>
  return
}

// -----

func.func @ConcatOffset_1() {
  %v0 = arith.constant dense<1> : tensor<i32>
  %v1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %v2 = arith.constant dense<[2, 4]> : tensor<2xi32>
  %v3 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %v4, %v4_1, %v4_2 = "tf.ConcatOffset"(%v0, %v1, %v2, %v3) : (tensor<i32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>)
  check.expect_eq_const %v4, dense<[0, 0]> : tensor<2xi32>
  check.expect_eq_const %v4_1, dense<[0, 3]> : tensor<2xi32>
  check.expect_eq_const %v4_2, dense<[0, 7]> : tensor<2xi32>
  return
}

// -----

func.func @DataFormatDimMap_1() {
  %v0 = arith.constant dense<[0, -1, 2]> : tensor<3xi32>
  %v1 = "tf.DataFormatDimMap"(%v0) : (tensor<3xi32>) -> (tensor<3xi32>)
  check.expect_eq_const %v1, dense<[0, 1, 3]> : tensor<3xi32>
  return
}

// -----

func.func @DataFormatVecPermute_1() {
  %v0 = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %v1 = "tf.DataFormatVecPermute"(%v0) : (tensor<4xi32>) -> (tensor<4xi32>)
  check.expect_eq_const %v1, dense<[1, 4, 2, 3]> : tensor<4xi32>
  return
}

// -----

func.func @InvertPermutation_1() {
  %v0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %v1 = "tf.InvertPermutation"(%v0) : (tensor<3xi32>) -> (tensor<3xi32>)
  check.expect_eq_const %v1, dense<[1, 2, 0]> : tensor<3xi32>
  return
}

// -----

func.func @Fill_1() {
  %v0 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %v1 = arith.constant dense<1.5> : tensor<f32>
  %v2 = "tf.Fill"(%v0, %v1) : (tensor<2xi32>, tensor<f32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.5], [1.5]]> : tensor<2x1xf32>
  return
}

// -----

func.func @LinSpace_1() {
  %v0 = arith.constant dense<1.0> : tensor<f32>
  %v1 = arith.constant dense<2.0> : tensor<f32>
  %v2 = arith.constant dense<4> : tensor<i32>
  %v3 = "tf.LinSpace"(%v0, %v1, %v2) : (tensor<f32>, tensor<f32>, tensor<i32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v3, dense<[1.0, 1.333333, 1.666667, 2.0]> : tensor<4xf32>
  return
}

// -----

func.func @OneHot_1() {
  %v0 = arith.constant dense<[[0, -1], [2, 1]]> : tensor<2x2xi32>
  %v1 = arith.constant dense<3> : tensor<i32>
  %v2 = arith.constant dense<2.0> : tensor<f32>
  %v3 = arith.constant dense<0.5> : tensor<f32>
  %v4 = "tf.OneHot"(%v0, %v1, %v2, %v3) {axis = 1} : (tensor<2x2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<2x3x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[[2.0, 0.5], [0.5, 0.5], [0.5, 0.5]], [[0.5, 0.5], [0.5, 2.0], [2.0, 0.5]]]> : tensor<2x3x2xf32>
  return
}

// -----

func.func @Range_1() {
  %v0 = arith.constant dense<5> : tensor<i32>
  %v1 = arith.constant dense<-2> : tensor<i32>
  %v2 = arith.constant dense<-3> : tensor<i32>
  %v3 = "tf.Range"(%v0, %v1, %v2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<3xi32>)
  check.expect_eq_const %v3, dense<[5, 2, -1]> : tensor<3xi32>
  return
}

// -----

func.func @Range_2() {
  %v0 = arith.constant dense<0.5> : tensor<f32>
  %v1 = arith.constant dense<2.0> : tensor<f32>
  %v2 = arith.constant dense<0.375> : tensor<f32>
  %v3 = "tf.Range"(%v0, %v1, %v2) : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v3, dense<[0.5, 0.875, 1.25, 1.625]> : tensor<4xf32>
  return
}

// -----

func.func @Bitcast_1() {
  %v0 = arith.constant dense<[-8, -3]> : tensor<2xi32>
  %v1 = "tf.Bitcast"(%v0) : (tensor<2xi32>) -> (tensor<2x2xi16>)
  check.expect_eq_const %v1, dense<[[-8, -1], [-3, -1]]> : tensor<2x2xi16>
  return
}

// -----

func.func @BroadcastTo_1() {
  %v0 = arith.constant dense<[[-0.5], [0.25]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[2, 2, 2]> : tensor<3xi32>
  %v2 = "tf.BroadcastTo"(%v0, %v1) : (tensor<2x1xf32>, tensor<3xi32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[-0.5, -0.5], [0.25, 0.25]], [[-0.5, -0.5], [0.25, 0.25]]]> : tensor<2x2x2xf32>
  return
}

// -----

func.func @ConjugateTranspose_1() {
  %v0 = arith.constant dense<[[(-0.375, 0.375), (-0.375, -0.125)], [(1.0, 2.0), (1.25, -1.875)]]> : tensor<2x2xcomplex<f32>>
  %v1 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %v2 = "tf.ConjugateTranspose"(%v0, %v1) : (tensor<2x2xcomplex<f32>>, tensor<2xi32>) -> (tensor<2x2xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[[(-0.375, -0.375), (1.0, -2.0)], [(-0.375, 0.125), (1.25, 1.875)]]> : tensor<2x2xcomplex<f32>>
  return
}

// -----

func.func @ExpandDims_1() {
  %v0 = arith.constant dense<[2.0, 1.75]> : tensor<2xf32>
  %v1 = arith.constant dense<-1> : tensor<i32>
  %v2 = "tf.ExpandDims"(%v0, %v1) : (tensor<2xf32>, tensor<i32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[2.0], [1.75]]> : tensor<2x1xf32>
  return
}

// -----

func.func @Reshape_1() {
  %v0 = arith.constant dense<[[-1.125, 2.0, -1.375], [-1.875, 1.75, 0.25]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %v2 = "tf.Reshape"(%v0, %v1) : (tensor<2x3xf32>, tensor<2xi32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-1.125, 2.0], [-1.375, -1.875], [1.75, 0.25]]> : tensor<3x2xf32>
  return
}

// -----

func.func @Reshape_2() {
  %v0 = arith.constant dense<> : tensor<0x6xf32>
  %v1 = arith.constant dense<[0, -1, 2]> : tensor<3xi32>
  %v2 = "tf.Reshape"(%v0, %v1) : (tensor<0x6xf32>, tensor<3xi32>) -> (tensor<0x3x2xf32>)
  check.expect_almost_eq_const %v2, dense<> : tensor<0x3x2xf32>
  return
}

// -----

func.func @Reverse_1() {
  %v0 = arith.constant dense<[[0.125, 0.25], [1.875, -1.125]]> : tensor<2x2xf32>
  %v1 = arith.constant dense<[false, true]> : tensor<2xi1>
  %v2 = "tf.Reverse"(%v0, %v1) : (tensor<2x2xf32>, tensor<2xi1>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.25, 0.125], [-1.125, 1.875]]> : tensor<2x2xf32>
  return
}

// -----

func.func @ReverseSequence_1() {
  %v0 = arith.constant dense<[[0.625, 0.25, 1.375], [-0.875, -1.5, -0.375]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %v2 = "tf.ReverseSequence"(%v0, %v1) {seq_dim = 1} : (tensor<2x3xf32>, tensor<2xi32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.25, 0.625, 1.375], [-0.375, -1.5, -0.875]]> : tensor<2x3xf32>
  return
}

// -----

func.func @ReverseV2_1() {
  %v0 = arith.constant dense<[[0.875, 1.875, -2.0], [0.25, 1.875, -1.875]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[-1]> : tensor<1xi32>
  %v2 = "tf.ReverseV2"(%v0, %v1) : (tensor<2x3xf32>, tensor<1xi32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[-2.0, 1.875, 0.875], [-1.875, 1.875, 0.25]]> : tensor<2x3xf32>
  return
}

// -----

func.func @Roll_1() {
  %v0 = arith.constant dense<[[0.5, -0.25, -1.5], [1.125, 0.375, 1.375]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1, -4]> : tensor<2xi32>
  %v2 = arith.constant dense<[0, 1]> : tensor<2xi32>
  %v3 = "tf.Roll"(%v0, %v1, %v2) : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v3, dense<[[0.375, 1.375, 1.125], [-0.25, -1.5, 0.5]]> : tensor<2x3xf32>
  return
}

// -----

func.func @Tile_1() {
  %v0 = arith.constant dense<[[1.5, -1.0]]> : tensor<1x2xf32>
  %v1 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %v2 = "tf.Tile"(%v0, %v1) : (tensor<1x2xf32>, tensor<2xi32>) -> (tensor<2x4xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.5, -1.0, 1.5, -1.0], [1.5, -1.0, 1.5, -1.0]]> : tensor<2x4xf32>
  return
}

// -----

func.func @Transpose_1() {
  %v0 = arith.constant dense<[[[-0.5, -0.625], [-1.0, -0.75], [0.875, 1.0]], [[1.125, 0.25], [0.25, -1.375], [0.625, -0.875]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %v2 = "tf.Transpose"(%v0, %v1) : (tensor<2x3x2xf32>, tensor<3xi32>) -> (tensor<2x2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[[-0.5, -1.0, 0.875], [1.125, 0.25, 0.625]], [[-0.625, -0.75, 1.0], [0.25, -1.375, -0.875]]]> : tensor<2x2x3xf32>
  return
}

// -----

func.func @DepthToSpace_1() {
  %v0 = arith.constant dense<[[[[-0.375, 0.25, 0.875, 1.875], [-0.25, -1.0, -1.875, 0.75]], [[-1.75, 0.75, -1.875, -1.0], [-1.125, 0.875, -0.375, -2.0]]]]> : tensor<1x2x2x4xf32>
  %v1 = "tf.DepthToSpace"(%v0) {block_size = 2} : (tensor<1x2x2x4xf32>) -> (tensor<1x4x4x1xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[-0.375], [0.25], [-0.25], [-1.0]], [[0.875], [1.875], [-1.875], [0.75]], [[-1.75], [0.75], [-1.125], [0.875]], [[-1.875], [-1.0], [-0.375], [-2.0]]]]> : tensor<1x4x4x1xf32>
  return
}

// -----

func.func @SpaceToDepth_1() {
  %v0 = arith.constant dense<[[[[-0.375, 0.25, 0.875, 1.875], [-0.25, -1.0, -1.875, 0.75]], [[-1.75, 0.75, -1.875, -1.0], [-1.125, 0.875, -0.375, -2.0]]]]> : tensor<1x2x2x4xf32>
  %v1 = "tf.SpaceToDepth"(%v0) {block_size = 2} : (tensor<1x2x2x4xf32>) -> (tensor<1x1x1x16xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[-0.375, 0.25, 0.875, 1.875, -0.25, -1.0, -1.875, 0.75, -1.75, 0.75, -1.875, -1.0, -1.125, 0.875, -0.375, -2.0]]]]> : tensor<1x1x1x16xf32>
  return
}

// -----

func.func @SpaceToBatchND_1() {
  %v0 = arith.constant dense<[[[-1.625, -0.75], [-0.625, -1.75], [-0.75, 1.375]]]> : tensor<1x3x2xf32>
  %v1 = arith.constant dense<[2]> : tensor<1xi32>
  %v2 = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %v3 = "tf.SpaceToBatchND"(%v0, %v1, %v2) : (tensor<1x3x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[0.0, 0.0], [-0.625, -1.75]], [[-1.625, -0.75], [-0.75, 1.375]]]> : tensor<2x2x2xf32>
  return
}

// -----

func.func @BatchToSpaceND_1() {
  %v0 = arith.constant dense<[[[-1.375], [1.25]], [[-1.625], [1.875]], [[-0.625], [-1.625]], [[-1.875], [-0.375]]]> : tensor<4x2x1xf32>
  %v1 = arith.constant dense<[2]> : tensor<1xi32>
  %v2 = arith.constant dense<[[0, 1]]> : tensor<1x2xi32>
  %v3 = "tf.BatchToSpaceND"(%v0, %v1, %v2) : (tensor<4x2x1xf32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<2x3x1xf32>)
  check.expect_almost_eq_const %v3, dense<[[[-1.375], [-0.625], [1.25]], [[-1.625], [-1.875], [1.875]]]> : tensor<2x3x1xf32>
  return
}

// -----

func.func @SpaceToBatch_1() {
  %v0 = arith.constant dense<[[[[0.125]], [[-1.0]]]]> : tensor<1x2x1x1xf32>
  %v1 = arith.constant dense<[[0, 0], [1, 0]]> : tensor<2x2xi32>
  %v2 = "tf.SpaceToBatch"(%v0, %v1) {block_size = 2} : (tensor<1x2x1x1xf32>, tensor<2x2xi32>) -> (tensor<4x1x1x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[0.0]]], [[[0.125]]], [[[0.0]]], [[[-1.0]]]]> : tensor<4x1x1x1xf32>
  return
}

// -----

func.func @ConcatV2_1() {
  %v0 = arith.constant dense<[[-1.5], [-1.25]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[[-0.5, -0.875], [-1.375, -0.125]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<-1> : tensor<i32>
  %v3 = "tf.ConcatV2"(%v0, %v1, %v2) : (tensor<2x1xf32>, tensor<2x2xf32>, tensor<i32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v3, dense<[[-1.5, -0.5, -0.875], [-1.25, -1.375, -0.125]]> : tensor<2x3xf32>
  return
}

// -----

func.func @DynamicPartition_1() {
  %v0 = arith.constant dense<[[[0.5, 1.875], [1.25, -1.125]], [[-1.75, 2.0], [-0.625, 0.25]]]> : tensor<2x2x2xf32>
  %v1 = arith.constant dense<[[1, 0], [1, 1]]> : tensor<2x2xi32>
  %v2, %v2_1, %v2_2 = "tf.DynamicPartition"(%v0, %v1) {num_partitions = 3} : (tensor<2x2x2xf32>, tensor<2x2xi32>) -> (tensor<1x2xf32>, tensor<3x2xf32>, tensor<0x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.25, -1.125]]> : tensor<1x2xf32>
  check.expect_almost_eq_const %v2_1, dense<[[0.5, 1.875], [-1.75, 2.0], [-0.625, 0.25]]> : tensor<3x2xf32>
  check.expect_almost_eq_const %v2_2, dense<> : tensor<0x2xf32>
  return
}

// -----

func.func @DynamicStitch_1() {
  %v0 = arith.constant dense<[2, 0]> : tensor<2xi32>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = arith.constant dense<[[-2.0, -0.875], [1.25, 0.5]]> : tensor<2x2xf32>
  %v3 = arith.constant dense<[-0.125, -1.875]> : tensor<2xf32>
  %v4 = "tf.DynamicStitch"(%v0, %v1, %v2, %v3) : (tensor<2xi32>, tensor<i32>, tensor<2x2xf32>, tensor<2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[1.25, 0.5], [-0.125, -1.875], [-2.0, -0.875]]> : tensor<3x2xf32>
  return
}

// -----

func.func @MirrorPad_1() {
  %v0 = arith.constant dense<[[-1.375, -1.75, 1.125], [1.5, 0.375, 0.125]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[1, 0], [1, 2]]> : tensor<2x2xi32>
  %v2 = "tf.MirrorPad"(%v0, %v1) {mode = "REFLECT"} : (tensor<2x3xf32>, tensor<2x2xi32>) -> (tensor<3x6xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.375, 1.5, 0.375, 0.125, 0.375, 1.5], [-1.75, -1.375, -1.75, 1.125, -1.75, -1.375], [0.375, 1.5, 0.375, 0.125, 0.375, 1.5]]> : tensor<3x6xf32>
  return
}

// -----

func.func @MirrorPad_2() {
  %v0 = arith.constant dense<[[-1.375, -0.125], [-0.75, 1.625]]> : tensor<2x2xf32>
  %v1 = arith.constant dense<[[2, 0], [0, 1]]> : tensor<2x2xi32>
  %v2 = "tf.MirrorPad"(%v0, %v1) {mode = "SYMMETRIC"} : (tensor<2x2xf32>, tensor<2x2xi32>) -> (tensor<4x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.75, 1.625, 1.625], [-1.375, -0.125, -0.125], [-1.375, -0.125, -0.125], [-0.75, 1.625, 1.625]]> : tensor<4x3xf32>
  return
}

// -----

func.func @MirrorPadGrad_1() {
  %v0 = arith.constant dense<[[0.125, 0.125, -1.125, 0.125, 0.75, -2.0], [-1.125, 1.625, 1.5, -1.375, 1.5, 0.375], [-0.375, 1.125, -1.5, -0.625, 1.625, -0.5]]> : tensor<3x6xf32>
  %v1 = arith.constant dense<[[1, 0], [1, 2]]> : tensor<2x2xi32>
  %v2 = "tf.MirrorPadGrad"(%v0, %v1) {mode = "REFLECT"} : (tensor<3x6xf32>, tensor<2x2xi32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[2.0, 1.875, -1.375], [-1.25, -0.5, -0.5]]> : tensor<2x3xf32>
  return
}

// -----

func.func @Pack_1() {
  %v0 = arith.constant dense<[1.125, 2.0]> : tensor<2xf32>
  %v1 = arith.constant dense<[0.875, 1.125]> : tensor<2xf32>
  %v2 = "tf.Pack"(%v0, %v1) {axis = -1} : (tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.125, 0.875], [2.0, 1.125]]> : tensor<2x2xf32>
  return
}

// -----

func.func @PadV2_1() {
  %v0 = arith.constant dense<[[1.0, 1.875]]> : tensor<1x2xf32>
  %v1 = arith.constant dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>
  %v2 = arith.constant dense<7.0> : tensor<f32>
  %v3 = "tf.PadV2"(%v0, %v1, %v2) : (tensor<1x2xf32>, tensor<2x2xi32>, tensor<f32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v3, dense<[[7.0, 7.0, 7.0], [1.0, 1.875, 7.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @Split_1() {
  %v0 = arith.constant dense<1> : tensor<i32>
  %v1 = arith.constant dense<[[1.5, -2.0, 0.75, 1.0], [0.75, -0.75, 1.875, -0.875]]> : tensor<2x4xf32>
  %v2, %v2_1 = "tf.Split"(%v0, %v1) {num_split = 2} : (tensor<i32>, tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.5, -2.0], [0.75, -0.75]]> : tensor<2x2xf32>
  check.expect_almost_eq_const %v2_1, dense<[[0.75, 1.0], [1.875, -0.875]]> : tensor<2x2xf32>
  return
}

// -----

func.func @SplitV_1() {
  %v0 = arith.constant dense<[-1.25, 1.75, -1.625, 0.25, -0.5]> : tensor<5xf32>
  %v1 = arith.constant dense<[1, -1, 0]> : tensor<3xi32>
  %v2 = arith.constant dense<0> : tensor<i32>
  %v3, %v3_1, %v3_2 = "tf.SplitV"(%v0, %v1, %v2) {num_split = 3} : (tensor<5xf32>, tensor<3xi32>, tensor<i32>) -> (tensor<1xf32>, tensor<4xf32>, tensor<0xf32>)
  check.expect_almost_eq_const %v3, dense<[-1.25]> : tensor<1xf32>
  check.expect_almost_eq_const %v3_1, dense<[1.75, -1.625, 0.25, -0.5]> : tensor<4xf32>
  check.expect_almost_eq_const %v3_2, dense<> : tensor<0xf32>
  return
}

// -----

func.func @Unpack_1() {
  %v0 = arith.constant dense<[[-0.875, -0.75], [1.375, -1.875]]> : tensor<2x2xf32>
  %v1, %v1_1 = "tf.Unpack"(%v0) {num = 2, axis = 1} : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.875, 1.375]> : tensor<2xf32>
  check.expect_almost_eq_const %v1_1, dense<[-0.75, -1.875]> : tensor<2xf32>
  return
}

// -----

func.func @GatherNd_1() {
  %v0 = arith.constant dense<[[[0.625, -1.25], [-0.875, 0.875], [-1.0, 0.875]], [[0.25, 0.625], [-1.625, -0.25], [0.5, 0.625]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[[1, 2], [0, 0]]> : tensor<2x2xi32>
  %v2 = "tf.GatherNd"(%v0, %v1) : (tensor<2x3x2xf32>, tensor<2x2xi32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.5, 0.625], [0.625, -1.25]]> : tensor<2x2xf32>
  return
}

// -----

func.func @GatherV2_1() {
  %v0 = arith.constant dense<[[[-0.875, -1.75, 0.5], [0.0, -0.375, -0.625]], [[1.5, 0.625, 1.5], [0.25, -1.0, 1.75]]]> : tensor<2x2x3xf32>
  %v1 = arith.constant dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>
  %v2 = arith.constant dense<2> : tensor<i32>
  %v3 = "tf.GatherV2"(%v0, %v1, %v2) {batch_dims = 1} : (tensor<2x2x3xf32>, tensor<2x2xi32>, tensor<i32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[0.5, -0.875], [-0.625, 0.0]], [[0.625, 0.625], [-1.0, -1.0]]]> : tensor<2x2x2xf32>
  return
}

// -----

func.func @Slice_1() {
  %v0 = arith.constant dense<[[-2.0, -0.375, 0.25], [-0.625, 0.375, -0.5], [-1.5, 1.125, -1.375]]> : tensor<3x3xf32>
  %v1 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %v2 = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %v3 = "tf.Slice"(%v0, %v1, %v2) : (tensor<3x3xf32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-0.625, 0.375], [-1.5, 1.125]]> : tensor<2x2xf32>
  return
}

// -----

func.func @StridedSlice_1() {
  %v0 = arith.constant dense<[[[1.875, 1.625], [-1.75, 2.0], [-1.125, 1.625], [-1.0, 1.375], [1.625, -1.5]], [[-0.875, -1.625], [-0.25, 0.5], [1.5, 1.5], [-1.5, -0.125], [-0.625, 1.875]]]> : tensor<2x5x2xf32>
  %v1 = arith.constant dense<[-1, 0, 0]> : tensor<3xi32>
  %v2 = arith.constant dense<[0, 0, 0]> : tensor<3xi32>
  %v3 = arith.constant dense<[1, 1, -2]> : tensor<3xi32>
  %v4 = "tf.StridedSlice"(%v0, %v1, %v2, %v3) {begin_mask = 4, ellipsis_mask = 0, new_axis_mask = 2, shrink_axis_mask = 1} : (tensor<2x5x2xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> (tensor<1x2x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[[-0.625, 1.875], [1.5, 1.5]]]> : tensor<1x2x2xf32>
  return
}

// -----

func.func @StridedSlice_2() {
  %v0 = arith.constant dense<[[[-0.5, 0.375, 0.0], [-0.75, -1.25, 1.25]], [[1.75, -2.0, 0.25], [1.875, 1.875, 0.75]]]> : tensor<2x2x3xf32>
  %v1 = arith.constant dense<[0, 1]> : tensor<2xi32>
  %v2 = arith.constant dense<[0, 9]> : tensor<2xi32>
  %v3 = arith.constant dense<[1, 1]> : tensor<2xi32>
  %v4 = "tf.StridedSlice"(%v0, %v1, %v2, %v3) {ellipsis_mask = 1} : (tensor<2x2x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[[0.375, 0.0], [-1.25, 1.25]], [[-2.0, 0.25], [1.875, 0.75]]]> : tensor<2x2x2xf32>
  return
}

// -----

func.func @StridedSliceGrad_1() {
  %v0 = arith.constant dense<[2, 5]> : tensor<2xi32>
  %v1 = arith.constant dense<[-1, 0, 0]> : tensor<3xi32>
  %v2 = arith.constant dense<[0, 0, 0]> : tensor<3xi32>
  %v3 = arith.constant dense<[1, 1, -2]> : tensor<3xi32>
  %v4 = arith.constant dense<[[-2.0, -1.25]]> : tensor<1x2xf32>
  %v5 = "tf.StridedSliceGrad"(%v0, %v1, %v2, %v3, %v4) {begin_mask = 4, ellipsis_mask = 0, new_axis_mask = 2, shrink_axis_mask = 1} : (tensor<2xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<1x2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %v5, dense<[[0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, -1.25, 0.0, -2.0]]> : tensor<2x5xf32>
  return
}

// -----

func.func @TensorStridedSliceUpdate_1() {
  %v0 = arith.constant dense<[[2.0, 1.375, -2.0, 1.25, 0.5], [1.25, -1.875, -0.375, 0.25, 0.25]]> : tensor<2x5xf32>
  %v1 = arith.constant dense<[-1, 0, 0]> : tensor<3xi32>
  %v2 = arith.constant dense<[0, 0, 0]> : tensor<3xi32>
  %v3 = arith.constant dense<[1, 1, -2]> : tensor<3xi32>
  %v4 = arith.constant dense<[[0.875, -1.5]]> : tensor<1x2xf32>
  %v5 = "tf.TensorStridedSliceUpdate"(%v0, %v1, %v2, %v3, %v4) {begin_mask = 4, ellipsis_mask = 0, new_axis_mask = 2, shrink_axis_mask = 1} : (tensor<2x5xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<1x2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %v5, dense<[[2.0, 1.375, -2.0, 1.25, 0.5], [1.25, -1.875, -1.5, 0.25, 0.875]]> : tensor<2x5xf32>
  return
}

// -----

func.func @TensorScatterAdd_1() {
  %v0 = arith.constant dense<[[-1.375, 0.875], [-1.75, 0.375], [0.125, 0.625]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[[2], [0], [2]]> : tensor<3x1xi32>
  %v2 = arith.constant dense<[[-0.375, 1.25], [2.0, -1.0], [-1.0, 0.5]]> : tensor<3x2xf32>
  %v3 = "tf.TensorScatterAdd"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[0.625, -0.125], [-1.75, 0.375], [-1.25, 2.375]]> : tensor<3x2xf32>
  return
}

// -----

func.func @TensorScatterMax_1() {
  %v0 = arith.constant dense<[[-1.375, 0.875], [-1.75, 0.375], [0.125, 0.625]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[[2], [0], [2]]> : tensor<3x1xi32>
  %v2 = arith.constant dense<[[-0.375, 1.25], [2.0, -1.0], [-1.0, 0.5]]> : tensor<3x2xf32>
  %v3 = "tf.TensorScatterMax"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[2.0, 0.875], [-1.75, 0.375], [0.125, 1.25]]> : tensor<3x2xf32>
  return
}

// -----

func.func @TensorScatterSub_1() {
  %v0 = arith.constant dense<[[-1.375, 0.875], [-1.75, 0.375], [0.125, 0.625]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[[2], [0], [2]]> : tensor<3x1xi32>
  %v2 = arith.constant dense<[[-0.375, 1.25], [2.0, -1.0], [-1.0, 0.5]]> : tensor<3x2xf32>
  %v3 = "tf.TensorScatterSub"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-3.375, 1.875], [-1.75, 0.375], [1.5, -1.125]]> : tensor<3x2xf32>
  return
}

// -----

func.func @TensorScatterUpdate_1() {
  %v0 = arith.constant dense<[[-1.5, 0.25], [0.625, 1.625]]> : tensor<2x2xf32>
  %v1 = arith.constant dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>
  %v2 = arith.constant dense<[-0.75, 1.125]> : tensor<2xf32>
  %v3 = "tf.TensorScatterUpdate"(%v0, %v1, %v2) : (tensor<2x2xf32>, tensor<2x2xi32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-1.5, 1.125], [-0.75, 1.625]]> : tensor<2x2xf32>
  return
}

// -----

func.func @ScatterNd_1() {
  %v0 = arith.constant dense<[[1], [1]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[[0.875, 1.75], [1.25, -0.375]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<[3, 2]> : tensor<2xi32>
  %v3 = "tf.ScatterNd"(%v0, %v1, %v2) : (tensor<2x1xi32>, tensor<2x2xf32>, tensor<2xi32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[0.0, 0.0], [2.125, 1.375], [0.0, 0.0]]> : tensor<3x2xf32>
  return
}

// -----

func.func @InplaceAdd_1() {
  %v0 = arith.constant dense<[[-0.625, -0.75], [1.0, 1.0], [-1.5, 1.375]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[2, 0]> : tensor<2xi32>
  %v2 = arith.constant dense<[[-0.375, -1.25], [-1.75, -1.625]]> : tensor<2x2xf32>
  %v3 = "tf.InplaceAdd"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-2.375, -2.375], [1.0, 1.0], [-1.875, 0.125]]> : tensor<3x2xf32>
  return
}

// -----

func.func @InplaceSub_1() {
  %v0 = arith.constant dense<[[-0.625, -0.75], [1.0, 1.0], [-1.5, 1.375]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[2, 0]> : tensor<2xi32>
  %v2 = arith.constant dense<[[-0.375, -1.25], [-1.75, -1.625]]> : tensor<2x2xf32>
  %v3 = "tf.InplaceSub"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[1.125, 0.875], [1.0, 1.0], [-1.125, 2.625]]> : tensor<3x2xf32>
  return
}

// -----

func.func @InplaceUpdate_1() {
  %v0 = arith.constant dense<[[-0.625, -0.75], [1.0, 1.0], [-1.5, 1.375]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[2, 0]> : tensor<2xi32>
  %v2 = arith.constant dense<[[-0.375, -1.25], [-1.75, -1.625]]> : tensor<2x2xf32>
  %v3 = "tf.InplaceUpdate"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-1.75, -1.625], [1.0, 1.0], [-0.375, -1.25]]> : tensor<3x2xf32>
  return
}

// -----

func.func @SegmentMax_1() {
  %v0 = arith.constant dense<[[1.625, -1.5], [1.5, 0.25], [-0.375, -0.25]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[0, 0, 2]> : tensor<3xi32>
  %v2 = "tf.SegmentMax"(%v0, %v1) : (tensor<3x2xf32>, tensor<3xi32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.625, 0.25], [0.0, 0.0], [-0.375, -0.25]]> : tensor<3x2xf32>
  return
}

// -----

func.func @SegmentMean_1() {
  %v0 = arith.constant dense<[[1.625, -1.5], [1.5, 0.25], [-0.375, -0.25]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[0, 0, 2]> : tensor<3xi32>
  %v2 = "tf.SegmentMean"(%v0, %v1) : (tensor<3x2xf32>, tensor<3xi32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.5625, -0.625], [0.0, 0.0], [-0.375, -0.25]]> : tensor<3x2xf32>
  return
}

// -----

func.func @SegmentProd_1() {
  %v0 = arith.constant dense<[[1.625, -1.5], [1.5, 0.25], [-0.375, -0.25]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[0, 0, 2]> : tensor<3xi32>
  %v2 = "tf.SegmentProd"(%v0, %v1) : (tensor<3x2xf32>, tensor<3xi32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[2.4375, -0.375], [1.0, 1.0], [-0.375, -0.25]]> : tensor<3x2xf32>
  return
}

// -----

func.func @SegmentSum_1() {
  %v0 = arith.constant dense<[[1.625, -1.5], [1.5, 0.25], [-0.375, -0.25]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[0, 0, 2]> : tensor<3xi32>
  %v2 = "tf.SegmentSum"(%v0, %v1) : (tensor<3x2xf32>, tensor<3xi32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[3.125, -1.25], [0.0, 0.0], [-0.375, -0.25]]> : tensor<3x2xf32>
  return
}

// -----

func.func @UnsortedSegmentMin_1() {
  %v0 = arith.constant dense<[[0, -3], [7, -6], [-2, -3], [-9, 9]]> : tensor<4x2xi32>
  %v1 = arith.constant dense<[2, -1, 0, 2]> : tensor<4xi32>
  %v2 = arith.constant dense<3> : tensor<i32>
  %v3 = "tf.UnsortedSegmentMin"(%v0, %v1, %v2) : (tensor<4x2xi32>, tensor<4xi32>, tensor<i32>) -> (tensor<3x2xi32>)
  check.expect_eq_const %v3, dense<[[-2, -3], [2147483647, 2147483647], [-9, -3]]> : tensor<3x2xi32>
  return
}

// -----

func.func @UnsortedSegmentProd_1() {
  %v0 = arith.constant dense<[[0, -3], [7, -6], [-2, -3], [-9, 9]]> : tensor<4x2xi32>
  %v1 = arith.constant dense<[2, -1, 0, 2]> : tensor<4xi32>
  %v2 = arith.constant dense<3> : tensor<i32>
  %v3 = "tf.UnsortedSegmentProd"(%v0, %v1, %v2) : (tensor<4x2xi32>, tensor<4xi32>, tensor<i32>) -> (tensor<3x2xi32>)
  check.expect_eq_const %v3, dense<[[-2, -3], [1, 1], [0, -27]]> : tensor<3x2xi32>
  return
}

// -----

func.func @UnsortedSegmentSum_1() {
  %v0 = arith.constant dense<[[0, -3], [7, -6], [-2, -3], [-9, 9]]> : tensor<4x2xi32>
  %v1 = arith.constant dense<[2, -1, 0, 2]> : tensor<4xi32>
  %v2 = arith.constant dense<3> : tensor<i32>
  %v3 = "tf.UnsortedSegmentSum"(%v0, %v1, %v2) : (tensor<4x2xi32>, tensor<4xi32>, tensor<i32>) -> (tensor<3x2xi32>)
  check.expect_eq_const %v3, dense<[[-2, -3], [0, 0], [-9, 6]]> : tensor<3x2xi32>
  return
}

// -----

func.func @SparseSegmentMean_1() {
  %v0 = arith.constant dense<[[1.25, -0.875], [1.5, -1.625], [0.625, -1.125]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[2, 0, 2]> : tensor<3xi32>
  %v2 = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  %v3 = "tf.SparseSegmentMean"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<3xi32>, tensor<3xi32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[0.9375, -1.0], [0.625, -1.125]]> : tensor<2x2xf32>
  return
}

// -----

func.func @SparseSegmentSqrtN_1() {
  %v0 = arith.constant dense<[[1.25, -0.875], [1.5, -1.625], [0.625, -1.125]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[2, 0, 2]> : tensor<3xi32>
  %v2 = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  %v3 = "tf.SparseSegmentSqrtN"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<3xi32>, tensor<3xi32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[1.325825, -1.414214], [0.625, -1.125]]> : tensor<2x2xf32>
  return
}

// -----

func.func @SparseSegmentSum_1() {
  %v0 = arith.constant dense<[[1.25, -0.875], [1.5, -1.625], [0.625, -1.125]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[2, 0, 2]> : tensor<3xi32>
  %v2 = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  %v3 = "tf.SparseSegmentSum"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<3xi32>, tensor<3xi32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[1.875, -2.0], [0.625, -1.125]]> : tensor<2x2xf32>
  return
}

// -----

func.func @SparseSegmentMeanGrad_1() {
  %v0 = arith.constant dense<[[-1.0, -1.125], [1.375, -1.125]]> : tensor<2x2xf32>
  %v1 = arith.constant dense<[2, 0, 2]> : tensor<3xi32>
  %v2 = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  %v3 = arith.constant dense<3> : tensor<i32>
  %v4 = "tf.SparseSegmentMeanGrad"(%v0, %v1, %v2, %v3) : (tensor<2x2xf32>, tensor<3xi32>, tensor<3xi32>, tensor<i32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[-0.5, -0.5625], [0.0, 0.0], [0.875, -1.6875]]> : tensor<3x2xf32>
  return
}

// -----

func.func @SparseSegmentSqrtNGrad_1() {
  %v0 = arith.constant dense<[[-1.0, -1.125], [1.375, -1.125]]> : tensor<2x2xf32>
  %v1 = arith.constant dense<[2, 0, 2]> : tensor<3xi32>
  %v2 = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  %v3 = arith.constant dense<3> : tensor<i32>
  %v4 = "tf.SparseSegmentSqrtNGrad"(%v0, %v1, %v2, %v3) : (tensor<2x2xf32>, tensor<3xi32>, tensor<3xi32>, tensor<i32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[-0.707107, -0.795495], [0.0, 0.0], [0.667893, -1.920495]]> : tensor<3x2xf32>
  return
}

// -----

func.func @SparseToDense_1() {
  %v0 = arith.constant dense<[[0, 1], [1, 0]]> : tensor<2x2xi32>
  %v1 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %v2 = arith.constant dense<3.0> : tensor<f32>
  %v3 = arith.constant dense<1.0> : tensor<f32>
  %v4 = "tf.SparseToDense"(%v0, %v1, %v2, %v3) : (tensor<2x2xi32>, tensor<2xi32>, tensor<f32>, tensor<f32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[1.0, 3.0], [3.0, 1.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Bincount_1() {
  %v0 = arith.constant dense<[1, 1, 3, 7]> : tensor<4xi32>
  %v1 = arith.constant dense<4> : tensor<i32>
  %v2 = arith.constant dense<[1.75, -0.875, 1.0, 0.625]> : tensor<4xf32>
  %v3 = "tf.Bincount"(%v0, %v1, %v2) : (tensor<4xi32>, tensor<i32>, tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v3, dense<[0.0, 0.875, 0.0, 1.0]> : tensor<4xf32>
  return
}

// -----

func.func @DenseBincount_1() {
  %v0 = arith.constant dense<[1, 1, 3, 7]> : tensor<4xi32>
  %v1 = arith.constant dense<4> : tensor<i32>
  %v2 = arith.constant dense<> : tensor<0xf32>
  %v3 = "tf.DenseBincount"(%v0, %v1, %v2) {binary_output = true} : (tensor<4xi32>, tensor<i32>, tensor<0xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v3, dense<[0.0, 1.0, 0.0, 1.0]> : tensor<4xf32>
  return
}

// -----

func.func @HistogramFixedWidth_1() {
  %v0 = arith.constant dense<[-2.0, 0.375, 0.375, 0.625, 1.375, 0.625, 1.75, 0.25, -1.625]> : tensor<9xf32>
  %v1 = arith.constant dense<[-1.0, 1.0]> : tensor<2xf32>
  %v2 = arith.constant dense<3> : tensor<i32>
  %v3 = "tf.HistogramFixedWidth"(%v0, %v1, %v2) : (tensor<9xf32>, tensor<2xf32>, tensor<i32>) -> (tensor<3xi32>)
  check.expect_eq_const %v3, dense<[2, 1, 6]> : tensor<3xi32>
  return
}

// -----

func.func @NthElement_1() {
  %v0 = arith.constant dense<[[1.875, 1.625, 0.75, -0.75], [-1.0, 1.875, -0.5, 0.25]]> : tensor<2x4xf32>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tf.NthElement"(%v0, %v1) {reverse = true} : (tensor<2x4xf32>, tensor<i32>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v2, dense<[1.625, 0.25]> : tensor<2xf32>
  return
}

// -----

func.func @Bucketize_1() {
  %v0 = arith.constant dense<[-1.125, 0.875, -1.0, 0.875, 1.75]> : tensor<5xf32>
  %v1 = "tf.Bucketize"(%v0) {boundaries = [-1.0 : f32, 0.0 : f32, 0.5 : f32]} : (tensor<5xf32>) -> (tensor<5xi32>)
  check.expect_eq_const %v1, dense<[0, 3, 1, 3, 3]> : tensor<5xi32>
  return
}

// -----

func.func @InTopKV2_1() {
  %v0 = arith.constant dense<[[0.125, 0.75, 1.25, 1.125], [0.625, 1.0, 0.5, 0.25], [0.0, 0.875, 0.375, 1.375]]> : tensor<3x4xf32>
  %v1 = arith.constant dense<[0, 1, 3]> : tensor<3xi32>
  %v2 = arith.constant dense<2> : tensor<i32>
  %v3 = "tf.InTopKV2"(%v0, %v1, %v2) : (tensor<3x4xf32>, tensor<3xi32>, tensor<i32>) -> (tensor<3xi1>)
  check.expect_eq_const %v3, dense<[false, true, true]> : tensor<3xi1>
  return
}

// -----

func.func @ListDiff_1() {
  %v0 = arith.constant dense<[1, 2, 3, 1]> : tensor<4xi32>
  %v1 = arith.constant dense<[2]> : tensor<1xi32>
  %v2, %v2_1 = "tf.ListDiff"(%v0, %v1) : (tensor<4xi32>, tensor<1xi32>) -> (tensor<3xi32>, tensor<3xi32>)
  check.expect_eq_const %v2, dense<[1, 3, 1]> : tensor<3xi32>
  check.expect_eq_const %v2_1, dense<[0, 2, 3]> : tensor<3xi32>
  return
}

// -----

func.func @LowerBound_1() {
  %v0 = arith.constant dense<[[1.0, 2.0, 2.0, 5.0]]> : tensor<1x4xf32>
  %v1 = arith.constant dense<[[2.0, 0.0, 6.0]]> : tensor<1x3xf32>
  %v2 = "tf.LowerBound"(%v0, %v1) : (tensor<1x4xf32>, tensor<1x3xf32>) -> (tensor<1x3xi32>)
  check.expect_eq_const %v2, dense<[[1, 0, 4]]> : tensor<1x3xi32>
  return
}

// -----

func.func @UpperBound_1() {
  %v0 = arith.constant dense<[[1.0, 2.0, 2.0, 5.0]]> : tensor<1x4xf32>
  %v1 = arith.constant dense<[[2.0, 0.0, 6.0]]> : tensor<1x3xf32>
  %v2 = "tf.UpperBound"(%v0, %v1) : (tensor<1x4xf32>, tensor<1x3xf32>) -> (tensor<1x3xi32>)
  check.expect_eq_const %v2, dense<[[3, 0, 4]]> : tensor<1x3xi32>
  return
}

// -----

func.func @TopKV2_1() {
  %v0 = arith.constant dense<[[-3, 1, 2, -1, -2], [2, 2, 1, 2, 2]]> : tensor<2x5xi32>
  %v1 = arith.constant dense<3> : tensor<i32>
  %v2, %v2_1 = "tf.TopKV2"(%v0, %v1) : (tensor<2x5xi32>, tensor<i32>) -> (tensor<2x3xi32>, tensor<2x3xi32>)
  check.expect_eq_const %v2, dense<[[2, 1, -1], [2, 2, 2]]> : tensor<2x3xi32>
  check.expect_eq_const %v2_1, dense<[[2, 1, 3], [0, 1, 3]]> : tensor<2x3xi32>
  return
}

// -----

func.func @Unique_1() {
  %v0 = arith.constant dense<[3, 1, 3, 2, 1]> : tensor<5xi32>
  %v1, %v1_1 = "tf.Unique"(%v0) : (tensor<5xi32>) -> (tensor<3xi32>, tensor<5xi32>)
  check.expect_eq_const %v1, dense<[3, 1, 2]> : tensor<3xi32>
  check.expect_eq_const %v1_1, dense<[0, 1, 0, 2, 1]> : tensor<5xi32>
  return
}

// -----

func.func @UniqueWithCounts_1() {
  %v0 = arith.constant dense<[3, 1, 3, 2, 1]> : tensor<5xi32>
  %v1, %v1_1, %v1_2 = "tf.UniqueWithCounts"(%v0) : (tensor<5xi32>) -> (tensor<3xi32>, tensor<5xi32>, tensor<3xi32>)
  check.expect_eq_const %v1, dense<[3, 1, 2]> : tensor<3xi32>
  check.expect_eq_const %v1_1, dense<[0, 1, 0, 2, 1]> : tensor<5xi32>
  check.expect_eq_const %v1_2, dense<[2, 2, 1]> : tensor<3xi32>
  return
}

// -----

func.func @UniqueV2_1() {
  %v0 = arith.constant dense<[[1, 2, 1], [3, 4, 3]]> : tensor<2x3xi32>
  %v1 = arith.constant dense<[1]> : tensor<1xi32>
  %v2, %v2_1 = "tf.UniqueV2"(%v0, %v1) : (tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x2xi32>, tensor<3xi32>)
  check.expect_eq_const %v2, dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  check.expect_eq_const %v2_1, dense<[0, 1, 0]> : tensor<3xi32>
  return
}

// -----

func.func @UnravelIndex_1() {
  %v0 = arith.constant dense<[5, 2]> : tensor<2xi32>
  %v1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %v2 = "tf.UnravelIndex"(%v0, %v1) : (tensor<2xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[1, 0], [2, 2]]> : tensor<2x2xi32>
  return
}
