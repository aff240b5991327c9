// Each decomposition is what PyTorch computes.
// RUN: opt-tool --composite-lowering --symbol-dce --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @same(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x3x5xf32>) -> tensor<1x2x3x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.transpose"(%[[ARG0]], %[[CST]]) : (tensor<1x2x3x5xf32>, tensor<4xi32>) -> tensor<1x3x5x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.average_pool_2d"(%[[V0]]) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 2 : i32}> : (tensor<1x3x5x2xf32>) -> tensor<1x3x3x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.transpose"(%[[V1]], %[[CST_0]]) : (tensor<1x3x3x2xf32>, tensor<4xi32>) -> tensor<1x2x3x3xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<1x2x3x3xf32>
// CHECK-NEXT:  }
func.func @same(%x: tensor<1x2x3x5xf32>) -> tensor<1x2x3x3xf32> {
  %0 = stablehlo.composite "aten.avg_pool2d.default" %x {composite_attributes = {ceil_mode = false, count_include_pad = false, divisor_override = "py_None", kernel_size = dense<[3, 3]> : tensor<2xi64>, padding = dense<[1, 1]> : tensor<2xi64>, stride = dense<[1, 2]> : tensor<2xi64>}, decomposition = @same.impl} : (tensor<1x2x3x5xf32>) -> tensor<1x2x3x3xf32>
  return %0 : tensor<1x2x3x3xf32>
}
func.func private @same.impl(%x: tensor<1x2x3x5xf32>) -> tensor<1x2x3x3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[0, 0], [0, 0], [1, 1], [1, 1]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 1, 3, 3>, window_strides = array<i64: 1, 1, 1, 2>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<1x2x3x5xf32>, tensor<f32>) -> tensor<1x2x3x3xf32>
  %counts = stablehlo.constant dense<[[4.0, 6.0, 4.0], [6.0, 9.0, 6.0], [4.0, 6.0, 4.0]]> : tensor<3x3xf32>
  %divisors = stablehlo.broadcast_in_dim %counts, dims = [2, 3] : (tensor<3x3xf32>) -> tensor<1x2x3x3xf32>
  %means = stablehlo.divide %sums, %divisors : tensor<1x2x3x3xf32>
  return %means : tensor<1x2x3x3xf32>
}

// CHECK-LABEL: func.func @padding_that_is_not_same(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x4x4xf32>) -> tensor<1x2x2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.transpose"(%[[ARG0]], %[[CST]]) : (tensor<1x2x4x4xf32>, tensor<4xi32>) -> tensor<1x4x4x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[}}0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.pad"(%[[V0]], %[[CST_0]]) : (tensor<1x4x4x2xf32>, tensor<4x2xi32>) -> tensor<1x6x6x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.average_pool_2d"(%[[V1]]) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x6x6x2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}2.250000e+00], [1.500000e+00]], {{\[\[}}1.500000e+00], [1.000000e+00]]]]> : tensor<1x2x2x1xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = tfl.mul(%[[V2]], %[[CST_1]]) <{fused_activation_function = "NONE"}> : (tensor<1x2x2x2xf32>, tensor<1x2x2x1xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.transpose"(%[[V3]], %[[CST_2]]) : (tensor<1x2x2x2xf32>, tensor<4xi32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:    return %[[V4]] : tensor<1x2x2x2xf32>
// CHECK-NEXT:  }
func.func @padding_that_is_not_same(%x: tensor<1x2x4x4xf32>) -> tensor<1x2x2x2xf32> {
  %0 = stablehlo.composite "aten.avg_pool2d.default" %x {composite_attributes = {ceil_mode = false, count_include_pad = false, divisor_override = "py_None", kernel_size = dense<[3, 3]> : tensor<2xi64>, padding = dense<[1, 1]> : tensor<2xi64>, stride = dense<[2, 2]> : tensor<2xi64>}, decomposition = @padding_that_is_not_same.impl} : (tensor<1x2x4x4xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}
func.func private @padding_that_is_not_same.impl(%x: tensor<1x2x4x4xf32>) -> tensor<1x2x2x2xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[0, 0], [0, 0], [1, 0], [1, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 1, 3, 3>, window_strides = array<i64: 1, 1, 2, 2>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<1x2x4x4xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  %counts = stablehlo.constant dense<[[4.0, 6.0], [6.0, 9.0]]> : tensor<2x2xf32>
  %divisors = stablehlo.broadcast_in_dim %counts, dims = [2, 3] : (tensor<2x2xf32>) -> tensor<1x2x2x2xf32>
  %means = stablehlo.divide %sums, %divisors : tensor<1x2x2x2xf32>
  return %means : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @counted_padding_and_overhang(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x4x3xf32>) -> tensor<1x2x3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.transpose"(%[[ARG0]], %[[CST]]) : (tensor<1x2x4x3xf32>, tensor<4xi32>) -> tensor<1x4x3x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[}}0, 0], [1, 2], [0, 1], [0, 0]]> : tensor<4x2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.pad"(%[[V0]], %[[CST_0]]) : (tensor<1x4x3x2xf32>, tensor<4x2xi32>) -> tensor<1x7x4x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.average_pool_2d"(%[[V1]]) <{filter_height = 3 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x7x4x2xf32>) -> tensor<1x3x2x2xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}1.000000e+00], [2.000000e+00]], {{\[\[}}1.000000e+00], [2.000000e+00]], {{\[\[}}1.500000e+00], [3.000000e+00]]]]> : tensor<1x3x2x1xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = tfl.mul(%[[V2]], %[[CST_1]]) <{fused_activation_function = "NONE"}> : (tensor<1x3x2x2xf32>, tensor<1x3x2x1xf32>) -> tensor<1x3x2x2xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.transpose"(%[[V3]], %[[CST_2]]) : (tensor<1x3x2x2xf32>, tensor<4xi32>) -> tensor<1x2x3x2xf32>
// CHECK-NEXT:    return %[[V4]] : tensor<1x2x3x2xf32>
// CHECK-NEXT:  }
func.func @counted_padding_and_overhang(%x: tensor<1x2x4x3xf32>) -> tensor<1x2x3x2xf32> {
  %0 = stablehlo.composite "aten.avg_pool2d.default" %x {composite_attributes = {ceil_mode = true, count_include_pad = true, divisor_override = "py_None", kernel_size = dense<[3, 2]> : tensor<2xi64>, padding = dense<[1, 0]> : tensor<2xi64>, stride = dense<[2, 2]> : tensor<2xi64>}, decomposition = @counted_padding_and_overhang.impl} : (tensor<1x2x4x3xf32>) -> tensor<1x2x3x2xf32>
  return %0 : tensor<1x2x3x2xf32>
}
func.func private @counted_padding_and_overhang.impl(%x: tensor<1x2x4x3xf32>) -> tensor<1x2x3x2xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[0, 0], [0, 0], [1, 2], [0, 1]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 1, 3, 2>, window_strides = array<i64: 1, 1, 2, 2>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<1x2x4x3xf32>, tensor<f32>) -> tensor<1x2x3x2xf32>
  %counts = stablehlo.constant dense<[[6.0, 3.0], [6.0, 3.0], [4.0, 2.0]]> : tensor<3x2xf32>
  %divisors = stablehlo.broadcast_in_dim %counts, dims = [2, 3] : (tensor<3x2xf32>) -> tensor<1x2x3x2xf32>
  %means = stablehlo.divide %sums, %divisors : tensor<1x2x3x2xf32>
  return %means : tensor<1x2x3x2xf32>
}

// CHECK-LABEL: func.func @own_divisor(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x4xf32>) -> tensor<1x2x1x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.transpose"(%[[ARG0]], %[[CST]]) : (tensor<1x2x2x4xf32>, tensor<4xi32>) -> tensor<1x2x4x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0> : tensor<4x2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.pad"(%[[V0]], %[[CST_0]]) : (tensor<1x2x4x2xf32>, tensor<4x2xi32>) -> tensor<1x2x4x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.average_pool_2d"(%[[V1]]) <{filter_height = 2 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x2x4x2xf32>) -> tensor<1x1x2x2xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1.33333337> : tensor<1x1x2x1xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = tfl.mul(%[[V2]], %[[CST_1]]) <{fused_activation_function = "NONE"}> : (tensor<1x1x2x2xf32>, tensor<1x1x2x1xf32>) -> tensor<1x1x2x2xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.transpose"(%[[V3]], %[[CST_2]]) : (tensor<1x1x2x2xf32>, tensor<4xi32>) -> tensor<1x2x1x2xf32>
// CHECK-NEXT:    return %[[V4]] : tensor<1x2x1x2xf32>
// CHECK-NEXT:  }
func.func @own_divisor(%x: tensor<1x2x2x4xf32>) -> tensor<1x2x1x2xf32> {
  %0 = stablehlo.composite "aten.avg_pool2d.default" %x {composite_attributes = {ceil_mode = false, count_include_pad = false, divisor_override = 3, kernel_size = dense<[2, 2]> : tensor<2xi64>, padding = dense<[0, 0]> : tensor<2xi64>, stride = dense<[2, 2]> : tensor<2xi64>}, decomposition = @own_divisor.impl} : (tensor<1x2x2x4xf32>) -> tensor<1x2x1x2xf32>
  return %0 : tensor<1x2x1x2xf32>
}
func.func private @own_divisor.impl(%x: tensor<1x2x2x4xf32>) -> tensor<1x2x1x2xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[0, 0], [0, 0], [0, 0], [0, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 1, 2, 2>, window_strides = array<i64: 1, 1, 2, 2>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<1x2x2x4xf32>, tensor<f32>) -> tensor<1x2x1x2xf32>
  %counts = stablehlo.constant dense<[[3.0, 3.0]]> : tensor<1x2xf32>
  %divisors = stablehlo.broadcast_in_dim %counts, dims = [2, 3] : (tensor<1x2xf32>) -> tensor<1x2x1x2xf32>
  %means = stablehlo.divide %sums, %divisors : tensor<1x2x1x2xf32>
  return %means : tensor<1x2x1x2xf32>
}
