// Written by Inputs/record.py. The expected values are LiteRT's.
// RUN: opt-tool --interpret --split-input-file %s

func.func @abs_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.abs"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.375, 1.625, 1.125], [0.25, 0.625, 0.5]]> : tensor<2x3xf32>
  return
}

// -----

func.func @ceil_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.ceil"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[2.0, 2.0, -1.0], [-0.0, -0.0, -0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @cos_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.cos"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[0.194548, -0.054177, 0.431176], [0.968913, 0.810963, 0.877583]]> : tensor<2x3xf32>
  return
}

// -----

func.func @elu_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.elu"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.375, 1.625, -0.675348], [-0.221199, -0.464739, -0.393469]]> : tensor<2x3xf32>
  return
}

// -----

func.func @exp_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.exp"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[3.955077, 5.078419, 0.324652], [0.778801, 0.535261, 0.606531]]> : tensor<2x3xf32>
  return
}

// -----

func.func @floor_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.floor"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.0, 1.0, -2.0], [-1.0, -1.0, -1.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @gelu_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.gelu"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.258722, 1.540368, -0.146581], [-0.100323, -0.166241, -0.154269]]> : tensor<2x3xf32>
  return
}

// -----

func.func @hard_swish_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.hard_swish"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.002604, 1.252604, -0.351562], [-0.114583, -0.247396, -0.208333]]> : tensor<2x3xf32>
  return
}

// -----

func.func @log_softmax_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.log_softmax"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[-0.861247, -0.611247, -3.361248], [-0.902634, -1.277634, -1.152634]]> : tensor<2x3xf32>
  return
}

// -----

func.func @logistic_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.logistic"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[0.798187, 0.835484, 0.245085], [0.437824, 0.348645, 0.377541]]> : tensor<2x3xf32>
  return
}

// -----

func.func @neg_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.neg"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[-1.375, -1.625, 1.125], [0.25, 0.625, 0.5]]> : tensor<2x3xf32>
  return
}

// -----

func.func @round_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.round"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.0, 2.0, -1.0], [-0.0, -1.0, -0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @sign_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.sign"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.0, 1.0, -1.0], [-1.0, -1.0, -1.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @sin_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.sin"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[0.980893, 0.998531, -0.902268], [-0.247404, -0.585097, -0.479426]]> : tensor<2x3xf32>
  return
}

// -----

func.func @square_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.square"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.890625, 2.640625, 1.265625], [0.0625, 0.390625, 0.25]]> : tensor<2x3xf32>
  return
}

// -----

func.func @tanh_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.tanh"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[0.879827, 0.925346, -0.809301], [-0.244919, -0.5546, -0.462117]]> : tensor<2x3xf32>
  return
}

// -----

func.func @relu_1() {
  %v0 = arith.constant dense<[[5.5, 6.5, -4.5], [-1.0, -2.5, -2.0]]> : tensor<2x3xf32>
  %v1 = "tfl.relu"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[5.5, 6.5, 0.0], [0.0, 0.0, 0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @relu6_1() {
  %v0 = arith.constant dense<[[5.5, 6.5, -4.5], [-1.0, -2.5, -2.0]]> : tensor<2x3xf32>
  %v1 = "tfl.relu6"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[5.5, 6.0, 0.0], [0.0, 0.0, 0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @relu_0_to_1_1() {
  %v0 = arith.constant dense<[[5.5, 6.5, -4.5], [-1.0, -2.5, -2.0]]> : tensor<2x3xf32>
  %v1 = "tfl.relu_0_to_1"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.0, 1.0, 0.0], [0.0, 0.0, 0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @relu_n1_to_1_1() {
  %v0 = arith.constant dense<[[5.5, 6.5, -4.5], [-1.0, -2.5, -2.0]]> : tensor<2x3xf32>
  %v1 = "tfl.relu_n1_to_1"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.0, 1.0, -1.0], [-1.0, -1.0, -1.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @zeros_like_1() {
  %v0 = arith.constant dense<[[5.5, 6.5, -4.5], [-1.0, -2.5, -2.0]]> : tensor<2x3xf32>
  %v1 = "tfl.zeros_like"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @log_1() {
  %v0 = arith.constant dense<[2.0, 1.75, 1.25]> : tensor<3xf32>
  %v1 = "tfl.log"(%v0) : (tensor<3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[0.693147, 0.559616, 0.223144]> : tensor<3xf32>
  return
}

// -----

func.func @rsqrt_1() {
  %v0 = arith.constant dense<[2.0, 1.75, 1.25]> : tensor<3xf32>
  %v1 = "tfl.rsqrt"(%v0) : (tensor<3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[0.707107, 0.755929, 0.894427]> : tensor<3xf32>
  return
}

// -----

func.func @sqrt_1() {
  %v0 = arith.constant dense<[2.0, 1.75, 1.25]> : tensor<3xf32>
  %v1 = "tfl.sqrt"(%v0) : (tensor<3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[1.414214, 1.322876, 1.118034]> : tensor<3xf32>
  return
}

// -----

func.func @complex_abs_1() {
  %v0 = arith.constant dense<[(0.5, -0.75), (-1.75, -1.0)]> : tensor<2xcomplex<f32>>
  %v1 = "tfl.complex_abs"(%v0) : (tensor<2xcomplex<f32>>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v1, dense<[0.901388, 2.015564]> : tensor<2xf32>
  return
}

// -----

func.func @imag_1() {
  %v0 = arith.constant dense<[(0.5, -0.75), (-1.75, -1.0)]> : tensor<2xcomplex<f32>>
  %v1 = "tfl.imag"(%v0) : (tensor<2xcomplex<f32>>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.75, -1.0]> : tensor<2xf32>
  return
}

// -----

func.func @real_1() {
  %v0 = arith.constant dense<[(0.5, -0.75), (-1.75, -1.0)]> : tensor<2xcomplex<f32>>
  %v1 = "tfl.real"(%v0) : (tensor<2xcomplex<f32>>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v1, dense<[0.5, -1.75]> : tensor<2xf32>
  return
}

// -----

func.func @gelu_2() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.gelu"(%v0) {approximate = true} : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.258489, 1.540195, -0.146775], [-0.100325, -0.166279, -0.154286]]> : tensor<2x3xf32>
  return
}

// -----

func.func @leaky_relu_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.leaky_relu"(%v0) {alpha = 1.5 : f32} : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.375, 1.625, -1.6875], [-0.375, -0.9375, -0.75]]> : tensor<2x3xf32>
  return
}

// -----

func.func @prelu_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[-1.375, -2.0, -1.75]> : tensor<3xf32>
  %v2 = "tfl.prelu"(%v0, %v1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.375, 1.625, 1.96875], [0.34375, 1.25, 0.875]]> : tensor<2x3xf32>
  return
}

// -----

func.func @softmax_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.softmax"(%v0) {beta = 0.5 : f32} : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[0.413282, 0.46831, 0.118407], [0.368796, 0.305743, 0.325461]]> : tensor<2x3xf32>
  return
}

// -----

func.func @l2_normalization_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.l2_normalization"(%v0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[0.571092, 0.674926, -0.467257], [-0.298142, -0.745356, -0.596285]]> : tensor<2x3xf32>
  return
}

// -----

func.func @local_response_normalization_1() {
  %v0 = arith.constant dense<[[[[-1.5, -2.0, 1.75, -1.5]]]]> : tensor<1x1x1x4xf32>
  %v1 = "tfl.local_response_normalization"(%v0) {radius = 1 : i32, bias = 1.0 : f32, alpha = 0.5 : f32, beta = 0.75 : f32} : (tensor<1x1x1x4xf32>) -> (tensor<1x1x1x4xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[-0.518231, -0.545298, 0.477135, -0.567302]]]]> : tensor<1x1x1x4xf32>
  return
}

// -----

func.func @cast_1() {
  %v0 = arith.constant dense<[[2.75, 3.25, -2.25], [-0.5, -1.25, -1.0]]> : tensor<2x3xf32>
  %v1 = "tfl.cast"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3xi32>)
  check.expect_eq_const %v1, dense<[[2, 3, -2], [0, -1, -1]]> : tensor<2x3xi32>
  return
}

// -----

func.func @bucketize_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.bucketize"(%v0) {boundaries = [-1.0 : f32, 0.5 : f32]} : (tensor<2x3xf32>) -> (tensor<2x3xi32>)
  check.expect_eq_const %v1, dense<[[2, 2, 0], [1, 1, 1]]> : tensor<2x3xi32>
  return
}

// -----

func.func @add_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.5, -0.75, 0.5]> : tensor<3xf32>
  %v2 = "tfl.add"(%v0, %v1) {fused_activation_function = "RELU_N1_TO_1"} : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.0, 0.875, -0.625], [1.0, -1.0, 0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @div_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.5, -0.75, 0.5]> : tensor<3xf32>
  %v2 = "tfl.div"(%v0, %v1) {fused_activation_function = "RELU_N1_TO_1"} : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.916667, -1.0, -1.0], [-0.166667, 0.833333, -1.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @mul_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.5, -0.75, 0.5]> : tensor<3xf32>
  %v2 = "tfl.mul"(%v0, %v1) {fused_activation_function = "RELU_N1_TO_1"} : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.0, -1.0, -0.5625], [-0.375, 0.46875, -0.25]]> : tensor<2x3xf32>
  return
}

// -----

func.func @sub_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.5, -0.75, 0.5]> : tensor<3xf32>
  %v2 = "tfl.sub"(%v0, %v1) {fused_activation_function = "RELU_N1_TO_1"} : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.125, 1.0, -1.0], [-1.0, 0.125, -1.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @add_2() {
  %v0 = arith.constant dense<[2, 3, 7, 5]> : tensor<4xi32>
  %v1 = arith.constant dense<3> : tensor<i32>
  %v2 = "tfl.add"(%v0, %v1) {fused_activation_function = "RELU6"} : (tensor<4xi32>, tensor<i32>) -> (tensor<4xi32>)
  check.expect_eq_const %v2, dense<[5, 6, 6, 6]> : tensor<4xi32>
  return
}

// -----

func.func @floor_div_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.5, -0.75, 0.5]> : tensor<3xf32>
  %v2 = "tfl.floor_div"(%v0, %v1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.0, -3.0, -3.0], [-1.0, 0.0, -1.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @floor_mod_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.5, -0.75, 0.5]> : tensor<3xf32>
  %v2 = "tfl.floor_mod"(%v0, %v1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.375, -0.625, 0.375], [1.25, -0.625, -0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @maximum_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.5, -0.75, 0.5]> : tensor<3xf32>
  %v2 = "tfl.maximum"(%v0, %v1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.5, 1.625, 0.5], [1.5, -0.625, 0.5]]> : tensor<2x3xf32>
  return
}

// -----

func.func @minimum_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.5, -0.75, 0.5]> : tensor<3xf32>
  %v2 = "tfl.minimum"(%v0, %v1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.375, -0.75, -1.125], [-0.25, -0.75, -0.5]]> : tensor<2x3xf32>
  return
}

// -----

func.func @squared_difference_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.5, -0.75, 0.5]> : tensor<3xf32>
  %v2 = "tfl.squared_difference"(%v0, %v1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.015625, 5.640625, 2.640625], [3.0625, 0.015625, 1.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @bitwise_xor_1() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tfl.bitwise_xor"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[5, -6], [-5, 4]]> : tensor<2x2xi32>
  return
}

// -----

func.func @floor_div_2() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tfl.floor_div"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[3, -3], [-4, 2]]> : tensor<2x2xi32>
  return
}

// -----

func.func @floor_mod_2() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tfl.floor_mod"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[1, -2], [1, -1]]> : tensor<2x2xi32>
  return
}

// -----

func.func @pow_1() {
  %v0 = arith.constant dense<[5, -5]> : tensor<2xi32>
  %v1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %v2 = "tfl.pow"(%v0, %v1) : (tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>)
  check.expect_eq_const %v2, dense<[25, -125]> : tensor<2xi32>
  return
}

// -----

func.func @right_shift_1() {
  %v0 = arith.constant dense<[5, -5]> : tensor<2xi32>
  %v1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %v2 = "tfl.right_shift"(%v0, %v1) : (tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>)
  check.expect_eq_const %v2, dense<[1, -1]> : tensor<2xi32>
  return
}

// -----

func.func @atan2_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[-1.75, -0.125, 2.0], [1.0, -2.0, -1.875]]> : tensor<2x3xf32>
  %v2 = "tfl.atan2"(%v0, %v1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[2.475623, 1.647568, -0.512389], [-0.244979, -2.838708, -2.88099]]> : tensor<2x3xf32>
  return
}

// -----

func.func @add_n_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[1.375, -1.625, 0.125], [0.375, -1.25, 0.875]]> : tensor<2x3xf32>
  %v2 = arith.constant dense<[[-1.0, 1.625, 0.25], [0.0, 1.5, -0.75]]> : tensor<2x3xf32>
  %v3 = "tfl.add_n"(%v0, %v1, %v2) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v3, dense<[[1.75, 1.625, -0.75], [0.125, -0.375, -0.375]]> : tensor<2x3xf32>
  return
}

// -----

func.func @equal_1() {
  %v0 = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %v1 = arith.constant dense<2> : tensor<i32>
  %v2 = "tfl.equal"(%v0, %v1) : (tensor<3xi32>, tensor<i32>) -> (tensor<3xi1>)
  check.expect_eq_const %v2, dense<[false, true, false]> : tensor<3xi1>
  return
}

// -----

func.func @greater_1() {
  %v0 = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %v1 = arith.constant dense<2> : tensor<i32>
  %v2 = "tfl.greater"(%v0, %v1) : (tensor<3xi32>, tensor<i32>) -> (tensor<3xi1>)
  check.expect_eq_const %v2, dense<[false, false, true]> : tensor<3xi1>
  return
}

// -----

func.func @greater_equal_1() {
  %v0 = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %v1 = arith.constant dense<2> : tensor<i32>
  %v2 = "tfl.greater_equal"(%v0, %v1) : (tensor<3xi32>, tensor<i32>) -> (tensor<3xi1>)
  check.expect_eq_const %v2, dense<[false, true, true]> : tensor<3xi1>
  return
}

// -----

func.func @less_1() {
  %v0 = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %v1 = arith.constant dense<2> : tensor<i32>
  %v2 = "tfl.less"(%v0, %v1) : (tensor<3xi32>, tensor<i32>) -> (tensor<3xi1>)
  check.expect_eq_const %v2, dense<[true, false, false]> : tensor<3xi1>
  return
}

// -----

func.func @less_equal_1() {
  %v0 = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %v1 = arith.constant dense<2> : tensor<i32>
  %v2 = "tfl.less_equal"(%v0, %v1) : (tensor<3xi32>, tensor<i32>) -> (tensor<3xi1>)
  check.expect_eq_const %v2, dense<[true, true, false]> : tensor<3xi1>
  return
}

// -----

func.func @not_equal_1() {
  %v0 = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %v1 = arith.constant dense<2> : tensor<i32>
  %v2 = "tfl.not_equal"(%v0, %v1) : (tensor<3xi32>, tensor<i32>) -> (tensor<3xi1>)
  check.expect_eq_const %v2, dense<[true, false, true]> : tensor<3xi1>
  return
}

// -----

func.func @logical_and_1() {
  %v0 = arith.constant dense<[[true], [true]]> : tensor<2x1xi1>
  %v1 = arith.constant dense<[true, true, false]> : tensor<3xi1>
  %v2 = "tfl.logical_and"(%v0, %v1) : (tensor<2x1xi1>, tensor<3xi1>) -> (tensor<2x3xi1>)
  check.expect_eq_const %v2, dense<[[true, true, false], [true, true, false]]> : tensor<2x3xi1>
  return
}

// -----

func.func @logical_or_1() {
  %v0 = arith.constant dense<[[true], [true]]> : tensor<2x1xi1>
  %v1 = arith.constant dense<[true, true, false]> : tensor<3xi1>
  %v2 = "tfl.logical_or"(%v0, %v1) : (tensor<2x1xi1>, tensor<3xi1>) -> (tensor<2x3xi1>)
  check.expect_eq_const %v2, dense<[[true, true, true], [true, true, true]]> : tensor<2x3xi1>
  return
}

// -----

func.func @select_1() {
  %v0 = arith.constant dense<[true, false]> : tensor<2xi1>
  %v1 = arith.constant dense<[[-0.875, 1.875], [1.375, 0.25]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<[[0.25, 1.375], [1.0, -1.5]]> : tensor<2x2xf32>
  %v3 = "tfl.select"(%v0, %v1, %v2) : (tensor<2xi1>, tensor<2x2xf32>, tensor<2x2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-0.875, 1.875], [1.0, -1.5]]> : tensor<2x2xf32>
  return
}

// -----

func.func @select_v2_1() {
  %v0 = arith.constant dense<[true, false]> : tensor<2xi1>
  %v1 = arith.constant dense<[[-1.875, 0.875], [2.0, 1.375]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<1.0> : tensor<f32>
  %v3 = "tfl.select_v2"(%v0, %v1, %v2) : (tensor<2xi1>, tensor<2x2xf32>, tensor<f32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-1.875, 1.0], [2.0, 1.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @mean_1() {
  %v0 = arith.constant dense<[[[0.0, 1.375], [-0.5, 1.25], [1.5, 0.75]], [[0.5, 0.375], [-0.625, 0.5], [0.875, -1.875]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tfl.mean"(%v0, %v1) {keep_dims = false} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v2, dense<[0.5625, 0.15625, 0.3125]> : tensor<3xf32>
  return
}

// -----

func.func @reduce_max_1() {
  %v0 = arith.constant dense<[[[0.0, 1.375], [-0.5, 1.25], [1.5, 0.75]], [[0.5, 0.375], [-0.625, 0.5], [0.875, -1.875]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tfl.reduce_max"(%v0, %v1) {keep_dims = false} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v2, dense<[1.375, 1.25, 1.5]> : tensor<3xf32>
  return
}

// -----

func.func @reduce_min_1() {
  %v0 = arith.constant dense<[[[0.0, 1.375], [-0.5, 1.25], [1.5, 0.75]], [[0.5, 0.375], [-0.625, 0.5], [0.875, -1.875]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tfl.reduce_min"(%v0, %v1) {keep_dims = false} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v2, dense<[0.0, -0.625, -1.875]> : tensor<3xf32>
  return
}

// -----

func.func @reduce_prod_1() {
  %v0 = arith.constant dense<[[[0.0, 1.375], [-0.5, 1.25], [1.5, 0.75]], [[0.5, 0.375], [-0.625, 0.5], [0.875, -1.875]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tfl.reduce_prod"(%v0, %v1) {keep_dims = false} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v2, dense<[0.0, 0.195312, -1.845703]> : tensor<3xf32>
  return
}

// -----

func.func @sum_1() {
  %v0 = arith.constant dense<[[[0.0, 1.375], [-0.5, 1.25], [1.5, 0.75]], [[0.5, 0.375], [-0.625, 0.5], [0.875, -1.875]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tfl.sum"(%v0, %v1) {keep_dims = false} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v2, dense<[2.25, 0.625, 1.25]> : tensor<3xf32>
  return
}

// -----

func.func @reduce_all_1() {
  %v0 = arith.constant dense<[[false, true], [true, false], [true, false]]> : tensor<3x2xi1>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tfl.reduce_all"(%v0, %v1) {keep_dims = true} : (tensor<3x2xi1>, tensor<i32>) -> (tensor<3x1xi1>)
  check.expect_eq_const %v2, dense<[[false], [false], [false]]> : tensor<3x1xi1>
  return
}

// -----

func.func @reduce_any_1() {
  %v0 = arith.constant dense<[[false, true], [true, false], [true, false]]> : tensor<3x2xi1>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tfl.reduce_any"(%v0, %v1) {keep_dims = true} : (tensor<3x2xi1>, tensor<i32>) -> (tensor<3x1xi1>)
  check.expect_eq_const %v2, dense<[[true], [true], [true]]> : tensor<3x1xi1>
  return
}

// -----

func.func @arg_max_1() {
  %v0 = arith.constant dense<[[0, 0, 1, -3], [1, 1, 1, -2], [-2, 0, -2, -1]]> : tensor<3x4xi32>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tfl.arg_max"(%v0, %v1) : (tensor<3x4xi32>, tensor<i32>) -> (tensor<3xi32>)
  check.expect_eq_const %v2, dense<[2, 0, 1]> : tensor<3xi32>
  return
}

// -----

func.func @arg_min_1() {
  %v0 = arith.constant dense<[[0, 0, 1, -3], [1, 1, 1, -2], [-2, 0, -2, -1]]> : tensor<3x4xi32>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tfl.arg_min"(%v0, %v1) : (tensor<3x4xi32>, tensor<i32>) -> (tensor<3xi32>)
  check.expect_eq_const %v2, dense<[3, 3, 0]> : tensor<3xi32>
  return
}

// -----

func.func @cumsum_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tfl.cumsum"(%v0, %v1) {exclusive = true, reverse = true} : (tensor<2x3xf32>, tensor<i32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.5, -1.125, 0.0], [-1.125, -0.5, 0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @segment_sum_1() {
  %v0 = arith.constant dense<[[-0.125, -1.125], [0.25, 0.25], [-1.0, 0.625]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  %v2 = "tfl.segment_sum"(%v0, %v1) : (tensor<3x2xf32>, tensor<3xi32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.125, -0.875], [-1.0, 0.625]]> : tensor<2x2xf32>
  return
}

// -----

func.func @unsorted_segment_max_1() {
  %v0 = arith.constant dense<[[-5, -2], [0, 4], [-1, 0]]> : tensor<3x2xi32>
  %v1 = arith.constant dense<[2, -1, 2]> : tensor<3xi32>
  %v2 = arith.constant dense<3> : tensor<i32>
  %v3 = "tfl.unsorted_segment_max"(%v0, %v1, %v2) : (tensor<3x2xi32>, tensor<3xi32>, tensor<i32>) -> (tensor<3x2xi32>)
  check.expect_eq_const %v3, dense<[[-2147483648, -2147483648], [-2147483648, -2147483648], [-1, 0]]> : tensor<3x2xi32>
  return
}

// -----

func.func @unsorted_segment_prod_1() {
  %v0 = arith.constant dense<[[-5, -2], [0, 4], [-1, 0]]> : tensor<3x2xi32>
  %v1 = arith.constant dense<[2, -1, 2]> : tensor<3xi32>
  %v2 = arith.constant dense<3> : tensor<i32>
  %v3 = "tfl.unsorted_segment_prod"(%v0, %v1, %v2) : (tensor<3x2xi32>, tensor<3xi32>, tensor<i32>) -> (tensor<3x2xi32>)
  check.expect_eq_const %v3, dense<[[1, 1], [1, 1], [5, 0]]> : tensor<3x2xi32>
  return
}

// -----

func.func @rfft2d_1() {
  %v0 = arith.constant dense<[[-0.75, -1.5, 1.0, 1.125], [0.25, -0.25, -0.25, -1.125]]> : tensor<2x4xf32>
  %v1 = arith.constant dense<[2, 4]> : tensor<2xi32>
  %v2 = "tfl.rfft2d"(%v0, %v1) : (tensor<2x4xf32>, tensor<2xi32>) -> (tensor<2x3xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[[(-1.5, -0.0), (-1.25, 1.75), (2.0, -0.0)], [(1.25, -0.0), (-2.25, 3.5), (-0.75, -0.0)]]> : tensor<2x3xcomplex<f32>>
  return
}

// -----

func.func @shape_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.shape"(%v0) : (tensor<2x3xf32>) -> (tensor<2xi32>)
  check.expect_eq_const %v1, dense<[2, 3]> : tensor<2xi32>
  return
}

// -----

func.func @fill_1() {
  %v0 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %v1 = arith.constant dense<1.5> : tensor<f32>
  %v2 = "tfl.fill"(%v0, %v1) : (tensor<2xi32>, tensor<f32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.5], [1.5]]> : tensor<2x1xf32>
  return
}

// -----

func.func @one_hot_1() {
  %v0 = arith.constant dense<[0, 2]> : tensor<2xi32>
  %v1 = arith.constant dense<3> : tensor<i32>
  %v2 = arith.constant dense<2.0> : tensor<f32>
  %v3 = arith.constant dense<0.5> : tensor<f32>
  %v4 = "tfl.one_hot"(%v0, %v1, %v2, %v3) {axis = 0 : i32} : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[2.0, 0.5], [0.5, 0.5], [0.5, 2.0]]> : tensor<3x2xf32>
  return
}

// -----

func.func @range_1() {
  %v0 = arith.constant dense<5> : tensor<i32>
  %v1 = arith.constant dense<-2> : tensor<i32>
  %v2 = arith.constant dense<-3> : tensor<i32>
  %v3 = "tfl.range"(%v0, %v1, %v2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<3xi32>)
  check.expect_eq_const %v3, dense<[5, 2, -1]> : tensor<3xi32>
  return
}

// -----

func.func @depth_to_space_1() {
  %v0 = arith.constant dense<[[[[-0.375, -1.0, -0.25, 0.125], [-0.375, 0.875, 1.25, 1.875]], [[0.875, 1.625, 1.125, 0.125], [2.0, 1.25, 0.25, 1.0]]]]> : tensor<1x2x2x4xf32>
  %v1 = "tfl.depth_to_space"(%v0) {block_size = 2 : i32} : (tensor<1x2x2x4xf32>) -> (tensor<1x4x4x1xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[-0.375], [-1.0], [-0.375], [0.875]], [[-0.25], [0.125], [1.25], [1.875]], [[0.875], [1.625], [2.0], [1.25]], [[1.125], [0.125], [0.25], [1.0]]]]> : tensor<1x4x4x1xf32>
  return
}

// -----

func.func @space_to_depth_1() {
  %v0 = arith.constant dense<[[[[-0.375, -1.0, -0.25, 0.125], [-0.375, 0.875, 1.25, 1.875]], [[0.875, 1.625, 1.125, 0.125], [2.0, 1.25, 0.25, 1.0]]]]> : tensor<1x2x2x4xf32>
  %v1 = "tfl.space_to_depth"(%v0) {block_size = 2 : i32} : (tensor<1x2x2x4xf32>) -> (tensor<1x1x1x16xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[-0.375, -1.0, -0.25, 0.125, -0.375, 0.875, 1.25, 1.875, 0.875, 1.625, 1.125, 0.125, 2.0, 1.25, 0.25, 1.0]]]]> : tensor<1x1x1x16xf32>
  return
}

// -----

func.func @space_to_batch_nd_1() {
  %v0 = arith.constant dense<[[[-0.625, -1.25], [-1.5, 0.625], [-1.625, -0.875]]]> : tensor<1x3x2xf32>
  %v1 = arith.constant dense<[2]> : tensor<1xi32>
  %v2 = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %v3 = "tfl.space_to_batch_nd"(%v0, %v1, %v2) : (tensor<1x3x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[[0.0, 0.0], [-1.5, 0.625]], [[-0.625, -1.25], [-1.625, -0.875]]]> : tensor<2x2x2xf32>
  return
}

// -----

func.func @batch_to_space_nd_1() {
  %v0 = arith.constant dense<[[[1.0], [-1.125]], [[2.0], [-0.5]], [[0.75], [-1.875]], [[-1.125], [-1.75]]]> : tensor<4x2x1xf32>
  %v1 = arith.constant dense<[2]> : tensor<1xi32>
  %v2 = arith.constant dense<[[0, 1]]> : tensor<1x2xi32>
  %v3 = "tfl.batch_to_space_nd"(%v0, %v1, %v2) : (tensor<4x2x1xf32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<2x3x1xf32>)
  check.expect_almost_eq_const %v3, dense<[[[1.0], [0.75], [-1.125]], [[2.0], [-1.125], [-0.5]]]> : tensor<2x3x1xf32>
  return
}

// -----

func.func @broadcast_to_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[2, 2, 3]> : tensor<3xi32>
  %v2 = "tfl.broadcast_to"(%v0, %v1) : (tensor<2x3xf32>, tensor<3xi32>) -> (tensor<2x2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]], [[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]]> : tensor<2x2x3xf32>
  return
}

// -----

func.func @reverse_sequence_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %v2 = "tfl.reverse_sequence"(%v0, %v1) {seq_dim = 1 : i32, batch_dim = 0 : i32} : (tensor<2x3xf32>, tensor<2xi32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.625, 1.375, -1.125], [-0.5, -0.625, -0.25]]> : tensor<2x3xf32>
  return
}

// -----

func.func @reverse_v2_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1]> : tensor<1xi32>
  %v2 = "tfl.reverse_v2"(%v0, %v1) : (tensor<2x3xf32>, tensor<1xi32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[-1.125, 1.625, 1.375], [-0.5, -0.625, -0.25]]> : tensor<2x3xf32>
  return
}

// -----

func.func @tile_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %v2 = "tfl.tile"(%v0, %v1) : (tensor<2x3xf32>, tensor<2xi32>) -> (tensor<2x6xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.375, 1.625, -1.125, 1.375, 1.625, -1.125], [-0.25, -0.625, -0.5, -0.25, -0.625, -0.5]]> : tensor<2x6xf32>
  return
}

// -----

func.func @concatenation_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[2.0], [0.5]]> : tensor<2x1xf32>
  %v2 = "tfl.concatenation"(%v0, %v1) {axis = -1 : i32, fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> (tensor<2x4xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.375, 1.625, -1.125, 2.0], [-0.25, -0.625, -0.5, 0.5]]> : tensor<2x4xf32>
  return
}

// -----

func.func @dilate_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %v2 = arith.constant dense<7.0> : tensor<f32>
  %v3 = "tfl.dilate"(%v0, %v1, %v2) : (tensor<2x3xf32>, tensor<2xi32>, tensor<f32>) -> (tensor<3x3xf32>)
  check.expect_almost_eq_const %v3, dense<[[1.375, 1.625, -1.125], [7.0, 7.0, 7.0], [-0.25, -0.625, -0.5]]> : tensor<3x3xf32>
  return
}

// -----

func.func @mirror_pad_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[1, 0], [1, 2]]> : tensor<2x2xi32>
  %v2 = "tfl.mirror_pad"(%v0, %v1) {mode = #tfl<mirror_pad_attr SYMMETRIC>} : (tensor<2x3xf32>, tensor<2x2xi32>) -> (tensor<3x6xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.375, 1.375, 1.625, -1.125, -1.125, 1.625], [1.375, 1.375, 1.625, -1.125, -1.125, 1.625], [-0.25, -0.25, -0.625, -0.5, -0.5, -0.625]]> : tensor<3x6xf32>
  return
}

// -----

func.func @pack_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[-1.625, 0.625, 1.75], [0.125, 0.125, 1.875]]> : tensor<2x3xf32>
  %v2 = "tfl.pack"(%v0, %v1) {axis = 1 : i32, values_count = 2 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<2x2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[[1.375, 1.625, -1.125], [-1.625, 0.625, 1.75]], [[-0.25, -0.625, -0.5], [0.125, 0.125, 1.875]]]> : tensor<2x2x3xf32>
  return
}

// -----

func.func @padv2_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>
  %v2 = arith.constant dense<7.0> : tensor<f32>
  %v3 = "tfl.padv2"(%v0, %v1, %v2) : (tensor<2x3xf32>, tensor<2x2xi32>, tensor<f32>) -> (tensor<3x4xf32>)
  check.expect_almost_eq_const %v3, dense<[[7.0, 7.0, 7.0, 7.0], [1.375, 1.625, -1.125, 7.0], [-0.25, -0.625, -0.5, 7.0]]> : tensor<3x4xf32>
  return
}

// -----

func.func @split_v_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1, -1]> : tensor<2xi32>
  %v2 = arith.constant dense<1> : tensor<i32>
  %v3, %v3_1 = "tfl.split_v"(%v0, %v1, %v2) {num_splits = 2 : i32} : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[1.375], [-0.25]]> : tensor<2x1xf32>
  check.expect_almost_eq_const %v3_1, dense<[[1.625, -1.125], [-0.625, -0.5]]> : tensor<2x2xf32>
  return
}

// -----

func.func @unpack_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1, %v1_1 = "tfl.unpack"(%v0) {num = 2 : i32, axis = 0 : i32} : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[1.375, 1.625, -1.125]> : tensor<3xf32>
  check.expect_almost_eq_const %v1_1, dense<[-0.25, -0.625, -0.5]> : tensor<3xf32>
  return
}

// -----

func.func @dynamic_update_slice_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[1.125, 1.125]]> : tensor<1x2xf32>
  %v2 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %v3 = "tfl.dynamic_update_slice"(%v0, %v1, %v2) : (tensor<2x3xf32>, tensor<1x2xf32>, tensor<2xi32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v3, dense<[[1.375, 1.625, -1.125], [-0.25, 1.125, 1.125]]> : tensor<2x3xf32>
  return
}

// -----

func.func @embedding_lookup_1() {
  %v0 = arith.constant dense<[1, 1, 0]> : tensor<3xi32>
  %v1 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v2 = "tfl.embedding_lookup"(%v0, %v1) : (tensor<3xi32>, tensor<2x3xf32>) -> (tensor<3x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.25, -0.625, -0.5], [-0.25, -0.625, -0.5], [1.375, 1.625, -1.125]]> : tensor<3x3xf32>
  return
}

// -----

func.func @gather_1() {
  %v0 = arith.constant dense<[[[1.625, -1.625, 0.5], [-1.125, -0.125, -1.0]], [[0.875, -0.875, -1.875], [0.625, -0.375, 0.75]]]> : tensor<2x2x3xf32>
  %v1 = arith.constant dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>
  %v2 = "tfl.gather"(%v0, %v1) {axis = 2 : i32, batch_dims = 1 : i32} : (tensor<2x2x3xf32>, tensor<2x2xi32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[0.5, 1.625], [-1.0, -1.125]], [[-0.875, -0.875], [-0.375, -0.375]]]> : tensor<2x2x2xf32>
  return
}

// -----

func.func @gather_nd_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[1, 2], [0, 0]]> : tensor<2x2xi32>
  %v2 = "tfl.gather_nd"(%v0, %v1) : (tensor<2x3xf32>, tensor<2x2xi32>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v2, dense<[-0.5, 1.375]> : tensor<2xf32>
  return
}

// -----

func.func @matrix_diag_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = "tfl.matrix_diag"(%v0) : (tensor<2x3xf32>) -> (tensor<2x3x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[[1.375, 0.0, 0.0], [0.0, 1.625, 0.0], [0.0, 0.0, -1.125]], [[-0.25, 0.0, 0.0], [0.0, -0.625, 0.0], [0.0, 0.0, -0.5]]]> : tensor<2x3x3xf32>
  return
}

// -----

func.func @matrix_set_diag_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1.375, 1.125]> : tensor<2xf32>
  %v2 = "tfl.matrix_set_diag"(%v0, %v1) : (tensor<2x3xf32>, tensor<2xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.375, 1.625, -1.125], [-0.25, 1.125, -0.5]]> : tensor<2x3xf32>
  return
}

// -----

func.func @scatter_nd_1() {
  %v0 = arith.constant dense<[[1], [1]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[[0.125, 2.0], [1.625, -0.25]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<[3, 2]> : tensor<2xi32>
  %v3 = "tfl.scatter_nd"(%v0, %v1, %v2) : (tensor<2x1xi32>, tensor<2x2xf32>, tensor<2xi32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[0.0, 0.0], [1.75, 1.75], [0.0, 0.0]]> : tensor<3x2xf32>
  return
}

// -----

func.func @slice_1() {
  %v0 = arith.constant dense<[[1.375, 1.625, -1.125], [-0.25, -0.625, -0.5]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[1, 1]> : tensor<2xi32>
  %v2 = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %v3 = "tfl.slice"(%v0, %v1, %v2) : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<1x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-0.625, -0.5]]> : tensor<1x2xf32>
  return
}

// -----

func.func @sparse_to_dense_1() {
  %v0 = arith.constant dense<[[0, 1], [1, 0]]> : tensor<2x2xi32>
  %v1 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %v2 = arith.constant dense<[0.625, 1.125]> : tensor<2xf32>
  %v3 = arith.constant dense<1.0> : tensor<f32>
  %v4 = "tfl.sparse_to_dense"(%v0, %v1, %v2, %v3) : (tensor<2x2xi32>, tensor<2xi32>, tensor<2xf32>, tensor<f32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[1.0, 0.625], [1.125, 1.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @strided_slice_1() {
  %v0 = arith.constant dense<[[0.375, -1.5, 1.125, 1.0], [-0.5, 0.25, 1.25, -0.375], [1.125, -2.0, 0.75, -0.25]]> : tensor<3x4xf32>
  %v1 = arith.constant dense<[1, 1]> : tensor<2xi32>
  %v2 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %v3 = arith.constant dense<[1, 1]> : tensor<2xi32>
  %v4 = "tfl.strided_slice"(%v0, %v1, %v2, %v3) {offset = true, begin_mask = 0 : i32, end_mask = 0 : i32, ellipsis_mask = 0 : i32, new_axis_mask = 0 : i32, shrink_axis_mask = 0 : i32} : (tensor<3x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[0.25, 1.25], [-2.0, 0.75]]> : tensor<2x2xf32>
  return
}

// -----

func.func @topk_v2_1() {
  %v0 = arith.constant dense<[[0, -1, 0, 0, -2], [-1, -1, -3, -3, -1]]> : tensor<2x5xi32>
  %v1 = arith.constant dense<3> : tensor<i32>
  %v2, %v2_1 = "tfl.topk_v2"(%v0, %v1) : (tensor<2x5xi32>, tensor<i32>) -> (tensor<2x3xi32>, tensor<2x3xi32>)
  check.expect_eq_const %v2, dense<[[0, 0, 0], [-1, -1, -1]]> : tensor<2x3xi32>
  check.expect_eq_const %v2_1, dense<[[0, 2, 3], [0, 1, 4]]> : tensor<2x3xi32>
  return
}

// -----

func.func @unique_1() {
  %v0 = arith.constant dense<[3, 1, 3, 2]> : tensor<4xi32>
  %v1, %v1_1 = "tfl.unique"(%v0) : (tensor<4xi32>) -> (tensor<3xi32>, tensor<4xi32>)
  check.expect_eq_const %v1, dense<[3, 1, 2]> : tensor<3xi32>
  check.expect_eq_const %v1_1, dense<[0, 1, 0, 2]> : tensor<4xi32>
  return
}

// -----

func.func @where_1() {
  %v0 = arith.constant dense<[[true, true, true], [false, true, true]]> : tensor<2x3xi1>
  %v1 = "tfl.where"(%v0) : (tensor<2x3xi1>) -> (tensor<5x2xi64>)
  check.expect_eq_const %v1, dense<[[0, 0], [0, 1], [0, 2], [1, 1], [1, 2]]> : tensor<5x2xi64>
  return
}

// -----

func.func @non_max_suppression_v4_1() {
  %v0 = arith.constant dense<[[0.0, 0.0, 1.0, 1.0], [0.0, 0.125, 1.0, 1.125], [0.0, 0.5, 1.0, 1.5], [1.0, 11.0, 0.0, 10.0], [0.0, 100.0, 1.0, 101.0]]> : tensor<5x4xf32>
  %v1 = arith.constant dense<[0.875, 0.75, 0.625, 1.0, 0.25]> : tensor<5xf32>
  %v2 = arith.constant dense<5> : tensor<i32>
  %v3 = arith.constant dense<0.25> : tensor<f32>
  %v4 = arith.constant dense<0.5> : tensor<f32>
  %v5, %v5_1 = "tfl.non_max_suppression_v4"(%v0, %v1, %v2, %v3, %v4) : (tensor<5x4xf32>, tensor<5xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<5xi32>, tensor<i32>)
  check.expect_eq_const %v5, dense<[3, 0, 0, 0, 0]> : tensor<5xi32>
  check.expect_eq_const %v5_1, dense<2> : tensor<i32>
  return
}

// -----

func.func @non_max_suppression_v5_1() {
  %v0 = arith.constant dense<[[0.0, 0.0, 1.0, 1.0], [0.0, 0.125, 1.0, 1.125], [0.0, 0.5, 1.0, 1.5], [1.0, 11.0, 0.0, 10.0], [0.0, 100.0, 1.0, 101.0]]> : tensor<5x4xf32>
  %v1 = arith.constant dense<[0.875, 0.75, 0.625, 1.0, 0.25]> : tensor<5xf32>
  %v2 = arith.constant dense<3> : tensor<i32>
  %v3 = arith.constant dense<1.0> : tensor<f32>
  %v4 = arith.constant dense<0.125> : tensor<f32>
  %v5 = arith.constant dense<0.5> : tensor<f32>
  %v6, %v6_1, %v6_2 = "tfl.non_max_suppression_v5"(%v0, %v1, %v2, %v3, %v4, %v5) : (tensor<5x4xf32>, tensor<5xf32>, tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<3xi32>, tensor<3xf32>, tensor<i32>)
  check.expect_eq_const %v6, dense<[3, 0, 2]> : tensor<3xi32>
  check.expect_almost_eq_const %v6_1, dense<[1.0, 0.875, 0.559275]> : tensor<3xf32>
  check.expect_eq_const %v6_2, dense<3> : tensor<i32>
  return
}
