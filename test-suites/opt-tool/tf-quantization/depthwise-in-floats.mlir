// RUN: opt-tool %s --quant-replace-cast-hacks-with-tf-xla-ops --verify-results | FileCheck %s

// A depthwise convolution of bytes that were widened to floats becomes one of the bytes, in groups.

// The zero point takes 3 * (1 + 3) and 3 * (2 - 4) off the sums.
// CHECK-LABEL: @to_integers(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<{{\[+}}12, -6]]]]> : tensor<1x1x1x2xi32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<{{\[+}}1, 2]]], {{\[+}}3, -4]]]]> : tensor<2x1x1x2xi8>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<1> : tensor<2xi32>}>
// CHECK-NEXT: %[[CST_2:.*]] = "tf.Const"() <{value = dense<2> : tensor<i32>}>
// CHECK-NEXT: %[[CST_3:.*]] = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.XlaConvV2"(%arg0, %[[CST_0]], %[[CST_1]], %[[CST_3]], %[[CST_1]], %[[CST_1]], %[[CST_2]]) <{dimension_numbers = "\18\02 \032\02\00\01@\03P\03Z\02\01\02b\02\01\02", precision_config = ""}> : (tensor<1x2x1x2xi8>, tensor<2x1x1x2xi8>, tensor<2xi32>, tensor<2x2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<1x1x1x2xi32>
// CHECK-NEXT: %[[V1:.*]] = "tf.Sub"(%[[V0]], %[[CST]])
// CHECK-NEXT: return %[[V1]] :
func.func @to_integers(%x: tensor<1x2x1x2xi8>) -> tensor<1x1x1x2xi32> {
  %stored = "tf.Const"() {value = dense<[[[[1], [2]]], [[[3], [-4]]]]> : tensor<2x1x2x1xi8>} : () -> tensor<2x1x2x1xi8>
  %kept = "tf.Identity"(%stored) : (tensor<2x1x2x1xi8>) -> tensor<2x1x2x1xi8>
  %wide_weights = "tf.Cast"(%kept) : (tensor<2x1x2x1xi8>) -> tensor<2x1x2x1xi32>
  %weights = "tf.Cast"(%wide_weights) : (tensor<2x1x2x1xi32>) -> tensor<2x1x2x1xf32>
  %zero_point = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %wide = "tf.Cast"(%x) : (tensor<1x2x1x2xi8>) -> tensor<1x2x1x2xi32>
  %centered = "tf.Sub"(%wide, %zero_point) : (tensor<1x2x1x2xi32>, tensor<i32>) -> tensor<1x2x1x2xi32>
  %input = "tf.Cast"(%centered) : (tensor<1x2x1x2xi32>) -> tensor<1x2x1x2xf32>
  %sums = "tf.DepthwiseConv2dNative"(%input, %weights) {padding = "VALID", strides = [1, 1, 1, 1]}
      : (tensor<1x2x1x2xf32>, tensor<2x1x2x1xf32>) -> tensor<1x1x1x2xf32>
  %0 = "tf.Cast"(%sums) : (tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xi32>
  return %0 : tensor<1x1x1x2xi32>
}

// Only sums of `i32` are what XLA's op yields.
// CHECK-LABEL: @to_wider_integers(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<{{\[+}}1], [2]]], {{\[+}}3], [-4]]]]> : tensor<2x1x2x1xi8>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Identity"(%[[CST_0]]) : (tensor<2x1x2x1xi8>) -> tensor<2x1x2x1xi8>
// CHECK-NEXT: %[[V1:.*]] = "tf.Cast"(%[[V0]]) : (tensor<2x1x2x1xi8>) -> tensor<2x1x2x1xi32>
// CHECK-NEXT: %[[V2:.*]] = "tf.Cast"(%[[V1]]) : (tensor<2x1x2x1xi32>) -> tensor<2x1x2x1xf32>
// CHECK-NEXT: %[[V3:.*]] = "tf.Cast"(%arg0) : (tensor<1x2x1x2xi8>) -> tensor<1x2x1x2xi32>
// CHECK-NEXT: %[[V4:.*]] = "tf.Sub"(%[[V3]], %[[CST]])
// CHECK-NEXT: %[[V5:.*]] = "tf.Cast"(%[[V4]]) : (tensor<1x2x1x2xi32>) -> tensor<1x2x1x2xf32>
// CHECK-NEXT: %[[V6:.*]] = "tf.DepthwiseConv2dNative"(%[[V5]], %[[V2]]) <{padding = "VALID", strides = [1, 1, 1, 1]}>
// CHECK-NEXT: %[[V7:.*]] = "tf.Cast"(%[[V6]]) : (tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xi64>
// CHECK-NEXT: return %[[V7]] :
func.func @to_wider_integers(%x: tensor<1x2x1x2xi8>) -> tensor<1x1x1x2xi64> {
  %stored = "tf.Const"() {value = dense<[[[[1], [2]]], [[[3], [-4]]]]> : tensor<2x1x2x1xi8>} : () -> tensor<2x1x2x1xi8>
  %kept = "tf.Identity"(%stored) : (tensor<2x1x2x1xi8>) -> tensor<2x1x2x1xi8>
  %wide_weights = "tf.Cast"(%kept) : (tensor<2x1x2x1xi8>) -> tensor<2x1x2x1xi32>
  %weights = "tf.Cast"(%wide_weights) : (tensor<2x1x2x1xi32>) -> tensor<2x1x2x1xf32>
  %zero_point = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %wide = "tf.Cast"(%x) : (tensor<1x2x1x2xi8>) -> tensor<1x2x1x2xi32>
  %centered = "tf.Sub"(%wide, %zero_point) : (tensor<1x2x1x2xi32>, tensor<i32>) -> tensor<1x2x1x2xi32>
  %input = "tf.Cast"(%centered) : (tensor<1x2x1x2xi32>) -> tensor<1x2x1x2xf32>
  %sums = "tf.DepthwiseConv2dNative"(%input, %weights) {padding = "VALID", strides = [1, 1, 1, 1]}
      : (tensor<1x2x1x2xf32>, tensor<2x1x2x1xf32>) -> tensor<1x1x1x2xf32>
  %0 = "tf.Cast"(%sums) : (tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xi64>
  return %0 : tensor<1x1x1x2xi64>
}
