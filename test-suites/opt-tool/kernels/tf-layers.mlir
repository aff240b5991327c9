// Written by Inputs/record.py. The expected values are TensorFlow's.
// RUN: opt-tool --interpret --split-input-file %s
// RUN: opt-tool --canonicalize --split-input-file %s | FileCheck %s
// RUN: opt-tool --canonicalize --interpret --split-input-file %s
// CHECK-NOT: "tf.{{.*}}"(%

func.func @LogSoftmax_1() {
  %v0 = arith.constant dense<[[-1.375, 0.5, -0.375], [1.0, -0.125, 0.0]]> : tensor<2x3xf32>
  %v1 = "tf.LogSoftmax"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[-2.326214, -0.451214, -1.326214], [-0.526226, -1.651226, -1.526226]]> : tensor<2x3xf32>
  return
}

// -----

func.func @Softmax_1() {
  %v0 = arith.constant dense<[[-1.375, 0.5, -0.375], [1.0, -0.125, 0.0]]> : tensor<2x3xf32>
  %v1 = "tf.Softmax"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[0.097665, 0.636855, 0.265481], [0.590831, 0.191815, 0.217355]]> : tensor<2x3xf32>
  return
}

// -----

func.func @Conv2D_1() {
  %v0 = arith.constant dense<[[[[-0.875, 0.375], [1.0, 0.25]], [[-0.25, -1.25], [1.375, 0.875]], [[-1.375, -1.5], [0.875, -1.75]], [[-0.375, 1.25], [1.0, 0.125]]]]> : tensor<1x4x2x2xf32>
  %v1 = arith.constant dense<[[[[0.875, -1.875], [0.625, 0.125]], [[-0.625, -1.75], [2.0, 1.25]]], [[[0.375, 1.25], [1.25, -1.125]], [[1.875, -0.125], [1.5, -0.5]]], [[[0.875, -1.25], [-1.375, 1.5]], [[0.875, 0.625], [-0.75, -0.125]]]]> : tensor<3x2x2x2xf32>
  %v2 = "tf.Conv2D"(%v0, %v1) {strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<1x4x2x2xf32>, tensor<3x2x2x2xf32>) -> (tensor<1x2x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[4.515625, 0.96875], [5.8125, -4.828125]], [[-2.703125, -3.390625], [0.203125, -0.75]]]]> : tensor<1x2x2x2xf32>
  return
}

// -----

func.func @Conv2D_2() {
  %v0 = arith.constant dense<[[[[-0.25, 0.875, -1.875, 0.5], [-0.625, -0.5, 1.25, 0.25]], [[-1.875, 1.5, 0.875, 0.5], [1.75, -2.0, -0.25, 0.0]], [[-2.0, 1.75, 0.25, -0.75], [1.0, -0.25, -2.0, -1.375]], [[1.25, -0.5, 0.5, 1.0], [-1.5, 0.25, 1.5, 0.375]]]]> : tensor<1x4x2x4xf32>
  %v1 = arith.constant dense<[[[[-0.125, 0.125], [-1.125, -2.0]]], [[[-1.75, 1.25], [-1.5, 0.0]]]]> : tensor<2x1x2x2xf32>
  %v2 = "tf.Conv2D"(%v0, %v1) {strides = [1, 1, 1, 1], padding = "VALID", dilations = [1, 2, 1, 1]} : (tensor<1x4x2x4xf32>, tensor<2x1x2x2xf32>) -> (tensor<1x2x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-0.078125, -0.921875], [-0.734375, -2.84375]], [[-2.890625, -0.265625], [4.28125, 1.84375]]]]> : tensor<1x2x2x2xf32>
  return
}

// -----

func.func @Conv2D_3() {
  %v0 = arith.constant dense<[[[[-0.375], [-1.5]], [[1.75], [0.5]]]]> : tensor<1x2x2x1xf32>
  %v1 = arith.constant dense<[[[[1.875]], [[2.0]]], [[[-1.375]], [[-2.0]]]]> : tensor<2x2x1x1xf32>
  %v2 = "tf.Conv2D"(%v0, %v1) {strides = [1, 1, 1, 1], padding = "EXPLICIT", explicit_paddings = [0, 0, 1, 0, 0, 2, 0, 0]} : (tensor<1x2x2x1xf32>, tensor<2x2x1x1xf32>) -> (tensor<1x2x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[3.515625], [2.0625], [0.0]], [[-7.109375], [-3.5], [0.0]]]]> : tensor<1x2x3x1xf32>
  return
}

// -----

func.func @Conv2DBackpropInput_1() {
  %v0 = arith.constant dense<[1, 4, 2, 2]> : tensor<4xi32>
  %v1 = arith.constant dense<[[[[-0.875], [1.875]], [[1.0], [-0.625]]], [[[-1.125], [2.0]], [[1.625], [1.0]]], [[[-0.75], [1.75]], [[0.25], [-0.75]]]]> : tensor<3x2x2x1xf32>
  %v2 = arith.constant dense<[[[[-1.25], [-1.125]], [[-0.125], [-0.5]]]]> : tensor<1x2x2x1xf32>
  %v3 = "tf.Conv2DBackpropInput"(%v0, %v1, %v2) {strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<4xi32>, tensor<3x2x2x1xf32>, tensor<1x2x2x1xf32>) -> (tensor<1x4x2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[1.09375, -2.34375], [-0.265625, -1.328125]], [[1.40625, -2.5], [-0.765625, -3.5]], [[1.046875, -2.421875], [0.84375, -1.890625]], [[0.140625, -0.25], [0.359375, -1.125]]]]> : tensor<1x4x2x2xf32>
  return
}

// -----

func.func @Conv2DBackpropInput_2() {
  %v0 = arith.constant dense<[1, 6, 1, 1]> : tensor<4xi32>
  %v1 = arith.constant dense<[[[[-2.0, -1.625]]], [[[-0.125, -1.625]]], [[[0.125, -1.75]]]]> : tensor<3x1x1x2xf32>
  %v2 = arith.constant dense<[[[[-0.125, -2.0]], [[0.375, 0.875]]]]> : tensor<1x2x1x2xf32>
  %v3 = "tf.Conv2DBackpropInput"(%v0, %v1, %v2) {strides = [1, 2, 1, 1], padding = "VALID"} : (tensor<4xi32>, tensor<3x1x1x2xf32>, tensor<1x2x1x2xf32>) -> (tensor<1x6x1x1xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[3.5]], [[3.265625]], [[1.3125]], [[-1.46875]], [[-1.484375]], [[0.0]]]]> : tensor<1x6x1x1xf32>
  return
}

// -----

func.func @Conv2DBackpropFilter_1() {
  %v0 = arith.constant dense<[[[[0.625, -2.0], [1.75, 0.5]], [[-1.875, 0.5], [-0.5, 0.75]], [[-0.25, 1.0], [2.0, 0.0]], [[-1.25, 1.0], [-0.375, 1.125]]], [[[1.875, -0.25], [1.625, -0.375]], [[0.375, -0.125], [1.125, 0.75]], [[-0.25, -1.125], [2.0, -1.625]], [[-1.625, 1.875], [2.0, 1.125]]]]> : tensor<2x4x2x2xf32>
  %v1 = arith.constant dense<[3, 2, 2, 1]> : tensor<4xi32>
  %v2 = arith.constant dense<[[[[0.625], [1.5]], [[0.5], [-2.0]]], [[[-0.25], [-0.25]], [[1.375], [-1.125]]]]> : tensor<2x2x2x1xf32>
  %v3 = "tf.Conv2DBackpropFilter"(%v0, %v1, %v2) {strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<2x4x2x2xf32>, tensor<4xi32>, tensor<2x2x2x1xf32>) -> (tensor<3x2x2x1xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[-4.578125], [0.4375]], [[4.4375], [-1.828125]]], [[[-6.65625], [0.84375]], [[1.96875], [2.390625]]], [[[2.40625], [1.3125]], [[0.75], [0.40625]]]]> : tensor<3x2x2x1xf32>
  return
}

// -----

func.func @Conv3D_1() {
  %v0 = arith.constant dense<[[[[[-0.25, 1.625]], [[0.25, -0.25]]], [[[-0.75, 1.625]], [[-0.125, 1.125]]], [[[-1.5, -1.375]], [[0.75, 1.625]]]]]> : tensor<1x3x2x1x2xf32>
  %v1 = arith.constant dense<[[[[[0.0], [-1.0]]], [[[1.625], [-0.25]]]], [[[[-2.0], [-1.5]]], [[[0.5], [-0.875]]]]]> : tensor<2x2x1x2x1xf32>
  %v2 = "tf.Conv3D"(%v0, %v1) {strides = [1, 2, 1, 1, 1], padding = "SAME"} : (tensor<1x3x2x1x2xf32>, tensor<2x2x1x2x1xf32>) -> (tensor<1x2x2x1x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[[-3.140625]], [[-1.1875]]], [[[2.1875]], [[-1.625]]]]]> : tensor<1x2x2x1x1xf32>
  return
}

// -----

func.func @Conv3DBackpropInputV2_1() {
  %v0 = arith.constant dense<[1, 3, 2, 1, 2]> : tensor<5xi32>
  %v1 = arith.constant dense<[[[[[0.0], [-1.0]]], [[[-0.125], [-1.75]]]], [[[[-0.125], [-0.125]]], [[[-0.125], [1.75]]]]]> : tensor<2x2x1x2x1xf32>
  %v2 = arith.constant dense<[[[[[-1.75]], [[0.375]]], [[[1.625]], [[0.25]]]]]> : tensor<1x2x2x1x1xf32>
  %v3 = "tf.Conv3DBackpropInputV2"(%v0, %v1, %v2) {strides = [1, 2, 1, 1, 1], padding = "SAME"} : (tensor<5xi32>, tensor<2x2x1x2x1xf32>, tensor<1x2x2x1x1xf32>) -> (tensor<1x3x2x1x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[[0.0, 1.75]], [[0.21875, 2.6875]]], [[[0.21875, 0.21875]], [[0.171875, -3.109375]]], [[[0.0, -1.625]], [[-0.203125, -3.09375]]]]]> : tensor<1x3x2x1x2xf32>
  return
}

// -----

func.func @Conv3DBackpropFilterV2_1() {
  %v0 = arith.constant dense<[[[[[-0.75, 0.25]], [[1.125, 0.125]]], [[[0.5, 0.875]], [[0.25, -0.125]]], [[[2.0, 1.75]], [[-0.875, -1.5]]]]]> : tensor<1x3x2x1x2xf32>
  %v1 = arith.constant dense<[2, 2, 1, 2, 1]> : tensor<5xi32>
  %v2 = arith.constant dense<[[[[[0.0]], [[-0.125]]], [[[-2.0]], [[1.375]]]]]> : tensor<1x2x2x1x1xf32>
  %v3 = "tf.Conv3DBackpropFilterV2"(%v0, %v1, %v2) {strides = [1, 2, 1, 1, 1], padding = "SAME"} : (tensor<1x3x2x1x2xf32>, tensor<5xi32>, tensor<1x2x2x1x1xf32>) -> (tensor<2x2x1x2x1xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[[-5.34375], [-5.578125]]], [[[1.75], [3.0]]]], [[[[-0.03125], [0.015625]]], [[[0.0], [0.0]]]]]> : tensor<2x2x1x2x1xf32>
  return
}

// -----

func.func @DepthwiseConv2dNative_1() {
  %v0 = arith.constant dense<[[[[0.5, 0.875], [-1.25, 1.0]], [[-2.0, 0.0], [1.5, 1.0]], [[-1.875, -0.875], [0.625, -2.0]], [[-0.5, 2.0], [0.125, 0.375]]]]> : tensor<1x4x2x2xf32>
  %v1 = arith.constant dense<[[[[1.75, 0.875], [0.25, 0.75]], [[-1.625, 1.0], [-1.25, -0.5]]], [[[-0.125, -1.875], [-1.25, -0.125]], [[1.5, -1.625], [2.0, 0.625]]], [[[1.625, -1.625], [-1.75, 1.5]], [[0.5, 1.75], [1.625, 0.5]]]]> : tensor<3x2x2x2xf32>
  %v2 = "tf.DepthwiseConv2dNative"(%v0, %v1) {strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<1x4x2x2xf32>, tensor<3x2x2x2xf32>) -> (tensor<1x2x1x4xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[2.671875, 4.640625, -0.75, -1.53125]], [[-4.046875, -0.28125, 0.53125, 0.328125]]]]> : tensor<1x2x1x4xf32>
  return
}

// -----

func.func @DepthwiseConv2dNativeBackpropInput_1() {
  %v0 = arith.constant dense<[1, 4, 2, 2]> : tensor<4xi32>
  %v1 = arith.constant dense<[[[[1.875, 1.125], [0.125, 0.75]], [[-0.375, 1.75], [0.875, 0.625]]], [[[-1.125, -1.625], [0.875, -0.5]], [[-0.375, -1.125], [1.75, 1.25]]], [[[-1.0, 2.0], [0.5, 0.125]], [[-0.875, 1.125], [-1.875, 1.875]]]]> : tensor<3x2x2x2xf32>
  %v2 = arith.constant dense<[[[[1.375, 0.25, 0.75, -1.875]], [[-1.75, 0.125, 0.625, -0.625]]]]> : tensor<1x2x1x4xf32>
  %v3 = "tf.DepthwiseConv2dNativeBackpropInput"(%v0, %v1, %v2) {strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<4xi32>, tensor<3x2x2x2xf32>, tensor<1x2x1x4xf32>) -> (tensor<1x4x2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[2.859375, -1.3125], [-0.078125, -0.515625]], [[-1.953125, 1.59375], [-0.796875, -1.03125]], [[-4.015625, -0.25], [-0.046875, -4.765625]], [[1.765625, 0.859375], [0.515625, 0.3125]]]]> : tensor<1x4x2x2xf32>
  return
}

// -----

func.func @DepthwiseConv2dNativeBackpropFilter_1() {
  %v0 = arith.constant dense<[[[[1.625, 0.25], [-0.625, 0.375]], [[-1.625, 0.375], [-2.0, 1.625]], [[0.625, 1.375], [2.0, 0.75]], [[0.5, 0.125], [-1.375, -0.625]]]]> : tensor<1x4x2x2xf32>
  %v1 = arith.constant dense<[3, 2, 2, 2]> : tensor<4xi32>
  %v2 = arith.constant dense<[[[[-1.375, -0.875, -0.75, 1.625]], [[2.0, 0.875, 1.875, 0.25]]]]> : tensor<1x2x1x4xf32>
  %v3 = "tf.DepthwiseConv2dNativeBackpropFilter"(%v0, %v1, %v2) {strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<1x4x2x2xf32>, tensor<4xi32>, tensor<1x2x1x4xf32>) -> (tensor<3x2x2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[-0.984375, -0.875], [2.390625, 0.75]], [[4.859375, 2.296875], [1.125, 0.796875]]], [[[3.234375, 1.859375], [-0.046875, 0.640625]], [[0.0, 0.546875], [-2.390625, 2.484375]]], [[[-0.859375, -0.546875], [-1.03125, 2.234375]], [[-2.75, -1.75], [-0.5625, 1.21875]]]]> : tensor<3x2x2x2xf32>
  return
}

// -----

func.func @AvgPool_1() {
  %v0 = arith.constant dense<[[[[-1.375, 1.5], [-0.125, 0.25]], [[-0.75, 1.125], [-1.5, 0.25]], [[0.75, -0.375], [0.625, 0.0]], [[0.125, 1.75], [-0.25, 1.75]]]]> : tensor<1x4x2x2xf32>
  %v1 = "tf.AvgPool"(%v0) {ksize = [1, 3, 2, 1], strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<1x4x2x2xf32>) -> (tensor<1x2x2x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[-0.395833, 0.458333], [-0.333333, 0.166667]], [[0.3125, 0.78125], [0.1875, 0.875]]]]> : tensor<1x2x2x2xf32>
  return
}

// -----

func.func @MaxPool_1() {
  %v0 = arith.constant dense<[[[[-1.375, 1.5], [-0.125, 0.25]], [[-0.75, 1.125], [-1.5, 0.25]], [[0.75, -0.375], [0.625, 0.0]], [[0.125, 1.75], [-0.25, 1.75]]]]> : tensor<1x4x2x2xf32>
  %v1 = "tf.MaxPool"(%v0) {ksize = [1, 3, 2, 1], strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<1x4x2x2xf32>) -> (tensor<1x2x2x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[0.75, 1.5], [0.625, 0.25]], [[0.75, 1.75], [0.625, 1.75]]]]> : tensor<1x2x2x2xf32>
  return
}

// -----

func.func @AvgPool3D_1() {
  %v0 = arith.constant dense<[[[[[-0.75, 0.625]], [[-1.5, -1.125]]], [[[0.5, -0.375]], [[-0.625, -1.75]]], [[[0.625, 0.125]], [[1.75, 1.375]]]]]> : tensor<1x3x2x1x2xf32>
  %v1 = "tf.AvgPool3D"(%v0) {ksize = [1, 2, 2, 1, 1], strides = [1, 2, 1, 1, 1], padding = "SAME"} : (tensor<1x3x2x1x2xf32>) -> (tensor<1x2x2x1x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[[-0.59375, -0.65625]], [[-1.0625, -1.4375]]], [[[1.1875, 0.75]], [[1.75, 1.375]]]]]> : tensor<1x2x2x1x2xf32>
  return
}

// -----

func.func @MaxPool3D_1() {
  %v0 = arith.constant dense<[[[[[-0.75, 0.625]], [[-1.5, -1.125]]], [[[0.5, -0.375]], [[-0.625, -1.75]]], [[[0.625, 0.125]], [[1.75, 1.375]]]]]> : tensor<1x3x2x1x2xf32>
  %v1 = "tf.MaxPool3D"(%v0) {ksize = [1, 2, 2, 1, 1], strides = [1, 2, 1, 1, 1], padding = "SAME"} : (tensor<1x3x2x1x2xf32>) -> (tensor<1x2x2x1x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[[0.5, 0.625]], [[-0.625, -1.125]]], [[[1.75, 1.375]], [[1.75, 1.375]]]]]> : tensor<1x2x2x1x2xf32>
  return
}

// -----

func.func @AvgPoolGrad_1() {
  %v0 = arith.constant dense<[1, 4, 2, 2]> : tensor<4xi32>
  %v1 = arith.constant dense<[[[[0.625, 1.5], [1.375, -0.75]], [[-1.0, -0.625], [0.125, 1.375]]]]> : tensor<1x2x2x2xf32>
  %v2 = "tf.AvgPoolGrad"(%v0, %v1) {ksize = [1, 3, 2, 1], strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<4xi32>, tensor<1x2x2x2xf32>) -> (tensor<1x4x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[0.104167, 0.25], [0.5625, 0.0]], [[0.104167, 0.25], [0.5625, 0.0]], [[-0.145833, 0.09375], [0.375, 0.53125]], [[-0.25, -0.15625], [-0.1875, 0.53125]]]]> : tensor<1x4x2x2xf32>
  return
}

// -----

func.func @MaxPoolGrad_1() {
  %v0 = arith.constant dense<[[[[1.5, 0.0], [0.625, 0.875]], [[0.375, 1.375], [1.25, 1.625]], [[0.5, 0.75], [0.125, 0.25]], [[1.0, 1.75], [1.125, 1.875]]]]> : tensor<1x4x2x2xf32>
  %v1 = arith.constant dense<[[[[1.5, 1.625], [1.25, 1.625]], [[1.125, 1.875], [1.125, 1.875]]]]> : tensor<1x2x2x2xf32>
  %v2 = arith.constant dense<[[[[1.125, 0.75], [-0.25, -1.625]], [[1.5, 0.5], [-1.0, -1.0]]]]> : tensor<1x2x2x2xf32>
  %v3 = "tf.MaxPoolGrad"(%v0, %v1, %v2) {ksize = [1, 3, 2, 1], strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<1x4x2x2xf32>, tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> (tensor<1x4x2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[1.125, 0.0], [0.0, 0.0]], [[0.0, 0.0], [-0.25, -0.875]], [[0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.5, -0.5]]]]> : tensor<1x4x2x2xf32>
  return
}

// -----

func.func @MaxPoolGradGrad_1() {
  %v0 = arith.constant dense<[[[[1.5, 0.0], [0.625, 0.875]], [[0.375, 1.375], [1.25, 1.625]], [[0.5, 0.75], [0.125, 0.25]], [[1.0, 1.75], [1.125, 1.875]]]]> : tensor<1x4x2x2xf32>
  %v1 = arith.constant dense<[[[[1.5, 1.625], [1.25, 1.625]], [[1.125, 1.875], [1.125, 1.875]]]]> : tensor<1x2x2x2xf32>
  %v2 = arith.constant dense<[[[[0.125, 2.0], [0.375, 1.375]], [[1.875, 0.0], [1.375, -0.125]], [[1.25, 1.0], [0.375, 0.5]], [[0.625, -1.875], [-1.5, 1.5]]]]> : tensor<1x4x2x2xf32>
  %v3 = "tf.MaxPoolGradGrad"(%v0, %v1, %v2) {ksize = [1, 3, 2, 1], strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<1x4x2x2xf32>, tensor<1x2x2x2xf32>, tensor<1x4x2x2xf32>) -> (tensor<1x2x2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[0.125, -0.125], [1.375, -0.125]], [[-1.5, 1.5], [-1.5, 1.5]]]]> : tensor<1x2x2x2xf32>
  return
}

// -----

func.func @ExtractImagePatches_1() {
  %v0 = arith.constant dense<[[[[0.25, -1.5], [0.0, -0.25]], [[2.0, -1.625], [-0.625, -1.0]], [[1.5, 1.125], [-1.625, -1.875]]]]> : tensor<1x3x2x2xf32>
  %v1 = "tf.ExtractImagePatches"(%v0) {ksizes = [1, 2, 2, 1], rates = [1, 1, 1, 1], strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<1x3x2x2xf32>) -> (tensor<1x2x2x8xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[0.25, -1.5, 0.0, -0.25, 2.0, -1.625, -0.625, -1.0], [0.0, -0.25, 0.0, 0.0, -0.625, -1.0, 0.0, 0.0]], [[1.5, 1.125, -1.625, -1.875, 0.0, 0.0, 0.0, 0.0], [-1.625, -1.875, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]]]]> : tensor<1x2x2x8xf32>
  return
}

// -----

func.func @BiasAdd_1() {
  %v0 = arith.constant dense<[[[[-1.0, 1.125, 1.375]], [[1.625, 1.125, -0.375]]]]> : tensor<1x2x1x3xf32>
  %v1 = arith.constant dense<[-0.75, 0.0]> : tensor<2xf32>
  %v2 = "tf.BiasAdd"(%v0, %v1) {data_format = "NCHW"} : (tensor<1x2x1x3xf32>, tensor<2xf32>) -> (tensor<1x2x1x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-1.75, 0.375, 0.625]], [[1.625, 1.125, -0.375]]]]> : tensor<1x2x1x3xf32>
  return
}

// -----

func.func @BiasAddGrad_1() {
  %v0 = arith.constant dense<[[[-0.125, -0.75, -0.5], [-2.0, 1.75, -1.625]], [[0.125, -2.0, -1.625], [1.75, 0.625, 1.25]]]> : tensor<2x2x3xf32>
  %v1 = "tf.BiasAddGrad"(%v0) : (tensor<2x2x3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.25, -0.375, -2.5]> : tensor<3xf32>
  return
}

// -----

func.func @FusedBatchNormV3_1() {
  %v0 = arith.constant dense<[[[[-1.625, -0.875]], [[0.5, -1.75]]], [[[1.75, -0.5]], [[1.125, -2.0]]]]> : tensor<2x2x1x2xf32>
  %v1 = arith.constant dense<[-0.375, -0.625]> : tensor<2xf32>
  %v2 = arith.constant dense<[1.25, 1.0]> : tensor<2xf32>
  %v3 = arith.constant dense<[-0.375, 1.875]> : tensor<2xf32>
  %v4 = arith.constant dense<[0.875, 1.25]> : tensor<2xf32>
  %v5, %v5_1, %v5_2, %v5_3, %v5_4, %v5_5 = "tf.FusedBatchNormV3"(%v0, %v1, %v2, %v3, %v4) {is_training = false} : (tensor<2x2x1x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x1x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<f32>)
  check.expect_almost_eq_const %v5, dense<[[[[1.751086, 2.537235]], [[0.89924, 3.026356]]], [[[0.398153, 2.327612]], [[0.648697, 3.166104]]]]> : tensor<2x2x1x2xf32>
  check.expect_almost_eq_const %v5_1, dense<[-0.375, 1.875]> : tensor<2xf32>
  check.expect_almost_eq_const %v5_2, dense<[0.875, 1.25]> : tensor<2xf32>
  return
}

// -----

func.func @FusedBatchNorm_1() {
  %v0 = arith.constant dense<[[[[-1.625, -0.875]], [[0.5, -1.75]]], [[[1.75, -0.5]], [[1.125, -2.0]]]]> : tensor<2x2x1x2xf32>
  %v1 = arith.constant dense<[-0.375, -0.625]> : tensor<2xf32>
  %v2 = arith.constant dense<[1.25, 1.0]> : tensor<2xf32>
  %v3 = arith.constant dense<[-0.375, 1.875]> : tensor<2xf32>
  %v4 = arith.constant dense<[0.875, 1.25]> : tensor<2xf32>
  %v5, %v5_1, %v5_2, %v5_3, %v5_4 = "tf.FusedBatchNorm"(%v0, %v1, %v2, %v3, %v4) {exponential_avg_factor = 0.25 : f32, epsilon = 0.125 : f32} : (tensor<2x2x1x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x1x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  check.expect_almost_eq_const %v5, dense<[[[[1.836631, 0.64197]], [[1.232223, 1.413112]]], [[[0.876689, 0.31148]], [[1.054456, 1.633438]]]]> : tensor<2x2x1x2xf32>
  check.expect_almost_eq_const %v5_1, dense<[-0.171875, 1.085938]> : tensor<2xf32>
  check.expect_almost_eq_const %v5_2, dense<[1.19401, 1.063477]> : tensor<2xf32>
  check.expect_almost_eq_const %v5_3, dense<[0.4375, -1.28125]> : tensor<2xf32>
  check.expect_almost_eq_const %v5_4, dense<[1.613281, 0.37793]> : tensor<2xf32>
  return
}

// -----

func.func @FusedBatchNormGrad_1() {
  %v0 = arith.constant dense<[[[[1.875, -0.75]], [[-1.375, -0.875]]], [[[-2.0, -1.375]], [[-0.75, -1.625]]]]> : tensor<2x2x1x2xf32>
  %v1 = arith.constant dense<[[[[-1.625, -0.875]], [[0.5, -1.75]]], [[[1.75, -0.5]], [[1.125, -2.0]]]]> : tensor<2x2x1x2xf32>
  %v2 = arith.constant dense<[-0.375, -0.625]> : tensor<2xf32>
  %v3 = arith.constant dense<[-0.375, 1.875]> : tensor<2xf32>
  %v4 = arith.constant dense<[0.875, 1.25]> : tensor<2xf32>
  %v5, %v5_1, %v5_2, %v5_3, %v5_4 = "tf.FusedBatchNormGrad"(%v0, %v1, %v2, %v3, %v4) : (tensor<2x2x1x2xf32>, tensor<2x2x1x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x1x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<0xf32>, tensor<0xf32>)
  check.expect_almost_eq_const %v5, dense<[[[[0.300059, -4.775983]], [[-0.568318, -6.153484]]], [[[-1.594951, -3.806308]], [[-1.457449, -6.147773]]]]> : tensor<2x2x1x2xf32>
  check.expect_almost_eq_const %v5_1, dense<[-9.537341, 13.234198]> : tensor<2xf32>
  check.expect_almost_eq_const %v5_2, dense<[-2.25, -4.625]> : tensor<2xf32>
  return
}

// -----

func.func @FusedBatchNormGradV2_1() {
  %v0 = arith.constant dense<[[[[-0.375, 0.0]], [[1.125, -1.125]]], [[[-2.0, -0.25]], [[-0.25, -2.0]]]]> : tensor<2x2x1x2xf32>
  %v1 = arith.constant dense<[[[[-1.625, -0.875]], [[0.5, -1.75]]], [[[1.75, -0.5]], [[1.125, -2.0]]]]> : tensor<2x2x1x2xf32>
  %v2 = arith.constant dense<[-0.375, -0.625]> : tensor<2xf32>
  %v3 = arith.constant dense<[-0.375, 1.875]> : tensor<2xf32>
  %v4 = arith.constant dense<[0.875, 1.25]> : tensor<2xf32>
  %v5, %v5_1, %v5_2, %v5_3, %v5_4 = "tf.FusedBatchNormGradV2"(%v0, %v1, %v2, %v3, %v4) {is_training = false} : (tensor<2x2x1x2xf32>, tensor<2x2x1x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x1x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<0xf32>, tensor<0xf32>)
  check.expect_almost_eq_const %v5, dense<[[[[0.150326, -0.0]], [[-0.450978, 0.628869]]], [[[0.801738, 0.139749]], [[0.100217, 1.117989]]]]> : tensor<2x2x1x2xf32>
  check.expect_almost_eq_const %v5_1, dense<[-3.390683, 11.110019]> : tensor<2xf32>
  check.expect_almost_eq_const %v5_2, dense<[-1.5, -3.375]> : tensor<2xf32>
  return
}

// -----

func.func @LRN_1() {
  %v0 = arith.constant dense<[[[[-0.25, -1.75, 1.875, -1.125], [-1.125, 0.0, -1.75, -1.375]]]]> : tensor<1x1x2x4xf32>
  %v1 = "tf.LRN"(%v0) {depth_radius = 1, alpha = 0.5 : f32, beta = 0.75 : f32} : (tensor<1x1x2x4xf32>) -> (tensor<1x1x2x4xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[-0.123436, -0.583985, 0.567418, -0.450239], [-0.778844, 0.0, -0.687346, -0.540058]]]]> : tensor<1x1x2x4xf32>
  return
}

// -----

func.func @LRNGrad_1() {
  %v0 = arith.constant dense<[[[[-0.125, -0.25, -0.375, -0.5]]]]> : tensor<1x1x1x4xf32>
  %v1 = arith.constant dense<[[[[-0.625, -0.125, 1.875, -1.25]]]]> : tensor<1x1x1x4xf32>
  %v2 = arith.constant dense<[[[[-1.375, 0.625, -1.25, -1.0]]]]> : tensor<1x1x1x4xf32>
  %v3 = "tf.LRNGrad"(%v0, %v1, %v2) {depth_radius = 1} : (tensor<1x1x1x4xf32>, tensor<1x1x1x4xf32>, tensor<1x1x1x4xf32>) -> (tensor<1x1x1x4xf32>)
  check.expect_almost_eq_const %v3, dense<[[[[-0.048862, -0.091762, -0.39086, -0.003826]]]]> : tensor<1x1x1x4xf32>
  return
}

// -----

func.func @SoftmaxCrossEntropyWithLogits_1() {
  %v0 = arith.constant dense<[[-0.5, 0.25, -1.125], [1.625, 0.25, -0.875]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[0.875, 0.875, 0.625], [0.25, 0.125, 0.25]]> : tensor<2x3xf32>
  %v2, %v2_1 = "tf.SoftmaxCrossEntropyWithLogits"(%v0, %v1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[2.810823, 0.977422]> : tensor<2xf32>
  check.expect_almost_eq_const %v2_1, dense<[[-0.601197, -0.295359, -0.478444], [0.499106, 0.064404, -0.18851]]> : tensor<2x3xf32>
  return
}

// -----

func.func @SparseSoftmaxCrossEntropyWithLogits_1() {
  %v0 = arith.constant dense<[[-0.5, 0.875, 0.875], [-1.25, -1.875, 0.375]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[2, 0]> : tensor<2xi32>
  %v2, %v2_1 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%v0, %v1) : (tensor<2x3xf32>, tensor<2xi32>) -> (tensor<2xf32>, tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[0.812191, 1.88914]> : tensor<2xf32>
  check.expect_almost_eq_const %v2_1, dense<[[0.112232, 0.443884, -0.556116], [-0.848798, 0.080932, 0.767866]]> : tensor<2x3xf32>
  return
}

// -----

func.func @ResizeBicubic_1() {
  %v0 = arith.constant dense<[[[[1.625], [-1.0], [1.625], [-2.0]], [[-0.125], [0.375], [-1.5], [-1.125]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeBicubic"(%v0, %v1) : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[1.625], [-0.265109], [-0.714455]], [[0.425309], [-0.20667], [-1.148046]], [[-0.319444], [-0.170392], [-1.417213]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @ResizeBilinear_1() {
  %v0 = arith.constant dense<[[[[1.625], [-1.0], [1.625], [-2.0]], [[-0.125], [0.375], [-1.5], [-1.125]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeBilinear"(%v0, %v1) : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[1.625], [-0.125], [-0.791667]], [[0.458333], [-0.208333], [-1.097222]], [[-0.125], [-0.25], [-1.25]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @ResizeNearestNeighbor_1() {
  %v0 = arith.constant dense<[[[[1.625], [-1.0], [1.625], [-2.0]], [[-0.125], [0.375], [-1.5], [-1.125]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeNearestNeighbor"(%v0, %v1) : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[1.625], [-1.0], [1.625]], [[1.625], [-1.0], [1.625]], [[-0.125], [0.375], [-1.5]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @ResizeBicubic_2() {
  %v0 = arith.constant dense<[[[[-1.875], [-1.0], [1.25], [1.125]], [[2.0], [-1.25], [2.0], [-1.125]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeBicubic"(%v0, %v1) {align_corners = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-1.875], [0.21875], [1.125]], [[0.0625], [0.291016], [0.0]], [[2.0], [0.363281], [-1.125]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @ResizeBilinear_2() {
  %v0 = arith.constant dense<[[[[-1.875], [-1.0], [1.25], [1.125]], [[2.0], [-1.25], [2.0], [-1.125]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeBilinear"(%v0, %v1) {align_corners = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-1.875], [0.125], [1.125]], [[0.0625], [0.25], [0.0]], [[2.0], [0.375], [-1.125]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @ResizeNearestNeighbor_2() {
  %v0 = arith.constant dense<[[[[-1.875], [-1.0], [1.25], [1.125]], [[2.0], [-1.25], [2.0], [-1.125]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeNearestNeighbor"(%v0, %v1) {align_corners = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-1.875], [1.25], [1.125]], [[2.0], [2.0], [-1.125]], [[2.0], [2.0], [-1.125]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @ResizeBicubic_3() {
  %v0 = arith.constant dense<[[[[0.125], [1.625], [-1.625], [-0.75]], [[1.375], [0.0], [-1.25], [-1.0]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeBicubic"(%v0, %v1) {half_pixel_centers = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[0.272464], [0.089509], [-0.875155]], [[0.781831], [-0.34375], [-0.963861]], [[1.291198], [-0.777009], [-1.052567]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @ResizeBilinear_3() {
  %v0 = arith.constant dense<[[[[0.125], [1.625], [-1.625], [-0.75]], [[1.375], [0.0], [-1.25], [-1.0]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeBilinear"(%v0, %v1) {half_pixel_centers = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[0.375], [0.0], [-0.895833]], [[0.760417], [-0.3125], [-0.96875]], [[1.145833], [-0.625], [-1.041667]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @ResizeNearestNeighbor_3() {
  %v0 = arith.constant dense<[[[[0.125], [1.625], [-1.625], [-0.75]], [[1.375], [0.0], [-1.25], [-1.0]]]]> : tensor<1x2x4x1xf32>
  %v1 = arith.constant dense<[3, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeNearestNeighbor"(%v0, %v1) {half_pixel_centers = true} : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> (tensor<1x3x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[0.125], [-1.625], [-0.75]], [[1.375], [-1.25], [-1.0]], [[1.375], [-1.25], [-1.0]]]]> : tensor<1x3x3x1xf32>
  return
}

// -----

func.func @CropAndResize_1() {
  %v0 = arith.constant dense<[[[[1.875], [1.125], [2.0]], [[-1.25], [-1.375], [1.75]], [[1.0], [0.5], [0.75]]], [[[-2.0], [-1.375], [0.75]], [[1.375], [1.125], [-2.0]], [[2.0], [-1.375], [-0.125]]]]> : tensor<2x3x3x1xf32>
  %v1 = arith.constant dense<[[0.125, 0.0, 1.0, 0.75], [1.0, 0.5, 0.0, 1.5]]> : tensor<2x4xf32>
  %v2 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %v3 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %v4 = "tf.CropAndResize"(%v0, %v1, %v2, %v3) {extrapolation_value = 9.0 : f32} : (tensor<2x3x3x1xf32>, tensor<2x4xf32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2x2x3x1xf32>)
  check.expect_almost_eq_const %v4, dense<[[[[-1.15625], [-0.851562], [-0.34375]], [[2.0], [-0.53125], [-0.75]]], [[[0.5], [0.75], [9.0]], [[1.125], [2.0], [9.0]]]]> : tensor<2x2x3x1xf32>
  return
}

// -----

func.func @Dilation2D_1() {
  %v0 = arith.constant dense<[[[[-1.375, -2.0], [-0.5, 0.0]], [[2.0, 0.0], [-0.5, 0.625]], [[-0.75, 0.125], [-0.25, -1.125]], [[0.5, 1.625], [-0.5, -1.125]]]]> : tensor<1x4x2x2xf32>
  %v1 = arith.constant dense<[[[-1.25, 0.25], [-2.0, -1.375]], [[-0.625, 1.0], [-0.25, 1.0]], [[1.0, -1.625], [1.75, 0.75]]]> : tensor<3x2x2xf32>
  %v2 = "tf.Dilation2D"(%v0, %v1) {rates = [1, 1, 1, 1], strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<1x4x2x2xf32>, tensor<3x2x2xf32>) -> (tensor<1x2x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[1.5, 1.625], [0.75, 1.625]], [[-0.125, 2.625], [-1.125, -0.125]]]]> : tensor<1x2x2x2xf32>
  return
}

// -----

func.func @ResizeArea_1() {
  %v0 = arith.constant dense<[[[[2.0], [1.375]], [[1.375], [0.25]], [[-1.25], [1.875]]]]> : tensor<1x3x2x1xf32>
  %v1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %v2 = "tf.ResizeArea"(%v0, %v1) : (tensor<1x3x2x1xf32>, tensor<2xi32>) -> (tensor<1x2x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[1.791667], [1.395833], [1.0]], [[-0.375], [0.479167], [1.333333]]]]> : tensor<1x2x3x1xf32>
  return
}

// -----

func.func @ResizeBilinearGrad_1() {
  %v0 = arith.constant dense<[[[[-1.125], [0.5], [1.25]], [[0.75], [-1.75], [-2.0]], [[1.5], [-1.375], [-1.0]]]]> : tensor<1x3x3x1xf32>
  %v1 = arith.constant dense<[[[[-0.875], [1.75], [-0.625], [1.375]], [[-0.5], [0.875], [-1.75], [0.75]]]]> : tensor<1x2x4x1xf32>
  %v2 = "tf.ResizeBilinearGrad"(%v0, %v1) {half_pixel_centers = true} : (tensor<1x3x3x1xf32>, tensor<1x2x4x1xf32>) -> (tensor<1x2x4x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-0.625], [-0.3125], [-0.145833], [0.208333]], [[1.5625], [-0.8125], [-1.458333], [-1.666667]]]]> : tensor<1x2x4x1xf32>
  return
}

// -----

func.func @ResizeNearestNeighborGrad_1() {
  %v0 = arith.constant dense<[[[[0.25], [1.625], [1.625]], [[1.875], [0.0], [-1.875]], [[-0.625], [-1.875], [1.5]]]]> : tensor<1x3x3x1xf32>
  %v1 = arith.constant dense<[2, 4]> : tensor<2xi32>
  %v2 = "tf.ResizeNearestNeighborGrad"(%v0, %v1) : (tensor<1x3x3x1xf32>, tensor<2xi32>) -> (tensor<1x2x4x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[2.125], [1.625], [-0.25], [0.0]], [[-0.625], [-1.875], [1.5], [0.0]]]]> : tensor<1x2x4x1xf32>
  return
}

// -----

func.func @HSVToRGB_1() {
  %v0 = arith.constant dense<[[[0.25, 0.125, 0.5], [0.75, 0.875, 0.5], [0.875, 0.625, 0.125], [0.625, 0.25, 0.875]]]> : tensor<1x4x3xf32>
  %v1 = "tf.HSVToRGB"(%v0) : (tensor<1x4x3xf32>) -> (tensor<1x4x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[[0.46875, 0.5, 0.4375], [0.28125, 0.0625, 0.5], [0.125, 0.046875, 0.105469], [0.65625, 0.710938, 0.875]]]> : tensor<1x4x3xf32>
  return
}

// -----

func.func @RGBToHSV_1() {
  %v0 = arith.constant dense<[[[0.25, 0.125, 0.5], [0.75, 0.875, 0.5], [0.875, 0.625, 0.125], [0.625, 0.25, 0.875]]]> : tensor<1x4x3xf32>
  %v1 = "tf.RGBToHSV"(%v0) : (tensor<1x4x3xf32>) -> (tensor<1x4x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[[0.722222, 0.75, 0.5], [0.222222, 0.428571, 0.875], [0.111111, 0.857143, 0.875], [0.766667, 0.714286, 0.875]]]> : tensor<1x4x3xf32>
  return
}

// -----

func.func @AdjustContrastv2_1() {
  %v0 = arith.constant dense<[[[0.25, 0.75, 0.5], [0.125, 0.125, 0.875]], [[0.125, 0.125, 0.75], [0.125, 0.625, 0.625]]]> : tensor<2x2x3xf32>
  %v1 = arith.constant dense<0.375> : tensor<f32>
  %v2 = "tf.AdjustContrastv2"(%v0, %v1) : (tensor<2x2x3xf32>, tensor<f32>) -> (tensor<2x2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[[0.191406, 0.535156, 0.617188], [0.144531, 0.300781, 0.757812]], [[0.144531, 0.300781, 0.710938], [0.144531, 0.488281, 0.664062]]]> : tensor<2x2x3xf32>
  return
}

// -----

func.func @AdjustHue_1() {
  %v0 = arith.constant dense<[[[0.25, 0.75, 0.5], [0.125, 0.125, 0.875]], [[0.125, 0.125, 0.75], [0.125, 0.625, 0.625]]]> : tensor<2x2x3xf32>
  %v1 = arith.constant dense<0.375> : tensor<f32>
  %v2 = "tf.AdjustHue"(%v0, %v1) : (tensor<2x2x3xf32>, tensor<f32>) -> (tensor<2x2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[[0.625, 0.25, 0.75], [0.875, 0.3125, 0.125]], [[0.75, 0.28125, 0.125], [0.625, 0.125, 0.5]]]> : tensor<2x2x3xf32>
  return
}

// -----

func.func @AdjustSaturation_1() {
  %v0 = arith.constant dense<[[[0.25, 0.75, 0.5], [0.125, 0.125, 0.875]], [[0.125, 0.125, 0.75], [0.125, 0.625, 0.625]]]> : tensor<2x2x3xf32>
  %v1 = arith.constant dense<0.375> : tensor<f32>
  %v2 = "tf.AdjustSaturation"(%v0, %v1) : (tensor<2x2x3xf32>, tensor<f32>) -> (tensor<2x2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[[0.5625, 0.75, 0.65625], [0.59375, 0.59375, 0.875]], [[0.515625, 0.515625, 0.75], [0.4375, 0.625, 0.625]]]> : tensor<2x2x3xf32>
  return
}

// -----

func.func @NonMaxSuppressionV3_1() {
  %v0 = arith.constant dense<[[0.0, 0.0, 1.0, 1.0], [0.0, 0.125, 1.0, 1.125], [0.0, 0.5, 1.0, 1.5], [1.0, 11.0, 0.0, 10.0], [0.0, 100.0, 1.0, 101.0]]> : tensor<5x4xf32>
  %v1 = arith.constant dense<[0.875, 0.75, 0.625, 1.0, 0.25]> : tensor<5xf32>
  %v2 = arith.constant dense<3> : tensor<i32>
  %v3 = arith.constant dense<0.5> : tensor<f32>
  %v4 = arith.constant dense<0.0> : tensor<f32>
  %v5 = "tf.NonMaxSuppressionV3"(%v0, %v1, %v2, %v3, %v4) : (tensor<5x4xf32>, tensor<5xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<3xi32>)
  check.expect_eq_const %v5, dense<[3, 0, 2]> : tensor<3xi32>
  return
}

// -----

func.func @NonMaxSuppressionV4_1() {
  %v0 = arith.constant dense<[[0.0, 0.0, 1.0, 1.0], [0.0, 0.125, 1.0, 1.125], [0.0, 0.5, 1.0, 1.5], [1.0, 11.0, 0.0, 10.0], [0.0, 100.0, 1.0, 101.0]]> : tensor<5x4xf32>
  %v1 = arith.constant dense<[0.875, 0.75, 0.625, 1.0, 0.25]> : tensor<5xf32>
  %v2 = arith.constant dense<5> : tensor<i32>
  %v3 = arith.constant dense<0.25> : tensor<f32>
  %v4 = arith.constant dense<0.5> : tensor<f32>
  %v5, %v5_1 = "tf.NonMaxSuppressionV4"(%v0, %v1, %v2, %v3, %v4) {pad_to_max_output_size = true} : (tensor<5x4xf32>, tensor<5xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<5xi32>, tensor<i32>)
  check.expect_eq_const %v5, dense<[3, 0, 0, 0, 0]> : tensor<5xi32>
  check.expect_eq_const %v5_1, dense<2> : tensor<i32>
  return
}

// -----

func.func @NonMaxSuppressionV5_1() {
  %v0 = arith.constant dense<[[0.0, 0.0, 1.0, 1.0], [0.0, 0.125, 1.0, 1.125], [0.0, 0.5, 1.0, 1.5], [1.0, 11.0, 0.0, 10.0], [0.0, 100.0, 1.0, 101.0]]> : tensor<5x4xf32>
  %v1 = arith.constant dense<[0.875, 0.75, 0.625, 1.0, 0.25]> : tensor<5xf32>
  %v2 = arith.constant dense<5> : tensor<i32>
  %v3 = arith.constant dense<0.5> : tensor<f32>
  %v4 = arith.constant dense<0.125> : tensor<f32>
  %v5 = arith.constant dense<0.5> : tensor<f32>
  %v6, %v6_1, %v6_2 = "tf.NonMaxSuppressionV5"(%v0, %v1, %v2, %v3, %v4, %v5) : (tensor<5x4xf32>, tensor<5xf32>, tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<5xi32>, tensor<5xf32>, tensor<i32>)
  check.expect_eq_const %v6, dense<[3, 0, 2, 1, 4]> : tensor<5xi32>
  check.expect_almost_eq_const %v6_1, dense<[1.0, 0.875, 0.559275, 0.333127, 0.25]> : tensor<5xf32>
  check.expect_eq_const %v6_2, dense<5> : tensor<i32>
  return
}

// -----

func.func @FakeQuantWithMinMaxArgs_1() {
  %v0 = arith.constant dense<[1.5, 1.25, -1.125, -0.875, -1.75]> : tensor<5xf32>
  %v1 = "tf.FakeQuantWithMinMaxArgs"(%v0) {min = -1.25 : f32, max = 1.5 : f32, num_bits = 4, narrow_range = true} : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[1.571429, 1.178571, -1.178571, -0.785714, -1.178571]> : tensor<5xf32>
  return
}

// -----

func.func @FakeQuantWithMinMaxVarsPerChannel_1() {
  %v0 = arith.constant dense<[[-1.5, -0.375], [-1.75, 1.375], [-2.0, -1.25]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[-1.0, 0.25]> : tensor<2xf32>
  %v2 = arith.constant dense<[1.5, 1.0]> : tensor<2xf32>
  %v3 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%v0, %v1, %v2) : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-1.0, 0.0], [-1.0, 0.75], [-1.0, 0.0]]> : tensor<3x2xf32>
  return
}

// -----

func.func @FakeQuantWithMinMaxVarsGradient_1() {
  %v0 = arith.constant dense<[0.0, 0.125, 0.25, -0.25, -2.0, -0.375]> : tensor<6xf32>
  %v1 = arith.constant dense<[1.875, -0.875, -0.5, 1.5, -0.5, 1.875]> : tensor<6xf32>
  %v2 = arith.constant dense<-1.0> : tensor<f32>
  %v3 = arith.constant dense<0.5> : tensor<f32>
  %v4, %v4_1, %v4_2 = "tf.FakeQuantWithMinMaxVarsGradient"(%v0, %v1, %v2, %v3) : (tensor<6xf32>, tensor<6xf32>, tensor<f32>, tensor<f32>) -> (tensor<6xf32>, tensor<f32>, tensor<f32>)
  check.expect_almost_eq_const %v4, dense<[0.0, 0.125, 0.25, -0.0, -2.0, -0.0]> : tensor<6xf32>
  check.expect_almost_eq_const %v4_1, dense<0.0> : tensor<f32>
  check.expect_almost_eq_const %v4_2, dense<-0.625> : tensor<f32>
  return
}

// -----

func.func @QuantizeAndDequantizeV2_1() {
  %v0 = arith.constant dense<[1.75, -0.375, 1.375, 0.875, 0.75]> : tensor<5xf32>
  %v1 = arith.constant dense<-1.0> : tensor<f32>
  %v2 = arith.constant dense<1.5> : tensor<f32>
  %v3 = "tf.QuantizeAndDequantizeV2"(%v0, %v1, %v2) {num_bits = 4, range_given = true} : (tensor<5xf32>, tensor<f32>, tensor<f32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v3, dense<[1.5, -0.428571, 1.285714, 0.857143, 0.857143]> : tensor<5xf32>
  return
}

// -----

func.func @QuantizeAndDequantizeV4_1() {
  %v0 = arith.constant dense<[[-1.125, -1.75, 1.125], [2.0, 1.75, 1.375]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[0.0, 0.0]> : tensor<2xf32>
  %v2 = arith.constant dense<[0.0, 0.0]> : tensor<2xf32>
  %v3 = "tf.QuantizeAndDequantizeV4"(%v0, %v1, %v2) {num_bits = 3, axis = 0, narrow_range = true} : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v3, dense<[[-1.166667, -1.75, 1.166667], [2.0, 2.0, 1.333333]]> : tensor<2x3xf32>
  return
}
