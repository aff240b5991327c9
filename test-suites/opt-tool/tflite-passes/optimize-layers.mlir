// RUN: opt-tool --tfl-optimize %s | FileCheck %s

// CHECK-LABEL: @subtracted_offset(
// CHECK-DAG: %[[W:.*]] = arith.constant dense<{{\[\[}}1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]
// CHECK-DAG: %[[B:.*]] = arith.constant dense<[-9.000000e+00, -1.800000e+01]
// CHECK: %0 = "tfl.fully_connected"(%arg0, %[[W]], %[[B]]) <{fused_activation_function = "RELU"
// CHECK-NEXT: return %0
func.func @subtracted_offset(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %3 = arith.constant dense<[[10.0, 20.0]]> : tensor<1x2xf32>
  %4 = "tfl.sub"(%2, %3) {fused_activation_function = "RELU"} : (tensor<3x2xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
  return %4 : tensor<3x2xf32>
}

// CHECK-LABEL: @offset_as_bias(
// CHECK-DAG: %[[W:.*]] = arith.constant dense<{{\[\[}}1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]
// CHECK-DAG: %[[B:.*]] = arith.constant dense<[1.000000e+01, 2.000000e+01]
// CHECK: %0 = "tfl.fully_connected"(%arg0, %[[W]], %[[B]]) <{fused_activation_function = "NONE"
// CHECK-NEXT: return %0
func.func @offset_as_bias(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = "tfl.no_value"() {value} : () -> none
  %1 = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %2 = "tfl.fully_connected"(%x, %1, %0) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
  %3 = arith.constant dense<[10.0, 20.0]> : tensor<2xf32>
  %4 = "tfl.add"(%2, %3) {fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %4 : tensor<3x2xf32>
}

// CHECK-LABEL: @factor(
// CHECK-DAG: %[[W:.*]] = arith.constant dense<{{\[\[}}1.000000e+01, 2.000000e+01], [3.000000e+02, 4.000000e+02]]
// CHECK-DAG: %[[B:.*]] = arith.constant dense<[1.000000e+01, 2.000000e+02]
// CHECK: %0 = "tfl.fully_connected"(%arg0, %[[W]], %[[B]]) <{fused_activation_function = "NONE"
// CHECK-NEXT: return %0
func.func @factor(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %3 = arith.constant dense<[10.0, 100.0]> : tensor<2xf32>
  %4 = "tfl.mul"(%2, %3) {fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %4 : tensor<3x2xf32>
}

// CHECK-LABEL: @depthwise_factor(
// CHECK-DAG: %[[W:.*]] = arith.constant dense<{{\[+}}1.000000e+01, 2.000000e+02]
// CHECK-DAG: %[[B:.*]] = arith.constant dense<[1.000000e+01, 3.000000e+02]
// CHECK: %0 = "tfl.depthwise_conv_2d"(%arg0, %[[W]], %[[B]])
// CHECK-NEXT: return %0
func.func @depthwise_factor(%x: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %0 = arith.constant dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>
  %1 = arith.constant dense<[1.0, 3.0]> : tensor<2xf32>
  %2 = "tfl.depthwise_conv_2d"(%x, %0, %1) {depth_multiplier = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32,
    fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<1x1x1x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %3 = arith.constant dense<[10.0, 100.0]> : tensor<2xf32>
  %4 = "tfl.mul"(%2, %3) {fused_activation_function = "NONE"} : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  return %4 : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: @offset_for_each_row(
// CHECK-NEXT: arith.constant
// CHECK-NEXT: arith.constant
// CHECK-NEXT: arith.constant
// CHECK-NEXT: %0 = "tfl.fully_connected"
// CHECK-NEXT: %1 = tfl.add(%0, 
// CHECK-NEXT: return %1
func.func @offset_for_each_row(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %2 = "tfl.fully_connected"(%x, %0, %1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %3 = arith.constant dense<[[1.0], [2.0], [3.0]]> : tensor<3x1xf32>
  %4 = "tfl.add"(%2, %3) {fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<3x1xf32>) -> tensor<3x2xf32>
  return %4 : tensor<3x2xf32>
}

// CHECK-LABEL: @flattened_input(
// CHECK-DAG: %[[W:.*]] = arith.constant dense<{{\[\[}}1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]
// CHECK-DAG: %[[B:.*]] = arith.constant dense<[1.000000e+00, 2.000000e+00]
// CHECK: %0 = "tfl.fully_connected"(%arg0, %[[W]], %[[B]]) <{fused_activation_function = "NONE"
// CHECK-NEXT: return %0
func.func @flattened_input(%x: tensor<3x1x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<[3, 2]> : tensor<2xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<3x1x2xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %3 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %4 = "tfl.fully_connected"(%1, %2, %3) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %4 : tensor<3x2xf32>
}

// CHECK-LABEL: @transposed_operands(
// CHECK-NEXT: %0 = "tfl.batch_matmul"(%arg0, %arg1) <{adj_x = true, adj_y = true}>
// CHECK-NEXT: return %0
func.func @transposed_operands(%x: tensor<4x3x2xf32>, %y: tensor<4x5x3xf32>) -> tensor<4x2x5xf32> {
  %0 = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<4x3x2xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %2 = "tfl.transpose"(%y, %0) : (tensor<4x5x3xf32>, tensor<3xi32>) -> tensor<4x3x5xf32>
  %3 = "tfl.batch_matmul"(%1, %2) : (tensor<4x2x3xf32>, tensor<4x3x5xf32>) -> tensor<4x2x5xf32>
  return %3 : tensor<4x2x5xf32>
}
