// RUN: opt-tool --tfl-prepare-tf %s | FileCheck %s

// CHECK-LABEL: func.func @reshaped(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<6xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<6> : tensor<1xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<2.550000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Reshape"(%[[ARG0]], %[[CST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[V0]], %[[CST_0]], %[[CST_1]]) : (tensor<6xf32>, tensor<f32>, tensor<f32>) -> tensor<6xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.quantize"(%[[V1]]) <{qtype = tensor<6x!quant.uniform<u8:f32, 0.0099999998130050355>>}> : (tensor<6xf32>) -> tensor<6x!quant.uniform<u8:f32, 0.0099999998130050355>>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.dequantize"(%[[V2]]) : (tensor<6x!quant.uniform<u8:f32, 0.0099999998130050355>>) -> tensor<6xf32>
// CHECK-NEXT:    return %[[V3]] : tensor<6xf32>
// CHECK-NEXT:  }
func.func @reshaped(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<2.55> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.FakeQuantWithMinMaxVars"(%x, %0, %1) : (tensor<2x3xf32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  %3 = "tf.Const"() {value = dense<[6]> : tensor<1xi32>} : () -> tensor<1xi32>
  %4 = "tf.Reshape"(%2, %3) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %4 : tensor<6xf32>
}

// CHECK-LABEL: func.func @reshaped_with_unknown_range(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<f32>, %[[ARG2:[^ ,]+]]: tensor<f32>) -> tensor<6xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<6> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Reshape"(%[[ARG0]], %[[CST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[V0]], %[[ARG1]], %[[ARG2]]) : (tensor<6xf32>, tensor<f32>, tensor<f32>) -> tensor<6xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<6xf32>
// CHECK-NEXT:  }
func.func @reshaped_with_unknown_range(%x: tensor<2x3xf32>, %least: tensor<f32>, %greatest: tensor<f32>) -> tensor<6xf32> {
  %0 = "tf.FakeQuantWithMinMaxVars"(%x, %least, %greatest) : (tensor<2x3xf32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  %1 = "tf.Const"() {value = dense<[6]> : tensor<1xi32>} : () -> tensor<1xi32>
  %2 = "tf.Reshape"(%0, %1) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// CHECK-LABEL: func.func @joined(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<5.100000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<2.550000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[ARG0]], %[[CST_1]], %[[CST_2]]) : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.quantize"(%[[V0]]) <{qtype = tensor<2x!quant.uniform<u8:f32, 0.0099999998130050355>>}> : (tensor<2xf32>) -> tensor<2x!quant.uniform<u8:f32, 0.0099999998130050355>>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.dequantize"(%[[V1]]) : (tensor<2x!quant.uniform<u8:f32, 0.0099999998130050355>>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[ARG1]], %[[CST_1]], %[[CST_0]]) : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.quantize"(%[[V3]]) <{qtype = tensor<2x!quant.uniform<u8:f32, 0.019999999626010071>>}> : (tensor<2xf32>) -> tensor<2x!quant.uniform<u8:f32, 0.019999999626010071>>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tfl.dequantize"(%[[V4]]) : (tensor<2x!quant.uniform<u8:f32, 0.019999999626010071>>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = "tf.ConcatV2"(%[[V2]], %[[V5]], %[[CST]]) : (tensor<2xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[V6]], %[[CST_1]], %[[CST_0]]) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = "tfl.quantize"(%[[V7]]) <{qtype = tensor<4x!quant.uniform<u8:f32, 0.019999999626010071>>}> : (tensor<4xf32>) -> tensor<4x!quant.uniform<u8:f32, 0.019999999626010071>>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = "tfl.dequantize"(%[[V8]]) : (tensor<4x!quant.uniform<u8:f32, 0.019999999626010071>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V9]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @joined(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<4xf32> {
  %0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<2.55> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.FakeQuantWithMinMaxVars"(%x, %0, %1) : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  %3 = "tf.Const"() {value = dense<5.1> : tensor<f32>} : () -> tensor<f32>
  %4 = "tf.FakeQuantWithMinMaxVars"(%y, %0, %3) : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  %5 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %6 = "tf.ConcatV2"(%2, %4, %5) : (tensor<2xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %6 : tensor<4xf32>
}

// CHECK-LABEL: func.func @joined_with_floats(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<2.550000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[ARG0]], %[[CST_0]], %[[CST_1]]) : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.quantize"(%[[V0]]) <{qtype = tensor<2x!quant.uniform<u8:f32, 0.0099999998130050355>>}> : (tensor<2xf32>) -> tensor<2x!quant.uniform<u8:f32, 0.0099999998130050355>>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.dequantize"(%[[V1]]) : (tensor<2x!quant.uniform<u8:f32, 0.0099999998130050355>>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.ConcatV2"(%[[V2]], %[[ARG1]], %[[CST]]) : (tensor<2xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V3]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @joined_with_floats(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<4xf32> {
  %0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<2.55> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.FakeQuantWithMinMaxVars"(%x, %0, %1) : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  %3 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %4 = "tf.ConcatV2"(%2, %y, %3) : (tensor<2xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// CHECK-LABEL: func.func @mean(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<2.550000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[ARG0]], %[[CST_0]], %[[CST_1]]) : (tensor<2x3xf32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.quantize"(%[[V0]]) <{qtype = tensor<2x3x!quant.uniform<u8:f32, 0.0099999998130050355>>}> : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<u8:f32, 0.0099999998130050355>>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.dequantize"(%[[V1]]) : (tensor<2x3x!quant.uniform<u8:f32, 0.0099999998130050355>>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Mean"(%[[V2]], %[[CST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[V3]], %[[CST_0]], %[[CST_1]]) : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tfl.quantize"(%[[V4]]) <{qtype = tensor<2x!quant.uniform<u8:f32, 0.0099999998130050355>>}> : (tensor<2xf32>) -> tensor<2x!quant.uniform<u8:f32, 0.0099999998130050355>>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = "tfl.dequantize"(%[[V5]]) : (tensor<2x!quant.uniform<u8:f32, 0.0099999998130050355>>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V6]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @mean(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<2.55> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.FakeQuantWithMinMaxVars"(%x, %0, %1) : (tensor<2x3xf32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  %3 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %4 = "tf.Mean"(%2, %3) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %4 : tensor<2xf32>
}
