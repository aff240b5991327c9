// RUN: opt-tool --tfl-reduce-type-precision %s | FileCheck %s

// CHECK-LABEL: func.func @small_weights(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}-8, 7], [0, 1]]> : tensor<2x2xi4>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CST]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xi4>, none) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @small_weights(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[[-8, 7], [0, 1]]> : tensor<2x2xi8>
  %1 = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xi8>, none) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @large_weights(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}-8, 8], [0, 1]]> : tensor<2x2xi8>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CST]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xi8>, none) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @large_weights(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[[-8, 8], [0, 1]]> : tensor<2x2xi8>
  %1 = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xi8>, none) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @returned() -> tensor<2xi8> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 2]> : tensor<2xi8>
// CHECK-NEXT:    return %[[CST]] : tensor<2xi8>
// CHECK-NEXT:  }
func.func @returned() -> tensor<2xi8> {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  return %0 : tensor<2xi8>
}
