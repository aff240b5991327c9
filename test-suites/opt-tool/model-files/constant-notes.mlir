// Quantization that no type stands for is kept, also by a constant that changes its op.
// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite | FileCheck %s
// RUN: opt-tool %t.tflite --canonicalize --mlir-to-tflite-flatbuffer | opt-tool --tflite-flatbuffer-to-string \
// RUN:   | FileCheck %s --check-prefix=TABLES

// CHECK:      "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i16:f32, 1.1754943508222875E-38>>
// CHECK-SAME: scale = [0.000000e+00 : f32]
// TABLES-DAG: scale: [ 0.0 ]
// TABLES-DAG: scale: [ 0.25 ]
!zero = tensor<!quant.uniform<i16:f32, 1.1754943508222875E-38>>
func.func @main() -> (!zero, tensor<i64>) {
  %zero = "tfl.pseudo_qconst"() {qtype = !zero, value = dense<0> : tensor<i16>,
    tfl.file = {outputs = [{quantization = {scale = [0.0], zero_point = [0]}}]}} : () -> !zero
  %wide = "tfl.pseudo_const"() {value = dense<5000000000> : tensor<i64>,
    tfl.file = {outputs = [{quantization = {scale = [0.25], zero_point = [0]}}]}} : () -> tensor<i64>
  return %zero, %wide : !zero, tensor<i64>
}
