// Where TensorFlow's result computes something else, ours is right or the op stays. What its tests require gets a warning.
// RUN: opt-tool --uniform-quantized-stablehlo-to-tfl --verify-diagnostics %s | FileCheck %s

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
// CHECK: "tfl.transpose_conv"{{.*}}stride_h = 3
func.func @dilated_input(%x: tensor<1x3x3x1x!q>) -> tensor<1x4x4x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  // expected-warning@+1 {{is one too many}}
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
// CHECK: "tfl.conv_2d"(%arg0{{.*}}"SAME"
func.func @padded_in_front(%x: tensor<1x3x3x1x!q>) -> tensor<1x3x3x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  // expected-warning@+1 {{SAME pads it differently}}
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
// CHECK: stablehlo.pad %arg0
// CHECK: "tfl.dilate"
func.func @pads(%x: tensor<4x!q>, %filler: tensor<!q>) -> tensor<9x!q> {
  %0 = stablehlo.pad %x, %filler, low = [-1], high = [2], interior = [0] : (tensor<4x!q>, tensor<!q>) -> tensor<5x!q>
  // expected-warning@+1 {{its dilation is one too few}}
  %1 = stablehlo.pad %0, %filler, low = [0], high = [0], interior = [1] : (tensor<5x!q>, tensor<!q>) -> tensor<9x!q>
  return %1 : tensor<9x!q>
}

// CHECK-LABEL: @strided_from_the_middle(
// CHECK: dense<4> : tensor<1xi32>
// CHECK: "tfl.strided_slice"
func.func @strided_from_the_middle(%x: tensor<6x!q>) -> tensor<2x!q> {
  // expected-warning@+1 {{its size is given as its end}}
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
// CHECK: "tfl.conv_2d"{{.*}}"SAME"
func.func @dynamic_size(%x: tensor<1x?x?x1x!q>) -> tensor<1x?x?x2x!q> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x2xi8>} : () -> tensor<2x2x1x2x!kernel>
  // expected-warning@+1 {{SAME pads it differently}}
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x?x?x1x!q>, tensor<2x2x1x2x!kernel>) -> tensor<1x?x?x2x!q>
  return %0 : tensor<1x?x?x2x!q>
}
