// Where TensorFlow's result computes something else, ours is right or the op stays.
// RUN: opt-tool --uniform-quantized-stablehlo-to-tfl %s | FileCheck %s

!q = !quant.uniform<i8:f32, 0.5:2>
!kernel = !quant.uniform<i8:f32:3, {0.25, 0.125}>
!shifted = !quant.uniform<i8:f32:3, {0.25:1, 0.125}>
!columns = !quant.uniform<i8:f32:1, {0.25, 0.125}>
!sums = !quant.uniform<i32:f32:1, {0.125, 0.0625}>

// CHECK-LABEL: @dilated_kernel(
// CHECK: "tfl.conv_2d"{{.*}}dilation_h_factor = 2 {{.*}}"SAME"
func.func @dilated_kernel(%x: tensor<1x5x5x1x!q>) -> tensor<1x5x5x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]], rhs_dilate = [2, 2]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x5x5x1x!q>, tensor<2x2x1x2x!kernel>) -> tensor<1x5x5x2x!q>
  return %0 : tensor<1x5x5x2x!q>
}

// CHECK-LABEL: @dilated_input(
// CHECK: dense<[1, 6, 6, 2]>
// CHECK: "tfl.pseudo_qconst"{{.*}}value = dense<{{\[+}}7], [5]], {{\[+}}3], [1]]], {{\[+}}8], [6]], {{\[+}}4], [2]]]]>
// CHECK: "tfl.transpose_conv"{{.*}}"VALID", stride_h = 2
// CHECK-NEXT: "tfl.slice"
func.func @dilated_input(%x: tensor<1x3x3x1x!q>) -> tensor<1x4x4x2x!q> {
  %w = stablehlo.constant() {value = dense<[[[[1, 2]], [[3, 4]]], [[[5, 6]], [[7, 8]]]]> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {lhs_dilate = [2, 2]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x3x3x1x!q>, tensor<2x2x1x2x!kernel>) -> tensor<1x4x4x2x!q>
  return %0 : tensor<1x4x4x2x!q>
}

// CHECK-LABEL: @dilated_input_in_groups(
// CHECK: stablehlo.convolution
func.func @dilated_input_in_groups(%x: tensor<1x3x3x2x!q>) -> tensor<1x4x4x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {lhs_dilate = [2, 2]}
    {batch_group_count = 1, feature_group_count = 2} : (tensor<1x3x3x2x!q>, tensor<2x2x1x2x!kernel>) -> tensor<1x4x4x2x!q>
  return %0 : tensor<1x4x4x2x!q>
}

// CHECK-LABEL: @reversed(
// CHECK: stablehlo.convolution
func.func @reversed(%x: tensor<1x3x3x1x!q>) -> tensor<1x2x2x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {reverse = [true, false]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x3x3x1x!q>, tensor<2x2x1x2x!kernel>) -> tensor<1x2x2x2x!q>
  return %0 : tensor<1x2x2x2x!q>
}

// CHECK-LABEL: @wide_groups(
// CHECK: stablehlo.convolution
func.func @wide_groups(%x: tensor<1x3x3x4x!q>) -> tensor<1x2x2x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x2x2xi8>} : () -> tensor<2x2x2x2x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {}
    {batch_group_count = 1, feature_group_count = 2} : (tensor<1x3x3x4x!q>, tensor<2x2x2x2x!kernel>) -> tensor<1x2x2x2x!q>
  return %0 : tensor<1x2x2x2x!q>
}

// CHECK-LABEL: @padded_in_front(
// CHECK: "tfl.pad"(%arg0
// CHECK-NEXT: "tfl.conv_2d"{{.*}}"VALID"
func.func @padded_in_front(%x: tensor<1x3x3x1x!q>) -> tensor<1x3x3x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[1, 0], [1, 0]]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x3x3x1x!q>, tensor<2x2x1x2x!kernel>) -> tensor<1x3x3x2x!q>
  return %0 : tensor<1x3x3x2x!q>
}

// CHECK-LABEL: @cropped(
// CHECK: stablehlo.convolution
func.func @cropped(%x: tensor<1x4x4x1x!q>) -> tensor<1x2x3x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[-1, 0], [0, 0]]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x4x1x!q>, tensor<2x2x1x2x!kernel>) -> tensor<1x2x3x2x!q>
  return %0 : tensor<1x2x3x2x!q>
}

// CHECK-LABEL: @zero_points(
// CHECK: stablehlo.convolution
func.func @zero_points(%x: tensor<1x3x3x1x!q>) -> tensor<1x2x2x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!shifted>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x3x3x1x!q>, tensor<2x2x1x2x!shifted>) -> tensor<1x2x2x2x!q>
  return %0 : tensor<1x2x2x2x!q>
}

// CHECK-LABEL: @bias_for_each_row(
// CHECK: stablehlo.dot_general
func.func @bias_for_each_row(%x: tensor<2x3x!q>) -> tensor<2x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<3x2xi8>} : () -> tensor<3x2x!columns>
  %b = stablehlo.constant() {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>} : () -> tensor<2x2x!sums>
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<2x3x!q>, tensor<3x2x!columns>) -> tensor<2x2x!sums>
  %1 = stablehlo.add %0, %b : tensor<2x2x!sums>
  %2 = stablehlo.uniform_quantize %1 : (tensor<2x2x!sums>) -> tensor<2x2x!q>
  return %2 : tensor<2x2x!q>
}

// CHECK-LABEL: @rotating_broadcast(
// CHECK: dense<[2, 0, 1]>
// CHECK: "tfl.transpose"{{.*}} -> tensor<4x2x3x
func.func @rotating_broadcast(%x: tensor<2x3x4x!q>) -> tensor<4x2x5x3x!q> {
  %0 = stablehlo.broadcast_in_dim %x, dims = [1, 3, 0] : (tensor<2x3x4x!q>) -> tensor<4x2x5x3x!q>
  return %0 : tensor<4x2x5x3x!q>
}

// CHECK-LABEL: @broadcast_that_moves_scales(
// CHECK: stablehlo.broadcast_in_dim
!row = !quant.uniform<i8:f32:0, {0.25, 0.125}>
func.func @broadcast_that_moves_scales(%x: tensor<2x!row>) -> tensor<3x2x!columns> {
  %0 = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<2x!row>) -> tensor<3x2x!columns>
  return %0 : tensor<3x2x!columns>
}

// CHECK-LABEL: @pads(
// CHECK: dense<2> : tensor<1xi32>
// CHECK: stablehlo.pad %arg0
// CHECK: "tfl.dilate"
func.func @pads(%x: tensor<4x!q>, %filler: tensor<!q>) -> tensor<9x!q> {
  %0 = stablehlo.pad %x, %filler, low = [-1], high = [2], interior = [0] : (tensor<4x!q>, tensor<!q>) -> tensor<5x!q>
  %1 = stablehlo.pad %0, %filler, low = [0], high = [0], interior = [1] : (tensor<5x!q>, tensor<!q>) -> tensor<9x!q>
  return %1 : tensor<9x!q>
}

// CHECK-LABEL: @strided_from_the_middle(
// CHECK: dense<6> : tensor<1xi32>
// CHECK: "tfl.strided_slice"
func.func @strided_from_the_middle(%x: tensor<6x!q>) -> tensor<2x!q> {
  %0 = stablehlo.slice %x [2:6:2] : (tensor<6x!q>) -> tensor<2x!q>
  return %0 : tensor<2x!q>
}

// CHECK-LABEL: @grown_by_padding(
// CHECK: "tfl.pad"
// CHECK: "tfl.conv_2d"{{.*}}"VALID"
func.func @grown_by_padding(%x: tensor<1x3x3x1x!q>) -> tensor<1x4x4x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x3x3x1x!q>, tensor<2x2x1x2x!kernel>) -> tensor<1x4x4x2x!q>
  return %0 : tensor<1x4x4x2x!q>
}

// CHECK-LABEL: @dynamic_size(
// CHECK: "tfl.conv_2d"{{.*}}"VALID"
func.func @dynamic_size(%x: tensor<1x?x?x1x!q>) -> tensor<1x?x?x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x?x?x1x!q>, tensor<2x2x1x2x!kernel>) -> tensor<1x?x?x2x!q>
  return %0 : tensor<1x?x?x2x!q>
}

// CHECK-LABEL: @two_outputs_for_each_channel(
// CHECK: "tfl.depthwise_conv_2d"{{.*}}depth_multiplier = 2
!four = !quant.uniform<i8:f32:3, {0.25, 0.125, 0.25, 0.125}>
func.func @two_outputs_for_each_channel(%x: tensor<1x2x2x2x!q>) -> tensor<1x2x2x4x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<1x1x1x4xi8>} : () -> tensor<1x1x1x4x!four>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {}
    {batch_group_count = 1, feature_group_count = 2} : (tensor<1x2x2x2x!q>, tensor<1x1x1x4x!four>) -> tensor<1x2x2x4x!q>
  return %0 : tensor<1x2x2x4x!q>
}

// CHECK-LABEL: @bias_with_its_own_scale(
// CHECK: "tfl.pseudo_qconst"{{.*}}dense<[8, 32]>
!ones = !quant.uniform<i32:f32:1, {1.0, 1.0}>
func.func @bias_with_its_own_scale(%x: tensor<1x3x!q>) -> tensor<1x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<3x2xi8>} : () -> tensor<3x2x!columns>
  %b = stablehlo.constant() {value = dense<[[1, 2]]> : tensor<1x2xi32>} : () -> tensor<1x2x!ones>
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<1x3x!q>, tensor<3x2x!columns>) -> tensor<1x2x!sums>
  %1 = stablehlo.add %0, %b : (tensor<1x2x!sums>, tensor<1x2x!ones>) -> tensor<1x2x!sums>
  %2 = stablehlo.uniform_quantize %1 : (tensor<1x2x!sums>) -> tensor<1x2x!q>
  return %2 : tensor<1x2x!q>
}

// CHECK-LABEL: @gather_clamps(
// CHECK: dense<4> : tensor<1xi32>
// CHECK: "tfl.minimum"(%arg1
// CHECK-NEXT: "tfl.maximum"
// CHECK-NEXT: "tfl.gather_nd"
func.func @gather_clamps(%x: tensor<5x2x!q>, %rows: tensor<3x1xi32>) -> tensor<3x2x!q> {
  %0 = "stablehlo.gather"(%x, %rows) {slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<offset_dims = [1],
    collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>} : (tensor<5x2x!q>, tensor<3x1xi32>) -> tensor<3x2x!q>
  return %0 : tensor<3x2x!q>
}

// A maximum that starts above the least number also clips.
// CHECK-LABEL: @pools(
// CHECK: "tfl.max_pool_2d"
// CHECK: stablehlo.reduce_window
!image = tensor<1x2x2x1x!q>
!pixel = tensor<1x1x1x1x!q>
func.func @pools(%x: !image) -> (!pixel, !pixel) {
  %least = stablehlo.constant() {value = dense<-128> : tensor<i8>} : () -> tensor<!q>
  %zero = stablehlo.constant() {value = dense<2> : tensor<i8>} : () -> tensor<!q>
  %0 = "stablehlo.reduce_window"(%x, %least) ({
  ^bb0(%a: tensor<!q>, %b: tensor<!q>):
    %max = stablehlo.maximum %a, %b : tensor<!q>
    stablehlo.return %max : tensor<!q>
  }) {window_dimensions = array<i64: 1, 2, 2, 1>} : (!image, tensor<!q>) -> !pixel
  %1 = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<!q>, %b: tensor<!q>):
    %max = stablehlo.maximum %a, %b : tensor<!q>
    stablehlo.return %max : tensor<!q>
  }) {window_dimensions = array<i64: 1, 2, 2, 1>} : (!image, tensor<!q>) -> !pixel
  return %0, %1 : !pixel, !pixel
}

// CHECK-LABEL: @wide_shape(
// CHECK-NEXT: "tfl.cast"(%arg1) : (tensor<1xi64>) -> tensor<1xi32>
func.func @wide_shape(%x: tensor<?x2x!q>, %shape: tensor<1xi64>) -> tensor<?x!q> {
  %0 = stablehlo.dynamic_reshape %x, %shape : (tensor<?x2x!q>, tensor<1xi64>) -> tensor<?x!q>
  return %0 : tensor<?x!q>
}

// CHECK-LABEL: @beyond_32_bits(
// CHECK-NEXT: stablehlo.slice
func.func @beyond_32_bits(%x: tensor<5000000000x!q>) -> tensor<1x!q> {
  %0 = stablehlo.slice %x [4294967296:4294967297] : (tensor<5000000000x!q>) -> tensor<1x!q>
  return %0 : tensor<1x!q>
}
