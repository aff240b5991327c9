// Convolutions in every layout, with every kind of window.
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --prepare-hlo=keep-padding --tfl-legalize-hlo --verify-results \
// RUN:   | FileCheck %s --check-prefixes=CHECK,TFL
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --tf-legalize-hlo --verify-results | FileCheck %s --check-prefixes=CHECK,TF
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --prepare-hlo --tfl-legalize-hlo --verify-results | FileCheck %s --check-prefix=PADDED
// PADDED-LABEL: @same(
// PADDED: tfl.pad
// PADDED-NEXT: arith.constant
// PADDED-NEXT: tfl.conv_2d{{.*}}"VALID"

// CHECK-LABEL: @same(
// TFL-NOT: tfl.pad
// TFL: tfl.conv_2d{{.*}}"SAME"
// TF: tf.Conv2D{{.*}}"SAME"
func.func @same(%x: tensor<1x6x5x2xf32>, %k: tensor<3x3x2x3xf32>) -> tensor<1x3x5x3xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {stride = [2, 1], pad = [[0, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x6x5x2xf32>, tensor<3x3x2x3xf32>) -> tensor<1x3x5x3xf32>
  return %0 : tensor<1x3x5x3xf32>
}

// CHECK-LABEL: @same_size_but_shifted(
// TFL: tfl.pad
// TFL: tfl.conv_2d{{.*}}"VALID"
// TF: tf.Conv2D{{.*}}"EXPLICIT"
func.func @same_size_but_shifted(%x: tensor<1x5x5x2xf32>, %k: tensor<3x3x2x3xf32>) -> tensor<1x5x5x3xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {pad = [[2, 0], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x5x5x2xf32>, tensor<3x3x2x3xf32>) -> tensor<1x5x5x3xf32>
  return %0 : tensor<1x5x5x3xf32>
}

// CHECK-LABEL: @channels_first_dilated_reversed(
// TFL: tfl.reverse_v2
// TFL: tfl.conv_2d{{.*}}dilation_h_factor = 2
// TF: tf.ReverseV2
// TF: tf.Conv2D{{.*}}dilations = [1, 2, 1, 1]
func.func @channels_first_dilated_reversed(%x: tensor<2x2x7x6xf32>, %k: tensor<3x2x2x3xf32>) -> tensor<2x3x5x4xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1],
      window = {rhs_dilate = [2, 1], reverse = [true, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<2x2x7x6xf32>, tensor<3x2x2x3xf32>) -> tensor<2x3x5x4xf32>
  return %0 : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: @negative_padding(
// TFL: tfl.slice
// TFL: tfl.conv_2d
// TF: tf.Slice
// TF: tf.Conv2D
func.func @negative_padding(%x: tensor<?x7x6x2xf32>, %k: tensor<2x2x2x1xf32>) -> tensor<?x6x3x1xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {pad = [[-1, 1], [0, -2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<?x7x6x2xf32>, tensor<2x2x2x1xf32>) -> tensor<?x6x3x1xf32>
  return %0 : tensor<?x6x3x1xf32>
}

// CHECK-LABEL: @depthwise(
// TFL: tfl.depthwise_conv_2d{{.*}}depth_multiplier = 3
// TF: tf.DepthwiseConv2dNative
func.func @depthwise(%x: tensor<1x5x5x2xf32>, %k: tensor<2x2x1x6xf32>) -> tensor<1x4x4x6xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {} {batch_group_count = 1 : i64, feature_group_count = 2 : i64}
      : (tensor<1x5x5x2xf32>, tensor<2x2x1x6xf32>) -> tensor<1x4x4x6xf32>
  return %0 : tensor<1x4x4x6xf32>
}

// CHECK-LABEL: @grouped(
// TFL: tfl.conv_2d
// TF: tf.Conv2D
func.func @grouped(%x: tensor<1x5x5x4xf32>, %k: tensor<2x2x2x6xf32>) -> tensor<1x4x4x6xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {} {batch_group_count = 1 : i64, feature_group_count = 2 : i64}
      : (tensor<1x5x5x4xf32>, tensor<2x2x2x6xf32>) -> tensor<1x4x4x6xf32>
  return %0 : tensor<1x4x4x6xf32>
}

// CHECK-LABEL: @one_axis(
// TFL: tfl.conv_2d
// TFL: tfl.squeeze
// TF: tf.Conv2D
// TF: tf.Reshape
func.func @one_axis(%x: tensor<7x?x2xf32>, %k: tensor<4x2x3xf32>) -> tensor<4x?x4xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [0, b, f]x[o, i, 0]->[0, b, f],
      window = {stride = [2], pad = [[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<7x?x2xf32>, tensor<4x2x3xf32>) -> tensor<4x?x4xf32>
  return %0 : tensor<4x?x4xf32>
}

// CHECK-LABEL: @three_axes(
// TFL: tfl.conv_3d
// TF: mhlo.convolution
func.func @three_axes(%x: tensor<1x2x3x4x4xf32>, %k: tensor<3x2x2x2x2xf32>) -> tensor<1x3x2x3x3xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0, 1, 2]x[o, i, 0, 1, 2]->[b, f, 0, 1, 2],
      window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x2x3x4x4xf32>, tensor<3x2x2x2x2xf32>) -> tensor<1x3x2x3x3xf32>
  return %0 : tensor<1x3x2x3x3xf32>
}

// CHECK-LABEL: @transposed_same(
// TFL: tfl.transpose_conv{{.*}}"SAME"
// TF: tf.Conv2DBackpropInput{{.*}}"SAME"
func.func @transposed_same(%x: tensor<1x3x4x2xf32>, %k: tensor<3x3x2x3xf32>) -> tensor<1x6x8x3xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {pad = [[2, 1], [2, 1]], lhs_dilate = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x3x4x2xf32>, tensor<3x3x2x3xf32>) -> tensor<1x6x8x3xf32>
  return %0 : tensor<1x6x8x3xf32>
}

// CHECK-LABEL: @transposed_cropped(
// TFL: tfl.transpose_conv{{.*}}"VALID"
// TFL: tfl.slice
// TF: tf.Conv2DBackpropInput{{.*}}"EXPLICIT"
func.func @transposed_cropped(%x: tensor<1x3x4x2xf32>, %k: tensor<3x3x2x3xf32>) -> tensor<1x4x11x3xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {pad = [[0, 1], [1, 2]], lhs_dilate = [2, 3]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x3x4x2xf32>, tensor<3x3x2x3xf32>) -> tensor<1x4x11x3xf32>
  return %0 : tensor<1x4x11x3xf32>
}

// CHECK-LABEL: @transposed_groups(
// TFL: tfl.transpose_conv
// TFL: tfl.transpose_conv
// TFL: tfl.concatenation
// TF: tf.Conv2DBackpropInput
// TF: tf.Conv2DBackpropInput
// TF: tf.ConcatV2
func.func @transposed_groups(%x: tensor<1x3x3x4xf32>, %k: tensor<2x2x2x2xf32>) -> tensor<1x6x6x2xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {pad = [[1, 1], [1, 1]], lhs_dilate = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64}
      : (tensor<1x3x3x4xf32>, tensor<2x2x2x2xf32>) -> tensor<1x6x6x2xf32>
  return %0 : tensor<1x6x6x2xf32>
}

// CHECK-LABEL: @spread_and_strided(
// TFL: tfl.dilate
// TFL: tfl.conv_2d
// TF: mhlo.convolution
func.func @spread_and_strided(%x: tensor<1x4x4x2xf32>, %k: tensor<2x2x2x1xf32>) -> tensor<1x2x6x1xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {stride = [3, 1], lhs_dilate = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x4x4x2xf32>, tensor<2x2x2x1xf32>) -> tensor<1x2x6x1xf32>
  return %0 : tensor<1x2x6x1xf32>
}

// CHECK-LABEL: @batch_groups(
// TFL: mhlo.convolution
// TF: mhlo.convolution
func.func @batch_groups(%x: tensor<2x3x3x1xf32>, %k: tensor<2x2x1x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64}
      : (tensor<2x3x3x1xf32>, tensor<2x2x1x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}
