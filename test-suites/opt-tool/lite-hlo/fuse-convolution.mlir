// RUN: opt-tool --stablehlo-fuse-convolution --verify-results %s | FileCheck %s
// RUN: opt-tool --stablehlo-legalize-to-hlo --fuse-mhlo-convolution-pass --constant-fold-broadcast-pass --verify-results %s | grep mhlo.multiply | count 3

// CHECK-LABEL: func.func @channels_first(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<{{\[\[\[}}1.000000e+00, 2.000000e+00]], {{\[\[}}-3.000000e+00, 4.000000e+00]]]> : tensor<2x1x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = stablehlo.constant dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.broadcast_in_dim %[[CST_0]], dims = [0] : (tensor<2xf32>) -> tensor<2x1x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.multiply %[[CST]], %[[V0]] : tensor<2x1x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.convolution(%[[ARG0]], %[[V1]]) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
// CHECK-NEXT:    return %[[V2]], %[[V2]] : tensor<1x2x2xf32>, tensor<1x2x2xf32>
// CHECK-NEXT:  }
func.func @channels_first(%x: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
  %kernel = stablehlo.constant dense<[[[1.0, 2.0]], [[-3.0, 4.0]]]> : tensor<2x1x2xf32>
  %factors = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf32>
  %0 = stablehlo.convolution(%x, %kernel) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
  %1 = stablehlo.broadcast_in_dim %factors, dims = [1] : (tensor<2xf32>) -> tensor<1x2x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<1x2x2xf32>
  return %2, %2 : tensor<1x2x2xf32>, tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @one_factor_on_the_left(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<{{\[\[\[}}1.000000e+00, 2.000000e+00]], {{\[\[}}-3.000000e+00, 4.000000e+00]]]> : tensor<2x1x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = stablehlo.constant dense<3.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.broadcast_in_dim %[[CST_0]], dims = [] : (tensor<f32>) -> tensor<2x1x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.multiply %[[CST]], %[[V0]] : tensor<2x1x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.convolution(%[[ARG0]], %[[V1]]) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
// CHECK-NEXT:    return %[[V2]], %[[V2]] : tensor<1x2x2xf32>, tensor<1x2x2xf32>
// CHECK-NEXT:  }
func.func @one_factor_on_the_left(%x: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
  %kernel = stablehlo.constant dense<[[[1.0, 2.0]], [[-3.0, 4.0]]]> : tensor<2x1x2xf32>
  %factors = stablehlo.constant dense<3.0> : tensor<2xf32>
  %0 = stablehlo.convolution(%x, %kernel) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
  %1 = stablehlo.broadcast_in_dim %factors, dims = [2] : (tensor<2xf32>) -> tensor<1x2x2xf32>
  %2 = stablehlo.multiply %1, %0 : tensor<1x2x2xf32>
  return %2, %2 : tensor<1x2x2xf32>, tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @factors_along_the_image(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<{{\[\[\[}}1.000000e+00, 2.000000e+00]], {{\[\[}}-3.000000e+00, 4.000000e+00]]]> : tensor<2x1x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = stablehlo.constant dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.convolution(%[[ARG0]], %[[CST]]) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.broadcast_in_dim %[[CST_0]], dims = [2] : (tensor<2xf32>) -> tensor<1x2x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.multiply %[[V0]], %[[V1]] : tensor<1x2x2xf32>
// CHECK-NEXT:    return %[[V2]], %[[V2]] : tensor<1x2x2xf32>, tensor<1x2x2xf32>
// CHECK-NEXT:  }
func.func @factors_along_the_image(%x: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
  %kernel = stablehlo.constant dense<[[[1.0, 2.0]], [[-3.0, 4.0]]]> : tensor<2x1x2xf32>
  %factors = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf32>
  %0 = stablehlo.convolution(%x, %kernel) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
  %1 = stablehlo.broadcast_in_dim %factors, dims = [2] : (tensor<2xf32>) -> tensor<1x2x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<1x2x2xf32>
  return %2, %2 : tensor<1x2x2xf32>, tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @infinite_factor(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<{{\[\[\[}}1.000000e+00, 2.000000e+00]], {{\[\[}}-3.000000e+00, 4.000000e+00]]]> : tensor<2x1x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = stablehlo.constant dense<[0x7F800000, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.convolution(%[[ARG0]], %[[CST]]) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.broadcast_in_dim %[[CST_0]], dims = [1] : (tensor<2xf32>) -> tensor<1x2x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.multiply %[[V0]], %[[V1]] : tensor<1x2x2xf32>
// CHECK-NEXT:    return %[[V2]], %[[V2]] : tensor<1x2x2xf32>, tensor<1x2x2xf32>
// CHECK-NEXT:  }
func.func @infinite_factor(%x: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
  %kernel = stablehlo.constant dense<[[[1.0, 2.0]], [[-3.0, 4.0]]]> : tensor<2x1x2xf32>
  %factors = stablehlo.constant dense<[0x7F800000, 2.0]> : tensor<2xf32>
  %0 = stablehlo.convolution(%x, %kernel) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
  %1 = stablehlo.broadcast_in_dim %factors, dims = [1] : (tensor<2xf32>) -> tensor<1x2x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<1x2x2xf32>
  return %2, %2 : tensor<1x2x2xf32>, tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @sums_used_again(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<{{\[\[\[}}1.000000e+00, 2.000000e+00]], {{\[\[}}-3.000000e+00, 4.000000e+00]]]> : tensor<2x1x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = stablehlo.constant dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.convolution(%[[ARG0]], %[[CST]]) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.broadcast_in_dim %[[CST_0]], dims = [1] : (tensor<2xf32>) -> tensor<1x2x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.multiply %[[V0]], %[[V1]] : tensor<1x2x2xf32>
// CHECK-NEXT:    return %[[V2]], %[[V0]] : tensor<1x2x2xf32>, tensor<1x2x2xf32>
// CHECK-NEXT:  }
func.func @sums_used_again(%x: tensor<1x1x3xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
  %kernel = stablehlo.constant dense<[[[1.0, 2.0]], [[-3.0, 4.0]]]> : tensor<2x1x2xf32>
  %factors = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf32>
  %0 = stablehlo.convolution(%x, %kernel) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
  %1 = stablehlo.broadcast_in_dim %factors, dims = [1] : (tensor<2xf32>) -> tensor<1x2x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<1x2x2xf32>
  return %2, %0 : tensor<1x2x2xf32>, tensor<1x2x2xf32>
}
