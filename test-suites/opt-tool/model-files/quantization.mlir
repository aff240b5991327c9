// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite | FileCheck %s
// RUN: opt-tool %t.tflite --tflite-flatbuffer-to-string | FileCheck %s --check-prefix=TABLES

// TABLES:      version: 11,
// TABLES-NEXT: builtin_code: FULLY_CONNECTED
// TABLES:      version: 3,
// TABLES-NEXT: builtin_code: TILE
// TABLES:      version: 5,
// TABLES-NEXT: builtin_code: EQUAL
// A large variable has no buffer, and the first runtime is 2.21.0.
// TABLES-NOT:  data: [ 0, 0, 0, 0, 0
// TABLES:      data: [ 50, 46, 50, 49, 46, 48, 0,
!weights = tensor<1x2x!quant.uniform<i8:f32, 0.5>>
!input = tensor<1x2x!quant.uniform<i16:f32, 0.5>>
func.func @main(%x: !input, %times: tensor<2xi32>) -> tensor<100000x100000xf32> {
  // Only weights are taken to have the narrow range.
  // CHECK: qtype = tensor<1x2x!quant.uniform<i8<-127:127>:f32
  // CHECK: qtype = tensor<1x2x!quant.uniform<i8:f32
  %none = "tfl.no_value"() {value} : () -> none
  %weights = "tfl.pseudo_qconst"() {qtype = !weights, value = dense<1> : tensor<1x2xi8>} : () -> !weights
  %other = "tfl.pseudo_qconst"() {qtype = !weights, value = dense<2> : tensor<1x2xi8>} : () -> !weights
  %0 = "tfl.fully_connected"(%x, %weights, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}
    : (!input, !weights, none) -> tensor<1x1x!quant.uniform<i16:f32, 0.5>>
  %1 = "tfl.tile"(%other, %times) : (!weights, tensor<2xi32>) -> !weights
  %2 = "tfl.equal"(%x, %x) : (!input, !input) -> tensor<1x2xi1>
  // CHECK: {tfl.is_variable} : () -> tensor<100000x100000xf32>
  %state = "tfl.pseudo_const"() {value = dense<0.0> : tensor<100000x100000xf32>, tfl.is_variable} : () -> tensor<100000x100000xf32>
  return %state : tensor<100000x100000xf32>
}
