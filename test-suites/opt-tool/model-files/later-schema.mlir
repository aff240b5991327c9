// What LiteRT has added to the format is written, read, and written again from text.
// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite --tflite-flatbuffer-to-string | FileCheck %s --check-prefix=TABLES
// RUN: opt-tool %t.tflite | FileCheck %s
// RUN: opt-tool %t.tflite --cse | opt-tool --mlir-to-tflite-flatbuffer | opt-tool | FileCheck %s

// TABLES:      type: FLOAT16,
// TABLES:      name: "scales"
// TABLES:      type: INT4,
// TABLES:      scales: 1,
// TABLES-NEXT: zero_points: -1,
// TABLES-NEXT: block_size: 2
// TABLES:      block_shape: [ 2, 1 ]
// TABLES:      external_buffer: 7
// Four elements of two bits share a byte, the first in its lowest bits.
// TABLES:      data: [ 57, 1 ]

// CHECK: external_buffer_groups = [{name = "weights.bin"}], external_buffers = [{id = 7 : i64, length = 8 : i64, offset = 64 : i64}]
!rows = tensor<2x4x!quant.uniform<i4:f32:{0:1, 1:2}, {{0.5, 0.25}, {2.0, 4.0}}>>
!columns = tensor<2x2x!quant.uniform<i8:f32:{1:1}, {{0.1:3, 0.3}}>>
!any = tensor<2x2x!quant.any<i8:f32>>
module attributes {tfl.file = {external_buffer_groups = [{name = "weights.bin"}], external_buffers = [{id = 7, offset = 64, length = 8}]}} {
  func.func @main(%x: tensor<1x4xf32>) -> tensor<1x2xf32> {
    // CHECK: !quant.uniform<i4:f32:{0:1, 1:2}, {{..}}5.000000e-01, 2.500000e-01}, {2.000000e+00, 4.000000e+00}}>>
    %rows = "tfl.pseudo_qconst"() {qtype = !rows, value = dense<1> : tensor<2x4xi4>} : () -> !rows
    %none = "tfl.no_value"() {value} : () -> none
    // CHECK: quant_spec = {spec = "mine"}
    %y = "tfl.fully_connected"(%x, %rows, %none) {fused_activation_function = "NONE", keep_num_dims = false,
      weights_format = "DEFAULT", quant_spec = {spec = "mine"}} : (tensor<1x4xf32>, !rows, none) -> tensor<1x2xf32>

    // CHECK: !quant.uniform<i8:f32:{0:2, 1:1}, {{..}}1.000000e-01:3, 3.000000e-01}}>>
    %columns = "tfl.pseudo_qconst"() {qtype = !columns, value = dense<1> : tensor<2x2xi8>} : () -> !columns
    // CHECK: !quant.uniform<i8:f32:{0:2, 1:1}{{.*}}MultiAxisQuantization = {quantized_dimensions = [1]
    %axes = "tfl.pseudo_qconst"() {qtype = !columns, value = dense<2> : tensor<2x2xi8>,
      tfl.file = {outputs = [{quantization = {details = {MultiAxisQuantization = {quantized_dimensions = [1]}}}}]}} : () -> !columns
    // No type holds a negative scale.
    // CHECK: !quant.any<i8:f32>{{.*}}scales = {data = dense<[0, -68, 0, 60]>
    %any = "tfl.pseudo_qconst"() {qtype = !any, value = dense<3> : tensor<2x2xi8>, tfl.file = {outputs = [{
      quantization = {details = {BlockwiseQuantization = {block_size = 2, zero_points = -1}}},
      scales = {shape = [2, 1], type = "FLOAT16", data = dense<[0, -68, 0, 60]> : tensor<4xi8>}}]}} : () -> !any
    // CHECK: dense<[1, -2, -1, 0, 1]> : tensor<5xi2>
    // CHECK: dense<[15, 1, 8]> : tensor<3xui4>
    // CHECK: dense<[1.500000e+00, -4.480000e+02]> : tensor<2xf8E4M3FN>
    // CHECK: dense<[1.500000e+00, 0x7C]> : tensor<2xf8E5M2>
    %i2 = arith.constant dense<[1, -2, -1, 0, 1]> : tensor<5xi2>
    %u4 = "tfl.pseudo_const"() {value = dense<[15, 1, 8]> : tensor<3xui4>} : () -> tensor<3xui4>
    %e4 = arith.constant dense<[1.5, -448.0]> : tensor<2xf8E4M3FN>
    %e5 = arith.constant dense<[1.5, 0x7C]> : tensor<2xf8E5M2>
    // CHECK: "tfl.external_const"() <{external_buffer = 7 : i64}>
    %outside = "tfl.external_const"() {external_buffer = 7} : () -> tensor<2xf32>
    // CHECK-COUNT-2: "tfl.scratch"() : () -> tensor<8xui8>
    %a = "tfl.scratch"() : () -> tensor<8xui8>
    %b = "tfl.scratch"() : () -> tensor<8xui8>
    "tfl.custom"(%columns, %axes, %any, %i2, %u4, %e4, %e5, %outside, %a, %b) {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x">}
      : (!columns, !columns, !any, tensor<5xi2>, tensor<3xui4>, tensor<2xf8E4M3FN>, tensor<2xf8E5M2>, tensor<2xf32>, tensor<8xui8>, tensor<8xui8>) -> ()
    return %y : tensor<1x2xf32>
  }
}
