// RUN: opt-tool %s --stablehlo-process-nchw-tensor --verify-results | FileCheck %s

!t = tensor<1x2x4x4xf32>
!s = tensor<f32>

// CHECK-LABEL: func @layer
// CHECK: stablehlo.transpose %arg0, dims = [0, 2, 3, 1]
// CHECK-NEXT: stablehlo.convolution
// CHECK-NEXT: stablehlo.add
// CHECK-NEXT: stablehlo.maximum
// CHECK-NEXT: window_dimensions = array<i64: 1, 2, 3, 1>
// CHECK: stablehlo.transpose {{.*}}dims = [0, 3, 1, 2]
// CHECK-NEXT: return
func.func @layer(%x: !t) -> tensor<1x2x3x2xf32> {
  %w = stablehlo.constant dense<[[[[1.0]], [[2.0]]], [[[3.0]], [[-4.0]]]]> : tensor<2x2x1x1xf32>
  %b = stablehlo.constant dense<0.5> : !t
  %zero = stablehlo.constant dense<0.0> : !t
  %least = stablehlo.constant dense<0xFF800000> : !s
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (!t, tensor<2x2x1x1xf32>) -> !t
  %1 = stablehlo.add %0, %b : !t
  %2 = stablehlo.maximum %1, %zero : !t
  %3 = "stablehlo.reduce_window"(%2, %least) ({
  ^bb0(%l: !s, %r: !s):
    %4 = stablehlo.maximum %l, %r : !s
    stablehlo.return %4 : !s
  }) {window_dimensions = array<i64: 1, 1, 2, 3>} : (!t, !s) -> tensor<1x2x3x2xf32>
  return %3 : tensor<1x2x3x2xf32>
}

// CHECK-LABEL: func @computed_addend
// CHECK-NEXT: stablehlo.transpose
// CHECK-NEXT: stablehlo.add
func.func @computed_addend(%x: tensor<1x4x4x2xf32>, %y: !t) -> !t {
  %0 = stablehlo.transpose %x, dims = [0, 3, 1, 2] : (tensor<1x4x4x2xf32>) -> !t
  %1 = stablehlo.add %0, %y : !t
  return %1 : !t
}
