// Large data is written after the tables, with or without explicit offsets, and comes back whole.
// RUN: opt-tool %s --mlir-to-tflite-flatbuffer | opt-tool | FileCheck %s
// RUN: opt-tool %s --mlir-to-tflite-flatbuffer --use-buffer-offset | opt-tool | FileCheck %s

// A model keeps its constants where it had them.
// RUN: opt-tool %s --mlir-to-tflite-flatbuffer --use-buffer-offset | opt-tool --mlir-to-tflite-flatbuffer \
// RUN:   | opt-tool --tflite-flatbuffer-to-string | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: size: 5001
// OUTSIDE: name: "buffer_location"

// CHECK: dense<3> : tensor<5001xi8>
// CHECK: dense<[1, 2]> : tensor<2xi8>
// CHECK: dense<2.500000e+00> : tensor<3000xf32>
func.func @main() -> (tensor<5001xi8>, tensor<2xi8>, tensor<3000xf32>) {
  %0 = arith.constant dense<3> : tensor<5001xi8>
  %1 = arith.constant dense<[1, 2]> : tensor<2xi8>
  %2 = arith.constant dense<2.5> : tensor<3000xf32>
  return %0, %1, %2 : tensor<5001xi8>, tensor<2xi8>, tensor<3000xf32>
}
