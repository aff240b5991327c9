// RUN: opt-tool --tfl-legalize-tf %s | FileCheck %s

// TFLite has no op that keeps the digits of a small x.
// CHECK-LABEL: func.func @log_of_successor(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.add(%[[ARG0]], %[[CST]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.log"(%[[V0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @log_of_successor(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Log1p"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
