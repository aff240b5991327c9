// RUN: opt-tool --tfl-identify-dilated-conv --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @same(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}2.500000e-01]], {{\[\[}}-7.500000e-01]], {{\[\[}}1.750000e+00]]], {{\[\[\[}}7.500000e-01]], {{\[\[}}-2.500000e-01]], {{\[\[}}-1.250000e+00]]], {{\[\[\[}}1.250000e+00]], {{\[\[}}2.500000e-01]], {{\[\[}}-7.500000e-01]]]]> : tensor<3x3x1x1xf32>}> : () -> tensor<3x3x1x1xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Conv2D"(%[[ARG0]], %[[CST]]) <{dilations = [1, 2, 2, 1], padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x4x4x1xf32>, tensor<3x3x1x1xf32>) -> tensor<1x4x4x1xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x4x4x1xf32>
// CHECK-NEXT:  }
func.func @same(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %0 = "tf.Const"() {value = dense<[2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<2> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %2 = "tf.SpaceToBatchND"(%x, %0, %1) : (tensor<1x4x4x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x4x4x1xf32>
  %3 = "tf.Const"() {value = dense<[[[[0.25]], [[-0.75]], [[1.75]]], [[[0.75]], [[-0.25]], [[-1.25]]], [[[1.25]], [[0.25]], [[-0.75]]]]> : tensor<3x3x1x1xf32>} : () -> tensor<3x3x1x1xf32>
  %4 = "tf.Conv2D"(%2, %3) {padding = "VALID", strides = [1,1,1,1]} : (tensor<4x4x4x1xf32>, tensor<3x3x1x1xf32>) -> tensor<4x2x2x1xf32>
  %5 = "tf.Const"() {value = dense<0> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %6 = "tf.BatchToSpaceND"(%4, %0, %5) : (tensor<4x2x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x4x4x1xf32>
  return %6 : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: func.func @valid(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x6x6x1xf32>) -> tensor<1x2x2x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}2.500000e-01]], {{\[\[}}-7.500000e-01]], {{\[\[}}1.750000e+00]]], {{\[\[\[}}7.500000e-01]], {{\[\[}}-2.500000e-01]], {{\[\[}}-1.250000e+00]]], {{\[\[\[}}1.250000e+00]], {{\[\[}}2.500000e-01]], {{\[\[}}-7.500000e-01]]]]> : tensor<3x3x1x1xf32>}> : () -> tensor<3x3x1x1xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Conv2D"(%[[ARG0]], %[[CST]]) <{dilations = [1, 2, 2, 1], padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x6x6x1xf32>, tensor<3x3x1x1xf32>) -> tensor<1x2x2x1xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x2x2x1xf32>
// CHECK-NEXT:  }
func.func @valid(%x: tensor<1x6x6x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = "tf.Const"() {value = dense<[2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<0> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %2 = "tf.SpaceToBatchND"(%x, %0, %1) : (tensor<1x6x6x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x3x3x1xf32>
  %3 = "tf.Const"() {value = dense<[[[[0.25]], [[-0.75]], [[1.75]]], [[[0.75]], [[-0.25]], [[-1.25]]], [[[1.25]], [[0.25]], [[-0.75]]]]> : tensor<3x3x1x1xf32>} : () -> tensor<3x3x1x1xf32>
  %4 = "tf.Conv2D"(%2, %3) {padding = "VALID", strides = [1,1,1,1]} : (tensor<4x3x3x1xf32>, tensor<3x3x1x1xf32>) -> tensor<4x1x1x1xf32>
  %5 = "tf.BatchToSpaceND"(%4, %0, %1) : (tensor<4x1x1x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x2x2x1xf32>
  return %5 : tensor<1x2x2x1xf32>
}

// A causal convolution is padded on one side, as neither SAME nor VALID is.
// CHECK-LABEL: func.func @causal(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}2.500000e-01]], {{\[\[}}-7.500000e-01]], {{\[\[}}1.750000e+00]]], {{\[\[\[}}7.500000e-01]], {{\[\[}}-2.500000e-01]], {{\[\[}}-1.250000e+00]]], {{\[\[\[}}1.250000e+00]], {{\[\[}}2.500000e-01]], {{\[\[}}-7.500000e-01]]]]> : tensor<3x3x1x1xf32>}> : () -> tensor<3x3x1x1xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[}}4, 0], [4, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.SpaceToBatchND"(%[[ARG0]], %[[CST_1]], %[[CST_2]]) : (tensor<1x4x4x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x4x4x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Conv2D"(%[[V0]], %[[CST_0]]) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4x4x4x1xf32>, tensor<3x3x1x1xf32>) -> tensor<4x2x2x1xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.BatchToSpaceND"(%[[V1]], %[[CST_1]], %[[CST]]) : (tensor<4x2x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x4x4x1xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<1x4x4x1xf32>
// CHECK-NEXT:  }
func.func @causal(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %0 = "tf.Const"() {value = dense<[2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<[[4, 0], [4, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %2 = "tf.SpaceToBatchND"(%x, %0, %1) : (tensor<1x4x4x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x4x4x1xf32>
  %3 = "tf.Const"() {value = dense<[[[[0.25]], [[-0.75]], [[1.75]]], [[[0.75]], [[-0.25]], [[-1.25]]], [[[1.25]], [[0.25]], [[-0.75]]]]> : tensor<3x3x1x1xf32>} : () -> tensor<3x3x1x1xf32>
  %4 = "tf.Conv2D"(%2, %3) {padding = "VALID", strides = [1,1,1,1]} : (tensor<4x4x4x1xf32>, tensor<3x3x1x1xf32>) -> tensor<4x2x2x1xf32>
  %5 = "tf.Const"() {value = dense<0> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %6 = "tf.BatchToSpaceND"(%4, %0, %5) : (tensor<4x2x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x4x4x1xf32>
  return %6 : tensor<1x4x4x1xf32>
}
