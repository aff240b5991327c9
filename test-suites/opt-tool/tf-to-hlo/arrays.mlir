// RUN: opt-tool --tf-legalize-to-stablehlo --tf-shape-inference --tf-legalize-to-stablehlo --verify-results %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked 40 of 40 changed functions: no difference

// CHECK-LABEL: @reshape(
// CHECK: stablehlo.dynamic_reshape
func.func @reshape(%a: tensor<?x2x3xf32>) -> tensor<?x3xf32> {
  %c0 = "tf.Const"() {value = dense<[-1, 3]> : tensor<2xi64>} : () -> tensor<2xi64>
  %0 = "tf.Reshape"(%a, %c0) : (tensor<?x2x3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: @static_reshape(
// CHECK: stablehlo.reshape
func.func @static_reshape(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  %c0 = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Reshape"(%a, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: @shape(
// CHECK: shape.shape_of
func.func @shape(%a: tensor<?x2xf32>) -> tensor<2xi64> {
  %0 = "tf.Shape"(%a) : (tensor<?x2xf32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// CHECK-LABEL: @expand(
// CHECK: stablehlo.dynamic_reshape
func.func @expand(%a: tensor<?x2xf32>) -> tensor<?x1x2xf32> {
  %c0 = "tf.Const"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.ExpandDims"(%a, %c0) : (tensor<?x2xf32>, tensor<i32>) -> tensor<?x1x2xf32>
  return %0 : tensor<?x1x2xf32>
}

// CHECK-LABEL: @squeeze(
// CHECK: stablehlo.reshape
func.func @squeeze(%a: tensor<1x2x1xf32>) -> tensor<2xf32> {
  %0 = "tf.Squeeze"(%a) : (tensor<1x2x1xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @transpose(
// CHECK: dims = [2, 0, 1]
func.func @transpose(%a: tensor<?x2x3xf32>) -> tensor<3x?x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 0, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tf.Transpose"(%a, %c0) : (tensor<?x2x3xf32>, tensor<3xi32>) -> tensor<3x?x2xf32>
  return %0 : tensor<3x?x2xf32>
}

// CHECK-LABEL: @reverse(
// CHECK: dims = [1]
func.func @reverse(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.ReverseV2"(%a, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @concat(
// CHECK: dim = 1
func.func @concat(%a: tensor<2x3xf32>, %b: tensor<2x1xf32>) -> tensor<2x4xf32> {
  %c0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.ConcatV2"(%a, %b, %c0) : (tensor<2x3xf32>, tensor<2x1xf32>, tensor<i32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: @pack(
// CHECK: dim = 2
func.func @pack(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3x2xf32> {
  %0 = "tf.Pack"(%a, %b) {axis = -1} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// CHECK-LABEL: @unpack(
// CHECK: stablehlo.real_dynamic_slice
func.func @unpack(%a: tensor<?x2xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0:2 = "tf.Unpack"(%a) {axis = 1} : (tensor<?x2xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return %0#0, %0#1 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @range(
// CHECK: stablehlo.iota
func.func @range(%a: tensor<i32>) -> tensor<3xi32> {
  %c = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %span = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %b = "tf.AddV2"(%a, %span) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %0 = "tf.Range"(%a, %b, %c) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: @better_known(
// CHECK: stablehlo.convert
func.func @better_known(%a: tensor<?x2xf32>) -> tensor<2x3xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Transpose"(%a, %c0) : (tensor<?x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @broadcast(
// CHECK: dims = [1, 2]
func.func @broadcast(%a: tensor<3x1xf32>) -> tensor<2x3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 3, 2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tf.BroadcastTo"(%a, %c0) : (tensor<3x1xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// CHECK-LABEL: @tile(
// CHECK: tensor<2x2x3x3xf32>
func.func @tile(%a: tensor<2x3xf32>) -> tensor<4x9xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Tile"(%a, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x9xf32>
  return %0 : tensor<4x9xf32>
}

// CHECK-LABEL: @dynamic_tile(
// CHECK: tensor<2x?x3x3xf32>
func.func @dynamic_tile(%a: tensor<?x3xf32>) -> tensor<?x9xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Tile"(%a, %c0) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x9xf32>
  return %0 : tensor<?x9xf32>
}

// CHECK-LABEL: @pad(
// CHECK: low = [1, 2], high = [0, 1]
func.func @pad(%a: tensor<?x2xf32>, %b: tensor<f32>) -> tensor<?x5xf32> {
  %c0 = "tf.Const"() {value = dense<[[1, 0], [2, 1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.PadV2"(%a, %c0, %b) : (tensor<?x2xf32>, tensor<2x2xi32>, tensor<f32>) -> tensor<?x5xf32>
  return %0 : tensor<?x5xf32>
}

// CHECK-LABEL: @reflect(
// CHECK: stablehlo.reverse
func.func @reflect(%a: tensor<3x2xf32>) -> tensor<6x3xf32> {
  %c0 = "tf.Const"() {value = dense<[[2, 1], [0, 1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.MirrorPad"(%a, %c0) {mode = "REFLECT"} : (tensor<3x2xf32>, tensor<2x2xi32>) -> tensor<6x3xf32>
  return %0 : tensor<6x3xf32>
}

// CHECK-LABEL: @symmetric(
// CHECK: stablehlo.reverse
func.func @symmetric(%a: tensor<3x2xf32>) -> tensor<6x5xf32> {
  %c0 = "tf.Const"() {value = dense<[[3, 0], [1, 2]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.MirrorPad"(%a, %c0) {mode = "SYMMETRIC"} : (tensor<3x2xf32>, tensor<2x2xi32>) -> tensor<6x5xf32>
  return %0 : tensor<6x5xf32>
}

// CHECK-LABEL: @roll(
// CHECK: stablehlo.dynamic_slice
func.func @roll(%a: tensor<2x5xf32>, %b: tensor<i32>) -> tensor<2x5xf32> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Roll"(%a, %b, %c0) : (tensor<2x5xf32>, tensor<i32>, tensor<i32>) -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

// CHECK-LABEL: @slice(
// CHECK: stablehlo.real_dynamic_slice
func.func @slice(%a: tensor<?x4xf32>) -> tensor<?x2xf32> {
  %c0 = "tf.Const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Slice"(%a, %c0, %c1) : (tensor<?x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: @moving_slice(
// CHECK: sizes = [2]
func.func @moving_slice(%a: tensor<9xf32>, %b: tensor<1xi32>) -> tensor<2xf32> {
  %c0 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Slice"(%a, %b, %c0) : (tensor<9xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @backwards(
// CHECK: stablehlo.reverse
func.func @backwards(%a: tensor<4x5xf32>) -> tensor<2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[-5, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c2 = "tf.Const"() {value = dense<[-2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%a, %c0, %c1, %c2) : (tensor<4x5xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: @last_column(
// CHECK: stablehlo.real_dynamic_slice
func.func @last_column(%a: tensor<?x5xf32>) -> tensor<?x1xf32> {
  %c0 = "tf.Const"() {value = dense<[0, 0, -1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %c1 = "tf.Const"() {value = dense<[0, 0, 0]> : tensor<3xi32>} : () -> tensor<3xi32>
  %c2 = "tf.Const"() {value = dense<[1, 1, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tf.StridedSlice"(%a, %c0, %c1, %c2) {ellipsis_mask = 1, new_axis_mask = 2, shrink_axis_mask = 4} : (tensor<?x5xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<?x1xf32>
  return %0 : tensor<?x1xf32>
}

// CHECK-LABEL: @indexed(
// CHECK: sizes = [3, 1]
func.func @indexed(%a: tensor<3x9xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>) -> tensor<3xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%a, %b, %c, %c0) {begin_mask = 1, end_mask = 1, shrink_axis_mask = 2} : (tensor<3x9xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: @split(
// CHECK: [0:2, 2:4]
func.func @split(%a: tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %c0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.Split"(%c0, %a) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
  return %0#0, %0#1 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: @split_unevenly(
// CHECK: [1:3]
func.func @split_unevenly(%a: tensor<5xf32>) -> (tensor<1xf32>, tensor<2xf32>, tensor<2xf32>) {
  %c0 = "tf.Const"() {value = dense<[1, -1, 2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %c1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:3 = "tf.SplitV"(%a, %c0, %c1) : (tensor<5xf32>, tensor<3xi32>, tensor<i32>) -> (tensor<1xf32>, tensor<2xf32>, tensor<2xf32>)
  return %0#0, %0#1, %0#2 : tensor<1xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @window(
// CHECK: stablehlo.dynamic_slice
func.func @window(%a: tensor<4x3xf32>, %b: tensor<2xi32>) -> tensor<2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.XlaDynamicSlice"(%a, %b, %c0) : (tensor<4x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: @update(
// CHECK: stablehlo.dynamic_update_slice
func.func @update(%a: tensor<4x3xf32>, %b: tensor<2x2xf32>, %c: tensor<2xi32>) -> tensor<4x3xf32> {
  %0 = "tf.XlaDynamicUpdateSlice"(%a, %b, %c) : (tensor<4x3xf32>, tensor<2x2xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: @gather(
// CHECK: operand_batching_dims = [0]
func.func @gather(%a: tensor<2x3x4x2xf32>) -> tensor<2x3x2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[3, 0], [1, 1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %c1 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.GatherV2"(%a, %c0, %c1) {batch_dims = 1} : (tensor<2x3x4x2xf32>, tensor<2x2xi32>, tensor<i32>) -> tensor<2x3x2x2xf32>
  return %0 : tensor<2x3x2x2xf32>
}

// CHECK-LABEL: @gather_nd(
// CHECK: start_index_map = [0, 1]
func.func @gather_nd(%a: tensor<3x2x2xf32>) -> tensor<2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[2, 1], [0, 0]]> : tensor<2x2xi64>} : () -> tensor<2x2xi64>
  %0 = "tf.GatherNd"(%a, %c0) : (tensor<3x2x2xf32>, tensor<2x2xi64>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: @scatter_update(
// CHECK: stablehlo.scatter
func.func @scatter_update(%a: tensor<3x2xf32>, %b: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[2], [0]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterUpdate"(%a, %c0, %b) : (tensor<3x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @scatter_add(
// CHECK: stablehlo.add
func.func @scatter_add(%a: tensor<3x2xf32>, %b: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[2], [0]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterAdd"(%a, %c0, %b) : (tensor<3x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @scatter_sub(
// CHECK: stablehlo.subtract
func.func @scatter_sub(%a: tensor<3x2xf32>, %b: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[2], [0]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterSub"(%a, %c0, %b) : (tensor<3x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @scatter_min(
// CHECK: stablehlo.minimum
func.func @scatter_min(%a: tensor<3x2xf32>, %b: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[2], [0]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterMin"(%a, %c0, %b) : (tensor<3x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @scatter_max(
// CHECK: stablehlo.maximum
func.func @scatter_max(%a: tensor<3x2xf32>, %b: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[2], [0]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterMax"(%a, %c0, %b) : (tensor<3x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @rows(
// CHECK: stablehlo.scatter
func.func @rows(%a: tensor<3x2xf32>, %b: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.InplaceUpdate"(%a, %c0, %b) : (tensor<3x2xf32>, tensor<2xi32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// The depth is more than the indices can count.
// CHECK-LABEL: @one_hot(
// CHECK: tensor<300x3xi32>
func.func @one_hot(%a: tensor<3xui8>, %b: tensor<f32>, %c: tensor<f32>) -> tensor<300x3xf32> {
  %c0 = "tf.Const"() {value = dense<300> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.OneHot"(%a, %c0, %b, %c) {axis = 0} : (tensor<3xui8>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<300x3xf32>
  return %0 : tensor<300x3xf32>
}

// CHECK-LABEL: @diagonal(
// CHECK: stablehlo.reduce
func.func @diagonal(%a: tensor<2x3x2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.DiagPart"(%a) : (tensor<2x3x2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @band_left_right(
// CHECK: stablehlo.gather
func.func @band_left_right(%a: tensor<2x3x4xf32>, %b: tensor<f32>) -> tensor<2x4x3xf32> {
  %c0 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.MatrixDiagPartV3"(%a, %c0, %b) {align = "LEFT_RIGHT"} : (tensor<2x3x4xf32>, tensor<2xi32>, tensor<f32>) -> tensor<2x4x3xf32>
  return %0 : tensor<2x4x3xf32>
}

// CHECK-LABEL: @band_right_left(
// CHECK: stablehlo.gather
func.func @band_right_left(%a: tensor<2x3x4xf32>, %b: tensor<f32>) -> tensor<2x4x3xf32> {
  %c0 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.MatrixDiagPartV3"(%a, %c0, %b) {align = "RIGHT_LEFT"} : (tensor<2x3x4xf32>, tensor<2xi32>, tensor<f32>) -> tensor<2x4x3xf32>
  return %0 : tensor<2x4x3xf32>
}
