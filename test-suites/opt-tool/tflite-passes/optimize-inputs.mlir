// RUN: opt-tool --tfl-optimize --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @same_padding(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2.500000e-01> : tensor<1xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-2.500000e-01], [-1.250000e+00], [1.250000e+00]], {{\[\[}}2.500000e-01], [-7.500000e-01], [1.750000e+00]], {{\[\[}}7.500000e-01], [-2.500000e-01], [-1.250000e+00]]]]> : tensor<1x3x3x1xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.conv_2d"(%[[ARG0]], %[[CST_0]], %[[CST]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x3x3x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x3x3x1xf32>
// CHECK-NEXT:  }
func.func @same_padding(%x: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
  %0 = arith.constant dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>
  %1 = "tfl.pad"(%x, %0) : (tensor<1x3x3x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
  %2 = arith.constant dense<[[[[-0.25], [-1.25], [1.25]], [[0.25], [-0.75], [1.75]], [[0.75], [-0.25], [-1.25]]]]> : tensor<1x3x3x1xf32>
  %3 = arith.constant dense<[0.25]> : tensor<1xf32>
  %4 = "tfl.conv_2d"(%1, %2, %3) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x5x5x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  return %4 : tensor<1x3x3x1xf32>
}

// CHECK-LABEL: func.func @other_padding(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2.500000e-01> : tensor<1xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-2.500000e-01], [-1.250000e+00], [1.250000e+00]], {{\[\[}}2.500000e-01], [-7.500000e-01], [1.750000e+00]], {{\[\[}}7.500000e-01], [-2.500000e-01], [-1.250000e+00]]]]> : tensor<1x3x3x1xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<{{\[\[}}0, 0], [2, 0], [1, 1], [0, 0]]> : tensor<4x2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.pad"(%[[ARG0]], %[[CST_1]]) : (tensor<1x3x3x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.conv_2d"(%[[V0]], %[[CST_0]], %[[CST]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x5x5x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x3x3x1xf32>
// CHECK-NEXT:  }
func.func @other_padding(%x: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
  %0 = arith.constant dense<[[0, 0], [2, 0], [1, 1], [0, 0]]> : tensor<4x2xi32>
  %1 = "tfl.pad"(%x, %0) : (tensor<1x3x3x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
  %2 = arith.constant dense<[[[[-0.25], [-1.25], [1.25]], [[0.25], [-0.75], [1.75]], [[0.75], [-0.25], [-1.25]]]]> : tensor<1x3x3x1xf32>
  %3 = arith.constant dense<[0.25]> : tensor<1xf32>
  %4 = "tfl.conv_2d"(%1, %2, %3) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x5x5x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  return %4 : tensor<1x3x3x1xf32>
}

// CHECK-LABEL: func.func @same_padding_of_volume(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[\[\[\[}}-2.500000e-01]], {{\[\[}}-1.250000e+00]]], {{\[\[\[}}1.250000e+00]], {{\[\[}}2.500000e-01]]]], {{\[\[\[\[}}-7.500000e-01]], {{\[\[}}1.750000e+00]]], {{\[\[\[}}7.500000e-01]], {{\[\[}}-2.500000e-01]]]]]> : tensor<2x2x2x1x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.conv_3d"(%[[ARG0]], %[[CST]], %[[V0]]) <{dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_d = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x2x1xf32>, tensor<2x2x2x1x1xf32>, none) -> tensor<1x2x2x2x1xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x2x2x2x1xf32>
// CHECK-NEXT:  }
func.func @same_padding_of_volume(%x: tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32> {
  %0 = arith.constant dense<[[0, 0], [0, 1], [0, 1], [0, 1], [0, 0]]> : tensor<5x2xi32>
  %1 = "tfl.pad"(%x, %0) : (tensor<1x2x2x2x1xf32>, tensor<5x2xi32>) -> tensor<1x3x3x3x1xf32>
  %2 = arith.constant dense<[[[[[-0.25]], [[-1.25]]], [[[1.25]], [[0.25]]]], [[[[-0.75]], [[1.75]]], [[[0.75]], [[-0.25]]]]]> : tensor<2x2x2x1x1xf32>
  %3 = "tfl.no_value"() {value} : () -> none
  %4 = "tfl.conv_3d"(%1, %2, %3) {dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_d = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x3x1xf32>, tensor<2x2x2x1x1xf32>, none) -> tensor<1x2x2x2x1xf32>
  return %4 : tensor<1x2x2x2x1xf32>
}

// CHECK-LABEL: func.func @bias_of_channels_first(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x3x1xf32>) -> tensor<1x2x2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-1.250000e+00]]], {{\[\[\[}}1.250000e+00]]]]> : tensor<2x1x1x1xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.conv_2d"(%[[ARG0]], %[[CST_0]], %[[CST_1]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x3x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>) -> tensor<1x2x3x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.transpose"(%[[V0]], %[[CST]]) : (tensor<1x2x3x2xf32>, tensor<4xi32>) -> tensor<1x2x2x3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x2x2x3xf32>
// CHECK-NEXT:  }
func.func @bias_of_channels_first(%x: tensor<1x2x3x1xf32>) -> tensor<1x2x2x3xf32> {
  %0 = arith.constant dense<[[[[-1.25]]], [[[1.25]]]]> : tensor<2x1x1x1xf32>
  %1 = arith.constant dense<[-0.75, 1.75]> : tensor<2xf32>
  %2 = "tfl.conv_2d"(%x, %0, %1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x2x3x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>) -> tensor<1x2x3x2xf32>
  %3 = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
  %4 = "tfl.transpose"(%2, %3) : (tensor<1x2x3x2xf32>, tensor<4xi32>) -> tensor<1x2x2x3xf32>
  %5 = arith.constant dense<[[[[1.25]], [[0.25]]]]> : tensor<1x2x1x1xf32>
  %6 = "tfl.add"(%4, %5) {fused_activation_function = "NONE"} : (tensor<1x2x2x3xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x2x3xf32>
  return %6 : tensor<1x2x2x3xf32>
}

// CHECK-LABEL: func.func @constant_input(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4x2xf32>) -> tensor<3x4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[}}-1.250000e+00, 1.250000e+00], [2.500000e-01, -7.500000e-01], [1.750000e+00, 7.500000e-01]]> : tensor<3x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CST_0]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x2xf32>, tensor<3x2xf32>, none) -> tensor<4x3xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.transpose"(%[[V1]], %[[CST]]) : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<3x4xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<3x4xf32>
// CHECK-NEXT:  }
func.func @constant_input(%x: tensor<4x2xf32>) -> tensor<3x4xf32> {
  %0 = arith.constant dense<[[-1.25, 1.25], [0.25, -0.75], [1.75, 0.75]]> : tensor<3x2xf32>
  %1 = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%0, %x, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<4x2xf32>, none) -> tensor<3x4xf32>
  return %2 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @dimensions_restored(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x2xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}-1.250000e+00, 1.250000e+00], [2.500000e-01, -7.500000e-01], [1.750000e+00, 7.500000e-01], [-2.500000e-01, -1.250000e+00]]> : tensor<4x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CST]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x3x2xf32>, tensor<4x2xf32>, none) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @dimensions_restored(%x: tensor<2x3x2xf32>) -> tensor<2x3x4xf32> {
  %0 = arith.constant dense<[[-1.25, 1.25], [0.25, -0.75], [1.75, 0.75], [-0.25, -1.25]]> : tensor<4x2xf32>
  %1 = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3x2xf32>, tensor<4x2xf32>, none) -> tensor<6x4xf32>
  %3 = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %4 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @dimensions_changed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x2xf32>) -> tensor<2x12xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 12]> : tensor<2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[}}-1.250000e+00, 1.250000e+00], [2.500000e-01, -7.500000e-01], [1.750000e+00, 7.500000e-01], [-2.500000e-01, -1.250000e+00]]> : tensor<4x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CST_0]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x3x2xf32>, tensor<4x2xf32>, none) -> tensor<2x3x4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.reshape"(%[[V1]], %[[CST]]) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<2x12xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x12xf32>
// CHECK-NEXT:  }
func.func @dimensions_changed(%x: tensor<2x3x2xf32>) -> tensor<2x12xf32> {
  %0 = arith.constant dense<[[-1.25, 1.25], [0.25, -0.75], [1.75, 0.75], [-0.25, -1.25]]> : tensor<4x2xf32>
  %1 = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3x2xf32>, tensor<4x2xf32>, none) -> tensor<6x4xf32>
  %3 = arith.constant dense<[2, 12]> : tensor<2xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<6x4xf32>, tensor<2xi32>) -> tensor<2x12xf32>
  return %4 : tensor<2x12xf32>
}

// CHECK-LABEL: func.func @between_reshapes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<12xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}-2.500000e-01, -1.250000e+00], [1.250000e+00, 2.500000e-01], [-7.500000e-01, 1.750000e+00], [7.500000e-01, -2.500000e-01]]> : tensor<4x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[2, 3, 2]> : tensor<3xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.reshape"(%[[ARG0]], %[[CST_0]]) : (tensor<12xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.fully_connected"(%[[V1]], %[[CST]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x3x2xf32>, tensor<4x2xf32>, none) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @between_reshapes(%x: tensor<12xf32>) -> tensor<2x3x4xf32> {
  %0 = arith.constant dense<[6, 2]> : tensor<2xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<12xf32>, tensor<2xi32>) -> tensor<6x2xf32>
  %2 = arith.constant dense<[[-0.25, -1.25], [1.25, 0.25], [-0.75, 1.75], [0.75, -0.25]]> : tensor<4x2xf32>
  %3 = "tfl.no_value"() {value} : () -> none
  %4 = "tfl.fully_connected"(%1, %2, %3) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"} : (tensor<6x2xf32>, tensor<4x2xf32>, none) -> tensor<6x4xf32>
  %5 = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %6 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @single_input(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x1xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[-1.250000e+00, 1.250000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.mul(%[[ARG0]], %[[CST]]) <{fused_activation_function = "NONE"}> : (tensor<3x1xf32>, tensor<2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @single_input(%x: tensor<3x1xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[[-1.25], [1.25]]> : tensor<2x1xf32>
  %1 = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"} : (tensor<3x1xf32>, tensor<2x1xf32>, none) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @squeezed_input(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3x2xf32>) -> tensor<3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}-2.500000e-01, -1.250000e+00], [1.250000e+00, 2.500000e-01], [-7.500000e-01, 1.750000e+00], [7.500000e-01, -2.500000e-01]]> : tensor<4x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CST]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x3x2xf32>, tensor<4x2xf32>, none) -> tensor<3x4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x4xf32>
// CHECK-NEXT:  }
func.func @squeezed_input(%x: tensor<1x3x2xf32>) -> tensor<3x4xf32> {
  %0 = arith.constant dense<[3, 2]> : tensor<2xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<1x3x2xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = arith.constant dense<[[-0.25, -1.25], [1.25, 0.25], [-0.75, 1.75], [0.75, -0.25]]> : tensor<4x2xf32>
  %3 = "tfl.no_value"() {value} : () -> none
  %4 = "tfl.fully_connected"(%1, %2, %3) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<4x2xf32>, none) -> tensor<3x4xf32>
  return %4 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @vectors_before(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2.250000e+00, -2.250000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[}}1.500000e+00, -1.250000e-01], [-2.500000e+00, 6.250000e-01]]> : tensor<2x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CST_0]], %[[CST]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @vectors_before(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[2.0, 0.5]> : tensor<2xf32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %2 = arith.constant dense<[1.0, -1.0]> : tensor<2xf32>
  %3 = "tfl.add"(%1, %2) {fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %4 = arith.constant dense<[[0.75, -0.25], [-1.25, 1.25]]> : tensor<2x2xf32>
  %5 = arith.constant dense<[1.25, 0.25]> : tensor<2xf32>
  %6 = "tfl.fully_connected"(%3, %4, %5) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %6 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @scalar_before(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-2.500000e-01], [-1.250000e+00]], {{\[\[}}1.250000e+00], [2.500000e-01]]]]> : tensor<1x2x2x1xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<2.500000e-01> : tensor<1xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.conv_2d"(%[[ARG0]], %[[CST]], %[[CST_0]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x2x2x1xf32>
// CHECK-NEXT:  }
func.func @scalar_before(%x: tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = arith.constant dense<2.0> : tensor<f32>
  %1 = "tfl.sub"(%x, %0) {fused_activation_function = "NONE"} : (tensor<1x3x3x1xf32>, tensor<f32>) -> tensor<1x3x3x1xf32>
  %2 = arith.constant dense<[[[[-0.25], [-1.25]], [[1.25], [0.25]]]]> : tensor<1x2x2x1xf32>
  %3 = arith.constant dense<[0.25]> : tensor<1xf32>
  %4 = "tfl.conv_2d"(%1, %2, %3) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %4 : tensor<1x2x2x1xf32>
}

// The zeros around the input would get the term too.
// CHECK-LABEL: func.func @scalar_before_padding(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2.500000e-01> : tensor<1xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[\[\[}}-2.500000e-01], [-1.250000e+00]], {{\[\[}}1.250000e+00], [2.500000e-01]]]]> : tensor<1x2x2x1xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<2.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.sub(%[[ARG0]], %[[CST_1]]) <{fused_activation_function = "NONE"}> : (tensor<1x3x3x1xf32>, tensor<f32>) -> tensor<1x3x3x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.conv_2d"(%[[V0]], %[[CST_0]], %[[CST]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x3x3x1xf32>
// CHECK-NEXT:  }
func.func @scalar_before_padding(%x: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
  %0 = arith.constant dense<2.0> : tensor<f32>
  %1 = "tfl.sub"(%x, %0) {fused_activation_function = "NONE"} : (tensor<1x3x3x1xf32>, tensor<f32>) -> tensor<1x3x3x1xf32>
  %2 = arith.constant dense<[[[[-0.25], [-1.25]], [[1.25], [0.25]]]]> : tensor<1x2x2x1xf32>
  %3 = arith.constant dense<[0.25]> : tensor<1xf32>
  %4 = "tfl.conv_2d"(%1, %2, %3) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  return %4 : tensor<1x3x3x1xf32>
}

// CHECK-LABEL: func.func @factor_of_quantized_weights(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}2.000000e+00, -4.000000e+00], [-2.000000e+00, -1.200000e+01]]> : tensor<2x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.quantize"(%[[CST]]) <{qtype = tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {1.000000e+00,1.000000e+00}>>}> : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {1.000000e+00,1.000000e+00}>>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.dequantize"(%[[V1]]) : (tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {1.000000e+00,1.000000e+00}>>) -> tensor<2x2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[V2]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V3]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @factor_of_quantized_weights(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[[1.0, -2.0], [0.5, 3.0]]> : tensor<2x2xf32>
  %1 = "tfl.quantize"(%0) {qtype = tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25}>>} : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25}>>
  %2 = "tfl.dequantize"(%1) : (tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25}>>) -> tensor<2x2xf32>
  %3 = "tfl.no_value"() {value} : () -> none
  %4 = "tfl.fully_connected"(%x, %2, %3) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
  %5 = arith.constant dense<[2.0, -4.0]> : tensor<2xf32>
  %6 = "tfl.mul"(%4, %5) {fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %6 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @sign_of_sum(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2.500000e-01, -7.500000e-01]> : tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<{{\[\[}}-1.250000e+00, 1.250000e+00], [2.500000e-01, -7.500000e-01]]> : tensor<2x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CST_0]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = tfl.add(%[[V1]], %[[CST]]) <{fused_activation_function = "SIGN_BIT"}> : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @sign_of_sum(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[[-1.25, 1.25], [0.25, -0.75]]> : tensor<2x2xf32>
  %1 = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
  %3 = arith.constant dense<[0.25, -0.75]> : tensor<2xf32>
  %4 = "tfl.add"(%2, %3) {fused_activation_function = "SIGN_BIT"} : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %4 : tensor<3x2xf32>
}
