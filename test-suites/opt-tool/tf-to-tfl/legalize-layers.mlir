// RUN: opt-tool --tfl-legalize-tf --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @pools(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x4x4x1xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x4x4x1xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.average_pool_2d"(%[[ARG0]]) <{filter_height = 2 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.max_pool_2d"(%[[ARG0]]) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<1x2x2x1xf32>, tensor<1x4x4x1xf32>
// CHECK-NEXT:  }
func.func @pools(%x: tensor<1x4x4x1xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x4x4x1xf32>) {
  %0 = "tf.AvgPool"(%x) {ksize = [1,2,2,1], padding = "VALID", strides = [1,2,2,1]} : (tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32>
  %1 = "tf.MaxPool"(%x) {ksize = [1,3,3,1], padding = "SAME", strides = [1,1,1,1]} : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return %0, %1 : tensor<1x2x2x1xf32>, tensor<1x4x4x1xf32>
}

// CHECK-LABEL: func.func @pool_across_channels(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x4xf32>) -> tensor<1x2x2x2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.MaxPool"(%[[ARG0]]) <{ksize = [1, 1, 1, 2], padding = "VALID", strides = [1, 1, 1, 2]}> : (tensor<1x2x2x4xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x2x2x2xf32>
// CHECK-NEXT:  }
func.func @pool_across_channels(%x: tensor<1x2x2x4xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.MaxPool"(%x) {ksize = [1,1,1,2], padding = "VALID", strides = [1,1,1,2]} : (tensor<1x2x2x4xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @products(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<4x2xf32>, %[[ARG2:[^ ,]+]]: tensor<2x4x2xf32>) -> (tensor<3x4xf32>, tensor<2x3x4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[ARG1]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<4x2xf32>, none) -> tensor<3x4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.batch_matmul"(%[[ARG0]], %[[ARG2]]) <{adj_x = false, adj_y = true}> : (tensor<3x2xf32>, tensor<2x4x2xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V1]], %[[V2]] : tensor<3x4xf32>, tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @products(%x: tensor<3x2xf32>, %y: tensor<4x2xf32>, %z: tensor<2x4x2xf32>) -> (tensor<3x4xf32>, tensor<2x3x4xf32>) {
  %0 = "tf.MatMul"(%x, %y) {transpose_b = true} : (tensor<3x2xf32>, tensor<4x2xf32>) -> tensor<3x4xf32>
  %1 = "tf.BatchMatMulV2"(%x, %z) {adj_y = true} : (tensor<3x2xf32>, tensor<2x4x2xf32>) -> tensor<2x3x4xf32>
  return %0, %1 : tensor<3x4xf32>, tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @volume(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x2x1xf32>) -> tensor<1x1x1x2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[\[\[\[}}-1.250000e+00, 1.250000e+00]]], {{\[\[\[}}2.500000e-01, -7.500000e-01]]]], {{\[\[\[\[}}1.750000e+00, 7.500000e-01]]], {{\[\[\[}}-2.500000e-01, -1.250000e+00]]]]]> : tensor<2x2x1x1x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.conv_3d"(%[[ARG0]], %[[CST]], %[[V0]]) <{dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_d = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x2x1xf32>, tensor<2x2x1x1x2xf32>, none) -> tensor<1x1x1x2x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x1x1x2x2xf32>
// CHECK-NEXT:  }
func.func @volume(%x: tensor<1x2x2x2x1xf32>) -> tensor<1x1x1x2x2xf32> {
  %0 = "tf.Const"() {value = dense<[[[[[-1.25, 1.25]]], [[[0.25, -0.75]]]], [[[[1.75, 0.75]]], [[[-0.25, -1.25]]]]]> : tensor<2x2x1x1x2xf32>} : () -> tensor<2x2x1x1x2xf32>
  %1 = "tf.Conv3D"(%x, %0) {padding = "VALID", strides = [1,1,1,1,1]} : (tensor<1x2x2x2x1xf32>, tensor<2x2x1x1x2xf32>) -> tensor<1x1x1x2x2xf32>
  return %1 : tensor<1x1x1x2x2xf32>
}

// CHECK-LABEL: func.func @transposed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x2xf32>) -> tensor<1x4x4x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 4, 4, 1]> : tensor<4xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-7.500000e-01, 1.750000e+00]], {{\[\[}}7.500000e-01, -2.500000e-01]]], {{\[\[\[}}-1.250000e+00, 1.250000e+00]], {{\[\[}}2.500000e-01, -7.500000e-01]]]]> : tensor<2x2x1x2xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<[2, 0, 1, 3]> : tensor<4xi32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-7.500000e-01, 1.750000e+00], [7.500000e-01, -2.500000e-01]], {{\[\[}}-1.250000e+00, 1.250000e+00], [2.500000e-01, -7.500000e-01]]]]> : tensor<1x2x2x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose_conv"(%[[CST]], %[[CST_2]], %[[ARG0]], %[[V0]]) <{fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<4xi32>, tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>, none) -> tensor<1x4x4x1xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x4x4x1xf32>
// CHECK-NEXT:  }
func.func @transposed(%x: tensor<1x2x2x2xf32>) -> tensor<1x4x4x1xf32> {
  %0 = "tf.Const"() {value = dense<[1, 4, 4, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %1 = "tf.Const"() {value = dense<[[[[-0.75, 1.75]], [[0.75, -0.25]]], [[[-1.25, 1.25]], [[0.25, -0.75]]]]> : tensor<2x2x1x2xf32>} : () -> tensor<2x2x1x2xf32>
  %2 = "tf.Conv2DBackpropInput"(%0, %1, %x) {padding = "VALID", strides = [1,2,2,1]} : (tensor<4xi32>, tensor<2x2x1x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x4x4x1xf32>
  return %2 : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: func.func @transposed_volume(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x1x1x2x2xf32>) -> tensor<1x2x2x2x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 2, 2, 2, 1]> : tensor<5xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[\[\[\[}}-7.500000e-01, 1.750000e+00]]], {{\[\[\[}}7.500000e-01, -2.500000e-01]]]], {{\[\[\[\[}}-1.250000e+00, 1.250000e+00]]], {{\[\[\[}}2.500000e-01, -7.500000e-01]]]]]> : tensor<2x2x1x1x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.conv_3d_transpose"(%[[CST]], %[[CST_0]], %[[ARG0]], %[[V0]]) <{dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_d = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<5xi32>, tensor<2x2x1x1x2xf32>, tensor<1x1x1x2x2xf32>, none) -> tensor<1x2x2x2x1xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x2x2x2x1xf32>
// CHECK-NEXT:  }
func.func @transposed_volume(%x: tensor<1x1x1x2x2xf32>) -> tensor<1x2x2x2x1xf32> {
  %0 = "tf.Const"() {value = dense<[1, 2, 2, 2, 1]> : tensor<5xi32>} : () -> tensor<5xi32>
  %1 = "tf.Const"() {value = dense<[[[[[-0.75, 1.75]]], [[[0.75, -0.25]]]], [[[[-1.25, 1.25]]], [[[0.25, -0.75]]]]]> : tensor<2x2x1x1x2xf32>} : () -> tensor<2x2x1x1x2xf32>
  %2 = "tf.Conv3DBackpropInputV2"(%0, %1, %x) {padding = "VALID", strides = [1,1,1,1,1]} : (tensor<5xi32>, tensor<2x2x1x1x2xf32>, tensor<1x1x1x2x2xf32>) -> tensor<1x2x2x2x1xf32>
  return %2 : tensor<1x2x2x2x1xf32>
}
