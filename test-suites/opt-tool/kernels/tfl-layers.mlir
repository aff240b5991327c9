// Written by Inputs/record.py. The expected values are LiteRT's.
// RUN: opt-tool --interpret --split-input-file %s

func.func @conv_2d_1() {
  %v0 = arith.constant dense<[[[[1.875, 1.375], [2.0, 1.625], [1.625, -1.875]], [[1.125, 0.625], [-2.0, -1.125], [0.625, -1.375]], [[-0.125, -0.375], [0.0, 1.75], [2.0, -1.0]], [[-1.625, 1.0], [-0.25, -1.625], [1.875, -1.875]]]]> : tensor<1x4x3x2xf32>
  %v1 = arith.constant dense<[[[[-2.0, 1.875], [0.25, -1.75]], [[-0.125, 0.5], [-1.875, -2.0]], [[0.25, 1.625], [1.25, -1.125]]], [[[-1.625, 0.625], [0.375, -0.125]], [[-1.375, -1.625], [-1.0, -1.0]], [[1.875, 1.125], [-0.5, -1.0]]]]> : tensor<2x3x2x2xf32>
  %v2 = arith.constant dense<[-1.5, 0.125]> : tensor<2xf32>
  %v3 = "tfl.conv_2d"(%v0, %v1, %v2) {dilation_h_factor = 1 : i32, dilation_w_factor = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "RELU6"} : (tensor<1x4x3x2xf32>, tensor<2x3x2x2xf32>, tensor<2xf32>) -> (tensor<1x2x3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[0.1875, 2.046875], [5.75, 0.0], [0.078125, 4.4375]], [[0.0, 1.78125], [1.234375, 1.578125], [1.0, 4.203125]]]]> : tensor<1x2x3x2xf32>
  return
}

// -----

func.func @conv_2d_2() {
  %v0 = arith.constant dense<[[[[1.5, 0.875, -1.25, -2.0], [0.875, 0.75, 0.875, -1.0], [-1.75, 0.25, -1.625, -0.25]], [[-0.125, -1.625, 0.125, -2.0], [-0.25, -1.625, 0.75, -1.5], [0.0, -1.625, -0.375, 1.125]]]]> : tensor<1x2x3x4xf32>
  %v1 = arith.constant dense<[[[[-0.625, -1.375], [1.5, 0.75]]], [[[-0.875, -0.25], [-1.125, -1.875]]]]> : tensor<2x1x2x2xf32>
  %v2 = arith.constant dense<[-1.25, 0.375]> : tensor<2xf32>
  %v3 = "tfl.conv_2d"(%v0, %v1, %v2) {dilation_h_factor = 1 : i32, dilation_w_factor = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "NONE"} : (tensor<1x2x3x4xf32>, tensor<2x1x2x2xf32>, tensor<2xf32>) -> (tensor<1x1x3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[0.625, 1.265625], [-5.828125, 4.265625], [-2.828125, -0.140625]]]]> : tensor<1x1x3x2xf32>
  return
}

// -----

func.func @depthwise_conv_2d_1() {
  %v0 = arith.constant dense<[[[[-0.125, -1.375], [0.5, 0.125], [-0.5, -0.625]], [[1.0, 1.875], [0.75, 1.0], [1.75, 0.875]], [[-2.0, 0.875], [-1.0, -0.25], [-0.75, 1.625]], [[1.75, -0.75], [-1.625, -0.375], [-0.875, -1.5]]]]> : tensor<1x4x3x2xf32>
  %v1 = arith.constant dense<[[[[0.875, 0.125, -2.0, 0.125], [0.125, 2.0, 1.625, -0.25]], [[1.75, 2.0, 0.875, -2.0], [-1.75, 0.25, -2.0, 0.25]], [[1.75, -1.125, -1.25, 2.0], [-2.0, 1.0, 1.5, -1.0]]]]> : tensor<1x3x2x4xf32>
  %v2 = arith.constant dense<[1.875, -1.5, 1.625, 1.75]> : tensor<4xf32>
  %v3 = "tfl.depthwise_conv_2d"(%v0, %v1, %v2) {depth_multiplier = 2 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "RELU"} : (tensor<1x4x3x2xf32>, tensor<1x3x2x4xf32>, tensor<4xf32>) -> (tensor<1x2x3x4xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[2.625, 0.0, 0.0, 2.21875], [0.0, 1.421875, 4.59375, 0.0], [1.875, 1.1875, 2.5625, 0.0]], [[4.59375, 0.0, 1.96875, 1.71875], [4.625, 0.03125, 4.859375, 2.578125], [0.0, 0.0, 1.796875, 2.46875]]]]> : tensor<1x2x3x4xf32>
  return
}

// -----

func.func @transpose_conv_1() {
  %v0 = arith.constant dense<[1, 4, 2, 2]> : tensor<4xi32>
  %v1 = arith.constant dense<[[[[-2.0], [-0.125]], [[-1.125], [-0.875]], [[1.0], [0.625]]], [[[1.375], [-0.625]], [[-0.25], [0.125]], [[-0.5], [1.375]]]]> : tensor<2x3x2x1xf32>
  %v2 = arith.constant dense<[[[[-2.0], [-2.0]], [[0.0], [1.25]]]]> : tensor<1x2x2x1xf32>
  %v3 = arith.constant dense<[0.125, 1.25]> : tensor<2xf32>
  %v4 = "tfl.transpose_conv"(%v0, %v1, %v2, %v3) {padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "RELU"} : (tensor<4xi32>, tensor<2x3x2x1xf32>, tensor<1x2x2x1xf32>, tensor<2xf32>) -> (tensor<1x4x2x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[[[4.125, 0.0], [4.375, 0.0]], [[2.375, 1.75], [4.125, 1.5]], [[0.0, 2.25], [0.0, 1.21875]], [[0.125, 1.25], [0.0, 0.9375]]]]> : tensor<1x4x2x2xf32>
  return
}

// -----

func.func @conv_3d_1() {
  %v0 = arith.constant dense<[[[[[1.875, -1.0]], [[0.375, 0.125]]], [[[-1.25, 1.25]], [[0.875, 1.75]]], [[[-0.875, 1.25]], [[1.75, 0.0]]]]]> : tensor<1x3x2x1x2xf32>
  %v1 = arith.constant dense<[[[[[1.25], [0.625]]], [[[0.125], [-1.25]]]], [[[[-0.5], [-1.75]]], [[[0.75], [-0.25]]]]]> : tensor<2x2x1x2x1xf32>
  %v2 = arith.constant dense<[-2.0]> : tensor<1xf32>
  %v3 = "tfl.conv_3d"(%v0, %v1, %v2) {stride_d = 2 : i32, dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "NONE"} : (tensor<1x3x2x1x2xf32>, tensor<2x2x1x2x1xf32>, tensor<1xf32>) -> (tensor<1x2x1x1x1xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[[-1.734375]]], [[[-2.09375]]]]]> : tensor<1x2x1x1x1xf32>
  return
}

// -----

func.func @conv_3d_transpose_1() {
  %v0 = arith.constant dense<[1, 3, 2, 1, 2]> : tensor<5xi32>
  %v1 = arith.constant dense<[[[[[0.25, 0.125], [-1.625, -1.625]]], [[[1.0, 0.0], [0.875, 0.75]]]], [[[[0.625, 1.75], [1.875, -1.5]]], [[[-1.125, -1.375], [-0.5, 2.0]]]]]> : tensor<2x2x1x2x2xf32>
  %v2 = arith.constant dense<[[[[[0.125, 1.625]]], [[[-0.25, 1.875]]]]]> : tensor<1x2x1x1x2xf32>
  %v3 = arith.constant dense<[1.75, 1.75]> : tensor<2xf32>
  %v4 = "tfl.conv_3d_transpose"(%v0, %v1, %v2, %v3) {stride_d = 2 : i32, dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "NONE"} : (tensor<5xi32>, tensor<2x2x1x2x2xf32>, tensor<1x2x1x1x2xf32>, tensor<2xf32>) -> (tensor<1x3x2x1x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[[[[1.984375, -1.09375]], [[1.875, 3.078125]]], [[[4.671875, -0.453125]], [[-0.625, 4.9375]]], [[[1.921875, -0.890625]], [[1.5, 2.9375]]]]]> : tensor<1x3x2x1x2xf32>
  return
}

// -----

func.func @fully_connected_1() {
  %v0 = arith.constant dense<[[[2.0, 2.0, 0.5]], [[-1.25, -0.75, -0.875]]]> : tensor<2x1x3xf32>
  %v1 = arith.constant dense<[[-1.125, -1.125, -1.625], [0.25, 0.375, 0.625]]> : tensor<2x3xf32>
  %v2 = arith.constant dense<[0.875, -2.0]> : tensor<2xf32>
  %v3 = "tfl.fully_connected"(%v0, %v1, %v2) {weights_format = "DEFAULT", keep_num_dims = false, fused_activation_function = "RELU"} : (tensor<2x1x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[0.0, 0.0], [4.546875, 0.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @fully_connected_2() {
  %v0 = arith.constant dense<[[[-1.875, 0.625, 0.625]], [[-0.5, -1.75, -0.375]]]> : tensor<2x1x3xf32>
  %v1 = arith.constant dense<[[0.375, -1.75, -0.25], [0.625, 0.75, -0.375]]> : tensor<2x3xf32>
  %v2 = "tfl.no_value"() {value} : () -> (none)
  %v3 = "tfl.fully_connected"(%v0, %v1, %v2) {weights_format = "DEFAULT", keep_num_dims = true, fused_activation_function = "NONE"} : (tensor<2x1x3xf32>, tensor<2x3xf32>, none) -> (tensor<2x1x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[-1.953125, -0.9375]], [[2.96875, -1.484375]]]> : tensor<2x1x2xf32>
  return
}

// -----

func.func @batch_matmul_1() {
  %v0 = arith.constant dense<[[[-0.125, 0.5], [1.125, 1.375], [1.625, -0.125]], [[-0.875, 1.625], [1.0, -2.0], [-0.375, 1.75]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[[-1.625, -2.0, 0.0], [1.5, -2.0, -0.875]]> : tensor<2x3xf32>
  %v2 = "tfl.batch_matmul"(%v0, %v1) {adj_x = true, adj_y = true} : (tensor<2x3x2xf32>, tensor<2x3xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[-2.046875, -3.859375], [-3.5625, -1.890625]], [[-0.578125, -2.984375], [1.359375, 4.90625]]]> : tensor<2x2x2xf32>
  return
}

// -----

func.func @average_pool_2d_1() {
  %v0 = arith.constant dense<[[[[1.25, 0.125], [-0.375, -0.875]], [[1.125, 0.125], [-1.375, 1.125]], [[-1.375, 1.625], [1.25, -0.5]], [[0.5, 1.0], [1.875, -1.875]]]]> : tensor<1x4x2x2xf32>
  %v1 = "tfl.average_pool_2d"(%v0) {filter_height = 3 : i32, filter_width = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "RELU"} : (tensor<1x4x2x2xf32>) -> (tensor<1x2x2x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[0.083333, 0.270833], [0.0, 0.0]], [[0.5625, 0.0625], [1.5625, 0.0]]]]> : tensor<1x2x2x2xf32>
  return
}

// -----

func.func @max_pool_2d_1() {
  %v0 = arith.constant dense<[[[[1.25, 0.125], [-0.375, -0.875]], [[1.125, 0.125], [-1.375, 1.125]], [[-1.375, 1.625], [1.25, -0.5]], [[0.5, 1.0], [1.875, -1.875]]]]> : tensor<1x4x2x2xf32>
  %v1 = "tfl.max_pool_2d"(%v0) {filter_height = 3 : i32, filter_width = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "RELU"} : (tensor<1x4x2x2xf32>) -> (tensor<1x2x2x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[1.25, 1.625], [1.25, 1.125]], [[1.875, 1.625], [1.875, 0.0]]]]> : tensor<1x2x2x2xf32>
  return
}

// -----

func.func @resize_bilinear_1() {
  %v0 = arith.constant dense<[[[[-0.75], [1.875], [-1.375], [1.875]], [[-0.75], [1.125], [-1.0], [0.875]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tfl.resize_bilinear"(%v0, %v1) {align_corners = false, half_pixel_centers = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-0.3125], [0.25], [1.333334]], [[-0.375], [0.15625], [0.947917]], [[-0.4375], [0.0625], [0.5625]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @resize_nearest_neighbor_1() {
  %v0 = arith.constant dense<[[[[-0.75], [1.875], [-1.375], [1.875]], [[-0.75], [1.125], [-1.0], [0.875]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tfl.resize_nearest_neighbor"(%v0, %v1) {align_corners = false, half_pixel_centers = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-0.75], [-1.375], [1.875]], [[-0.75], [-1.0], [0.875]], [[-0.75], [-1.0], [0.875]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @resize_bilinear_2() {
  %v0 = arith.constant dense<[[[[0.75], [1.0], [-1.625], [1.5]], [[1.0], [0.5], [-1.875], [0.875]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tfl.resize_bilinear"(%v0, %v1) {align_corners = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[0.75], [-0.3125], [1.5]], [[0.875], [-0.5], [1.1875]], [[1.0], [-0.6875], [0.875]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @resize_nearest_neighbor_2() {
  %v0 = arith.constant dense<[[[[0.75], [1.0], [-1.625], [1.5]], [[1.0], [0.5], [-1.875], [0.875]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tfl.resize_nearest_neighbor"(%v0, %v1) {align_corners = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[0.75], [-1.625], [1.5]], [[1.0], [-1.875], [0.875]], [[1.0], [-1.875], [0.875]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @unidirectional_sequence_lstm_1() {
  %v0 = arith.constant dense<[[[-0.875, -0.625], [0.625, 0.875], [1.75, -2.0]], [[-0.25, 0.875], [-1.125, 0.75], [0.25, -2.0]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[[-0.875, 0.75], [-0.625, -0.625]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<[[-0.875, -0.25], [0.625, -0.75]]> : tensor<2x2xf32>
  %v3 = arith.constant dense<[[-1.0, -0.25], [-0.5, 0.4375]]> : tensor<2x2xf32>
  %v4 = arith.constant dense<[[0.6875, -0.0625], [-0.3125, 0.3125]]> : tensor<2x2xf32>
  %v5 = arith.constant dense<[[0.625], [0.5]]> : tensor<2x1xf32>
  %v6 = arith.constant dense<[[0.8125], [0.1875]]> : tensor<2x1xf32>
  %v7 = arith.constant dense<[[-0.6875], [0.1875]]> : tensor<2x1xf32>
  %v8 = arith.constant dense<[[-0.375], [0.9375]]> : tensor<2x1xf32>
  %v9 = arith.constant dense<[-1.375, -0.625]> : tensor<2xf32>
  %v10 = arith.constant dense<[0.5, -0.875]> : tensor<2xf32>
  %v11 = arith.constant dense<[-0.5, 0.0]> : tensor<2xf32>
  %v12 = arith.constant dense<[-0.875, 0.5]> : tensor<2xf32>
  %v13 = arith.constant dense<[0.625, -1.125]> : tensor<2xf32>
  %v14 = arith.constant dense<[-1.625, -1.625]> : tensor<2xf32>
  %v15 = arith.constant dense<[1.5, 0.875]> : tensor<2xf32>
  %v16 = arith.constant dense<[[-0.125, 1.5]]> : tensor<1x2xf32>
  %v17 = arith.constant dense<[0.0]> : tensor<1xf32>
  %v18 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0], [0.0]]> : tensor<2x1xf32>} : () -> (tensor<2x1xf32>)
  %v19 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0], [0.0, 0.0]]> : tensor<2x2xf32>} : () -> (tensor<2x2xf32>)
  %v20 = arith.constant dense<[0.25, 0.75]> : tensor<2xf32>
  %v21 = arith.constant dense<[0.125, -0.625]> : tensor<2xf32>
  %v22 = arith.constant dense<[1.5, -1.75]> : tensor<2xf32>
  %v23 = arith.constant dense<[-1.625, -0.75]> : tensor<2xf32>
  %v24 = "tfl.unidirectional_sequence_lstm"(%v0, %v1, %v2, %v3, %v4, %v5, %v6, %v7, %v8, %v9, %v10, %v11, %v12, %v13, %v14, %v15, %v16, %v17, %v18, %v19, %v20, %v21, %v22, %v23) {time_major = false, cell_clip = 0.75 : f32, proj_clip = 1.5 : f32, fused_activation_function = "TANH"} : (tensor<2x3x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<1x2xf32>, tensor<1xf32>, tensor<2x1xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x3x1xf32>)
  check.expect_almost_eq_const %v24, dense<[[[0.080429], [-0.479516], [0.05755]], [[-0.28749], [-0.055071], [0.112232]]]> : tensor<2x3x1xf32>
  return
}

// -----

func.func @unidirectional_sequence_lstm_2() {
  %v0 = arith.constant dense<[[[0.25, 0.25]], [[-1.75, 1.75]], [[0.625, -1.875]]]> : tensor<3x1x2xf32>
  %v1 = "tfl.no_value"() {value} : () -> (none)
  %v2 = arith.constant dense<[[-0.0625, 0.875], [-0.0625, 0.375]]> : tensor<2x2xf32>
  %v3 = arith.constant dense<[[-0.0625, 0.6875], [-0.6875, -1.0]]> : tensor<2x2xf32>
  %v4 = arith.constant dense<[[0.4375, 0.625], [0.5, 0.0]]> : tensor<2x2xf32>
  %v5 = "tfl.no_value"() {value} : () -> (none)
  %v6 = arith.constant dense<[[-0.875, -1.0], [-0.4375, 0.9375]]> : tensor<2x2xf32>
  %v7 = arith.constant dense<[[0.9375, 0.9375], [-0.125, -0.875]]> : tensor<2x2xf32>
  %v8 = arith.constant dense<[[1.0, 1.0], [0.9375, 0.0]]> : tensor<2x2xf32>
  %v9 = "tfl.no_value"() {value} : () -> (none)
  %v10 = "tfl.no_value"() {value} : () -> (none)
  %v11 = "tfl.no_value"() {value} : () -> (none)
  %v12 = "tfl.no_value"() {value} : () -> (none)
  %v13 = arith.constant dense<[0.375, 1.5]> : tensor<2xf32>
  %v14 = arith.constant dense<[1.875, 1.375]> : tensor<2xf32>
  %v15 = arith.constant dense<[-0.625, 0.875]> : tensor<2xf32>
  %v16 = "tfl.no_value"() {value} : () -> (none)
  %v17 = "tfl.no_value"() {value} : () -> (none)
  %v18 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>} : () -> (tensor<1x2xf32>)
  %v19 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>} : () -> (tensor<1x2xf32>)
  %v20 = "tfl.no_value"() {value} : () -> (none)
  %v21 = "tfl.no_value"() {value} : () -> (none)
  %v22 = "tfl.no_value"() {value} : () -> (none)
  %v23 = "tfl.no_value"() {value} : () -> (none)
  %v24 = "tfl.unidirectional_sequence_lstm"(%v0, %v1, %v2, %v3, %v4, %v5, %v6, %v7, %v8, %v9, %v10, %v11, %v12, %v13, %v14, %v15, %v16, %v17, %v18, %v19, %v20, %v21, %v22, %v23) {time_major = true, cell_clip = 0.75 : f32, proj_clip = 1.5 : f32, fused_activation_function = "TANH"} : (tensor<3x1x2xf32>, none, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, none, none, none, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none, none, tensor<1x2xf32>, tensor<1x2xf32>, none, none, none, none) -> (tensor<3x1x2xf32>)
  check.expect_almost_eq_const %v24, dense<[[[0.137268, 0.092197]], [[0.199545, 0.090819]], [[0.126549, 0.326211]]]> : tensor<3x1x2xf32>
  return
}

// -----

func.func @bidirectional_sequence_lstm_1() {
  %v0 = arith.constant dense<[[[0.0, -0.875]], [[-2.0, 0.375]], [[1.25, -1.75]]]> : tensor<3x1x2xf32>
  %v1 = arith.constant dense<[[0.3125, 0.875], [0.375, 0.9375]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<[[0.875, -0.0625], [0.3125, 0.75]]> : tensor<2x2xf32>
  %v3 = arith.constant dense<[[-0.4375, -0.75], [-0.875, 0.125]]> : tensor<2x2xf32>
  %v4 = arith.constant dense<[[0.625, 0.8125], [-0.1875, -0.4375]]> : tensor<2x2xf32>
  %v5 = arith.constant dense<[[0.4375, 0.625], [-0.5, 0.6875]]> : tensor<2x2xf32>
  %v6 = arith.constant dense<[[-0.125, 0.4375], [-0.5, 0.5625]]> : tensor<2x2xf32>
  %v7 = arith.constant dense<[[0.875, -0.6875], [-0.375, 0.1875]]> : tensor<2x2xf32>
  %v8 = arith.constant dense<[[0.8125, 0.5625], [-0.0625, -0.25]]> : tensor<2x2xf32>
  %v9 = arith.constant dense<[-2.0, -2.0]> : tensor<2xf32>
  %v10 = arith.constant dense<[-1.375, 0.25]> : tensor<2xf32>
  %v11 = arith.constant dense<[-1.5, -1.625]> : tensor<2xf32>
  %v12 = arith.constant dense<[-1.75, -0.75]> : tensor<2xf32>
  %v13 = arith.constant dense<[-1.375, -1.875]> : tensor<2xf32>
  %v14 = arith.constant dense<[0.125, -1.5]> : tensor<2xf32>
  %v15 = arith.constant dense<[-0.25, -0.75]> : tensor<2xf32>
  %v16 = arith.constant dense<[[1.75, 1.0], [-2.0, 1.625]]> : tensor<2x2xf32>
  %v17 = arith.constant dense<[0.625, 1.875]> : tensor<2xf32>
  %v18 = arith.constant dense<[[-0.625, -0.4375], [-0.0625, 1.0]]> : tensor<2x2xf32>
  %v19 = arith.constant dense<[[-0.625, 1.0], [0.8125, 0.8125]]> : tensor<2x2xf32>
  %v20 = arith.constant dense<[[-0.125, 0.1875], [0.75, -0.125]]> : tensor<2x2xf32>
  %v21 = arith.constant dense<[[0.75, 0.5], [0.5625, -0.375]]> : tensor<2x2xf32>
  %v22 = arith.constant dense<[[-0.6875, -0.0625], [0.8125, 0.1875]]> : tensor<2x2xf32>
  %v23 = arith.constant dense<[[0.1875, -0.375], [-0.0625, -0.25]]> : tensor<2x2xf32>
  %v24 = arith.constant dense<[[0.375, -0.1875], [0.9375, 0.4375]]> : tensor<2x2xf32>
  %v25 = arith.constant dense<[[0.75, -0.125], [-0.875, -0.6875]]> : tensor<2x2xf32>
  %v26 = arith.constant dense<[2.0, 0.75]> : tensor<2xf32>
  %v27 = arith.constant dense<[-1.75, 0.5]> : tensor<2xf32>
  %v28 = arith.constant dense<[1.25, 0.625]> : tensor<2xf32>
  %v29 = arith.constant dense<[-1.625, 1.5]> : tensor<2xf32>
  %v30 = arith.constant dense<[-0.875, -1.875]> : tensor<2xf32>
  %v31 = arith.constant dense<[1.5, -1.25]> : tensor<2xf32>
  %v32 = arith.constant dense<[-1.625, 2.0]> : tensor<2xf32>
  %v33 = arith.constant dense<[[1.625, -1.375], [-0.5, 1.25]]> : tensor<2x2xf32>
  %v34 = arith.constant dense<[-0.125, -0.75]> : tensor<2xf32>
  %v35 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>} : () -> (tensor<1x2xf32>)
  %v36 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>} : () -> (tensor<1x2xf32>)
  %v37 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>} : () -> (tensor<1x2xf32>)
  %v38 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>} : () -> (tensor<1x2xf32>)
  %v39 = "tfl.no_value"() {value} : () -> (none)
  %v40 = "tfl.no_value"() {value} : () -> (none)
  %v41 = "tfl.no_value"() {value} : () -> (none)
  %v42 = "tfl.no_value"() {value} : () -> (none)
  %v43 = "tfl.no_value"() {value} : () -> (none)
  %v44 = "tfl.no_value"() {value} : () -> (none)
  %v45 = "tfl.no_value"() {value} : () -> (none)
  %v46 = "tfl.no_value"() {value} : () -> (none)
  %v47 = "tfl.no_value"() {value} : () -> (none)
  %v48, %v48_1 = "tfl.bidirectional_sequence_lstm"(%v0, %v1, %v2, %v3, %v4, %v5, %v6, %v7, %v8, %v9, %v10, %v11, %v12, %v13, %v14, %v15, %v16, %v17, %v18, %v19, %v20, %v21, %v22, %v23, %v24, %v25, %v26, %v27, %v28, %v29, %v30, %v31, %v32, %v33, %v34, %v35, %v36, %v37, %v38, %v39, %v40, %v41, %v42, %v43, %v44, %v45, %v46, %v47) {time_major = true, merge_outputs = false, cell_clip = 0.75 : f32, proj_clip = 1.5 : f32, fused_activation_function = "TANH"} : (tensor<3x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>, none, none, none, none, none, none, none, none, none) -> (tensor<3x1x2xf32>, tensor<3x1x2xf32>)
  check.expect_almost_eq_const %v48, dense<[[[0.572893, 1.5]], [[0.707045, 1.5]], [[0.659904, 1.5]]]> : tensor<3x1x2xf32>
  check.expect_almost_eq_const %v48_1, dense<[[[0.655361, -1.353475]], [[0.562797, -1.329726]], [[-0.033388, -0.809424]]]> : tensor<3x1x2xf32>
  return
}

// -----

func.func @basic_lstm_1() {
  %v0 = arith.constant dense<[[1.5]]> : tensor<1x1xf32>
  %v1 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>} : () -> (tensor<1x2xf32>)
  %v2 = arith.constant dense<[[0.0, 0.875, -0.125], [-0.625, -1.5, -1.125], [1.75, 1.0, 0.0], [0.125, -0.25, -0.625], [-2.0, 0.875, 0.125], [1.25, -0.5, 0.125], [1.5, 0.0, -1.0], [0.0, -1.25, 0.625]]> : tensor<8x3xf32>
  %v3 = arith.constant dense<[1.125, -0.625, 1.25, 0.875, -0.75, -1.75, -0.375, 1.875]> : tensor<8xf32>
  %v4 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>} : () -> (tensor<1x2xf32>)
  %v5, %v5_1, %v5_2, %v5_3 = "tfl.basic_lstm"(%v0, %v1, %v2, %v3, %v4) {fused_activation_function = "TANH"} : (tensor<1x1xf32>, tensor<1x2xf32>, tensor<8x3xf32>, tensor<8xf32>, tensor<1x2xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x3xf32>, tensor<1x8xf32>)
  check.expect_almost_eq_const %v5, dense<[[0.552897, 0.117461]]> : tensor<1x2xf32>
  check.expect_almost_eq_const %v5_1, dense<[[0.754265, 0.136312]]> : tensor<1x2xf32>
  return
}

// -----

func.func @unidirectional_sequence_rnn_1() {
  %v0 = arith.constant dense<[[[-1.375, 2.0], [0.25, 1.375], [1.375, -0.875]]]> : tensor<1x3x2xf32>
  %v1 = arith.constant dense<[[0.125, -0.5], [-1.25, -1.75]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<[[0.0, -1.75], [0.875, -1.125]]> : tensor<2x2xf32>
  %v3 = arith.constant dense<[-0.25, 1.25]> : tensor<2xf32>
  %v4 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>} : () -> (tensor<1x2xf32>)
  %v5 = "tfl.unidirectional_sequence_rnn"(%v0, %v1, %v2, %v3, %v4) {time_major = false, fused_activation_function = "TANH"} : (tensor<1x3x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> (tensor<1x3x2xf32>)
  check.expect_almost_eq_const %v5, dense<[[[-0.889989, -0.486336], [-0.055106, -0.935454], [0.963774, 0.968447]]]> : tensor<1x3x2xf32>
  return
}

// -----

func.func @svdf_1() {
  %v0 = arith.constant dense<[[1.25, 0.25]]> : tensor<1x2xf32>
  %v1 = arith.constant dense<[[0.5, -0.375], [-0.875, 1.125], [-2.0, 1.0], [0.625, 0.625]]> : tensor<4x2xf32>
  %v2 = arith.constant dense<[[1.0, 0.375, -1.5], [-1.625, -1.25, 1.0], [0.875, -0.875, 0.5], [-0.5, -1.0, -0.125]]> : tensor<4x3xf32>
  %v3 = arith.constant dense<[0.25, 1.375]> : tensor<2xf32>
  %v4 = "tfl.pseudo_const"() {tfl.is_variable, value = dense<[[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]]> : tensor<1x12xf32>} : () -> (tensor<1x12xf32>)
  %v5 = "tfl.svdf"(%v0, %v1, %v2, %v3, %v4) {rank = 2 : i32, fused_activation_function = "RELU"} : (tensor<1x2xf32>, tensor<4x2xf32>, tensor<4x3xf32>, tensor<2xf32>, tensor<1x12xf32>) -> (tensor<1x2xf32>)
  check.expect_almost_eq_const %v5, dense<[[0.0, 0.132812]]> : tensor<1x2xf32>
  return
}
