// RUN: opt-tool --tfl-legalize-tf %s | FileCheck %s

// CHECK-LABEL: func.func @fake_quant(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.quantize"(%[[ARG0]]) <{qtype = tensor<4x!quant.uniform<u8:f32, 0.0099999998130050355>>}> : (tensor<4xf32>) -> tensor<4x!quant.uniform<u8:f32, 0.0099999998130050355>>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.dequantize"(%[[V0]]) : (tensor<4x!quant.uniform<u8:f32, 0.0099999998130050355>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @fake_quant(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {max = 2.55 : f32, min = 0.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// No type has just these levels.
// CHECK-LABEL: func.func @five_bits(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<3.100000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<3.100000e+01> : tensor<f32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_3:[^ ,]+]] = arith.constant dense<3.100000e+01> : tensor<f32>
// CHECK-NEXT:    %[[CST_4:[^ ,]+]] = arith.constant dense<0.099999994> : tensor<f32>
// CHECK-NEXT:    %[[CST_5:[^ ,]+]] = arith.constant dense<1.000000e+01> : tensor<f32>
// CHECK-NEXT:    %[[CST_6:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_7:[^ ,]+]] = arith.constant dense<5.000000e-01> : tensor<f32>
// CHECK-NEXT:    %[[CST_8:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_9:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_10:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_11:[^ ,]+]] = arith.constant dense<3.100000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.minimum"(%[[ARG0]], %[[CST_11]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.maximum"(%[[V0]], %[[CST_10]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = tfl.mul(%[[V1]], %[[CST_5]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[CST_12:[^ ,]+]] = arith.constant dense<5.000000e-01> : tensor<f32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = tfl.add(%[[V2]], %[[CST_12]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.floor"(%[[V3]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = tfl.mul(%[[V4]], %[[CST_4]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V5]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @five_bits(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {max = 3.1 : f32, min = 0.0 : f32, num_bits = 5} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @given_range(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<-1.280000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1.270000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.quantize"(%[[ARG0]]) <{qtype = tensor<4x!quant.uniform<i8:f32, 0.009999999849815068>>}> : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.009999999849815068>>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.dequantize"(%[[V0]]) : (tensor<4x!quant.uniform<i8:f32, 0.009999999849815068>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @given_range(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Const"() {value = dense<-1.28> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<1.27> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.QuantizeAndDequantizeV4"(%x, %0, %1) {range_given = true} : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @range_from_the_data(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<-1.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.QuantizeAndDequantizeV4"(%[[ARG0]], %[[CST]], %[[CST_0]]) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @range_from_the_data(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Const"() {value = dense<-1.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.QuantizeAndDequantizeV4"(%x, %0, %1) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @sequence_rnn(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x1x2xf32>) -> tensor<3x1x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}-1.250000e+00, 1.250000e+00], [2.500000e-01, -7.500000e-01]]> : tensor<2x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<2x2xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<[-2.500000e-01, -1.250000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<1x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.unidirectional_sequence_rnn"(%[[ARG0]], %[[CST]], %[[CST_0]], %[[CST_1]], %[[CST_2]]) <{fused_activation_function = "TANH", time_major = true}> : (tensor<3x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<3x1x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3x1x2xf32>
// CHECK-NEXT:  }
func.func @sequence_rnn(%x: tensor<3x1x2xf32>) -> tensor<3x1x2xf32> {
  %0 = "tf.Const"() {value = dense<[[-1.25, 1.25], [0.25, -0.75]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %1 = "tf.Const"() {value = dense<1.0> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %2 = "tf.Const"() {value = dense<[-0.25, -1.25]> : tensor<2xf32>} : () -> tensor<2xf32>
  %3 = "tf.Const"() {value = dense<0.0> : tensor<1x2xf32>} : () -> tensor<1x2xf32>
  %4:2 = "tf.UnidirectionalSequenceRnn"(%x, %0, %1, %2, %3) {_tflite_input_indices = [0,1,2,3,4]} : (tensor<3x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> (tensor<*xf32>, tensor<3x1x2xf32>)
  return %4#1 : tensor<3x1x2xf32>
}

// CHECK-LABEL: func.func @sequence_lstm(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x1x2xf32>, %[[ARG1:[^ ,]+]]: tensor<2x2xf32>, %[[ARG2:[^ ,]+]]: tensor<2xf32>) -> tensor<3x1x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<1x2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.unidirectional_sequence_lstm"(%[[ARG0]], %[[ARG1]], %[[ARG1]], %[[ARG1]], %[[ARG1]], %[[ARG1]], %[[ARG1]], %[[ARG1]], %[[ARG1]], %[[V0]], %[[V0]], %[[V0]], %[[ARG2]], %[[ARG2]], %[[ARG2]], %[[ARG2]], %[[V0]], %[[V0]], %[[CST]], %[[CST]], %[[V0]], %[[V0]], %[[V0]], %[[V0]]) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", proj_clip = 0.000000e+00 : f32, time_major = true}> : (tensor<3x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, none, none, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none, none, tensor<1x2xf32>, tensor<1x2xf32>, none, none, none, none) -> tensor<3x1x2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x1x2xf32>
// CHECK-NEXT:  }
func.func @sequence_lstm(%x: tensor<3x1x2xf32>, %w: tensor<2x2xf32>, %b: tensor<2xf32>) -> tensor<3x1x2xf32> {
  %0 = "tf.Const"() {value = dense<0.0> : tensor<1x2xf32>} : () -> tensor<1x2xf32>
  %1:3 = "tf.UnidirectionalSequenceLstm"(%x, %w, %w, %w, %w, %w, %w, %w, %w, %b, %b, %b, %b, %b, %b, %b, %w, %b, %0, %0) {_tflite_input_indices = [0,1,2,3,4,5,6,7,8,12,13,14,15,18,19]} : (tensor<3x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<3x1x2xf32>)
  return %1#2 : tensor<3x1x2xf32>
}
