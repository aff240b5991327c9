// RUN: opt-tool --canonicalize %s | FileCheck %s

// CHECK-LABEL: @broadcast(
// CHECK-NEXT{LITERAL}: %cst = arith.constant dense<[[-9, -8, -7], [-16, -15, -14]]> : tensor<2x3xi32>
// CHECK-NEXT: return %cst : tensor<2x3xi32>
func.func @broadcast() -> tensor<2x3xi32> {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %c = arith.constant dense<[[10], [20]]> : tensor<2x1xi32>
  %r = tfl.sub(%m, %c) {fused_activation_function = "NONE"} : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @activation_stays(
// CHECK-NEXT: %cst = arith.constant dense<[1.500000e+00, -2.000000e+00, 4.000000e+00]> : tensor<3xf32>
// CHECK-NEXT: %0 = tfl.add %cst, %cst {fused_activation_function = "RELU"} : tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @activation_stays() -> tensor<3xf32> {
  %a = arith.constant dense<[1.5, -2.0, 4.0]> : tensor<3xf32>
  %r = tfl.add %a, %a {fused_activation_function = "RELU"} : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @neutral_elements(
// CHECK-NEXT: %cst = arith.constant dense<0.000000e+00> : tensor<3xf32>
// CHECK-NEXT: %0 = tfl.sub %cst, %arg0 {fused_activation_function = "NONE"} : tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @neutral_elements(%x: tensor<3xf32>) -> tensor<3xf32> {
  %zero = arith.constant dense<0.0> : tensor<3xf32>
  %one = arith.constant dense<1.0> : tensor<3xf32>
  %a = tfl.add %zero, %x {fused_activation_function = "NONE"} : tensor<3xf32>
  %b = tfl.div %a, %one {fused_activation_function = "NONE"} : tensor<3xf32>
  %r = tfl.sub %zero, %b {fused_activation_function = "NONE"} : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @neutral_element_that_broadcasts(
// CHECK-NEXT: %cst = arith.constant dense<1.000000e+00> : tensor<3xf32>
// CHECK-NEXT: %0 = tfl.mul(%arg0, %cst) <{fused_activation_function = "NONE"}> : (tensor<1xf32>, tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @neutral_element_that_broadcasts(%x: tensor<1xf32>) -> tensor<3xf32> {
  %one = arith.constant dense<1.0> : tensor<3xf32>
  %r = tfl.mul(%x, %one) {fused_activation_function = "NONE"} : (tensor<1xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @no_bound(
// CHECK-NEXT: return %arg0 : tensor<3xf32>
func.func @no_bound(%x: tensor<3xf32>) -> tensor<3xf32> {
  %inf = arith.constant dense<0x7F800000> : tensor<3xf32>
  %r = "tfl.minimum"(%x, %inf) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @unary(
// CHECK-NEXT: %cst = arith.constant dense<[0.666666686, 5.000000e-01, 2.500000e-01]> : tensor<3xf32>
// CHECK-NEXT: return %cst : tensor<3xf32>
func.func @unary() -> tensor<3xf32> {
  %a = arith.constant dense<[1.5, -2.0, 4.0]> : tensor<3xf32>
  %b = "tfl.square"(%a) : (tensor<3xf32>) -> tensor<3xf32>
  %r = "tfl.rsqrt"(%b) : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @compare_and_select(
// CHECK-NEXT: %cst = arith.constant dense<[1.500000e+00, -2.000000e+00, 2.000000e+00]> : tensor<3xf32>
// CHECK-NEXT: return %cst : tensor<3xf32>
func.func @compare_and_select() -> tensor<3xf32> {
  %a = arith.constant dense<[1.5, -2.0, 4.0]> : tensor<3xf32>
  %b = arith.constant dense<2.0> : tensor<3xf32>
  %c = tfl.less(%a, %b) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %r = "tfl.select"(%c, %a, %b) : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @cast(
// CHECK-NEXT: %cst = arith.constant dense<[1, -2, 4]> : tensor<3xi64>
// CHECK-NEXT: return %cst : tensor<3xi64>
func.func @cast() -> tensor<3xi64> {
  %a = arith.constant dense<[1.5, -2.0, 4.0]> : tensor<3xf32>
  %r = "tfl.cast"(%a) : (tensor<3xf32>) -> tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @less_precise_type(
// CHECK-NEXT{LITERAL}: %0 = "tfl.pseudo_const"() <{value = dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>}> : () -> tensor<?x?xi32>
// CHECK-NEXT: return %0 : tensor<?x?xi32>
func.func @less_precise_type() -> tensor<?x?xi32> {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %r = "tfl.transpose"(%m, %p) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK-LABEL: @range_adds_up_its_steps(
// CHECK-NEXT: %0 = "tfl.pseudo_const"() <{value = dense<[1.000000e-01, 2.000000e-01, 3.000000e-01, 4.000000e-01, 5.000000e-01, 6.000000e-01, 0.700000048, 0.800000071, 0.900000095]> : tensor<9xf32>}> : () -> tensor<?xf32>
// CHECK-NEXT: return %0 : tensor<?xf32>
func.func @range_adds_up_its_steps() -> tensor<?xf32> {
  %a = arith.constant dense<0.1> : tensor<f32>
  %b = arith.constant dense<1.0> : tensor<f32>
  %r = "tfl.range"(%a, %b, %a) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @shape(
// CHECK-NEXT: %cst = arith.constant dense<[5, 7]> : tensor<2xi64>
// CHECK-NEXT: return %cst : tensor<2xi64>
func.func @shape(%x: tensor<5x7xf32>) -> tensor<2xi64> {
  %r = "tfl.shape"(%x) : (tensor<5x7xf32>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @slice(
// CHECK-NEXT{LITERAL}: %cst = arith.constant dense<[[2, 3], [5, 6]]> : tensor<2x2xi32>
// CHECK-NEXT: return %cst : tensor<2x2xi32>
func.func @slice() -> tensor<2x2xi32> {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = arith.constant dense<[0, 1]> : tensor<2xi32>
  %s = arith.constant dense<2> : tensor<2xi32>
  %r = "tfl.slice"(%m, %b, %s) : (tensor<2x3xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @gather(
// CHECK-NEXT{LITERAL}: %cst = arith.constant dense<[[3, 1], [6, 4]]> : tensor<2x2xi32>
// CHECK-NEXT: return %cst : tensor<2x2xi32>
func.func @gather() -> tensor<2x2xi32> {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<[2, 0]> : tensor<2xi32>
  %r = "tfl.gather"(%m, %i) {axis = -1 : i32} : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @concatenation(
// CHECK-NEXT: %cst = arith.constant dense<[1.500000e+00, -2.000000e+00, 4.000000e+00, 1.500000e+00, -2.000000e+00, 4.000000e+00]> : tensor<6xf32>
// CHECK-NEXT: return %cst : tensor<6xf32>
func.func @concatenation() -> tensor<6xf32> {
  %a = arith.constant dense<[1.5, -2.0, 4.0]> : tensor<3xf32>
  %r = "tfl.concatenation"(%a, %a) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<3xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @empty_part(
// CHECK-NEXT: return %arg0 : tensor<3xf32>
func.func @empty_part(%x: tensor<3xf32>, %e: tensor<0xf32>) -> tensor<3xf32> {
  %r = "tfl.concatenation"(%e, %x) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<0xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @sum(
// CHECK-NEXT: %cst = arith.constant dense<3.500000e+00> : tensor<1xf32>
// CHECK-NEXT: return %cst : tensor<1xf32>
func.func @sum() -> tensor<1xf32> {
  %a = arith.constant dense<[1.5, -2.0, 4.0]> : tensor<3xf32>
  %i = arith.constant dense<0> : tensor<1xi32>
  %r = "tfl.sum"(%a, %i) {keep_dims = true} : (tensor<3xf32>, tensor<1xi32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK-LABEL: @compensated_product(
// CHECK-NEXT: %cst = arith.constant dense<1.51115727E+23> : tensor<1xf32>
// CHECK-NEXT: return %cst : tensor<1xf32>
func.func @compensated_product() -> tensor<1xf32> {
  %a = arith.constant dense<[1.5, -2.0, 4.0]> : tensor<3xf32>
  %w = arith.constant dense<[[1.0e30, 1.0, -3.75e29]]> : tensor<1x3xf32>
  %b = arith.constant dense<5.0> : tensor<1xf32>
  %r = "tfl.fully_connected"(%a, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3xf32>, tensor<1x3xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK-LABEL: @storage_casts(
// CHECK-NEXT: return %arg0 : tensor<3xi8>
func.func @storage_casts(%x: tensor<3xi8>) -> tensor<3xi8> {
  %q = "quantization.scast"(%x) : (tensor<3xi8>) -> tensor<3x!quant.uniform<i8:f32, 0.5>>
  %r = "quantization.scast"(%q) : (tensor<3x!quant.uniform<i8:f32, 0.5>>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// What has no defined result is left for the runtime to report.
// CHECK-LABEL: @division_by_zero(
// CHECK: tfl.div
func.func @division_by_zero() -> tensor<2xi32> {
  %a = arith.constant dense<[1, 0]> : tensor<2xi32>
  %r = tfl.div %a, %a {fused_activation_function = "NONE"} : tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @index_out_of_range(
// CHECK: "tfl.embedding_lookup"
func.func @index_out_of_range() -> tensor<1x3xi32> {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<2> : tensor<1xi32>
  %r = "tfl.embedding_lookup"(%i, %m) : (tensor<1xi32>, tensor<2x3xi32>) -> tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}

// CHECK-LABEL: @negative_axis(
// CHECK-NEXT{LITERAL}: dense<[[3, 2, 1], [6, 5, 4]]>
func.func @negative_axis() -> tensor<2x3xi32> {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<-1> : tensor<1xi32>
  %r = "tfl.reverse_v2"(%m, %i) : (tensor<2x3xi32>, tensor<1xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
