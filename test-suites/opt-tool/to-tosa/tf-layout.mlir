// TensorFlow's ops that move elements.
// RUN: opt-tool --tf-to-tosa-pipeline --verify-results --trials 20 %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='tf.'
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked [[ALL:[0-9]+]] of [[ALL]] changed functions: no difference

// CHECK-LABEL: @reshape(
func.func @reshape(%a: tensor<?x6xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[-1, 2, 3]> : tensor<3xi32>
  %0 = "tf.Reshape"(%a, %c1) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @expand_dims(
func.func @expand_dims(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<-1> : tensor<i32>
  %0 = "tf.ExpandDims"(%a, %c1) : (tensor<?x3xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @squeeze(
func.func @squeeze(%a: tensor<1x3x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Squeeze"(%a) : (tensor<1x3x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @transpose(
func.func @transpose(%a: tensor<2x?x4xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %0 = "tf.Transpose"(%a, %c1) : (tensor<2x?x4xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @reverse(
func.func @reverse(%a: tensor<2x3x?xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[-1, 0]> : tensor<2xi32>
  %0 = "tf.ReverseV2"(%a, %c1) : (tensor<2x3x?xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @tile(
func.func @tile(%a: tensor<2x?xi1>) -> tensor<*xi1> {
  %c1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tf.Tile"(%a, %c1) : (tensor<2x?xi1>, tensor<2xi32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @broadcast(
func.func @broadcast(%a: tensor<?x1xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %0 = "tf.BroadcastTo"(%a, %c1) : (tensor<?x1xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @broadcast_i64(
func.func @broadcast_i64(%a: tensor<3xi64>) -> tensor<*xi64> {
  %c1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tf.BroadcastTo"(%a, %c1) : (tensor<3xi64>, tensor<2xi32>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}

// CHECK-LABEL: @fill(
func.func @fill(%a: tensor<f32>) -> tensor<*xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tf.Fill"(%c0, %a) : (tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @zeros_like(
func.func @zeros_like(%a: tensor<?x?xf32>) -> tensor<*xf32> {
  %0 = "tf.ZerosLike"(%a) : (tensor<?x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @slice(
func.func @slice(%a: tensor<5x?xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %c2 = arith.constant dense<[3, -1]> : tensor<2xi32>
  %0 = "tf.Slice"(%a, %c1, %c2) : (tensor<5x?xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @slice_at_run_time(
// CHECK: tosa.gather
func.func @slice_at_run_time(%a: tensor<9x8xf32>, %b: tensor<2xi32>) -> tensor<*xf32> {
  %c2 = arith.constant dense<[2, 7]> : tensor<2xi32>
  %0 = "tf.Slice"(%a, %b, %c2) : (tensor<9x8xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @update_slice(
func.func @update_slice(%a: tensor<5x4x2xf32>, %b: tensor<2x3x2xf32>, %c: tensor<3xi32>) -> tensor<*xf32> {
  %0 = "tf.XlaDynamicUpdateSlice"(%a, %b, %c) : (tensor<5x4x2xf32>, tensor<2x3x2xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @steps(
func.func @steps(%a: tensor<7x8xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %c2 = arith.constant dense<[7, 5]> : tensor<2xi32>
  %c3 = arith.constant dense<[4, 2]> : tensor<2xi32>
  %0 = "tf.StridedSlice"(%a, %c1, %c2, %c3) {begin_mask = 0, end_mask = 0, ellipsis_mask = 0, new_axis_mask = 0, shrink_axis_mask = 0} : (tensor<7x8xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @steps_backward(
func.func @steps_backward(%a: tensor<7x8xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[-2, 6]> : tensor<2xi32>
  %c2 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %c3 = arith.constant dense<[-2, -3]> : tensor<2xi32>
  %0 = "tf.StridedSlice"(%a, %c1, %c2, %c3) {begin_mask = 0, end_mask = 2, ellipsis_mask = 0, new_axis_mask = 0, shrink_axis_mask = 0} : (tensor<7x8xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @ellipsis(
func.func @ellipsis(%a: tensor<2x3x4x5xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<[0, 0, -1, 1]> : tensor<4xi32>
  %c2 = arith.constant dense<[0, 0, 0, 4]> : tensor<4xi32>
  %c3 = arith.constant dense<[1, 1, 1, 2]> : tensor<4xi32>
  %0 = "tf.StridedSlice"(%a, %c1, %c2, %c3) {begin_mask = 0, end_mask = 0, ellipsis_mask = 2, new_axis_mask = 1, shrink_axis_mask = 4} : (tensor<2x3x4x5xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @unknown_sizes(
func.func @unknown_sizes(%a: tensor<?x6x?xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[0, 1, 0]> : tensor<3xi32>
  %c2 = arith.constant dense<[0, 5, 1]> : tensor<3xi32>
  %c3 = arith.constant dense<[-1, 2, 1]> : tensor<3xi32>
  %0 = "tf.StridedSlice"(%a, %c1, %c2, %c3) {begin_mask = 1, end_mask = 1, ellipsis_mask = 0, new_axis_mask = 0, shrink_axis_mask = 4} : (tensor<?x6x?xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @concat(
func.func @concat(%a: tensor<2x?xf32>, %b: tensor<2x0xf32>, %c: tensor<2x3xf32>) -> tensor<*xf32> {
  %c3 = arith.constant dense<-1> : tensor<i32>
  %0 = "tf.ConcatV2"(%a, %b, %c, %c3) : (tensor<2x?xf32>, tensor<2x0xf32>, tensor<2x3xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @pack(
func.func @pack(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Pack"(%a, %b, %c) {axis = 1} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @pack_last(
func.func @pack_last(%a: tensor<?x3xf32>, %b: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Pack"(%a, %b) {axis = -1} : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @unpack(
func.func @unpack(%a: tensor<3x2x?xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0:2 = "tf.Unpack"(%a) {axis = 1} : (tensor<3x2x?xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @split(
func.func @split(%a: tensor<2x?xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %c0 = arith.constant dense<1> : tensor<i32>
  %0:2 = "tf.Split"(%c0, %a) : (tensor<i32>, tensor<2x?xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @split_sized(
func.func @split_sized(%a: tensor<7x2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %c1 = arith.constant dense<[2, -1, 1]> : tensor<3xi32>
  %c2 = arith.constant dense<0> : tensor<i32>
  %0:3 = "tf.SplitV"(%a, %c1, %c2) : (tensor<7x2xf32>, tensor<3xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1, %0#2 : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @pad(
func.func @pad(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[[1, 0], [2, 3]]> : tensor<2x2xi32>
  %0 = "tf.Pad"(%a, %c1) : (tensor<?x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @pad_with(
func.func @pad_with(%a: tensor<2x3xi32>, %b: tensor<i32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<[[0, 1], [2, 0]]> : tensor<2x2xi32>
  %0 = "tf.PadV2"(%a, %c1, %b) : (tensor<2x3xi32>, tensor<2x2xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @reflect(
func.func @reflect(%a: tensor<?x4xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[[0, 0], [3, 2]]> : tensor<2x2xi32>
  %0 = "tf.MirrorPad"(%a, %c1) {mode = "REFLECT"} : (tensor<?x4xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @symmetric(
func.func @symmetric(%a: tensor<2x3xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[[2, 1], [0, 3]]> : tensor<2x2xi32>
  %0 = "tf.MirrorPad"(%a, %c1) {mode = "SYMMETRIC"} : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @space_to_batch(
func.func @space_to_batch(%a: tensor<?x3x5x2xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %c2 = arith.constant dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%a, %c1, %c2) : (tensor<?x3x5x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @batch_to_space(
func.func @batch_to_space(%a: tensor<12x2x2x2xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %c2 = arith.constant dense<[[1, 0], [1, 2]]> : tensor<2x2xi32>
  %0 = "tf.BatchToSpaceND"(%a, %c1, %c2) : (tensor<12x2x2x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @space_to_depth(
func.func @space_to_depth(%a: tensor<1x2x4x6xf32>) -> tensor<*xf32> {
  %0 = "tf.SpaceToDepth"(%a) {block_size = 2, data_format = "NCHW"} : (tensor<1x2x4x6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @depth_to_space(
func.func @depth_to_space(%a: tensor<?x2x3x8xf32>) -> tensor<*xf32> {
  %0 = "tf.DepthToSpace"(%a) {block_size = 2} : (tensor<?x2x3x8xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @gather(
func.func @gather(%a: tensor<2x4x3xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[[3, 0], [1, 1]]> : tensor<2x2xi64>
  %c2 = arith.constant dense<1> : tensor<i32>
  %0 = "tf.GatherV2"(%a, %c1, %c2) : (tensor<2x4x3xf32>, tensor<2x2xi64>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @gather_batches(
func.func @gather_batches(%a: tensor<2x3x4x2xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[[3, 0, 1], [2, 2, 0]]> : tensor<2x3xi32>
  %c2 = arith.constant dense<2> : tensor<i32>
  %0 = "tf.GatherV2"(%a, %c1, %c2) {batch_dims = 1} : (tensor<2x3x4x2xf32>, tensor<2x3xi32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @gather_one(
func.func @gather_one(%a: tensor<3x4xf32>, %b: tensor<i32>) -> tensor<*xf32> {
  %c2 = arith.constant dense<-1> : tensor<i32>
  %0 = "tf.GatherV2"(%a, %b, %c2) : (tensor<3x4xf32>, tensor<i32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @gather_nd(
func.func @gather_nd(%a: tensor<3x4x2xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[[[2, 3]], [[0, 1]]]> : tensor<2x1x2xi32>
  %0 = "tf.GatherNd"(%a, %c1) : (tensor<3x4x2xf32>, tensor<2x1x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @scatter_nd(
// CHECK: tosa.scatter
func.func @scatter_nd(%a: tensor<2x3xf32>) -> tensor<*xf32> {
  %c0 = arith.constant dense<[[2, 1], [0, 0]]> : tensor<2x2xi32>
  %c2 = arith.constant dense<[3, 2, 3]> : tensor<3xi32>
  %0 = "tf.ScatterNd"(%c0, %a, %c2) : (tensor<2x2xi32>, tensor<2x3xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @one_hot(
// CHECK: tosa.equal
func.func @one_hot(%a: tensor<2x3xi32>, %b: tensor<f32>, %c: tensor<f32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<4> : tensor<i32>
  %0 = "tf.OneHot"(%a, %c1, %b, %c) {axis = 1} : (tensor<2x3xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @select_rows(
func.func @select_rows(%a: tensor<2xi1>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Select"(%a, %b, %c) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @select(
func.func @select(%a: tensor<3xi1>, %b: tensor<2x1xf32>, %c: tensor<f32>) -> tensor<*xf32> {
  %0 = "tf.SelectV2"(%a, %b, %c) : (tensor<3xi1>, tensor<2x1xf32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
