// RUN: opt-tool %s --quant-prepare-lifting --verify-results | FileCheck %s

// A constant becomes TensorFlow's if it is a tensor.
// CHECK-LABEL: @constants(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<[1.500000e+00, -2.000000e+00]> : tensor<2xf32>}>
// CHECK-NEXT: %[[C3_I32:.*]] = arith.constant 3 : i32
// CHECK-NEXT: return %[[CST]], %[[C3_I32]] :
func.func @constants() -> (tensor<2xf32>, i32) {
  %tensor = arith.constant dense<[1.5, -2.0]> : tensor<2xf32>
  %number = arith.constant 3 : i32
  return %tensor, %number : tensor<2xf32>, i32
}
