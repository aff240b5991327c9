// Quantized ops that are computed on integers alone, with the rounding of either kind of kernel.
// RUN: opt-tool --tfl-to-tosa-pipeline --verify-results --trials 20 %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='tfl.'
// RUN: FileCheck %s --check-prefix=SAME < %t
// RUN: opt-tool --tfl-to-tosa-pipeline=kernels=default --verify-results --trials 20 %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='tfl.'
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked [[ALL:[0-9]+]] of [[ALL]] changed functions: no difference

!qa = !quant.uniform<i8:f32, 0.05:-3>
!qb = !quant.uniform<i8:f32, 0.02:17>
!qc = !quant.uniform<i8:f32, 0.11:-128>
!qp = !quant.uniform<i8:f32, 0.00390625:-128>
!qw = !quant.uniform<i8<-127:127>:f32, 0.01>
!qs = !quant.uniform<i16:f32, 0.0005>
!qt = !quant.uniform<i16:f32, 0.002>
!qz = !quant.uniform<i16:f32, 3.0517578125E-5>
!qu = !quant.uniform<u8:f32, 0.05:120>
!qv = !quant.uniform<u8:f32, 0.08:3>
!qn = !quant.uniform<i8<-127:127>:f32, 0.03>

// CHECK-LABEL: @abs(
// CHECK: tosa.table
func.func @abs(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.abs"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @exp(
// CHECK: tosa.table
func.func @exp(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.exp"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @log(
// CHECK: tosa.table
func.func @log(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.log"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @rsqrt(
// CHECK: tosa.table
func.func @rsqrt(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.rsqrt"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @sqrt(
// CHECK: tosa.table
func.func @sqrt(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.sqrt"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @logistic(
// CHECK: tosa.table
func.func @logistic(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.logistic"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @tanh(
// CHECK: tosa.table
func.func @tanh(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.tanh"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @gelu(
// CHECK: tosa.table
func.func @gelu(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.gelu"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @hard_swish(
// CHECK: tosa.table
func.func @hard_swish(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.hard_swish"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @relu(
// CHECK: tosa.clamp
func.func @relu(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.relu"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @relu6(
// CHECK: tosa.clamp
func.func @relu6(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.relu6"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @relu_0_to_1(
// CHECK: tosa.clamp
func.func @relu_0_to_1(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.relu_0_to_1"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @relu_n1_to_1(
// CHECK: tosa.clamp
func.func @relu_n1_to_1(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.relu_n1_to_1"(%a) : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @add(
func.func @add(%a: tensor<4x4x!qa>, %b: tensor<4x!qb>) -> tensor<*x!qc> {
  %0 = "tfl.add"(%a, %b) {fused_activation_function = "NONE"} : (tensor<4x4x!qa>, tensor<4x!qb>) -> tensor<*x!qc>
  return %0 : tensor<*x!qc>
}

// CHECK-LABEL: @sub(
func.func @sub(%a: tensor<4x4x!qa>, %b: tensor<4x!qb>) -> tensor<*x!qc> {
  %0 = "tfl.sub"(%a, %b) {fused_activation_function = "NONE"} : (tensor<4x4x!qa>, tensor<4x!qb>) -> tensor<*x!qc>
  return %0 : tensor<*x!qc>
}

// CHECK-LABEL: @mul(
func.func @mul(%a: tensor<4x4x!qa>, %b: tensor<4x!qb>) -> tensor<*x!qc> {
  %0 = "tfl.mul"(%a, %b) {fused_activation_function = "NONE"} : (tensor<4x4x!qa>, tensor<4x!qb>) -> tensor<*x!qc>
  return %0 : tensor<*x!qc>
}

// CHECK-LABEL: @add_16(
func.func @add_16(%a: tensor<16x!qs>, %b: tensor<16x!qt>) -> tensor<*x!qt> {
  %0 = "tfl.add"(%a, %b) {fused_activation_function = "RELU"} : (tensor<16x!qs>, tensor<16x!qt>) -> tensor<*x!qt>
  return %0 : tensor<*x!qt>
}

// CHECK-LABEL: @sub_16(
func.func @sub_16(%a: tensor<16x!qs>, %b: tensor<16x!qt>) -> tensor<*x!qt> {
  %0 = "tfl.sub"(%a, %b) {fused_activation_function = "RELU"} : (tensor<16x!qs>, tensor<16x!qt>) -> tensor<*x!qt>
  return %0 : tensor<*x!qt>
}

// CHECK-LABEL: @mul_16(
func.func @mul_16(%a: tensor<16x!qs>, %b: tensor<16x!qt>) -> tensor<*x!qt> {
  %0 = "tfl.mul"(%a, %b) {fused_activation_function = "RELU"} : (tensor<16x!qs>, tensor<16x!qt>) -> tensor<*x!qt>
  return %0 : tensor<*x!qt>
}

// CHECK-LABEL: @squared_difference(
func.func @squared_difference(%a: tensor<4x4x!qa>, %b: tensor<4x!qb>) -> tensor<*x!qc> {
  %0 = "tfl.squared_difference"(%a, %b) : (tensor<4x4x!qa>, tensor<4x!qb>) -> tensor<*x!qc>
  return %0 : tensor<*x!qc>
}

// CHECK-LABEL: @prelu(
func.func @prelu(%a: tensor<4x4x!qa>, %b: tensor<4x!qb>) -> tensor<*x!qc> {
  %0 = "tfl.prelu"(%a, %b) : (tensor<4x4x!qa>, tensor<4x!qb>) -> tensor<*x!qc>
  return %0 : tensor<*x!qc>
}

// CHECK-LABEL: @maximum(
func.func @maximum(%a: tensor<8x!qa>, %b: tensor<8x!qa>) -> tensor<*x!qa> {
  %0 = "tfl.maximum"(%a, %b) : (tensor<8x!qa>, tensor<8x!qa>) -> tensor<*x!qa>
  return %0 : tensor<*x!qa>
}

// CHECK-LABEL: @minimum(
func.func @minimum(%a: tensor<8x!qa>, %b: tensor<8x!qa>) -> tensor<*x!qa> {
  %0 = "tfl.minimum"(%a, %b) : (tensor<8x!qa>, tensor<8x!qa>) -> tensor<*x!qa>
  return %0 : tensor<*x!qa>
}

// CHECK-LABEL: @equal(
func.func @equal(%a: tensor<8x!qa>, %b: tensor<8x!qa>) -> tensor<*xi1> {
  %0 = "tfl.equal"(%a, %b) : (tensor<8x!qa>, tensor<8x!qa>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @less(
func.func @less(%a: tensor<8x!qa>, %b: tensor<8x!qa>) -> tensor<*xi1> {
  %0 = "tfl.less"(%a, %b) : (tensor<8x!qa>, tensor<8x!qa>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @add_unsigned(
// CHECK: input_unsigned = true
// CHECK: output_unsigned = true
func.func @add_unsigned(%a: tensor<16x!qu>, %b: tensor<16x!qv>) -> tensor<16x!qv> {
  %0 = "tfl.add"(%a, %b) {fused_activation_function = "RELU6"} : (tensor<16x!qu>, tensor<16x!qv>) -> tensor<16x!qv>
  return %0 : tensor<16x!qv>
}

// CHECK-LABEL: @add_to_narrow_range(
// CHECK: min_val = -127
func.func @add_to_narrow_range(%a: tensor<16x!qa>, %b: tensor<16x!qa>) -> tensor<*x!qn> {
  %0 = "tfl.add"(%a, %b) {fused_activation_function = "NONE"} : (tensor<16x!qa>, tensor<16x!qa>) -> tensor<*x!qn>
  return %0 : tensor<*x!qn>
}

// CHECK-LABEL: @tanh_16(
// CHECK: tensor<513xi16>
func.func @tanh_16(%a: tensor<32x!qs>) -> tensor<*x!qz> {
  %0 = "tfl.tanh"(%a) : (tensor<32x!qs>) -> tensor<*x!qz>
  return %0 : tensor<*x!qz>
}

// CHECK-LABEL: @leaky(
func.func @leaky(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.leaky_relu"(%a) {alpha = 0.1 : f32} : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @leaky_negative(
// CHECK: tosa.table
func.func @leaky_negative(%a: tensor<16x!qa>) -> tensor<*x!qb> {
  %0 = "tfl.leaky_relu"(%a) {alpha = -0.3 : f32} : (tensor<16x!qa>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @softmax(
// CHECK: tosa.clz
func.func @softmax(%a: tensor<3x7x!qa>) -> tensor<*x!qp> {
  %0 = "tfl.softmax"(%a) {beta = 1.5 : f32} : (tensor<3x7x!qa>) -> tensor<*x!qp>
  return %0 : tensor<*x!qp>
}

// CHECK-LABEL: @softmax_of_one(
func.func @softmax_of_one(%a: tensor<3x1x!qa>) -> tensor<*x!qp> {
  %0 = "tfl.softmax"(%a) {beta = 1.0 : f32} : (tensor<3x1x!qa>) -> tensor<*x!qp>
  return %0 : tensor<*x!qp>
}

// CHECK-LABEL: @softmax_of_many(
func.func @softmax_of_many(%a: tensor<5000x!qb>) -> tensor<*x!qp> {
  %0 = "tfl.softmax"(%a) {beta = 0.01 : f32} : (tensor<5000x!qb>) -> tensor<*x!qp>
  return %0 : tensor<*x!qp>
}

// CHECK-LABEL: @softmax_16(
func.func @softmax_16(%a: tensor<3x7x!qt>) -> tensor<*x!qz> {
  %0 = "tfl.softmax"(%a) {beta = 1.0 : f32} : (tensor<3x7x!qt>) -> tensor<*x!qz>
  return %0 : tensor<*x!qz>
}

// CHECK-LABEL: @sum(
func.func @sum(%a: tensor<3x4x!qa>) -> tensor<*x!qc> {
  %c1 = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.sum"(%a, %c1) {keep_dims = false} : (tensor<3x4x!qa>, tensor<i32>) -> tensor<*x!qc>
  return %0 : tensor<*x!qc>
}

// CHECK-LABEL: @mean(
func.func @mean(%a: tensor<2x3x5x2x!qa>) -> tensor<*x!qb> {
  %c1 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = "tfl.mean"(%a, %c1) {keep_dims = true} : (tensor<2x3x5x2x!qa>, tensor<2xi32>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @reduce_max(
func.func @reduce_max(%a: tensor<3x4x!qa>) -> tensor<*x!qa> {
  %c1 = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.reduce_max"(%a, %c1) {keep_dims = false} : (tensor<3x4x!qa>, tensor<i32>) -> tensor<*x!qa>
  return %0 : tensor<*x!qa>
}

// CHECK-LABEL: @arg_min(
func.func @arg_min(%a: tensor<3x4x!qa>) -> tensor<*xi32> {
  %c1 = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.arg_min"(%a, %c1) : (tensor<3x4x!qa>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @requantize(
func.func @requantize(%a: tensor<16x!qa>) -> tensor<16x!qb> {
  %0 = "tfl.quantize"(%a) {qtype = tensor<16x!qb>} : (tensor<16x!qa>) -> tensor<16x!qb>
  return %0 : tensor<16x!qb>
}

// CHECK-LABEL: @to_unsigned(
func.func @to_unsigned(%a: tensor<16x!qa>) -> tensor<16x!qv> {
  %0 = "tfl.quantize"(%a) {qtype = tensor<16x!qv>} : (tensor<16x!qa>) -> tensor<16x!qv>
  return %0 : tensor<16x!qv>
}

// CHECK-LABEL: @conv(
// CHECK: per_channel = true
func.func @conv(%a: tensor<1x5x6x2x!qa>) -> tensor<*x!qb> {
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<4x2x2x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, value = dense<[[[[-86, 25], [96, 85]], [[75, -104], [-55, -90]]], [[[6, 74], [-5, 0]], [[46, -23], [81, -67]]], [[[-96, 4], [-113, 108]], [[93, -21], [-10, 35]]], [[[75, 76], [-120, 58]], [[-6, -52], [64, 85]]]]> : tensor<4x2x2x2xi8>} : () -> tensor<4x2x2x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>
  %c2 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>, value = dense<[-62, 31, -94, 110]> : tensor<4xi32>} : () -> tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>
  %0 = "tfl.conv_2d"(%a, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, stride_h = 2 : i32, stride_w = 2 : i32, padding = "SAME", fused_activation_function = "RELU6"} : (tensor<1x5x6x2x!qa>, tensor<4x2x2x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @conv_in_groups(
func.func @conv_in_groups(%a: tensor<1x3x3x4x!qa>) -> tensor<*x!qb> {
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<4x1x2x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, value = dense<[[[[-39, -113], [-115, -114]]], [[[46, 18], [-118, 120]]], [[[105, -23], [55, -65]]], [[[-12, 65], [-113, 15]]]]> : tensor<4x1x2x2xi8>} : () -> tensor<4x1x2x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>
  %c2 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>, value = dense<[-64, 75, -8, 120]> : tensor<4xi32>} : () -> tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>
  %0 = "tfl.conv_2d"(%a, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32, padding = "SAME", fused_activation_function = "NONE"} : (tensor<1x3x3x4x!qa>, tensor<4x1x2x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @conv_unsigned(
func.func @conv_unsigned(%a: tensor<1x4x4x2x!qu>) -> tensor<1x4x4x2x!qv> {
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<2x2x2x2x!quant.uniform<u8:f32, 0.01:131>>, value = dense<[[[[6, 21], [-61, -32]], [[-61, 53], [-64, 74]]], [[[-3, -46], [117, -115]], [[-14, 94], [114, 22]]]]> : tensor<2x2x2x2xi8>} : () -> tensor<2x2x2x2x!quant.uniform<u8:f32, 0.01:131>>
  %c2 = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i32:f32, 0.0005>>, value = dense<[116, 44]> : tensor<2xi32>} : () -> tensor<2x!quant.uniform<i32:f32, 0.0005>>
  %0 = "tfl.conv_2d"(%a, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32, padding = "SAME", fused_activation_function = "NONE"} : (tensor<1x4x4x2x!qu>, tensor<2x2x2x2x!quant.uniform<u8:f32, 0.01:131>>, tensor<2x!quant.uniform<i32:f32, 0.0005>>) -> tensor<1x4x4x2x!qv>
  return %0 : tensor<1x4x4x2x!qv>
}

// CHECK-LABEL: @conv_16(
// CHECK: acc_type = i48
func.func @conv_16(%a: tensor<1x4x4x2x!qs>, %b: tensor<2x!quant.uniform<i32:f32, 0.000005>>) -> tensor<*x!qt> {
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<2x2x2x2x!qw>, value = dense<[[[[-95, -73], [41, 65]], [[100, -45], [-90, 70]]], [[[-35, 109], [64, 62]], [[8, 119], [-12, 9]]]]> : tensor<2x2x2x2xi8>} : () -> tensor<2x2x2x2x!qw>
  %0 = "tfl.conv_2d"(%a, %c1, %b) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32, padding = "VALID", fused_activation_function = "NONE"} : (tensor<1x4x4x2x!qs>, tensor<2x2x2x2x!qw>, tensor<2x!quant.uniform<i32:f32, 0.000005>>) -> tensor<*x!qt>
  return %0 : tensor<*x!qt>
}

// CHECK-LABEL: @depthwise(
func.func @depthwise(%a: tensor<1x5x5x2x!qa>) -> tensor<*x!qb> {
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<1x2x2x4x!quant.uniform<i8<-127:127>:f32:3, {0.01, 0.004, 0.02, 0.007}>>, value = dense<[[[[92, 113, 51, -72], [-43, -48, 30, 105]], [[7, 96, 120, 9], [-20, 30, 98, -112]]]]> : tensor<1x2x2x4xi8>} : () -> tensor<1x2x2x4x!quant.uniform<i8<-127:127>:f32:3, {0.01, 0.004, 0.02, 0.007}>>
  %c2 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>, value = dense<[2, -58, 70, 84]> : tensor<4xi32>} : () -> tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>
  %0 = "tfl.depthwise_conv_2d"(%a, %c1, %c2) {depth_multiplier = 2 : i32, dilation_h_factor = 2 : i32, dilation_w_factor = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32, padding = "SAME", fused_activation_function = "NONE"} : (tensor<1x5x5x2x!qa>, tensor<1x2x2x4x!quant.uniform<i8<-127:127>:f32:3, {0.01, 0.004, 0.02, 0.007}>>, tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @transposed(
func.func @transposed(%a: tensor<1x2x2x1x!qa>) -> tensor<*x!qb> {
  %c0 = arith.constant dense<[1, 4, 4, 4]> : tensor<4xi32>
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<4x3x3x1x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, value = dense<[[[[-17], [-14], [50]], [[-76], [-27], [20]], [[105], [59], [78]]], [[[52], [68], [-25]], [[-98], [-8], [49]], [[10], [-93], [79]]], [[[-79], [13], [95]], [[-20], [-26], [5]], [[67], [-113], [0]]], [[[-109], [-42], [60]], [[97], [37], [31]], [[28], [-20], [45]]]]> : tensor<4x3x3x1xi8>} : () -> tensor<4x3x3x1x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.transpose_conv"(%c0, %c1, %a, %none) {stride_h = 2 : i32, stride_w = 2 : i32, padding = "SAME", fused_activation_function = "NONE"} : (tensor<4xi32>, tensor<4x3x3x1x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, tensor<1x2x2x1x!qa>, none) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @connected(
func.func @connected(%a: tensor<?x3x!qa>) -> tensor<*x!qb> {
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<4x3x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, value = dense<[[-77, -77, 8], [-62, -117, 77], [-69, 18, 115], [100, 20, -61]]> : tensor<4x3xi8>} : () -> tensor<4x3x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>
  %c2 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>, value = dense<[-17, 11, -32, 96]> : tensor<4xi32>} : () -> tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>
  %0 = "tfl.fully_connected"(%a, %c1, %c2) {weights_format = "DEFAULT", keep_num_dims = false, fused_activation_function = "RELU"} : (tensor<?x3x!qa>, tensor<4x3x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, tensor<4x!quant.uniform<i32:f32:0, {0.0005, 0.0002, 0.001, 0.00035}>>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @batch_matmul(
func.func @batch_matmul(%a: tensor<2x3x4x!qa>, %b: tensor<2x4x!qb>) -> tensor<*x!qc> {
  %0 = "tfl.batch_matmul"(%a, %b) {adj_y = true} : (tensor<2x3x4x!qa>, tensor<2x4x!qb>) -> tensor<*x!qc>
  return %0 : tensor<*x!qc>
}

// CHECK-LABEL: @batch_matmul_of_any_size(
func.func @batch_matmul_of_any_size(%a: tensor<?x3x4x!qa>, %b: tensor<?x4x2x!qb>) -> tensor<*x!qc> {
  %0 = "tfl.batch_matmul"(%a, %b) : (tensor<?x3x4x!qa>, tensor<?x4x2x!qb>) -> tensor<*x!qc>
  return %0 : tensor<*x!qc>
}

// CHECK-LABEL: @average(
func.func @average(%a: tensor<1x6x5x2x!qb>) -> tensor<*x!qb> {
  %0 = "tfl.average_pool_2d"(%a) {filter_height = 3 : i32, filter_width = 2 : i32, stride_h = 2 : i32, stride_w = 2 : i32, padding = "SAME", fused_activation_function = "NONE"} : (tensor<1x6x5x2x!qb>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @max_pool(
func.func @max_pool(%a: tensor<1x6x5x2x!qa>) -> tensor<*x!qa> {
  %0 = "tfl.max_pool_2d"(%a) {filter_height = 3 : i32, filter_width = 2 : i32, stride_h = 2 : i32, stride_w = 2 : i32, padding = "VALID", fused_activation_function = "RELU"} : (tensor<1x6x5x2x!qa>) -> tensor<*x!qa>
  return %0 : tensor<*x!qa>
}

// CHECK-LABEL: @bilinear(
func.func @bilinear(%a: tensor<1x3x4x2x!qb>) -> tensor<*x!qb> {
  %c1 = arith.constant dense<[7, 3]> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%a, %c1) {align_corners = false, half_pixel_centers = true} : (tensor<1x3x4x2x!qb>, tensor<2xi32>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @bilinear_16(
func.func @bilinear_16(%a: tensor<1x3x2x1x!qs>) -> tensor<*x!qs> {
  %c1 = arith.constant dense<[5, 4]> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%a, %c1) {align_corners = true} : (tensor<1x3x2x1x!qs>, tensor<2xi32>) -> tensor<*x!qs>
  return %0 : tensor<*x!qs>
}

// CHECK-LABEL: @nearest(
func.func @nearest(%a: tensor<1x2x3x1x!qa>) -> tensor<*x!qa> {
  %c1 = arith.constant dense<[4, 6]> : tensor<2xi32>
  %0 = "tfl.resize_nearest_neighbor"(%a, %c1) {align_corners = false} : (tensor<1x2x3x1x!qa>, tensor<2xi32>) -> tensor<*x!qa>
  return %0 : tensor<*x!qa>
}

// CHECK-LABEL: @pad(
// CHECK: dense<17>
func.func @pad(%a: tensor<2x3x!qb>) -> tensor<*x!qb> {
  %c1 = arith.constant dense<[[1, 1], [0, 2]]> : tensor<2x2xi32>
  %0 = "tfl.pad"(%a, %c1) : (tensor<2x3x!qb>, tensor<2x2xi32>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @scatter_nd(
// CHECK: dense<17>
func.func @scatter_nd(%a: tensor<2x!qb>) -> tensor<*x!qb> {
  %c0 = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %c2 = arith.constant dense<[4]> : tensor<1xi32>
  %0 = "tfl.scatter_nd"(%c0, %a, %c2) : (tensor<2x1xi32>, tensor<2x!qb>, tensor<1xi32>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @steps(
func.func @steps(%a: tensor<7x!qb>) -> tensor<*x!qb> {
  %c1 = arith.constant dense<[1]> : tensor<1xi32>
  %c2 = arith.constant dense<[7]> : tensor<1xi32>
  %c3 = arith.constant dense<[4]> : tensor<1xi32>
  %0 = "tfl.strided_slice"(%a, %c1, %c2, %c3) {offset = false, begin_mask = 0 : i32, end_mask = 0 : i32, ellipsis_mask = 0 : i32, new_axis_mask = 0 : i32, shrink_axis_mask = 0 : i32} : (tensor<7x!qb>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @broadcast(
func.func @broadcast(%a: tensor<3x!qb>) -> tensor<*x!qb> {
  %c1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%a, %c1) : (tensor<3x!qb>, tensor<2xi32>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @concat_unsigned(
func.func @concat_unsigned(%a: tensor<4x!qu>, %b: tensor<4x!qv>) -> tensor<8x!qv> {
  %0 = "tfl.concatenation"(%a, %b) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<4x!qu>, tensor<4x!qv>) -> tensor<8x!qv>
  return %0 : tensor<8x!qv>
}
