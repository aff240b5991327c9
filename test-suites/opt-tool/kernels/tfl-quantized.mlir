// Written by Inputs/record.py. The expected values are LiteRT's.
// RUN: opt-tool --interpret --split-input-file %s

func.func @quantize_1() {
  %v0 = arith.constant dense<[[8.25, 9.75, -6.75], [-1.5, -3.75, -3.0]]> : tensor<2x3xf32>
  %v1 = "tfl.quantize"(%v0) {qtype = tensor<2x3x!quant.uniform<i8:f32, 0.0713:3>>} : (tensor<2x3xf32>) -> (tensor<2x3x!quant.uniform<i8:f32, 0.0713:3>>)
  %v2 = "quant.scast"(%v1) : (tensor<2x3x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<2x3xi8>)
  check.expect_eq_const %v2, dense<[[119, 127, -92], [-18, -50, -39]]> : tensor<2x3xi8>
  return
}

// -----

func.func @dequantize_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[-32, -46, -39, -57]> : tensor<4xi8>} : () -> (tensor<4x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.dequantize"(%v0) : (tensor<4x!quant.uniform<i8:f32, 0.03125:-5>>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.84375, -1.28125, -1.0625, -1.625]> : tensor<4xf32>
  return
}

// -----

func.func @conv_2d_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<1x4x3x2x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[[[-55, -32], [113, 60], [89, 79]], [[88, 22], [118, 34], [55, -7]], [[7, 37], [98, 103], [0, -53]], [[-2, -55], [-65, -71], [-64, -89]]]]> : tensor<1x4x3x2xi8>} : () -> (tensor<1x4x3x2x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.pseudo_qconst"() {qtype = tensor<2x3x2x2x!quant.uniform<i8<-127:127>:f32:0, {0.0078125, 0.01171875}>>, value = dense<[[[[-12, -113], [-105, 27]], [[-16, -112], [-46, 120]], [[-1, 126], [77, 93]]], [[[27, 50], [-39, 33]], [[-20, 26], [-29, -75]], [[-67, -50], [-122, -10]]]]> : tensor<2x3x2x2xi8>} : () -> (tensor<2x3x2x2x!quant.uniform<i8<-127:127>:f32:0, {0.0078125, 0.01171875}>>)
  %v2 = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>>, value = dense<[2500, -2000]> : tensor<2xi32>} : () -> (tensor<2x!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>>)
  %v3 = "tfl.conv_2d"(%v0, %v1, %v2) {dilation_h_factor = 1 : i32, dilation_w_factor = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "RELU6"} : (tensor<1x4x3x2x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<2x3x2x2x!quant.uniform<i8<-127:127>:f32:0, {0.0078125, 0.01171875}>>, tensor<2x!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>>) -> (tensor<1x2x3x2x!quant.uniform<i8:f32, 0.0713:3>>)
  %v4 = "quant.scast"(%v3) : (tensor<1x2x3x2x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<1x2x3x2xi8>)
  check.expect_eq_const %v4, dense<[[[[33, 3], [3, 3], [6, 3]], [[3, 25], [3, 30], [3, 32]]]]> : tensor<1x2x3x2xi8>
  return
}

// -----

func.func @depthwise_conv_2d_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<1x4x3x2x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[[[-64, 115], [-118, 97], [-127, -72]], [[-6, 72], [-37, -72], [-1, -107]], [[86, 37], [72, -54], [92, -114]], [[14, 49], [88, 45], [106, -42]]]]> : tensor<1x4x3x2xi8>} : () -> (tensor<1x4x3x2x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.pseudo_qconst"() {qtype = tensor<1x3x2x2x!quant.uniform<i8<-127:127>:f32:3, {0.0078125, 0.01171875}>>, value = dense<[[[[31, -44], [-50, 72]], [[-22, 59], [63, -85]], [[19, 124], [123, -69]]]]> : tensor<1x3x2x2xi8>} : () -> (tensor<1x3x2x2x!quant.uniform<i8<-127:127>:f32:3, {0.0078125, 0.01171875}>>)
  %v2 = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>>, value = dense<[1000, 1500]> : tensor<2xi32>} : () -> (tensor<2x!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>>)
  %v3 = "tfl.depthwise_conv_2d"(%v0, %v1, %v2) {depth_multiplier = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "NONE"} : (tensor<1x4x3x2x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<1x3x2x2x!quant.uniform<i8<-127:127>:f32:3, {0.0078125, 0.01171875}>>, tensor<2x!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>>) -> (tensor<1x2x3x2x!quant.uniform<i8:f32, 0.0713:3>>)
  %v4 = "quant.scast"(%v3) : (tensor<1x2x3x2x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<1x2x3x2xi8>)
  check.expect_eq_const %v4, dense<[[[[51, 95], [69, 92], [2, -64]], [[13, -29], [22, -7], [8, 37]]]]> : tensor<1x2x3x2xi8>
  return
}

// -----

func.func @fully_connected_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<3x4x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[-100, -27, 45, -79], [-8, -34, -106, -52], [56, 89, 38, -42]]> : tensor<3x4xi8>} : () -> (tensor<3x4x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.pseudo_qconst"() {qtype = tensor<2x4x!quant.uniform<i8<-127:127>:f32:0, {0.0078125, 0.01171875}>>, value = dense<[[12, 20, 109, -1], [127, 89, 51, 75]]> : tensor<2x4xi8>} : () -> (tensor<2x4x!quant.uniform<i8<-127:127>:f32:0, {0.0078125, 0.01171875}>>)
  %v2 = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>>, value = dense<[4500, -500]> : tensor<2xi32>} : () -> (tensor<2x!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>>)
  %v3 = "tfl.fully_connected"(%v0, %v1, %v2) {weights_format = "DEFAULT", keep_num_dims = false, fused_activation_function = "NONE"} : (tensor<3x4x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<2x4x!quant.uniform<i8<-127:127>:f32:0, {0.0078125, 0.01171875}>>, tensor<2x!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>>) -> (tensor<3x2x!quant.uniform<i8:f32, 0.0713:3>>)
  %v4 = "quant.scast"(%v3) : (tensor<3x2x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<3x2xi8>)
  check.expect_eq_const %v4, dense<[[32, -87], [-21, -59], [44, 80]]> : tensor<3x2xi8>
  return
}

// -----

func.func @add_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[59, -21, 126, -10], [-126, -120, 75, 71]]> : tensor<2x4xi8>} : () -> (tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i8:f32, 0.017:9>>, value = dense<[100, -99, 95, 10]> : tensor<4xi8>} : () -> (tensor<4x!quant.uniform<i8:f32, 0.017:9>>)
  %v2 = "tfl.add"(%v0, %v1) {fused_activation_function = "RELU"} : (tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<4x!quant.uniform<i8:f32, 0.017:9>>) -> (tensor<2x4x!quant.uniform<i8:f32, 0.0713:3>>)
  %v3 = "quant.scast"(%v2) : (tensor<2x4x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<2x4xi8>)
  check.expect_eq_const %v3, dense<[[53, 3, 81, 3], [3, 3, 59, 37]]> : tensor<2x4xi8>
  return
}

// -----

func.func @mul_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[59, -21, 126, -10], [-126, -120, 75, 71]]> : tensor<2x4xi8>} : () -> (tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i8:f32, 0.017:9>>, value = dense<[100, -99, 95, 10]> : tensor<4xi8>} : () -> (tensor<4x!quant.uniform<i8:f32, 0.017:9>>)
  %v2 = "tfl.mul"(%v0, %v1) {fused_activation_function = "RELU"} : (tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<4x!quant.uniform<i8:f32, 0.017:9>>) -> (tensor<2x4x!quant.uniform<i8:f32, 0.0713:3>>)
  %v3 = "quant.scast"(%v2) : (tensor<2x4x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<2x4xi8>)
  check.expect_eq_const %v3, dense<[[46, 16, 87, 3], [3, 96, 54, 4]]> : tensor<2x4xi8>
  return
}

// -----

func.func @sub_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[59, -21, 126, -10], [-126, -120, 75, 71]]> : tensor<2x4xi8>} : () -> (tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i8:f32, 0.017:9>>, value = dense<[100, -99, 95, 10]> : tensor<4xi8>} : () -> (tensor<4x!quant.uniform<i8:f32, 0.017:9>>)
  %v2 = "tfl.sub"(%v0, %v1) {fused_activation_function = "RELU"} : (tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<4x!quant.uniform<i8:f32, 0.017:9>>) -> (tensor<2x4x!quant.uniform<i8:f32, 0.0713:3>>)
  %v3 = "quant.scast"(%v2) : (tensor<2x4x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<2x4xi8>)
  check.expect_eq_const %v3, dense<[[9, 22, 40, 3], [3, 3, 18, 36]]> : tensor<2x4xi8>
  return
}

// -----

func.func @average_pool_2d_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<1x4x2x2x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[[[-56, 63], [-115, -93]], [[-67, 27], [5, -80]], [[36, 82], [-61, 6]], [[-90, -110], [-57, 53]]]]> : tensor<1x4x2x2xi8>} : () -> (tensor<1x4x2x2x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.average_pool_2d"(%v0) {filter_height = 3 : i32, filter_width = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "NONE"} : (tensor<1x4x2x2x!quant.uniform<i8:f32, 0.03125:-5>>) -> (tensor<1x2x2x2x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v2 = "quant.scast"(%v1) : (tensor<1x2x2x2x!quant.uniform<i8:f32, 0.03125:-5>>) -> (tensor<1x2x2x2xi8>)
  check.expect_eq_const %v2, dense<[[[[-43, 1], [-57, -56]], [[-43, 8], [-59, 30]]]]> : tensor<1x2x2x2xi8>
  return
}

// -----

func.func @max_pool_2d_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<1x4x2x2x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[[[-56, 63], [-115, -93]], [[-67, 27], [5, -80]], [[36, 82], [-61, 6]], [[-90, -110], [-57, 53]]]]> : tensor<1x4x2x2xi8>} : () -> (tensor<1x4x2x2x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.max_pool_2d"(%v0) {filter_height = 3 : i32, filter_width = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, fused_activation_function = "NONE"} : (tensor<1x4x2x2x!quant.uniform<i8:f32, 0.03125:-5>>) -> (tensor<1x2x2x2x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v2 = "quant.scast"(%v1) : (tensor<1x2x2x2x!quant.uniform<i8:f32, 0.03125:-5>>) -> (tensor<1x2x2x2xi8>)
  check.expect_eq_const %v2, dense<[[[[36, 82], [5, 6]], [[36, 82], [-57, 53]]]]> : tensor<1x2x2x2xi8>
  return
}

// -----

func.func @batch_matmul_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<3x4x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[-113, -20, -76, 46], [97, -14, 74, -75], [-125, 24, 43, 25]]> : tensor<3x4xi8>} : () -> (tensor<3x4x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.pseudo_qconst"() {qtype = tensor<4x3x!quant.uniform<i8:f32, 0.017:-5>>, value = dense<[[26, -8, -127], [101, 126, -122], [-110, -94, -97], [96, 104, -48]]> : tensor<4x3xi8>} : () -> (tensor<4x3x!quant.uniform<i8:f32, 0.017:-5>>)
  %v2 = "tfl.batch_matmul"(%v0, %v1) : (tensor<3x4x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<4x3x!quant.uniform<i8:f32, 0.017:-5>>) -> (tensor<3x3x!quant.uniform<i8:f32, 0.0713:3>>)
  %v3 = "quant.scast"(%v2) : (tensor<3x3x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<3x3xi8>)
  check.expect_eq_const %v3, dense<[[60, 79, 127], [-95, -117, -114], [-17, 27, 44]]> : tensor<3x3xi8>
  return
}

// -----

func.func @squared_difference_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[-30, 43, -77, -92], [-1, -46, 126, 8]]> : tensor<2x4xi8>} : () -> (tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i8:f32, 0.017:9>>, value = dense<[-126, -109, -66, 94]> : tensor<4xi8>} : () -> (tensor<4x!quant.uniform<i8:f32, 0.017:9>>)
  %v2 = "tfl.squared_difference"(%v0, %v1) : (tensor<2x4x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<4x!quant.uniform<i8:f32, 0.017:9>>) -> (tensor<2x4x!quant.uniform<i8:f32, 0.0713:3>>)
  %v3 = "quant.scast"(%v2) : (tensor<2x4x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<2x4xi8>)
  check.expect_eq_const %v3, dense<[[35, 127, 16, 127], [85, 10, 127, 18]]> : tensor<2x4xi8>
  return
}

// -----

func.func @fully_connected_2() {
  %v0 = arith.constant dense<[[-0.625, 1.125, -0.125, -0.5], [-0.5, -0.75, -1.25, -0.25]]> : tensor<2x4xf32>
  %v1 = "tfl.pseudo_qconst"() {qtype = tensor<2x4x!quant.uniform<i8<-127:127>:f32:0, {0.0078125, 0.01171875}>>, value = dense<[[-96, 124, -94, 44], [127, -118, 0, 112]]> : tensor<2x4xi8>} : () -> (tensor<2x4x!quant.uniform<i8<-127:127>:f32:0, {0.0078125, 0.01171875}>>)
  %v2 = arith.constant dense<[-0.75, -0.375]> : tensor<2xf32>
  %v3 = "tfl.fully_connected"(%v0, %v1, %v2) {asymmetric_quantize_inputs = true, weights_format = "DEFAULT", keep_num_dims = false, fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x4x!quant.uniform<i8<-127:127>:f32:0, {0.0078125, 0.01171875}>>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[0.727206, -3.518325], [-0.269531, -0.410156]]> : tensor<2x2xf32>
  return
}

// -----

func.func @mean_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<2x5x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[19, 45, 126, 34, -93], [-121, 114, 71, 1, 102]]> : tensor<2x5xi8>} : () -> (tensor<2x5x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = arith.constant dense<[1]> : tensor<1xi32>
  %v2 = "tfl.mean"(%v0, %v1) {keep_dims = false} : (tensor<2x5x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<1xi32>) -> (tensor<2x!quant.uniform<i8:f32, 0.0713:3>>)
  %v3 = "quant.scast"(%v2) : (tensor<2x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<2xi8>)
  check.expect_eq_const %v3, dense<[17, 20]> : tensor<2xi8>
  return
}

// -----

func.func @pad_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[-125, -82]> : tensor<2xi8>} : () -> (tensor<2x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = arith.constant dense<[[1, 1]]> : tensor<1x2xi32>
  %v2 = "tfl.pad"(%v0, %v1) : (tensor<2x!quant.uniform<i8:f32, 0.03125:-5>>, tensor<1x2xi32>) -> (tensor<4x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v3 = "quant.scast"(%v2) : (tensor<4x!quant.uniform<i8:f32, 0.03125:-5>>) -> (tensor<4xi8>)
  check.expect_eq_const %v3, dense<[-5, -125, -82, -5]> : tensor<4xi8>
  return
}

// -----

func.func @logistic_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<5x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[61, 6, 3, 8, -92]> : tensor<5xi8>} : () -> (tensor<5x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.logistic"(%v0) : (tensor<5x!quant.uniform<i8:f32, 0.03125:-5>>) -> (tensor<5x!quant.uniform<i8:f32, 0.00390625:-128>>)
  %v2 = "quant.scast"(%v1) : (tensor<5x!quant.uniform<i8:f32, 0.00390625:-128>>) -> (tensor<5xi8>)
  check.expect_eq_const %v2, dense<[99, 22, 16, 26, -112]> : tensor<5xi8>
  return
}

// -----

func.func @softmax_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<1x4x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[[-44, -80, -4, 106]]> : tensor<1x4xi8>} : () -> (tensor<1x4x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.softmax"(%v0) {beta = 1.0 : f32} : (tensor<1x4x!quant.uniform<i8:f32, 0.03125:-5>>) -> (tensor<1x4x!quant.uniform<i8:f32, 0.00390625:-128>>)
  %v2 = "quant.scast"(%v1) : (tensor<1x4x!quant.uniform<i8:f32, 0.00390625:-128>>) -> (tensor<1x4xi8>)
  check.expect_eq_const %v2, dense<[[-126, -127, -120, 117]]> : tensor<1x4xi8>
  return
}

// -----

func.func @hard_swish_1() {
  %v0 = "tfl.pseudo_qconst"() {qtype = tensor<5x!quant.uniform<i8:f32, 0.03125:-5>>, value = dense<[-47, 14, 15, 99, 48]> : tensor<5xi8>} : () -> (tensor<5x!quant.uniform<i8:f32, 0.03125:-5>>)
  %v1 = "tfl.hard_swish"(%v0) : (tensor<5x!quant.uniform<i8:f32, 0.03125:-5>>) -> (tensor<5x!quant.uniform<i8:f32, 0.0713:3>>)
  %v2 = "quant.scast"(%v1) : (tensor<5x!quant.uniform<i8:f32, 0.0713:3>>) -> (tensor<5xi8>)
  check.expect_eq_const %v2, dense<[-2, 8, 8, 49, 21]> : tensor<5xi8>
  return
}
