// Reductions over windows.
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --prepare-hlo --tfl-legalize-hlo --verify-results \
// RUN:   | FileCheck %s --check-prefixes=CHECK,TFL
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --tf-legalize-hlo --verify-results | FileCheck %s --check-prefixes=CHECK,TF

// CHECK-LABEL: @max_same(
// TFL: tfl.max_pool_2d{{.*}}"SAME"
// TF: tf.MaxPool{{.*}}"SAME"
func.func @max_same(%x: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %start = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>,
      padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<1x4x4x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: @max_channels_first(
// TFL: tfl.transpose
// TFL: tfl.max_pool_2d
// TFL: tfl.transpose
// TF: tf.MaxPool{{.*}}"NCHW"
func.func @max_channels_first(%x: tensor<1x2x4x6xf32>) -> tensor<1x2x2x2xf32> {
  %start = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 1, 1, 2, 3>, window_strides = array<i64: 1, 1, 2, 3>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<1x2x4x6xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: @max_padded(
// TFL: tfl.padv2
// TFL: tfl.max_pool_2d{{.*}}"VALID"
// TF: mhlo.reduce_window
func.func @max_padded(%x: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %start = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>,
      padding = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<1x4x4x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: @max_along_one_axis(
// TFL: tfl.max_pool_2d
// TFL: tfl.squeeze
// TF: mhlo.reduce_window
func.func @max_along_one_axis(%x: tensor<2x6x3xf32>) -> tensor<2x3x3xf32> {
  %start = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 1, 2, 1>, window_strides = array<i64: 1, 2, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<2x6x3xf32>, tensor<f32>) -> tensor<2x3x3xf32>
  return %0 : tensor<2x3x3xf32>
}

// CHECK-LABEL: @max_along_three_axes(
// TFL: mhlo.reduce_window
// TF: tf.MaxPool3D
func.func @max_along_three_axes(%x: tensor<1x3x3x3x2xf32>) -> tensor<1x2x2x2x2xf32> {
  %start = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 1, 2, 2, 2, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<1x3x3x3x2xf32>, tensor<f32>) -> tensor<1x2x2x2x2xf32>
  return %0 : tensor<1x2x2x2x2xf32>
}

// CHECK-LABEL: @max_from_zero(
// TFL: mhlo.reduce_window
// TF: mhlo.reduce_window
func.func @max_from_zero(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32> {
  %start = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 1, 2, 2, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<1x4x4x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: @max_dilated(
// TFL: mhlo.reduce_window
// TF: mhlo.reduce_window
func.func @max_dilated(%x: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %start = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 1, 2, 2, 1>, window_dilations = array<i64: 1, 2, 2, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<1x4x4x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: @sum(
// TFL: tfl.pad
// TFL: tfl.average_pool_2d{{.*}}"VALID"
// TFL: tfl.mul
// TF: mhlo.reduce_window
func.func @sum(%x: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %start = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>,
      padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<1x4x4x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: @running_sum_backwards(
// TFL: tfl.cumsum{{.*}}reverse = true
// TF: tf.Cumsum{{.*}}reverse = true
func.func @running_sum_backwards(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %start = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 1, 4>,
      padding = dense<[[0, 0], [0, 3]]> : tensor<2x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: @running_product(
// TFL: mhlo.reduce_window
// TF: tf.Cumprod
func.func @running_product(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %start = stablehlo.constant dense<1.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = array<i64: 3, 1>,
      padding = dense<[[2, 0], [0, 0]]> : tensor<2x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.multiply %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @average(
// TFL: tfl.average_pool_2d
// TFL-NOT: tfl.div
// TF-NOT: mhlo
// TF: tf.AvgPool
// TF-NOT: tf.Div
func.func @average(%x: tensor<2x4x4x3xf32>) -> tensor<2x2x2x3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %counts = stablehlo.constant dense<4.0> : tensor<2x2x2x3xf32>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<2x4x4x3xf32>, tensor<f32>) -> tensor<2x2x2x3xf32>
  %0 = stablehlo.divide %sums, %counts : tensor<2x2x2x3xf32>
  return %0 : tensor<2x2x2x3xf32>
}

// CHECK-LABEL: @average_without_padding(
// TFL: tfl.average_pool_2d{{.*}}"SAME"
// TF-NOT: mhlo
// TF: tf.AvgPool{{.*}}"SAME"
func.func @average_without_padding(%x: tensor<2x4x4x3xf32>) -> tensor<2x2x2x3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %ones = stablehlo.constant dense<1.0> : tensor<4x4xf32>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>,
      padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<2x4x4x3xf32>, tensor<f32>) -> tensor<2x2x2x3xf32>
  %few = "stablehlo.reduce_window"(%ones, %zero) <{window_dimensions = array<i64: 3, 3>, window_strides = array<i64: 2, 2>,
      padding = dense<[[0, 1], [0, 1]]> : tensor<2x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<4x4xf32>, tensor<f32>) -> tensor<2x2xf32>
  %counts = stablehlo.broadcast_in_dim %few, dims = [1, 2] : (tensor<2x2xf32>) -> tensor<2x2x2x3xf32>
  %0 = stablehlo.divide %sums, %counts : tensor<2x2x2x3xf32>
  return %0 : tensor<2x2x2x3xf32>
}

// CHECK-LABEL: @counts_along_other_axes(
// TFL: tfl.div
// TF: tf.Div
func.func @counts_along_other_axes(%x: tensor<2x4x4x3xf32>) -> tensor<2x2x2x3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %ones = stablehlo.constant dense<1.0> : tensor<4x4xf32>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>,
      padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<2x4x4x3xf32>, tensor<f32>) -> tensor<2x2x2x3xf32>
  %few = "stablehlo.reduce_window"(%ones, %zero) <{window_dimensions = array<i64: 3, 3>, window_strides = array<i64: 2, 2>,
      padding = dense<[[0, 1], [0, 1]]> : tensor<2x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<4x4xf32>, tensor<f32>) -> tensor<2x2xf32>
  %counts = stablehlo.broadcast_in_dim %few, dims = [0, 1] : (tensor<2x2xf32>) -> tensor<2x2x2x3xf32>
  %0 = stablehlo.divide %sums, %counts : tensor<2x2x2x3xf32>
  return %0 : tensor<2x2x2x3xf32>
}

// CHECK-LABEL: @average_with_padding(
// TFL: tfl.average_pool_2d{{.*}}"VALID"
// TFL: tfl.div
// TF-NOT: tf.AvgPool
// TF: tf.Div
func.func @average_with_padding(%x: tensor<2x4x4x3xf32>) -> tensor<2x2x2x3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %counts = stablehlo.constant dense<9.0> : tensor<2x2x2x3xf32>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>,
      padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %r = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<2x4x4x3xf32>, tensor<f32>) -> tensor<2x2x2x3xf32>
  %0 = stablehlo.divide %sums, %counts : tensor<2x2x2x3xf32>
  return %0 : tensor<2x2x2x3xf32>
}
