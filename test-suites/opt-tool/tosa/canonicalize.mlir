// RUN: opt-tool --canonicalize --verify-results %s | FileCheck %s

// CHECK-LABEL: @add_zero(
// CHECK-NEXT: return %arg0
func.func @add_zero(%a: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.add %c0, %a : (tensor<1xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @add_wider_zero(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}>
// CHECK-NEXT: %1 = tosa.add %arg0, %0
// CHECK-NEXT: return %1
func.func @add_wider_zero(%a: tensor<1xi32>) -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.add %a, %c0 : (tensor<1xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @add_splats(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<7> : tensor<2x2xi32>}>
// CHECK-NEXT: return %0
func.func @add_splats() -> tensor<2x2xi32> {
  %c0 = "tosa.const"() <{values = dense<3> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %c1 = "tosa.const"() <{values = dense<4> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = tosa.add %c0, %c1 : (tensor<2x1xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// CHECK-LABEL: @sub_zero(
// CHECK-NEXT: return %arg0
func.func @sub_zero(%a: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.sub %a, %c0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @mul_one(
// CHECK-NEXT: return %arg0
func.func @mul_one(%a: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %c0, %c1 : (tensor<2xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @mul_shifted_one(
// CHECK-NEXT: return %arg0
func.func @mul_shifted_one(%a: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %c0, %c1 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @mul_zero(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}>
// CHECK-NEXT: return %0
func.func @mul_zero(%a: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %c0, %c1 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @mul_splats(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<4.500000e+00> : tensor<2xf32>}>
// CHECK-NEXT: return %0
func.func @mul_splats() -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<1.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %c1 = "tosa.const"() <{values = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %c0, %c1, %c2 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @div_one(
// CHECK-NEXT: return %arg0
func.func @div_one(%a: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.intdiv %a, %c0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @div_splats(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<-3> : tensor<2xi32>}>
// CHECK-NEXT: return %0
func.func @div_splats() -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<-7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c1 = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.intdiv %c0, %c1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @div_by_zero(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<7> : tensor<2xi32>}>
// CHECK-NEXT: %1 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}>
// CHECK-NEXT: %2 = tosa.intdiv %0, %1
// CHECK-NEXT: return %2
func.func @div_by_zero() -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.intdiv %c0, %c1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @reciprocal(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<2.500000e-01> : tensor<2xf32>}>
// CHECK-NEXT: return %0
func.func @reciprocal() -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<4.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %c0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @abs_twice(
// CHECK-NEXT: %0 = tosa.abs %arg0
// CHECK-NEXT: return %0
func.func @abs_twice(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @negate_twice(
// CHECK-NEXT: return %arg0
func.func @negate_twice(%a: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.negate %a, %c0, %c1 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.negate %0, %c2, %c3 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @equal_self(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<true> : tensor<2xi1>}>
// CHECK-NEXT: return %0
func.func @equal_self(%a: tensor<2xi32>) -> tensor<2xi1> {
  %0 = tosa.equal %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: @equal_float_self(
// CHECK-NEXT: %0 = tosa.equal %arg0, %arg0
// CHECK-NEXT: return %0
func.func @equal_float_self(%a: tensor<2xf32>) -> tensor<2xi1> {
  %0 = tosa.equal %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: @greater(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<true> : tensor<2xi1>}>
// CHECK-NEXT: return %0
func.func @greater() -> tensor<2xi1> {
  %c0 = "tosa.const"() <{values = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %c1 = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.greater %c0, %c1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: @cast_same(
// CHECK-NEXT: return %arg0
func.func @cast_same(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.cast %a : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @cast_splat(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<2> : tensor<2xi32>}>
// CHECK-NEXT: return %0
func.func @cast_splat() -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<2.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.cast %c0 : (tensor<2xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @select_known(
// CHECK-NEXT: return %arg1
func.func @select_known(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
  %0 = tosa.select %c0, %a, %b : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @select_not(
// CHECK-NEXT: %0 = tosa.select %arg0, %arg2, %arg1
// CHECK-NEXT: return %0
func.func @select_not(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.logical_not %a : (tensor<2xi1>) -> tensor<2xi1>
  %1 = tosa.select %0, %b, %c : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @clamp_whole(
// CHECK-NEXT: return %arg0
func.func @clamp_whole(%a: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %a {min_val = -128 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK-LABEL: @clamp_twice(
// CHECK-NEXT: %0 = tosa.clamp %arg0 {max_val = 4.000000e+00 : f32, min_val = 0.000000e+00 : f32}
// CHECK-NEXT: return %0
func.func @clamp_twice(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %a {min_val = -1.0 : f32, max_val = 4.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @clamp_apart(
// CHECK-NEXT: %0 = tosa.clamp %arg0 {max_val = -1.000000e+00 : f32, min_val = -2.000000e+00 : f32}
// CHECK-NEXT: %1 = tosa.clamp %0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32}
// CHECK-NEXT: return %1
func.func @clamp_apart(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %a {min_val = -2.0 : f32, max_val = -1.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @reduce_unit(
// CHECK-NEXT: return %arg0
func.func @reduce_unit(%a: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// CHECK-LABEL: @argmax_unit(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}>
// CHECK-NEXT: return %0
func.func @argmax_unit(%a: tensor<2x1xf32>) -> tensor<2xi32> {
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @resize_same(
// CHECK-NEXT: return %arg0
func.func @resize_same(%a: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %s0 = tosa.const_shape {values = dense<[2, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %s0, %s1, %s2 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @pool_pixel(
// CHECK-NEXT: return %arg0
func.func @pool_pixel(%a: tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32> {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  return %0 : tensor<2x1x1x3xf32>
}

// CHECK-LABEL: @padded_conv(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK-NEXT: %1 = tosa.conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 0, 2>, stride = array<i64: 1, 1>}
// CHECK-NEXT: return %1
func.func @padded_conv(%a: tensor<1x2x2x1xf32>, %b: tensor<1x2x2x1xf32>, %c: tensor<1xf32>) -> tensor<1x3x3x1xf32> {
  %s0 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 2, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %s0, %c1 : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x4x1xf32>
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %0, %b, %c, %c2, %c3 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x4x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  return %1 : tensor<1x3x3x1xf32>
}

// CHECK-LABEL: @padded_with_ones(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK-NEXT: %1 = tosa.const_shape  {values = dense<[0, 0, 1, 0, 0, 2, 0, 0]> : tensor<8xindex>}
// CHECK-NEXT: %2 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1xf32>}>
// CHECK-NEXT: %3 = tosa.pad %arg0, %1, %2
// CHECK-NEXT: %4 = tosa.conv2d %3, %arg1, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>}
// CHECK-NEXT: return %4
func.func @padded_with_ones(%a: tensor<1x2x2x1xf32>, %b: tensor<1x2x2x1xf32>, %c: tensor<1xf32>) -> tensor<1x3x3x1xf32> {
  %s0 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 2, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %c1 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %s0, %c1 : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x4x1xf32>
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %0, %b, %c, %c2, %c3 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x4x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  return %1 : tensor<1x3x3x1xf32>
}

// CHECK-LABEL: @padded_pool(
// CHECK-NEXT: %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 1, 1>}
// CHECK-NEXT: return %0
func.func @padded_pool(%a: tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi8> {
  %s0 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %c1 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.pad %a, %s0, %c1 : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x3x3x1xi8>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x3x3x1xi8>) -> tensor<1x2x2x1xi8>
  return %1 : tensor<1x2x2x1xi8>
}

// CHECK-LABEL: @pad_nothing(
// CHECK-NEXT: return %arg0
func.func @pad_nothing(%a: tensor<2xf32>) -> tensor<2xf32> {
  %s0 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %s0, %c1 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @reshape_twice(
// CHECK-NEXT: %0 = tosa.const_shape  {values = dense<[3, 2]> : tensor<2xindex>}
// CHECK-NEXT: %1 = tosa.reshape %arg0, %0
// CHECK-NEXT: return %1
func.func @reshape_twice(%a: tensor<6xf32>) -> tensor<3x2xf32> {
  %s0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %s0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %s1 = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %s1 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: @reshape_constant(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>}>
// CHECK-NEXT: return %0
func.func @reshape_constant() -> tensor<2x2xi32> {
  %c0 = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %s1 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %c0, %s1 : (tensor<4xi32>, !tosa.shape<2>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// CHECK-LABEL: @reverse_unit(
// CHECK-NEXT: return %arg0
func.func @reverse_unit(%a: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = tosa.reverse %a {axis = 0 : i32} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// CHECK-LABEL: @slice_whole(
// CHECK-NEXT: return %arg0
func.func @slice_whole(%a: tensor<2xf32>) -> tensor<2xf32> {
  %s0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %s0, %s1 : (tensor<2xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @slice_element(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}>
// CHECK-NEXT: return %0
func.func @slice_element() -> tensor<1xi32> {
  %c0 = "tosa.const"() <{values = dense<[1, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %s1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %c0, %s1, %s2 : (tensor<3xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// CHECK-LABEL: @slice_rest(
// CHECK-NEXT: %0 = tosa.const_shape  {values = dense<1> : tensor<1xindex>}
// CHECK-NEXT: %1 = tosa.const_shape  {values = dense<4> : tensor<1xindex>}
// CHECK-NEXT: %2 = tosa.slice %arg0, %0, %1
// CHECK-NEXT: return %2
func.func @slice_rest(%a: tensor<5xf32>) -> tensor<4xf32> {
  %s0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %s0, %s1 : (tensor<5xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @slice_of_concat(
// CHECK-NEXT: %0 = tosa.const_shape  {values = dense<1> : tensor<1xindex>}
// CHECK-NEXT: %1 = tosa.const_shape  {values = dense<2> : tensor<1xindex>}
// CHECK-NEXT: %2 = tosa.slice %arg1, %0, %1
// CHECK-NEXT: return %2
func.func @slice_of_concat(%a: tensor<2xf32>, %b: tensor<4xf32>) -> tensor<2xf32> {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<4xf32>) -> tensor<6xf32>
  %s0 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %0, %s0, %s1 : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @slice_across_concat(
// CHECK-NEXT: %0 = tosa.const_shape  {values = dense<2> : tensor<1xindex>}
// CHECK-NEXT: %1 = tosa.const_shape  {values = dense<1> : tensor<1xindex>}
// CHECK-NEXT: %2 = tosa.concat %arg0, %arg1 {axis = 0 : i32}
// CHECK-NEXT: %3 = tosa.slice %2, %1, %0
// CHECK-NEXT: return %3
func.func @slice_across_concat(%a: tensor<2xf32>, %b: tensor<4xf32>) -> tensor<2xf32> {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<4xf32>) -> tensor<6xf32>
  %s0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %0, %s0, %s1 : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @slice_of_pad(
// CHECK-NEXT: %0 = tosa.const_shape  {values = dense<0> : tensor<1xindex>}
// CHECK-NEXT: %1 = tosa.const_shape  {values = dense<3> : tensor<1xindex>}
// CHECK-NEXT: %2 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK-NEXT: %3 = tosa.const_shape  {values = dense<[1, 0]> : tensor<2xindex>}
// CHECK-NEXT: %4 = tosa.pad %arg0, %3, %2
// CHECK-NEXT: %5 = tosa.slice %4, %0, %1
// CHECK-NEXT: return %5
func.func @slice_of_pad(%a: tensor<3xf32>) -> tensor<3xf32> {
  %s0 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %s0, %c1 : (tensor<3xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<7xf32>
  %s2 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s3 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %0, %s2, %s3 : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @tile_once(
// CHECK-NEXT: return %arg0
func.func @tile_once(%a: tensor<2xf32>) -> tensor<2xf32> {
  %s0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tile %a, %s0 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @concat_one(
// CHECK-NEXT: return %arg0
func.func @concat_one(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.concat %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @concat_twice(
// CHECK-NEXT: %0 = tosa.concat %arg0, %arg1, %arg2 {axis = 0 : i32}
// CHECK-NEXT: return %0
func.func @concat_twice(%a: tensor<2xf32>, %b: tensor<1xf32>, %c: tensor<2xf32>) -> tensor<5xf32> {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %1 = tosa.concat %0, %c {axis = 0 : i32} : (tensor<3xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: @transpose_twice(
// CHECK-NEXT: %0 = tosa.transpose %arg0 {perms = array<i32: 1, 2, 0>}
// CHECK-NEXT: return %0
func.func @transpose_twice(%a: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %0 = tosa.transpose %a {perms = array<i32: 1, 0, 2>} : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 0, 2, 1>} : (tensor<3x2x4xf32>) -> tensor<3x4x2xf32>
  return %1 : tensor<3x4x2xf32>
}

// CHECK-LABEL: @transpose_units(
// CHECK-NEXT: %0 = tosa.const_shape  {values = dense<[3, 1, -1]> : tensor<3xindex>}
// CHECK-NEXT: %1 = tosa.reshape %arg0, %0
// CHECK-NEXT: return %1
func.func @transpose_units(%a: tensor<1x3x?xf32>) -> tensor<3x1x?xf32> {
  %0 = tosa.transpose %a {perms = array<i32: 1, 0, 2>} : (tensor<1x3x?xf32>) -> tensor<3x1x?xf32>
  return %0 : tensor<3x1x?xf32>
}

// CHECK-LABEL: @transpose_splat(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<3x2xf32>}>
// CHECK-NEXT: return %0
func.func @transpose_splat() -> tensor<3x2xf32> {
  %c0 = "tosa.const"() <{values = dense<1.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %0 = tosa.transpose %c0 {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// These stay, because folding them would change what they compute.

// CHECK-LABEL: @pool_padded_with_a_number(
// CHECK-NEXT: %0 = tosa.const_shape  {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>}
// CHECK-NEXT: %1 = "tosa.const"() <{values = dense<-3.40282347E+38> : tensor<1xf32>}>
// CHECK-NEXT: %2 = tosa.pad %arg0, %0, %1
// CHECK-NEXT: %3 = tosa.max_pool2d %2 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
// CHECK-NEXT: return %3
func.func @pool_padded_with_a_number(%a: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %s0 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %c1 = "tosa.const"() <{values = dense<0xFF7FFFFF> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %s0, %c1 : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %1 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @float_times_zero(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK-NEXT: %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK-NEXT: %2 = tosa.mul %arg0, %0, %1
// CHECK-NEXT: return %2
func.func @float_times_zero(%a: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %c0, %c1 : (tensor<2xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @saturating_negations(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK-NEXT: %1 = tosa.negate %arg0, %0, %0
// CHECK-NEXT: %2 = tosa.negate %1, %0, %0
// CHECK-NEXT: return %2
func.func @saturating_negations(%a: tensor<2xi8>) -> tensor<2xi8> {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.negate %a, %c0, %c1 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.negate %0, %c2, %c3 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @clamp_that_drops_nans(
// CHECK-NEXT: %0 = tosa.clamp %arg0 {max_val = 0x7F800000 : f32, min_val = 0xFF800000 : f32, nan_mode = IGNORE}
// CHECK-NEXT: return %0
func.func @clamp_that_drops_nans(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %a {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
