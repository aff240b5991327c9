// Where mlir-opt can lower an op to LLVM, these are the numbers that mlir-runner prints.
// RUN: opt-tool --split-input-file --run %s | FileCheck %s

// CHECK: [-2, -4, -1, -4, 127, -128, -2, -4] : tensor<8xi8>
func.func @round_once() -> tensor<8xi8> {
  %c0 = "tosa.const"() <{values = dense<[5, -5, 6, -6, 1000, -100000, 3, -3]> : tensor<8xi32>}> : () -> tensor<8xi32>
  %c1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c4 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %c0, %c1, %c2, %c3, %c4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<8xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<8xi8>
  return %0 : tensor<8xi8>
}

// -----

// CHECK: [-1, -4, -1, -5, 127, -128, -2, -4] : tensor<8xi8>
func.func @round_twice() -> tensor<8xi8> {
  %c0 = "tosa.const"() <{values = dense<[5, -5, 6, -6, 1000, -100000, 3, -3]> : tensor<8xi32>}> : () -> tensor<8xi32>
  %c1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c4 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %c0, %c1, %c2, %c3, %c4 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<8xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<8xi8>
  return %0 : tensor<8xi8>
}

// -----

// CHECK{LITERAL}: [[8, 6], [-9, -7]] : tensor<2x2xi32>
func.func @per_channel() -> tensor<2x2xi32> {
  %c0 = "tosa.const"() <{values = dense<[[10, 10], [-7, -7]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %c1 = "tosa.const"() <{values = dense<[16384, 24576]> : tensor<2xi16>}> : () -> tensor<2xi16>
  %c2 = "tosa.const"() <{values = dense<[14, 15]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c3 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c4 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.rescale %c0, %c1, %c2, %c3, %c4 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2x2xi8>, tensor<2xi16>, tensor<2xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----

// CHECK: [127, -128, 0] : tensor<3xi8>
func.func @unsigned() -> tensor<3xi8> {
  %c0 = "tosa.const"() <{values = dense<[-1, 0, -128]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %c1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %c0, %c1, %c2, %c3, %c4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return %0 : tensor<3xi8>
}

// -----

// CHECK: [0, 2, -2, 127, -128] : tensor<5xi8>
func.func @cast_rounds() -> tensor<5xi8> {
  %c0 = "tosa.const"() <{values = dense<[0.5, 1.5, -2.5, 300.0, -1.0e9]> : tensor<5xf32>}> : () -> tensor<5xf32>
  %0 = tosa.cast %c0 : (tensor<5xf32>) -> tensor<5xi8>
  return %0 : tensor<5xi8>
}

// -----

// CHECK: [44, 127, 5] : tensor<3xi8>
func.func @cast_wraps() -> tensor<3xi8> {
  %c0 = "tosa.const"() <{values = dense<[300, -129, 5]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = tosa.cast %c0 : (tensor<3xi32>) -> tensor<3xi8>
  return %0 : tensor<3xi8>
}

// -----

// CHECK: [3, -2, 2, -1, 1000, 0, 2, -1] : tensor<8xi32>
func.func @shift_rounds() -> tensor<8xi32> {
  %c0 = "tosa.const"() <{values = dense<[5, -5, 6, -6, 1000, -100000, 3, -3]> : tensor<8xi32>}> : () -> tensor<8xi32>
  %c1 = "tosa.const"() <{values = dense<[1, 1, 2, 2, 0, 31, 1, 1]> : tensor<8xi32>}> : () -> tensor<8xi32>
  %0 = tosa.arithmetic_right_shift %c0, %c1 {round = true} : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

// -----

// CHECK: [4, -4, 5, -4, 750, -75000, 2, -1] : tensor<8xi32>
func.func @mul_shifts() -> tensor<8xi32> {
  %c0 = "tosa.const"() <{values = dense<[5, -5, 6, -6, 1000, -100000, 3, -3]> : tensor<8xi32>}> : () -> tensor<8xi32>
  %c1 = "tosa.const"() <{values = dense<[3, 3, 3, 3, 3, 3, 2, 2]> : tensor<8xi32>}> : () -> tensor<8xi32>
  %c2 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %c0, %c1, %c2 : (tensor<8xi32>, tensor<8xi32>, tensor<1xi8>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

// -----

// CHECK: [10000, -16256] : tensor<2xi32>
func.func @mul_widens() -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<[100, -128]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c1 = "tosa.const"() <{values = dense<[100, 127]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %c0, %c1, %c2 : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// CHECK: [32, 31, 0, 15] : tensor<4xi32>
func.func @clz() -> tensor<4xi32> {
  %c0 = "tosa.const"() <{values = dense<[0, 1, -1, 70000]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = tosa.clz %c0 : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

// CHECK: [127, -1] : tensor<2xi8>
func.func @negate_saturates() -> tensor<2xi8> {
  %c0 = "tosa.const"() <{values = dense<[-128, 5]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c1 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c2 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.negate %c0, %c1, %c2 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

// CHECK: [-19200, -19132, 1979, 15752] : tensor<4xi32>
func.func @table_16() -> tensor<4xi32> {
  %c0 = "tosa.const"() <{values = dense<[-32768, -32700, 77, 32767]> : tensor<4xi16>}> : () -> tensor<4xi16>
  %c1 = "tosa.const"() <{values = dense<[-150, -149, -146, -141, -134, -125, -114, -101, -86, -69, -50, -29, -6, 19, 46, 75, 106, 139, -127, -90, -51, -10, 33, 78, 125, -127, -76, -23, 32, 89, 148, -92, -29, 36, 103, -129, -58, 15, 90, -134, -55, 26, 109, -107, -20, 69, -141, -48, 47, 144, -58, 43, 146, -50, 57, -135, -24, 89, -97, 20, 139, -41, 82, -94, 33, -139, -8, 125, -41, 96, -66, 75, -83, 62, -92, 57, -93, 60, -86, 71, -71, 90, -48, 117, -17, -149, 22, -106, 69, -55, 124, 4, -114, 71, -43, 146, 36, -72, 123, 19, -83, 118, 20, -76, 131, 39, -51, -139, 76, -8, -90, 131, 53, -23, -97, 132, 62, -6, -72, -136, 103, 43, -15, -71, -125, 124, 74, 26, -20, -64, -106, -146, 117, 81, 47, 15, -15, -43, -69, -93, -115, -135, 148, 132, 118, 106, 96, 88, 82, 78, 76, 76, 78, 82, 88, 96, 106, 118, 132, 148, -135, -115, -93, -69, -43, -15, 15, 47, 81, 117, -146, -106, -64, -20, 26, 74, 124, -125, -71, -15, 43, 103, -136, -72, -6, 62, 132, -97, -23, 53, 131, -90, -8, 76, -139, -51, 39, 131, -76, 20, 118, -83, 19, 123, -72, 36, 146, -43, 71, -114, 4, 124, -55, 69, -106, 22, -149, -17, 117, -48, 90, -71, 71, -86, 60, -93, 57, -92, 62, -83, 75, -66, 96, -41, 125, -8, -139, 33, -94, 82, -41, 139, 20, -97, 89, -24, -135, 57, -50, 146, 43, -58, 144, 47, -48, -141, 69, -20, -107, 109, 26, -55, -134, 90, 15, -58, -129, 103, 36, -29, -92, 148, 89, 32, -23, -76, -127, 125, 78, 33, -10, -51, -90, -127, 139, 106, 75, 46, 19, -6, -29, -50, -69, -86, -101, -114, -125, -134, -141, -146, -149, -150, -149, -146, -141, -134, -125, -114, -101, -86, -69, -50, -29, -6, 19, 46, 75, 106, 139, -127, -90, -51, -10, 33, 78, 125, -127, -76, -23, 32, 89, 148, -92, -29, 36, 103, -129, -58, 15, 90, -134, -55, 26, 109, -107, -20, 69, -141, -48, 47, 144, -58, 43, 146, -50, 57, -135, -24, 89, -97, 20, 139, -41, 82, -94, 33, -139, -8, 125, -41, 96, -66, 75, -83, 62, -92, 57, -93, 60, -86, 71, -71, 90, -48, 117, -17, -149, 22, -106, 69, -55, 124, 4, -114, 71, -43, 146, 36, -72, 123, 19, -83, 118, 20, -76, 131, 39, -51, -139, 76, -8, -90, 131, 53, -23, -97, 132, 62, -6, -72, -136, 103, 43, -15, -71, -125, 124, 74, 26, -20, -64, -106, -146, 117, 81, 47, 15, -15, -43, -69, -93, -115, -135, 148, 132, 118, 106, 96, 88, 82, 78, 76, 76, 78, 82, 88, 96, 106, 118, 132, 148, -135, -115, -93, -69, -43, -15, 15, 47, 81, 117, -146, -106, -64, -20, 26, 74, 124, -125, -71, -15, 43, 103, -136, -72, -6, 62, 132, -97, -23, 53, 131, -90, -8, 76, -139, -51, 39, 131, -76, 20, 118, -83, 19, 123, -72, 36, 146, -43, 71, -114, 4, 124]> : tensor<513xi16>}> : () -> tensor<513xi16>
  %0 = tosa.table %c0, %c1 : (tensor<4xi16>, tensor<513xi16>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

// CHECK: [2.0, 1.0, 3.0] : tensor<3xf32>
func.func @ignore_nans() -> tensor<3xf32> {
  %c0 = "tosa.const"() <{values = dense<[0x7FC00000, 1.0, 3.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %c1 = "tosa.const"() <{values = dense<[2.0, 0x7FC00000, -1.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %0 = tosa.maximum %c0, %c1 {nan_mode = IGNORE} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// CHECK{LITERAL}: [[2.0], [3.0]] : tensor<2x1xf32>
func.func @reduce_ignores() -> tensor<2x1xf32> {
  %c0 = "tosa.const"() <{values = dense<[[0x7FC00000, 2.0], [4.0, 3.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %0 = tosa.reduce_min %c0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// -----

// CHECK: [1, 1] : tensor<2xi32>
func.func @argmax() -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<[[1.0, 5.0, 5.0], [2.0, 0x7FC00000, 9.0]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %0 = tosa.argmax %c0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// CHECK{LITERAL}: [[[[0, -22], [-38, -34]], [[311, -1039], [22, -4]]]] : tensor<1x2x2x2xi32>
func.func @conv() -> tensor<1x2x2x2xi32> {
  %c0 = "tosa.const"() <{values = dense<[[[[1], [-7], [3]], [[90], [5], [-128]], [[127], [8], [-9]]]]> : tensor<1x3x3x1xi8>}> : () -> tensor<1x3x3x1xi8>
  %c1 = "tosa.const"() <{values = dense<[[[[1], [2]], [[3], [-4]]], [[[0], [9]], [[1], [1]]]]> : tensor<2x2x2x1xi8>}> : () -> tensor<2x2x2x1xi8>
  %c2 = "tosa.const"() <{values = dense<[10, -10]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c3 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c4 = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %c0, %c1, %c2, %c3, %c4 {acc_type = i32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 1>} : (tensor<1x3x3x1xi8>, tensor<2x2x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2xi32>
  return %0 : tensor<1x2x2x2xi32>
}

// -----

// CHECK{LITERAL}: [[[[-39, 42], [-17, -14]], [[132, 234], [-38, 64]]]] : tensor<1x2x2x2xi32>
func.func @depthwise() -> tensor<1x2x2x2xi32> {
  %c0 = "tosa.const"() <{values = dense<[[[[1], [-7], [3]], [[90], [5], [-128]], [[127], [8], [-9]]]]> : tensor<1x3x3x1xi8>}> : () -> tensor<1x3x3x1xi8>
  %c1 = "tosa.const"() <{values = dense<[[[[1, 2]], [[3, -4]]]]> : tensor<1x2x1x2xi8>}> : () -> tensor<1x2x1x2xi8>
  %c2 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c3 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.depthwise_conv2d %c0, %c1, %c2, %c3, %c4 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x3x3x1xi8>, tensor<1x2x1x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2xi32>
  return %0 : tensor<1x2x2x2xi32>
}

// -----

// CHECK{LITERAL}: [[[[1.5], [-4.5], [-10.5], [6.5]], [[3.5], [-24.5], [37.5], [-11.5]], [[9.5], [23.5], [9.5], [-1.5]]]] : tensor<1x3x4x1xf32>
func.func @transposed() -> tensor<1x3x4x1xf32> {
  %c0 = "tosa.const"() <{values = dense<[[[[1.0], [-7.0], [3.0]], [[9.0], [5.0], [-1.0]]]]> : tensor<1x2x3x1xf32>}> : () -> tensor<1x2x3x1xf32>
  %c1 = "tosa.const"() <{values = dense<[[[[1.0], [2.0]], [[3.0], [-4.0]]]]> : tensor<1x2x2x1xf32>}> : () -> tensor<1x2x2x1xf32>
  %c2 = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %c0, %c1, %c2, %c3, %c4 {acc_type = f32, out_pad = array<i64: 0, -1, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x2x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x4x1xf32>
  return %0 : tensor<1x3x4x1xf32>
}

// -----

// CHECK{LITERAL}: [[[-4], [2]]] : tensor<1x2x1xi32>
func.func @matmul() -> tensor<1x2x1xi32> {
  %c0 = "tosa.const"() <{values = dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi8>}> : () -> tensor<1x2x2xi8>
  %c1 = "tosa.const"() <{values = dense<[[[5], [-6]]]> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1xi8>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %c0, %c1, %c2, %c3 : (tensor<1x2x2xi8>, tensor<1x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x1xi32>
  return %0 : tensor<1x2x1xi32>
}

// -----

// CHECK{LITERAL}: [[[[-6], [-5]], [[19], [-35]], [[55], [-34]]]] : tensor<1x3x2x1xi8>
func.func @average() -> tensor<1x3x2x1xi8> {
  %c0 = "tosa.const"() <{values = dense<[[[[1], [-7], [3]], [[90], [5], [-128]], [[127], [8], [-9]]]]> : tensor<1x3x3x1xi8>}> : () -> tensor<1x3x3x1xi8>
  %c1 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c2 = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.avg_pool2d %c0, %c1, %c2 {acc_type = i32, kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>} : (tensor<1x3x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x2x1xi8>
  return %0 : tensor<1x3x2x1xi8>
}

// -----

// CHECK{LITERAL}: [[[[90], [5]], [[127], [8]]]] : tensor<1x2x2x1xi8>
func.func @max_pool() -> tensor<1x2x2x1xi8> {
  %c0 = "tosa.const"() <{values = dense<[[[[1], [-7], [3]], [[90], [5], [-128]], [[127], [8], [-9]]]]> : tensor<1x3x3x1xi8>}> : () -> tensor<1x3x3x1xi8>
  %0 = tosa.max_pool2d %c0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 1, 1, 0>} : (tensor<1x3x3x1xi8>) -> tensor<1x2x2x1xi8>
  return %0 : tensor<1x2x2x1xi8>
}

// -----

// CHECK{LITERAL}: [[[[1.0], [-7.0], [-7.0], [3.0], [3.0], [3.0]], [[9.0], [5.0], [5.0], [-1.0], [-1.0], [-1.0]]]] : tensor<1x2x6x1xf32>
func.func @nearest() -> tensor<1x2x6x1xf32> {
  %c0 = "tosa.const"() <{values = dense<[[[[1.0], [-7.0], [3.0]], [[9.0], [5.0], [-1.0]]]]> : tensor<1x2x3x1xf32>}> : () -> tensor<1x2x3x1xf32>
  %s1 = tosa.const_shape {values = dense<[1, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %c0, %s1, %s2, %s3 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x6x1xf32>
  return %0 : tensor<1x2x6x1xf32>
}

// -----

// CHECK{LITERAL}: [[[[1.0], [-1.0], [-5.0], [-4.5], [0.5], [3.0]], [[5.0], [3.5], [0.5], [-0.5], [0.5], [1.0]], [[9.0], [8.0], [6.0], [3.5], [0.5], [-1.0]]]] : tensor<1x3x6x1xf32>
func.func @bilinear() -> tensor<1x3x6x1xf32> {
  %c0 = "tosa.const"() <{values = dense<[[[[1.0], [-7.0], [3.0]], [[9.0], [5.0], [-1.0]]]]> : tensor<1x2x3x1xf32>}> : () -> tensor<1x2x3x1xf32>
  %s1 = tosa.const_shape {values = dense<[2, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %c0, %s1, %s2, %s3 {mode = BILINEAR} : (tensor<1x2x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x6x1xf32>
  return %0 : tensor<1x3x6x1xf32>
}

// -----

// CHECK{LITERAL}: [[[[2], [-6], [-14], [-4], [6]], [[254], [135], [16], [-1], [-18]]]] : tensor<1x2x5x1xi32>
func.func @bilinear_sums() -> tensor<1x2x5x1xi32> {
  %c0 = "tosa.const"() <{values = dense<[[[[1], [-7], [3]], [[90], [5], [-128]], [[127], [8], [-9]]]]> : tensor<1x3x3x1xi8>}> : () -> tensor<1x3x3x1xi8>
  %s1 = tosa.const_shape {values = dense<[1, 2, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %c0, %s1, %s2, %s3 {mode = BILINEAR} : (tensor<1x3x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x5x1xi32>
  return %0 : tensor<1x2x5x1xi32>
}

// -----

// CHECK{LITERAL}: [[[3], [1]], [[5], [5]]] : tensor<2x2x1xi32>
func.func @gather() -> tensor<2x2x1xi32> {
  %c0 = "tosa.const"() <{values = dense<[[[1], [2], [3]], [[4], [5], [6]]]> : tensor<2x3x1xi32>}> : () -> tensor<2x3x1xi32>
  %c1 = "tosa.const"() <{values = dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = tosa.gather %c0, %c1 : (tensor<2x3x1xi32>, tensor<2x2xi32>) -> tensor<2x2x1xi32>
  return %0 : tensor<2x2x1xi32>
}

// -----

// CHECK{LITERAL}: [[[1], [2], [7]], [[8], [5], [6]]] : tensor<2x3x1xi32>
func.func @scatter() -> tensor<2x3x1xi32> {
  %c0 = "tosa.const"() <{values = dense<[[[1], [2], [3]], [[4], [5], [6]]]> : tensor<2x3x1xi32>}> : () -> tensor<2x3x1xi32>
  %c1 = "tosa.const"() <{values = dense<[[2], [0]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %c2 = "tosa.const"() <{values = dense<[[[7]], [[8]]]> : tensor<2x1x1xi32>}> : () -> tensor<2x1x1xi32>
  %0 = tosa.scatter %c0, %c1, %c2 : (tensor<2x3x1xi32>, tensor<2x1xi32>, tensor<2x1x1xi32>) -> tensor<2x3x1xi32>
  return %0 : tensor<2x3x1xi32>
}

// -----

// CHECK{LITERAL}: [[[7.0, 0.0, -5.0, 2.0]]] : tensor<1x1x4xf32>
// CHECK{LITERAL}: [[[4.0, -5.0, 2.0, -1.0]]] : tensor<1x1x4xf32>
func.func @inverse_fft() -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>) {
  %c0 = "tosa.const"() <{values = dense<[[[1.0, 2.0, 0.0, 4.0]]]> : tensor<1x1x4xf32>}> : () -> tensor<1x1x4xf32>
  %c1 = "tosa.const"() <{values = dense<[[[0.0, 1.0, 3.0, 0.0]]]> : tensor<1x1x4xf32>}> : () -> tensor<1x1x4xf32>
  %0:2 = tosa.fft2d %c0, %c1 {inverse = true} : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>)
  return %0#0, %0#1 : tensor<1x1x4xf32>, tensor<1x1x4xf32>
}

// -----

// CHECK{LITERAL}: [[[11.0, -1.0, -1.0], [3.0, 3.0, -9.0]]] : tensor<1x2x3xf32>
// CHECK{LITERAL}: [[[0.0, 2.0, 0.0], [0.0, 2.0, 0.0]]] : tensor<1x2x3xf32>
func.func @real_fft() -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>) {
  %c0 = "tosa.const"() <{values = dense<[[[1.0, 2.0, 0.0, 4.0], [1.0, 0.0, 3.0, 0.0]]]> : tensor<1x2x4xf32>}> : () -> tensor<1x2x4xf32>
  %0:2 = tosa.rfft2d %c0 : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  return %0#0, %0#1 : tensor<1x2x3xf32>, tensor<1x2x3xf32>
}

// -----

// CHECK{LITERAL}: [[1, 2, 1, 2], [1, 2, 1, 2]] : tensor<2x4xi32>
func.func @sizes() -> tensor<?x?xi32> {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<6x2xi32>}> : () -> tensor<6x2xi32>
  %0 = tosa.dim %c0 {axis = 0 : i32} : (tensor<6x2xi32>) -> !tosa.shape<1>
  %s1 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.div_ceil_shape %0, %s1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %2 = tosa.exp2_shape %1 : (!tosa.shape<1>) -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.concat_shape %2, %s2 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %4 = tosa.log2_ceil_shape %3 : (!tosa.shape<2>) -> !tosa.shape<2>
  %c3 = "tosa.const"() <{values = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %5 = tosa.tile %c3, %4 : (tensor<1x2xi32>, !tosa.shape<2>) -> tensor<?x?xi32>
  return %5 : tensor<?x?xi32>
}
