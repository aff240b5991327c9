// TensorFlow Lite's ops on plain numbers.
// RUN: opt-tool --tfl-to-tosa-pipeline --verify-results --trials 20 %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='tfl.'
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked [[ALL:[0-9]+]] of [[ALL]] changed functions: no difference

// CHECK-LABEL: @abs(
func.func @abs(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.abs"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @ceil(
func.func @ceil(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.ceil"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @cos(
func.func @cos(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.cos"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @exp(
func.func @exp(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.exp"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @floor(
func.func @floor(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.floor"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @log(
func.func @log(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.log"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @logistic(
func.func @logistic(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.logistic"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @neg(
func.func @neg(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.neg"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @round(
func.func @round(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.round"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @rsqrt(
func.func @rsqrt(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.rsqrt"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @sign(
func.func @sign(%a: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = "tfl.sign"(%a) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: @sin(
func.func @sin(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.sin"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @sqrt(
func.func @sqrt(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.sqrt"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @square(
func.func @square(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.square"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @tanh(
func.func @tanh(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.tanh"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @elu(
func.func @elu(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.elu"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @gelu(
func.func @gelu(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.gelu"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @hard_swish(
func.func @hard_swish(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.hard_swish"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @relu(
func.func @relu(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.relu"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @relu6(
func.func @relu6(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.relu6"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @relu_0_to_1(
func.func @relu_0_to_1(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.relu_0_to_1"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @relu_n1_to_1(
func.func @relu_n1_to_1(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.relu_n1_to_1"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @log_softmax(
func.func @log_softmax(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.log_softmax"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @zeros_like(
func.func @zeros_like(%a: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = "tfl.zeros_like"(%a) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: @add(
func.func @add(%a: tensor<2x1x3xf32>, %b: tensor<?x1xf32>) -> tensor<*xf32> {
  %0 = "tfl.add"(%a, %b) {fused_activation_function = "RELU_N1_TO_1"} : (tensor<2x1x3xf32>, tensor<?x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @sub(
func.func @sub(%a: tensor<2x1x3xf32>, %b: tensor<?x1xf32>) -> tensor<*xf32> {
  %0 = "tfl.sub"(%a, %b) {fused_activation_function = "RELU_N1_TO_1"} : (tensor<2x1x3xf32>, tensor<?x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @mul(
func.func @mul(%a: tensor<2x1x3xf32>, %b: tensor<?x1xf32>) -> tensor<*xf32> {
  %0 = "tfl.mul"(%a, %b) {fused_activation_function = "RELU_N1_TO_1"} : (tensor<2x1x3xf32>, tensor<?x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @div(
func.func @div(%a: tensor<2x1x3xf32>, %b: tensor<?x1xf32>) -> tensor<*xf32> {
  %0 = "tfl.div"(%a, %b) {fused_activation_function = "RELU_N1_TO_1"} : (tensor<2x1x3xf32>, tensor<?x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @add_i32(
func.func @add_i32(%a: tensor<4xi32>, %b: tensor<i32>) -> tensor<*xi32> {
  %0 = "tfl.add"(%a, %b) {fused_activation_function = "RELU6"} : (tensor<4xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @div_i32(
func.func @div_i32(%a: tensor<4xi32>, %b: tensor<i32>) -> tensor<*xi32> {
  %0 = "tfl.div"(%a, %b) {fused_activation_function = "RELU6"} : (tensor<4xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @floor_div(
func.func @floor_div(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.floor_div"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @maximum(
func.func @maximum(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.maximum"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @minimum(
func.func @minimum(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.minimum"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @pow(
func.func @pow(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.pow"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @squared_difference(
func.func @squared_difference(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.squared_difference"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @prelu(
func.func @prelu(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.prelu"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @atan2(
func.func @atan2(%a: tensor<6xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %0 = "tfl.atan2"(%a, %b) : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: @floor_div_i8(
func.func @floor_div_i8(%a: tensor<6xi8>, %b: tensor<6xi8>) -> tensor<*xi8> {
  %0 = "tfl.floor_div"(%a, %b) : (tensor<6xi8>, tensor<6xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @floor_mod_i8(
func.func @floor_mod_i8(%a: tensor<6xi8>, %b: tensor<6xi8>) -> tensor<*xi8> {
  %0 = "tfl.floor_mod"(%a, %b) : (tensor<6xi8>, tensor<6xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @right_shift_i8(
func.func @right_shift_i8(%a: tensor<6xi8>, %b: tensor<6xi8>) -> tensor<*xi8> {
  %0 = "tfl.right_shift"(%a, %b) : (tensor<6xi8>, tensor<6xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @bitwise_xor_i8(
func.func @bitwise_xor_i8(%a: tensor<6xi8>, %b: tensor<6xi8>) -> tensor<*xi8> {
  %0 = "tfl.bitwise_xor"(%a, %b) : (tensor<6xi8>, tensor<6xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @equal(
func.func @equal(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xi1> {
  %0 = "tfl.equal"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @not_equal(
func.func @not_equal(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xi1> {
  %0 = "tfl.not_equal"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @less(
func.func @less(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xi1> {
  %0 = "tfl.less"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @less_equal(
func.func @less_equal(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xi1> {
  %0 = "tfl.less_equal"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @greater(
func.func @greater(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xi1> {
  %0 = "tfl.greater"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @greater_equal(
func.func @greater_equal(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<*xi1> {
  %0 = "tfl.greater_equal"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @logical_and(
func.func @logical_and(%a: tensor<2x3xi1>, %b: tensor<3xi1>) -> tensor<*xi1> {
  %0 = "tfl.logical_and"(%a, %b) : (tensor<2x3xi1>, tensor<3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @logical_or(
func.func @logical_or(%a: tensor<2x3xi1>, %b: tensor<3xi1>) -> tensor<*xi1> {
  %0 = "tfl.logical_or"(%a, %b) : (tensor<2x3xi1>, tensor<3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @sum(
func.func @sum(%a: tensor<2x3x2xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.sum"(%a, %c1) {keep_dims = false} : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @mean(
func.func @mean(%a: tensor<2x3x2xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.mean"(%a, %c1) {keep_dims = false} : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @reduce_max(
func.func @reduce_max(%a: tensor<2x3x2xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.reduce_max"(%a, %c1) {keep_dims = false} : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @reduce_min(
func.func @reduce_min(%a: tensor<2x3x2xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.reduce_min"(%a, %c1) {keep_dims = false} : (tensor<2x3x2xi32>, tensor<2xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @reduce_prod(
func.func @reduce_prod(%a: tensor<2x3x2xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.reduce_prod"(%a, %c1) {keep_dims = false} : (tensor<2x3x2xi32>, tensor<2xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @reduce_all(
func.func @reduce_all(%a: tensor<2x3x2xi1>) -> tensor<*xi1> {
  %c1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.reduce_all"(%a, %c1) {keep_dims = false} : (tensor<2x3x2xi1>, tensor<2xi32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @reduce_any(
func.func @reduce_any(%a: tensor<2x3x2xi1>) -> tensor<*xi1> {
  %c1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.reduce_any"(%a, %c1) {keep_dims = false} : (tensor<2x3x2xi1>, tensor<2xi32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @logical_not(
func.func @logical_not(%a: tensor<3xi1>) -> tensor<3xi1> {
  %0 = "tfl.logical_not"(%a) : (tensor<3xi1>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: @add_n(
func.func @add_n(%a: tensor<3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.add_n"(%a, %b, %c) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @fused_tanh(
// CHECK: tosa.tanh
func.func @fused_tanh(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.add"(%a, %b) {fused_activation_function = "TANH"} : (tensor<3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @gelu_by_tanh(
func.func @gelu_by_tanh(%a: tensor<6xf32>) -> tensor<*xf32> {
  %0 = "tfl.gelu"(%a) {approximate = true} : (tensor<6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @leaky(
// CHECK: tosa.maximum
func.func @leaky(%a: tensor<6xf32>) -> tensor<*xf32> {
  %0 = "tfl.leaky_relu"(%a) {alpha = 0.2 : f32} : (tensor<6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @leaky_steep(
// CHECK: tosa.minimum
func.func @leaky_steep(%a: tensor<6xf32>) -> tensor<*xf32> {
  %0 = "tfl.leaky_relu"(%a) {alpha = 1.5 : f32} : (tensor<6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @leaky_flat(
// CHECK: tosa.select
func.func @leaky_flat(%a: tensor<6xf32>) -> tensor<*xf32> {
  %0 = "tfl.leaky_relu"(%a) {alpha = 0.0 : f32} : (tensor<6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @softmax(
func.func @softmax(%a: tensor<2x?xf32>) -> tensor<*xf32> {
  %0 = "tfl.softmax"(%a) {beta = 0.5 : f32} : (tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @l2(
func.func @l2(%a: tensor<2x4xf32>) -> tensor<*xf32> {
  %0 = "tfl.l2_normalization"(%a) {fused_activation_function = "NONE"} : (tensor<2x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @fake_quant(
func.func @fake_quant(%a: tensor<6xf32>) -> tensor<*xf32> {
  %0 = "tfl.fake_quant"(%a) {min = 0.0 : f32, max = 6.0 : f32, num_bits = 8 : i32, narrow_range = false} : (tensor<6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @bucketize(
func.func @bucketize(%a: tensor<2x3xf32>) -> tensor<*xi32> {
  %0 = "tfl.bucketize"(%a) {boundaries = [-1.0 : f32, 0.0 : f32, 2.5 : f32]} : (tensor<2x3xf32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @cumsum(
func.func @cumsum(%a: tensor<2x7xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<-1> : tensor<i32>
  %0 = "tfl.cumsum"(%a, %c1) {exclusive = true} : (tensor<2x7xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @arg_max(
func.func @arg_max(%a: tensor<3x4xui8>) -> tensor<*xi64> {
  %c1 = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.arg_max"(%a, %c1) : (tensor<3x4xui8>, tensor<i32>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}

// CHECK-LABEL: @arg_min(
func.func @arg_min(%a: tensor<3x4xf32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.arg_min"(%a, %c1) : (tensor<3x4xf32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @cast(
func.func @cast(%a: tensor<6xui8>) -> tensor<*xi16> {
  %0 = "tfl.cast"(%a) : (tensor<6xui8>) -> tensor<*xi16>
  return %0 : tensor<*xi16>
}

// CHECK-LABEL: @half_weights(
func.func @half_weights(%a: tensor<6xf16>) -> tensor<*xf32> {
  %0 = "tfl.dequantize"(%a) : (tensor<6xf16>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @conv(
func.func @conv(%a: tensor<?x7x8x2xf32>, %b: tensor<3x2x3x2xf32>, %c: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tfl.conv_2d"(%a, %b, %c) {dilation_h_factor = 2 : i32, dilation_w_factor = 1 : i32, stride_h = 2 : i32, stride_w = 3 : i32, padding = "SAME", fused_activation_function = "RELU"} : (tensor<?x7x8x2xf32>, tensor<3x2x3x2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @conv_3d(
func.func @conv_3d(%a: tensor<1x4x4x3x2xf32>, %b: tensor<2x3x2x2x2xf32>) -> tensor<*xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.conv_3d"(%a, %b, %none) {dilation_d_factor = 1 : i32, stride_d = 2 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, stride_h = 2 : i32, stride_w = 1 : i32, padding = "VALID", fused_activation_function = "NONE"} : (tensor<1x4x4x3x2xf32>, tensor<2x3x2x2x2xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @depthwise(
func.func @depthwise(%a: tensor<1x6x6x2xf32>, %b: tensor<1x2x3x4xf32>, %c: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tfl.depthwise_conv_2d"(%a, %b, %c) {depth_multiplier = 2 : i32, dilation_h_factor = 2 : i32, dilation_w_factor = 1 : i32, stride_h = 1 : i32, stride_w = 2 : i32, padding = "VALID", fused_activation_function = "RELU6"} : (tensor<1x6x6x2xf32>, tensor<1x2x3x4xf32>, tensor<4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @transposed(
func.func @transposed(%a: tensor<2x3x3x2xf32>, %b: tensor<1x3x3x2xf32>, %c: tensor<2xf32>) -> tensor<*xf32> {
  %c0 = arith.constant dense<[1, 6, 7, 2]> : tensor<4xi32>
  %0 = "tfl.transpose_conv"(%c0, %a, %b, %c) {stride_h = 2 : i32, stride_w = 3 : i32, padding = "SAME", fused_activation_function = "NONE"} : (tensor<4xi32>, tensor<2x3x3x2xf32>, tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @connected(
func.func @connected(%a: tensor<?x2x3xf32>, %b: tensor<4x6xf32>) -> tensor<*xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%a, %b, %none) {weights_format = "DEFAULT", keep_num_dims = false, fused_activation_function = "NONE"} : (tensor<?x2x3xf32>, tensor<4x6xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @connected_in_place(
func.func @connected_in_place(%a: tensor<?x2x3xf32>, %b: tensor<4x3xf32>, %c: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tfl.fully_connected"(%a, %b, %c) {weights_format = "DEFAULT", keep_num_dims = true, fused_activation_function = "RELU"} : (tensor<?x2x3xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @batch_matmul(
func.func @batch_matmul(%a: tensor<?x4x3xf32>, %b: tensor<4x2xf32>) -> tensor<*xf32> {
  %0 = "tfl.batch_matmul"(%a, %b) {adj_x = true} : (tensor<?x4x3xf32>, tensor<4x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @batch_matmul_of_bytes(
func.func @batch_matmul_of_bytes(%a: tensor<2x3x4xi8>, %b: tensor<2x4x2xi8>) -> tensor<*xi32> {
  %0 = "tfl.batch_matmul"(%a, %b) : (tensor<2x3x4xi8>, tensor<2x4x2xi8>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @average(
func.func @average(%a: tensor<1x6x5x2xf32>) -> tensor<*xf32> {
  %0 = "tfl.average_pool_2d"(%a) {filter_height = 3 : i32, filter_width = 2 : i32, stride_h = 2 : i32, stride_w = 2 : i32, padding = "SAME", fused_activation_function = "RELU"} : (tensor<1x6x5x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @update_slice(
func.func @update_slice(%a: tensor<4x3xf32>, %b: tensor<1x3xf32>, %c: tensor<2xi32>) -> tensor<*xf32> {
  %0 = "tfl.dynamic_update_slice"(%a, %b, %c) : (tensor<4x3xf32>, tensor<1x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @sparse_to_dense(
func.func @sparse_to_dense(%a: tensor<f32>, %b: tensor<f32>) -> tensor<*xf32> {
  %c0 = arith.constant dense<[[0, 2], [1, 1]]> : tensor<2x2xi64>
  %c1 = arith.constant dense<[2, 3]> : tensor<2xi64>
  %0 = "tfl.sparse_to_dense"(%c0, %c1, %a, %b) : (tensor<2x2xi64>, tensor<2xi64>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @lookup(
func.func @lookup(%a: tensor<3x4xf32>) -> tensor<*xf32> {
  %c0 = arith.constant dense<[2, 0]> : tensor<2xi32>
  %0 = "tfl.embedding_lookup"(%c0, %a) : (tensor<2xi32>, tensor<3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @one_hot(
func.func @one_hot(%a: tensor<5xi64>, %b: tensor<i32>, %c: tensor<i32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<3> : tensor<i32>
  %0 = "tfl.one_hot"(%a, %c1, %b, %c) {axis = -1 : i32} : (tensor<5xi64>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @scatter_nd(
func.func @scatter_nd(%a: tensor<2xf32>) -> tensor<*xf32> {
  %c0 = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %c2 = arith.constant dense<[4]> : tensor<1xi32>
  %0 = "tfl.scatter_nd"(%c0, %a, %c2) : (tensor<2x1xi32>, tensor<2xf32>, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @select(
func.func @select(%a: tensor<2xi1>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = "tfl.select"(%a, %b, %c) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @fill(
func.func @fill(%a: tensor<f32>) -> tensor<*xf32> {
  %c0 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %0 = "tfl.fill"(%c0, %a) : (tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
