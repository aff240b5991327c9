// Quantizing and dequantizing, and the quantized ops that are computed on floats between those.
// RUN: opt-tool --tfl-to-tosa-pipeline --verify-results --trials 20 %s 2>%t \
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
!qu = !quant.uniform<u8:f32, 0.05:120>

// CHECK-LABEL: @quantize(
// CHECK: tosa.clamp
func.func @quantize(%a: tensor<16xf32>) -> tensor<16x!qb> {
  %0 = "tfl.quantize"(%a) {qtype = tensor<16x!qb>} : (tensor<16xf32>) -> tensor<16x!qb>
  return %0 : tensor<16x!qb>
}

// CHECK-LABEL: @quantize_16(
func.func @quantize_16(%a: tensor<16xf32>) -> tensor<16x!qs> {
  %0 = "tfl.quantize"(%a) {qtype = tensor<16x!qs>} : (tensor<16xf32>) -> tensor<16x!qs>
  return %0 : tensor<16x!qs>
}

// CHECK-LABEL: @quantize_along_axis(
func.func @quantize_along_axis(%a: tensor<3x4xf32>) -> tensor<3x4x!quant.uniform<i8<-127:127>:f32:1, {0.01, 0.004, 0.02, 0.007}>> {
  %0 = "tfl.quantize"(%a) {qtype = tensor<3x4x!quant.uniform<i8<-127:127>:f32:1, {0.01, 0.004, 0.02, 0.007}>>} : (tensor<3x4xf32>) -> tensor<3x4x!quant.uniform<i8<-127:127>:f32:1, {0.01, 0.004, 0.02, 0.007}>>
  return %0 : tensor<3x4x!quant.uniform<i8<-127:127>:f32:1, {0.01, 0.004, 0.02, 0.007}>>
}

// CHECK-LABEL: @quantize_unsigned(
func.func @quantize_unsigned(%a: tensor<16xf32>) -> tensor<16x!qu> {
  %0 = "tfl.quantize"(%a) {qtype = tensor<16x!qu>} : (tensor<16xf32>) -> tensor<16x!qu>
  return %0 : tensor<16x!qu>
}

// CHECK-LABEL: @dequantize(
func.func @dequantize(%a: tensor<16x!qb>) -> tensor<*xf32> {
  %0 = "tfl.dequantize"(%a) : (tensor<16x!qb>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @dequantize_along_axis(
func.func @dequantize_along_axis(%a: tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>) -> tensor<*xf32> {
  %0 = "tfl.dequantize"(%a) : (tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @cast_of_stored(
func.func @cast_of_stored(%a: tensor<8x!qb>) -> tensor<*xf32> {
  %0 = "tfl.cast"(%a) : (tensor<8x!qb>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @div(
// CHECK: tosa.reciprocal
func.func @div(%a: tensor<8x!qa>) -> tensor<*x!qc> {
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<8x!qb>, value = dense<[27, -30, -3, 112, -52, 48, 20, 35]> : tensor<8xi8>} : () -> tensor<8x!qb>
  %0 = "tfl.div"(%a, %c1) {fused_activation_function = "NONE"} : (tensor<8x!qa>, tensor<8x!qb>) -> tensor<*x!qc>
  return %0 : tensor<*x!qc>
}

// CHECK-LABEL: @log_softmax(
func.func @log_softmax(%a: tensor<2x5x!qa>) -> tensor<*x!quant.uniform<i8:f32, 0.0625:127>> {
  %0 = "tfl.log_softmax"(%a) : (tensor<2x5x!qa>) -> tensor<*x!quant.uniform<i8:f32, 0.0625:127>>
  return %0 : tensor<*x!quant.uniform<i8:f32, 0.0625:127>>
}

// CHECK-LABEL: @l2(
func.func @l2(%a: tensor<2x5x!qa>) -> tensor<*x!quant.uniform<i8:f32, 0.0078125>> {
  %0 = "tfl.l2_normalization"(%a) {fused_activation_function = "NONE"} : (tensor<2x5x!qa>) -> tensor<*x!quant.uniform<i8:f32, 0.0078125>>
  return %0 : tensor<*x!quant.uniform<i8:f32, 0.0078125>>
}

// CHECK-LABEL: @other_scales(
func.func @other_scales(%a: tensor<8x!qa>, %b: tensor<8x!qb>) -> tensor<*xi1> {
  %0 = "tfl.greater"(%a, %b) : (tensor<8x!qa>, tensor<8x!qb>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @fused_tanh(
func.func @fused_tanh(%a: tensor<8x!qa>, %b: tensor<8x!qb>) -> tensor<*x!qb> {
  %0 = "tfl.add"(%a, %b) {fused_activation_function = "TANH"} : (tensor<8x!qa>, tensor<8x!qb>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @steep_function(
// CHECK: tosa.rsqrt
func.func @steep_function(%a: tensor<16x!qs>) -> tensor<*x!qt> {
  %0 = "tfl.rsqrt"(%a) : (tensor<16x!qs>) -> tensor<*x!qt>
  return %0 : tensor<*x!qt>
}

// CHECK-LABEL: @softmax_of_any_size(
// CHECK: tosa.exp
func.func @softmax_of_any_size(%a: tensor<2x?x!qa>) -> tensor<*x!qp> {
  %0 = "tfl.softmax"(%a) {beta = 1.0 : f32} : (tensor<2x?x!qa>) -> tensor<*x!qp>
  return %0 : tensor<*x!qp>
}

// CHECK-LABEL: @only_weights(
func.func @only_weights(%a: tensor<2x3xf32>, %b: tensor<4xf32>) -> tensor<*xf32> {
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<4x3x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, value = dense<[[66, -119, -22], [80, 99, 90], [106, 120, 69], [11, 87, -87]]> : tensor<4x3xi8>} : () -> tensor<4x3x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>
  %0 = "tfl.fully_connected"(%a, %c1, %b) {weights_format = "DEFAULT", keep_num_dims = false, fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<4x3x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, tensor<4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @bias_of_other_scale(
// CHECK: acc_type = f32
func.func @bias_of_other_scale(%a: tensor<2x3x!qa>) -> tensor<*x!qb> {
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<4x3x!qw>, value = dense<[[12, 79, 23], [-68, -11, -106], [3, 102, -27], [25, 21, -69]]> : tensor<4x3xi8>} : () -> tensor<4x3x!qw>
  %c2 = "tfl.pseudo_qconst"() {qtype = tensor<4x!quant.uniform<i32:f32, 0.01>>, value = dense<[120, 9, -15, 4]> : tensor<4xi32>} : () -> tensor<4x!quant.uniform<i32:f32, 0.01>>
  %0 = "tfl.fully_connected"(%a, %c1, %c2) {weights_format = "DEFAULT", keep_num_dims = false, fused_activation_function = "NONE"} : (tensor<2x3x!qa>, tensor<4x3x!qw>, tensor<4x!quant.uniform<i32:f32, 0.01>>) -> tensor<*x!qb>
  return %0 : tensor<*x!qb>
}

// CHECK-LABEL: @reverse_along_scales(
// CHECK: tosa.cast
func.func @reverse_along_scales(%a: tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>) -> tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>> {
  %c1 = arith.constant dense<[0]> : tensor<1xi32>
  %0 = "tfl.reverse_v2"(%a, %c1) : (tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, tensor<1xi32>) -> tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>
  return %0 : tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>
}

// CHECK-LABEL: @lookup(
func.func @lookup() -> tensor<*xf32> {
  %c0 = arith.constant dense<[2, 0]> : tensor<2xi32>
  %c1 = "tfl.pseudo_qconst"() {qtype = tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>, value = dense<[[88, -29], [-14, -32], [-120, 17], [18, 39]]> : tensor<4x2xi8>} : () -> tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>
  %0 = "tfl.embedding_lookup"(%c0, %c1) : (tensor<2xi32>, tensor<4x2x!quant.uniform<i8<-127:127>:f32:0, {0.01, 0.004, 0.02, 0.007}>>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
