// RUN: opt-tool --tfl-optimize --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @cap_of_sum(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.add %[[ARG0]], %[[ARG1]] {fused_activation_function = "RELU6"} : tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @cap_of_sum(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "RELU"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = arith.constant dense<6.0> : tensor<f32>
  %2 = "tfl.minimum"(%0, %1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @chosen_slope(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.leaky_relu"(%[[ARG0]]) <{alpha = 2.500000e-01 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @chosen_slope(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.constant dense<0.0> : tensor<f32>
  %1 = "tfl.greater_equal"(%x, %0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xi1>
  %2 = arith.constant dense<0.25> : tensor<f32>
  %3 = "tfl.mul"(%x, %2) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %4 = "tfl.select_v2"(%1, %x, %3) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// CHECK-LABEL: func.func @slope_for_each_channel(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[5.000000e-01, 2.500000e-01, -2.000000e+00]> : tensor<3xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.prelu"(%[[ARG0]], %[[CST]]) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @slope_for_each_channel(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.relu"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.neg"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "tfl.relu"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = arith.constant dense<[-0.5, -0.25, 2.0]> : tensor<3xf32>
  %4 = "tfl.mul"(%2, %3) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %5 = "tfl.add"(%0, %4) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %5 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @elu(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.elu"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @elu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.constant dense<0.0> : tensor<f32>
  %1 = "tfl.greater"(%x, %0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xi1>
  %2 = "tfl.select_v2"(%1, %0, %x) : (tensor<4xi1>, tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = "tfl.exp"(%2) : (tensor<4xf32>) -> tensor<4xf32>
  %4 = arith.constant dense<1.0> : tensor<f32>
  %5 = "tfl.sub"(%3, %4) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %6 = "tfl.select_v2"(%1, %x, %5) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %6 : tensor<4xf32>
}

// CHECK-LABEL: func.func @unit_length(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.l2_normalization"(%[[ARG0]]) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @unit_length(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = arith.constant dense<[1]> : tensor<1xi32>
  %2 = "tfl.sum"(%0, %1) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %3 = arith.constant dense<1.0e-12> : tensor<f32>
  %4 = "tfl.maximum"(%2, %3) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %5 = "tfl.rsqrt"(%4) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %6 = "tfl.mul"(%x, %5) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %6 : tensor<2x3xf32>
}

// The kernel's epsilon is another.
// CHECK-LABEL: func.func @length_with_own_epsilon(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<9.99999974E-5> : tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.square"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.sum"(%[[V0]], %[[CST_0]]) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.maximum"(%[[V1]], %[[CST]]) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.rsqrt"(%[[V2]]) : (tensor<2x1xf32>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = tfl.mul(%[[ARG0]], %[[V3]]) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V4]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @length_with_own_epsilon(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = arith.constant dense<[1]> : tensor<1xi32>
  %2 = "tfl.sum"(%0, %1) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %3 = arith.constant dense<1.0e-4> : tensor<f32>
  %4 = "tfl.maximum"(%2, %3) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %5 = "tfl.rsqrt"(%4) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %6 = "tfl.mul"(%x, %5) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %6 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @length_of_columns(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<9.99999996E-13> : tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.square"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.sum"(%[[V0]], %[[CST_0]]) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.maximum"(%[[V1]], %[[CST]]) : (tensor<1x3xf32>, tensor<f32>) -> tensor<1x3xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.rsqrt"(%[[V2]]) : (tensor<1x3xf32>) -> tensor<1x3xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = tfl.mul(%[[ARG0]], %[[V3]]) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V4]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @length_of_columns(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = arith.constant dense<[0]> : tensor<1xi32>
  %2 = "tfl.sum"(%0, %1) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  %3 = arith.constant dense<1.0e-12> : tensor<f32>
  %4 = "tfl.maximum"(%2, %3) : (tensor<1x3xf32>, tensor<f32>) -> tensor<1x3xf32>
  %5 = "tfl.rsqrt"(%4) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %6 = "tfl.mul"(%x, %5) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %6 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @softmax_without_shift(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.exp"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.sum"(%[[V0]], %[[CST]]) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = tfl.div(%[[V0]], %[[V1]]) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @softmax_without_shift(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.exp"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = arith.constant dense<[1]> : tensor<1xi32>
  %2 = "tfl.sum"(%0, %1) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %3 = "tfl.div"(%0, %2) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @gelu_with_shared_negation(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.neg"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.gelu"(%[[ARG0]]) <{approximate = false}> : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]], %[[V0]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @gelu_with_shared_negation(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = arith.constant dense<0.5> : tensor<f32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "tfl.neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = arith.constant dense<0.707106769> : tensor<f32>
  %4 = "tfl.mul"(%2, %3) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %5 = "tf.Erfc"(%4) : (tensor<4xf32>) -> tensor<4xf32>
  %6 = "tfl.mul"(%1, %5) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %6, %2 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @rounded_twice(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.quantize"(%[[ARG0]]) <{qtype = tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>}> : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.dequantize"(%[[V0]]) : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @rounded_twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.quantize"(%x) {qtype = tensor<4x!quant.uniform<i8:f32, 0.5>>} : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.5>>
  %1 = "tfl.dequantize"(%0) : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<4xf32>
  %2 = "tfl.quantize"(%1) {qtype = tensor<4x!quant.uniform<i8:f32, 0.5>>} : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.5>>
  %3 = "tfl.dequantize"(%2) : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @root_as_power(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<5.000000e-01> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.pow(%[[ARG0]], %[[CST]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @root_as_power(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.constant dense<0.5> : tensor<f32>
  %1 = "tfl.pow"(%x, %0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
