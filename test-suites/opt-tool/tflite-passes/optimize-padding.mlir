// Some of LiteRT's kernels skip their own padding, so zeros are left to a convolution only if its weights are finite.
// RUN: opt-tool --tfl-optimize --verify-results %s | FileCheck %s --check-prefixes=CHECK,RIGHT
// The fault skipped-padding fuses them all.
// RUN: opt-tool --tfl-optimize --upstream-faults %s | not grep tfl.pad
// RUN: opt-tool %s --run --entry own_padding | FileCheck %s --check-prefix=KERNEL
!x = tensor<1x1x1x2xf32>
!padded = tensor<1x1x2x2xf32>
!w = tensor<1x1x2x2xf32>

// CHECK-LABEL: @infinite(
// RIGHT: tfl.pad
func.func @infinite(%x: !x) -> !x {
  %w = arith.constant dense<[[[[0.0, 0.0], [1.0, 0x7F800000]]]]> : !w
  %bias = arith.constant dense<0.0> : tensor<2xf32>
  %edges = arith.constant dense<[[0, 0], [0, 0], [0, 1], [0, 0]]> : tensor<4x2xi32>
  %padded = "tfl.pad"(%x, %edges) : (!x, tensor<4x2xi32>) -> !padded
  %0 = "tfl.depthwise_conv_2d"(%padded, %w, %bias) {padding = "VALID", depth_multiplier = 1 : i32,
      dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32,
      fused_activation_function = "NONE"} : (!padded, !w, tensor<2xf32>) -> !x
  return %0 : !x
}

// CHECK-LABEL: @unknown(
// RIGHT: tfl.pad
func.func @unknown(%x: !x, %w: !w) -> !x {
  %bias = arith.constant dense<0.0> : tensor<2xf32>
  %edges = arith.constant dense<[[0, 0], [0, 0], [0, 1], [0, 0]]> : tensor<4x2xi32>
  %padded = "tfl.pad"(%x, %edges) : (!x, tensor<4x2xi32>) -> !padded
  %0 = "tfl.depthwise_conv_2d"(%padded, %w, %bias) {padding = "VALID", depth_multiplier = 1 : i32,
      dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32,
      fused_activation_function = "NONE"} : (!padded, !w, tensor<2xf32>) -> !x
  return %0 : !x
}

// CHECK-LABEL: @own_padding(
// KERNEL: 0.0, NaN]
func.func @own_padding(%x: !x) -> !x {
  %w = arith.constant dense<[[[[0.0, 0.0], [1.0, 0x7F800000]]]]> : !w
  %bias = arith.constant dense<0.0> : tensor<2xf32>
  %0 = "tfl.depthwise_conv_2d"(%x, %w, %bias) {padding = "SAME", depth_multiplier = 1 : i32,
      dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32,
      fused_activation_function = "NONE"} : (!x, !w, tensor<2xf32>) -> !x
  return %0 : !x
}
