// RUN: opt-tool --tfl-optimize --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @unary_after_reshape(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<6xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<6> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.tanh"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.reshape"(%[[V0]], %[[CST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<6xf32>
// CHECK-NEXT:  }
func.func @unary_after_reshape(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = arith.constant dense<[6]> : tensor<1xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %2 = "tfl.tanh"(%1) : (tensor<6xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// CHECK-LABEL: func.func @constant_after_reshape(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x2x3xf32>) -> tensor<4x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[-2.500000e-01, -1.250000e+00, 1.250000e+00]> : tensor<3xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[4, 3]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.add(%[[ARG0]], %[[CST]]) <{fused_activation_function = "NONE"}> : (tensor<2x2x3xf32>, tensor<3xf32>) -> tensor<2x2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.reshape"(%[[V0]], %[[CST_0]]) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4x3xf32>
// CHECK-NEXT:  }
func.func @constant_after_reshape(%x: tensor<2x2x3xf32>) -> tensor<4x3xf32> {
  %0 = arith.constant dense<[4, 3]> : tensor<2xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %2 = arith.constant dense<[-0.25, -1.25, 1.25]> : tensor<3xf32>
  %3 = "tfl.add"(%1, %2) {fused_activation_function = "NONE"} : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  return %3 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @constant_along_a_split_axis(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x6xf32>) -> tensor<4x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[-2.500000e-01, -1.250000e+00, 1.250000e+00]> : tensor<3xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[4, 3]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reshape"(%[[ARG0]], %[[CST_0]]) : (tensor<2x6xf32>, tensor<2xi32>) -> tensor<4x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = tfl.add(%[[V0]], %[[CST]]) <{fused_activation_function = "NONE"}> : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4x3xf32>
// CHECK-NEXT:  }
func.func @constant_along_a_split_axis(%x: tensor<2x6xf32>) -> tensor<4x3xf32> {
  %0 = arith.constant dense<[4, 3]> : tensor<2xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<2x6xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %2 = arith.constant dense<[-0.25, -1.25, 1.25]> : tensor<3xf32>
  %3 = "tfl.add"(%1, %2) {fused_activation_function = "NONE"} : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  return %3 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @two_reshapes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3xf32>) -> tensor<6xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<6> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.sub %[[ARG0]], %[[ARG1]] {fused_activation_function = "NONE"} : tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.reshape"(%[[V0]], %[[CST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<6xf32>
// CHECK-NEXT:  }
func.func @two_reshapes(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = arith.constant dense<[6]> : tensor<1xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %2 = "tfl.reshape"(%y, %0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %3 = "tfl.sub"(%1, %2) {fused_activation_function = "NONE"} : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return %3 : tensor<6xf32>
}

// CHECK-LABEL: func.func @two_reshapes_of_other_shapes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<3x2xf32>) -> tensor<6xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<6> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reshape"(%[[ARG0]], %[[CST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.reshape"(%[[ARG1]], %[[CST]]) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<6xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = tfl.sub %[[V0]], %[[V1]] {fused_activation_function = "NONE"} : tensor<6xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<6xf32>
// CHECK-NEXT:  }
func.func @two_reshapes_of_other_shapes(%x: tensor<2x3xf32>, %y: tensor<3x2xf32>) -> tensor<6xf32> {
  %0 = arith.constant dense<[6]> : tensor<1xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %2 = "tfl.reshape"(%y, %0) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<6xf32>
  %3 = "tfl.sub"(%1, %2) {fused_activation_function = "NONE"} : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return %3 : tensor<6xf32>
}

// CHECK-LABEL: func.func @bias_of_heads(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[3, 2, 2]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[}}-1.250000e+00, 1.250000e+00], [2.500000e-01, -7.500000e-01], [1.750000e+00, 7.500000e-01], [-2.500000e-01, -1.250000e+00]]> : tensor<4x2xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<[1.250000e+00, 2.500000e-01, -7.500000e-01, 1.750000e+00]> : tensor<4xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CST_0]], %[[CST_1]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<4x2xf32>, tensor<4xf32>) -> tensor<3x4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.reshape"(%[[V0]], %[[CST]]) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x2x2xf32>
// CHECK-NEXT:  }
func.func @bias_of_heads(%x: tensor<3x2xf32>) -> tensor<3x2x2xf32> {
  %0 = arith.constant dense<[[-1.25, 1.25], [0.25, -0.75], [1.75, 0.75], [-0.25, -1.25]]> : tensor<4x2xf32>
  %1 = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<4x2xf32>, none) -> tensor<3x4xf32>
  %3 = arith.constant dense<[3, 2, 2]> : tensor<3xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
  %5 = arith.constant dense<[[1.25, 0.25], [-0.75, 1.75]]> : tensor<2x2xf32>
  %6 = "tfl.add"(%4, %5) {fused_activation_function = "NONE"} : (tensor<3x2x2xf32>, tensor<2x2xf32>) -> tensor<3x2x2xf32>
  return %6 : tensor<3x2x2xf32>
}

// CHECK-LABEL: func.func @leading_ones(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.mul(%[[ARG1]], %[[ARG0]]) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @leading_ones(%x: tensor<3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = arith.constant dense<[1, 3]> : tensor<2xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<1x3xf32>
  %2 = "tfl.mul"(%y, %1) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @tiled_row(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.add(%[[ARG1]], %[[ARG0]]) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @tiled_row(%x: tensor<1x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %1 = "tfl.tile"(%x, %0) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %2 = "tfl.add"(%y, %1) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @tiled_pair(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<4x3xf32>) -> tensor<4x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 1]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.tile"(%[[ARG0]], %[[CST]]) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = tfl.add %[[ARG1]], %[[V0]] {fused_activation_function = "NONE"} : tensor<4x3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4x3xf32>
// CHECK-NEXT:  }
func.func @tiled_pair(%x: tensor<2x3xf32>, %y: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %0 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %1 = "tfl.tile"(%x, %0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %2 = "tfl.add"(%y, %1) {fused_activation_function = "NONE"} : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %2 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @broadcast_in_six_dimensions(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<2x6xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 3, 2]> : tensor<3xi64>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[2, 6]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<[2, 3, 1]> : tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reshape"(%[[ARG0]], %[[CST_1]]) : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<2x3x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.broadcast_to"(%[[V0]], %[[CST]]) : (tensor<2x3x1xf32>, tensor<3xi64>) -> tensor<2x3x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.reshape"(%[[V1]], %[[CST_0]]) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<2x6xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x6xf32>
// CHECK-NEXT:  }
func.func @broadcast_in_six_dimensions(%x: tensor<2x3xf32>) -> tensor<2x6xf32> {
  %0 = arith.constant dense<[1, 2, 1, 3, 1, 1]> : tensor<6xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<2x3xf32>, tensor<6xi32>) -> tensor<1x2x1x3x1x1xf32>
  %2 = arith.constant dense<[1, 2, 1, 3, 2, 1]> : tensor<6xi32>
  %3 = "tfl.broadcast_to"(%1, %2) : (tensor<1x2x1x3x1x1xf32>, tensor<6xi32>) -> tensor<1x2x1x3x2x1xf32>
  %4 = arith.constant dense<[2, 6]> : tensor<2xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<1x2x1x3x2x1xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  return %5 : tensor<2x6xf32>
}

// CHECK-LABEL: func.func @rejoined(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x2xf32>) -> (tensor<6x2xf32>, tensor<6x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[6, 2]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = "tfl.unpack"(%[[ARG0]]) <{axis = 0 : i32, num = 2 : i32}> : (tensor<2x3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>)
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.reshape"(%[[ARG0]], %[[CST]]) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<6x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.concatenation"(%[[V0]]#1, %[[V0]]#0) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<6x2xf32>
// CHECK-NEXT:    return %[[V1]], %[[V2]] : tensor<6x2xf32>, tensor<6x2xf32>
// CHECK-NEXT:  }
func.func @rejoined(%x: tensor<2x3x2xf32>) -> (tensor<6x2xf32>, tensor<6x2xf32>) {
  %0:2 = "tfl.unpack"(%x) {axis = 0 : i32, num = 2 : i32} : (tensor<2x3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>)
  %1 = "tfl.concatenation"(%0#0, %0#1) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<6x2xf32>
  %2 = "tfl.concatenation"(%0#1, %0#0) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<6x2xf32>
  return %1, %2 : tensor<6x2xf32>, tensor<6x2xf32>
}

// CHECK-LABEL: func.func @split_between_transposes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4x3xf32>) -> tensor<2x2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[2, 2, 3]> : tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reshape"(%[[ARG0]], %[[CST_0]]) : (tensor<4x3xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose"(%[[V0]], %[[CST]]) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2x2x3xf32>
// CHECK-NEXT:  }
func.func @split_between_transposes(%x: tensor<4x3xf32>) -> tensor<2x2x3xf32> {
  %0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<3x4xf32>
  %2 = arith.constant dense<[3, 2, 2]> : tensor<3xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
  %4 = arith.constant dense<[2, 1, 0]> : tensor<3xi32>
  %5 = "tfl.transpose"(%3, %4) : (tensor<3x2x2xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  return %5 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func.func @squeezed_transpose(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x3xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[2, 3]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reshape"(%[[ARG0]], %[[CST_0]]) : (tensor<1x2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose"(%[[V0]], %[[CST]]) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @squeezed_transpose(%x: tensor<1x2x3xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<1x2x3xf32>, tensor<3xi32>) -> tensor<3x1x2xf32>
  %2 = "tfl.squeeze"(%1) {squeeze_dims = [1]} : (tensor<3x1x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @transpose_in_order(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<?x3xf32>
// CHECK-NEXT:  }
func.func @transpose_in_order(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = arith.constant dense<[0, 1]> : tensor<2xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}
