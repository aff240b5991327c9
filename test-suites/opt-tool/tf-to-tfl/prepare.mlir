// RUN: opt-tool --tfl-prepare-tf --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @convolutions(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x4x4x2xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x4x4x4xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-2.500000e-01, -1.250000e+00, 1.250000e+00, 2.500000e-01], [-7.500000e-01, 1.750000e+00, 7.500000e-01, -2.500000e-01]]]]> : tensor<1x1x2x4xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<4xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<1xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-1.250000e+00, 1.250000e+00], [2.500000e-01, -7.500000e-01]], {{\[\[}}1.750000e+00, 7.500000e-01], [-2.500000e-01, -1.250000e+00]]]]> : tensor<1x2x2x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.conv_2d"(%[[ARG0]], %[[CST_2]], %[[CST_1]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x4x4x2xf32>, tensor<1x2x2x2xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.depthwise_conv_2d"(%[[ARG0]], %[[CST]], %[[CST_0]]) <{depth_multiplier = 2 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x4x4x2xf32>, tensor<1x1x2x4xf32>, tensor<4xf32>) -> tensor<1x4x4x4xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<1x2x2x1xf32>, tensor<1x4x4x4xf32>
// CHECK-NEXT:  }
func.func @convolutions(%x: tensor<1x4x4x2xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x4x4x4xf32>) {
  %0 = "tf.Const"() {value = dense<[[[[-1.25], [1.25]], [[0.25], [-0.75]]], [[[1.75], [0.75]], [[-0.25], [-1.25]]]]> : tensor<2x2x2x1xf32>} : () -> tensor<2x2x2x1xf32>
  %1 = "tf.Conv2D"(%x, %0) {padding = "VALID", strides = [1,2,2,1]} : (tensor<1x4x4x2xf32>, tensor<2x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %2 = "tf.Const"() {value = dense<[[[[-0.25, -1.25], [1.25, 0.25]], [[-0.75, 1.75], [0.75, -0.25]]]]> : tensor<1x2x2x2xf32>} : () -> tensor<1x2x2x2xf32>
  %3 = "tf.DepthwiseConv2dNative"(%x, %2) {padding = "SAME", strides = [1,1,1,1]} : (tensor<1x4x4x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x4x4x4xf32>
  return %1, %3 : tensor<1x2x2x1xf32>, tensor<1x4x4x4xf32>
}

// CHECK-LABEL: func.func @channels_first(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x4x4xf32>) -> tensor<1x1x4x4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-1.250000e+00], [1.250000e+00]]]]> : tensor<1x1x2x1xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Conv2D"(%[[ARG0]], %[[CST]]) <{data_format = "NCHW", padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x2x4x4xf32>, tensor<1x1x2x1xf32>) -> tensor<1x1x4x4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x1x4x4xf32>
// CHECK-NEXT:  }
func.func @channels_first(%x: tensor<1x2x4x4xf32>) -> tensor<1x1x4x4xf32> {
  %0 = "tf.Const"() {value = dense<[[[[-1.25], [1.25]]]]> : tensor<1x1x2x1xf32>} : () -> tensor<1x1x2x1xf32>
  %1 = "tf.Conv2D"(%x, %0) {data_format = "NCHW", padding = "VALID", strides = [1,1,1,1]} : (tensor<1x2x4x4xf32>, tensor<1x1x2x1xf32>) -> tensor<1x1x4x4xf32>
  return %1 : tensor<1x1x4x4xf32>
}

// CHECK-LABEL: func.func @markers(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @markers(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Identity"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.StopGradient"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "tf.Abs"(%1) : (tensor<3xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

// CHECK-LABEL: func.func @shape_of_fill(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xi32>) -> tensor<2xi32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<2xi32>
// CHECK-NEXT:  }
func.func @shape_of_fill(%sizes: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Fill"(%sizes, %0) : (tensor<2xi32>, tensor<f32>) -> tensor<?x?xf32>
  %2 = "tf.Shape"(%1) : (tensor<?x?xf32>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}

// CHECK-LABEL: func.func @products(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x4xf32>) -> tensor<3x4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<?xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Transpose"(%[[ARG0]], %[[CST]]) : (tensor<2x3xf32>, tensor<?xi32>) -> tensor<*xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Transpose"(%[[ARG1]], %[[CST]]) : (tensor<2x4xf32>, tensor<?xi32>) -> tensor<*xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.MatMul"(%[[V0]], %[[V1]]) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = true}> : (tensor<*xf32>, tensor<*xf32>) -> tensor<3x4xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<3x4xf32>
// CHECK-NEXT:  }
func.func @products(%x: tensor<2x3xf32>, %y: tensor<2x4xf32>) -> tensor<3x4xf32> {
  %0 = "tf.MatMul"(%x, %y) {transpose_a = true} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @transposes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x4xf32>, %[[ARG1:[^ ,]+]]: tensor<1x2x3xf32>) -> (tensor<3x4x2xf32>, tensor<3x1x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Transpose"(%[[ARG0]], %[[CST_0]]) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Transpose"(%[[ARG1]], %[[CST]]) : (tensor<1x2x3xf32>, tensor<3xi32>) -> tensor<3x1x2xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<3x4x2xf32>, tensor<3x1x2xf32>
// CHECK-NEXT:  }
func.func @transposes(%x: tensor<2x3x4xf32>, %y: tensor<1x2x3xf32>) -> (tensor<3x4x2xf32>, tensor<3x1x2xf32>) {
  %0 = "tf.Const"() {value = dense<[1, 0, 2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %1 = "tf.Transpose"(%x, %0) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
  %2 = "tf.Const"() {value = dense<[0, 2, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %3 = "tf.Transpose"(%1, %2) : (tensor<3x2x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  %4 = "tf.Transpose"(%y, %2) : (tensor<1x2x3xf32>, tensor<3xi32>) -> tensor<1x3x2xf32>
  %5 = "tf.Const"() {value = dense<[3, 1, 2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %6 = "tf.Reshape"(%4, %5) : (tensor<1x3x2xf32>, tensor<3xi32>) -> tensor<3x1x2xf32>
  return %3, %6 : tensor<3x4x2xf32>, tensor<3x1x2xf32>
}

// CHECK-LABEL: func.func @unsigned_sum(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xui32>, %[[ARG1:[^ ,]+]]: tensor<3xui32>) -> tensor<3xui32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Cast"(%[[ARG0]]) <{Truncate = false}> : (tensor<3xui32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Cast"(%[[ARG1]]) <{Truncate = false}> : (tensor<3xui32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.AddV2"(%[[V0]], %[[V1]]) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Cast"(%[[V2]]) <{Truncate = false}> : (tensor<3xi32>) -> tensor<3xui32>
// CHECK-NEXT:    return %[[V3]] : tensor<3xui32>
// CHECK-NEXT:  }
func.func @unsigned_sum(%x: tensor<3xui32>, %y: tensor<3xui32>) -> tensor<3xui32> {
  %0 = "tf.AddV2"(%x, %y) : (tensor<3xui32>, tensor<3xui32>) -> tensor<3xui32>
  return %0 : tensor<3xui32>
}

// CHECK-LABEL: func.func @fourier(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x8xf32>) -> tensor<2x5xcomplex<f32>> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 8]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<-2> : tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ExpandDims"(%[[ARG0]], %[[CST_0]]) : (tensor<2x8xf32>, tensor<i32>) -> tensor<2x1x8xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.RFFT2D"(%[[V0]], %[[CST]]) : (tensor<2x1x8xf32>, tensor<2xi32>) -> tensor<2x1x5xcomplex<f32>>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Squeeze"(%[[V1]]) <{squeeze_dims = [-2]}> : (tensor<2x1x5xcomplex<f32>>) -> tensor<2x5xcomplex<f32>>
// CHECK-NEXT:    return %[[V2]] : tensor<2x5xcomplex<f32>>
// CHECK-NEXT:  }
func.func @fourier(%x: tensor<2x8xf32>) -> tensor<2x5xcomplex<f32>> {
  %0 = "tf.Const"() {value = dense<[8]> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.RFFT"(%x, %0) : (tensor<2x8xf32>, tensor<1xi32>) -> tensor<2x5xcomplex<f32>>
  return %1 : tensor<2x5xcomplex<f32>>
}

// CHECK-LABEL: func.func @batch_norm(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[-1.74987507, 2.74800587]> : tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[9.998750e-01, 0.998005986]> : tensor<2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[CST_0]]) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Add"(%[[V0]], %[[CST]]) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x2x2x2xf32>
// CHECK-NEXT:  }
func.func @batch_norm(%x: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.Const"() {value = dense<[2.0, 0.5]> : tensor<2xf32>} : () -> tensor<2xf32>
  %1 = "tf.Const"() {value = dense<[-0.75, 1.75]> : tensor<2xf32>} : () -> tensor<2xf32>
  %2 = "tf.Const"() {value = dense<[1.0, -1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %3 = "tf.Const"() {value = dense<[4.0, 0.25]> : tensor<2xf32>} : () -> tensor<2xf32>
  %4:6 = "tf.FusedBatchNormV3"(%x, %0, %1, %2, %3) {epsilon = 0.001 : f32, is_training = false} : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<*xf32>)
  return %4#0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @global_batch_norm(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[-1.24987507, -2.519940e-01]> : tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[9.998750e-01, 0.998005986]> : tensor<2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[CST_0]]) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Add"(%[[V0]], %[[CST]]) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x2x2x2xf32>
// CHECK-NEXT:  }
func.func @global_batch_norm(%x: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.Const"() {value = dense<[1.0, -1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %1 = "tf.Const"() {value = dense<[4.0, 0.25]> : tensor<2xf32>} : () -> tensor<2xf32>
  %2 = "tf.Const"() {value = dense<[-0.25, -1.25]> : tensor<2xf32>} : () -> tensor<2xf32>
  %3 = "tf.Const"() {value = dense<[2.0, 0.5]> : tensor<2xf32>} : () -> tensor<2xf32>
  %4 = "tf.BatchNormWithGlobalNormalization"(%x, %0, %1, %2, %3) {scale_after_normalization = true, variance_epsilon = 0.001 : f32} : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %4 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @new_axis(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x3xf32>) -> tensor<?x1x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[0, 0, 3]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<[-1, 1, 3]> : tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Reshape"(%[[ARG0]], %[[CST_2]]) : (tensor<?x3xf32>, tensor<3xi32>) -> tensor<?x1x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.StridedSlice"(%[[V0]], %[[CST]], %[[CST_0]], %[[CST_1]]) <{begin_mask = 3 : i64, ellipsis_mask = 0 : i64, end_mask = 3 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 0 : i64}> : (tensor<?x1x3xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<?x1x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<?x1x2xf32>
// CHECK-NEXT:  }
func.func @new_axis(%x: tensor<?x3xf32>) -> tensor<?x1x2xf32> {
  %0 = "tf.Const"() {value = dense<[0, 0, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %1 = "tf.Const"() {value = dense<[0, 0, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %2 = "tf.Const"() {value = dense<[1, 1, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %3 = "tf.StridedSlice"(%x, %0, %1, %2) {begin_mask = 1, end_mask = 1, new_axis_mask = 2} : (tensor<?x3xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<?x1x2xf32>
  return %3 : tensor<?x1x2xf32>
}

// CHECK-LABEL: func.func @ellipsis(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x4xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[0, 0, 2]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1> : tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.StridedSlice"(%[[ARG0]], %[[CST]], %[[CST_0]], %[[CST_1]]) <{begin_mask = 3 : i64, ellipsis_mask = 0 : i64, end_mask = 3 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 4 : i64}> : (tensor<2x3x4xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @ellipsis(%x: tensor<2x3x4xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<[0, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %2 = "tf.Const"() {value = dense<[1, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %3 = "tf.StridedSlice"(%x, %0, %1, %2) {ellipsis_mask = 1, shrink_axis_mask = 2} : (tensor<2x3x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @xla_gather(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4x3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[3, 0]> : tensor<2xi64>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[4, 3]> : tensor<2xi64>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1> : tensor<2xi64>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.StridedSlice"(%[[ARG0]], %[[CST]], %[[CST_0]], %[[CST_1]]) <{begin_mask = 0 : i64, ellipsis_mask = 0 : i64, end_mask = 0 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 1 : i64}> : (tensor<4x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @xla_gather(%x: tensor<4x3xf32>) -> tensor<3xf32> {
  %0 = "tf.Const"() {value = dense<[5]> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.Const"() {value = dense<[1, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %2 = "tf.XlaGather"(%x, %0, %1) {dimension_numbers = "\0A\01\00\12\01\00\1A\01\00", indices_are_sorted = false} : (tensor<4x3xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

// CHECK-LABEL: func.func @xla_convolution(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<1xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-1.250000e+00], [1.250000e+00]], {{\[\[}}2.500000e-01], [-7.500000e-01]]]]> : tensor<1x2x2x1xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.conv_2d"(%[[ARG0]], %[[CST_0]], %[[CST]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x3x3x1xf32>
// CHECK-NEXT:  }
func.func @xla_convolution(%x: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
  %0 = "tf.Const"() {value = dense<[[[[-1.25]], [[1.25]]], [[[0.25]], [[-0.75]]]]> : tensor<2x2x1x1xf32>} : () -> tensor<2x2x1x1xf32>
  %1 = "tf.Const"() {value = dense<[1, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %2 = "tf.Const"() {value = dense<[[0, 1], [0, 1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %3 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %4 = "tf.XlaConvV2"(%x, %0, %1, %2, %1, %1, %3) {dimension_numbers = "\18\02\20\03\32\02\00\01\40\03\50\03\5A\02\01\02\62\02\01\02", precision_config = ""} : (tensor<1x3x3x1xf32>, tensor<2x2x1x1xf32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<1x3x3x1xf32>
  return %4 : tensor<1x3x3x1xf32>
}
