// RUN: opt-tool --tfl-propagate-qsv %s | FileCheck %s
!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25>

// CHECK-LABEL: func.func @forward(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<6xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<6> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.dequantize"(%[[ARG0]]) : (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.reshape"(%[[V0]], %[[CST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.quantize"(%[[V1]]) <{qtype = tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>}> {propagated} : (tensor<6xf32>) -> tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.dequantize"(%[[V2]]) : (tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<6xf32>
// CHECK-NEXT:    return %[[V3]] : tensor<6xf32>
// CHECK-NEXT:  }
func.func @forward(%x: tensor<2x3x!q>) -> tensor<6xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<2x3x!q>) -> tensor<2x3xf32>
  %1 = arith.constant dense<[6]> : tensor<1xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// CHECK-LABEL: func.func @backward(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<6x!quant.uniform<i8:f32, 5.000000e-01>> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<6> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.quantize"(%[[ARG0]]) <{qtype = tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>}> {propagated} : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.dequantize"(%[[V0]]) : (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.reshape"(%[[V1]], %[[CST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.quantize"(%[[V2]]) <{qtype = tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>}> : (tensor<6xf32>) -> tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:    return %[[V3]] : tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:  }
func.func @backward(%x: tensor<2x3xf32>) -> tensor<6x!q> {
  %0 = arith.constant dense<[6]> : tensor<1xi32>
  %1 = "tfl.reshape"(%x, %0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %2 = "tfl.quantize"(%1) {qtype = tensor<6x!q>} : (tensor<6xf32>) -> tensor<6x!q>
  return %2 : tensor<6x!q>
}

// CHECK-LABEL: func.func @along_an_axis(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[1, 0]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.quantize"(%[[ARG0]]) <{qtype = tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>}> : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.dequantize"(%[[V0]]) : (tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.transpose"(%[[V1]], %[[CST]]) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.quantize"(%[[V2]]) <{qtype = tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>}> {propagated} : (tensor<3x2xf32>) -> tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.dequantize"(%[[V3]]) : (tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V4]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @along_an_axis(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = "tfl.quantize"(%x) {qtype = tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>} : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
  %1 = "tfl.dequantize"(%0) : (tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) -> tensor<2x3xf32>
  %2 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %3 = "tfl.transpose"(%1, %2) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @requantized(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<6x!quant.uniform<i8:f32, 2.500000e-01>> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.quantize"(%[[ARG0]]) <{qtype = tensor<6x!quant.uniform<i8:f32, 2.500000e-01>>}> : (tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<6x!quant.uniform<i8:f32, 2.500000e-01>>
// CHECK-NEXT:    return %[[V0]] : tensor<6x!quant.uniform<i8:f32, 2.500000e-01>>
// CHECK-NEXT:  }
func.func @requantized(%x: tensor<6x!q>) -> tensor<6x!r> {
  %0 = "tfl.dequantize"(%x) : (tensor<6x!q>) -> tensor<6xf32>
  %1 = "tfl.quantize"(%0) {qtype = tensor<6x!r>} : (tensor<6xf32>) -> tensor<6x!r>
  return %1 : tensor<6x!r>
}

// CHECK-LABEL: func.func @through_arithmetic(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<6xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.dequantize"(%[[ARG0]]) : (tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<6xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.exp"(%[[V0]]) : (tensor<6xf32>) -> tensor<6xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<6xf32>
// CHECK-NEXT:  }
func.func @through_arithmetic(%x: tensor<6x!q>) -> tensor<6xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<6x!q>) -> tensor<6xf32>
  %1 = "tfl.exp"(%0) : (tensor<6xf32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}
