// RUN: opt-tool --tfl-split-merged-operands %s | FileCheck %s

// CHECK-LABEL: func.func @shared_state(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x1x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2xf32>, %[[ARG2:[^ ,]+]]: tensor<2xf32>) -> tensor<3x1x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<1x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.unidirectional_sequence_rnn"(%[[ARG0]], %[[ARG1]], %[[ARG1]], %[[ARG2]], %[[CST]]) <{fused_activation_function = "TANH", time_major = true}> : (tensor<3x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<3x1x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<1x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.unidirectional_sequence_rnn"(%[[V0]], %[[ARG1]], %[[ARG1]], %[[ARG2]], %[[CST_0]]) <{fused_activation_function = "TANH", time_major = true}> : (tensor<3x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<3x1x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x1x2xf32>
// CHECK-NEXT:  }
func.func @shared_state(%x: tensor<3x1x2xf32>, %w: tensor<2x2xf32>, %b: tensor<2xf32>) -> tensor<3x1x2xf32> {
  %0 = arith.constant dense<0.0> : tensor<1x2xf32>
  %1 = "tfl.unidirectional_sequence_rnn"(%x, %w, %w, %b, %0) {fused_activation_function = "TANH", time_major = true} : (tensor<3x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<3x1x2xf32>
  %2 = "tfl.unidirectional_sequence_rnn"(%1, %w, %w, %b, %0) {fused_activation_function = "TANH", time_major = true} : (tensor<3x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<3x1x2xf32>
  return %2 : tensor<3x1x2xf32>
}
