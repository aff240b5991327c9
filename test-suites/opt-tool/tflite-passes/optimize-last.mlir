// RUN: opt-tool --tfl-optimize-last --verify-results %s | FileCheck %s

// Its factor would be 1e6, and an input of 1e14 would then give 0.
// CHECK-LABEL: @tiny_epsilon
// CHECK: "tfl.square"(%arg0)
// CHECK-NOT: tfl.l2_normalization
func.func @tiny_epsilon(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %axis = arith.constant dense<-1> : tensor<i32>
  %epsilon = arith.constant dense<1.0e-24> : tensor<f32>
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.sum"(%0, %axis) {keep_dims = true} : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x1xf32>
  %2 = "tfl.maximum"(%1, %epsilon) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "tfl.rsqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = tfl.mul(%x, %3) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: @large_epsilon
// CHECK: tfl.mul(%arg0
// CHECK-NEXT: tfl.l2_normalization
func.func @large_epsilon(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %axis = arith.constant dense<-1> : tensor<i32>
  %epsilon = arith.constant dense<1.0e-4> : tensor<f32>
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.sum"(%0, %axis) {keep_dims = true} : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x1xf32>
  %2 = "tfl.maximum"(%1, %epsilon) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "tfl.rsqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = tfl.mul(%x, %3) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: @no_epsilon
// CHECK: tfl.rsqrt
func.func @no_epsilon(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %axis = arith.constant dense<-1> : tensor<i32>
  %epsilon = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.sum"(%0, %axis) {keep_dims = true} : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x1xf32>
  %2 = "tfl.maximum"(%1, %epsilon) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "tfl.rsqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = tfl.mul(%x, %3) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: @added_epsilon
// CHECK: tfl.rsqrt
func.func @added_epsilon(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %axis = arith.constant dense<-1> : tensor<i32>
  %epsilon = arith.constant dense<1.0e-7> : tensor<f32>
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.sum"(%0, %axis) {keep_dims = true} : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x1xf32>
  %2 = tfl.add(%1, %epsilon) <{fused_activation_function = "NONE"}> : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "tfl.rsqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = tfl.mul(%x, %3) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: @unit_axis
// CHECK-NEXT: dense<[1, 2]>
// CHECK-NEXT: "tfl.mean"(%arg0
func.func @unit_axis(%x: tensor<1x1x4x3xf32>) -> tensor<1x3xf32> {
  %shape = arith.constant dense<[1, 4, 3]> : tensor<3xi32>
  %axis = arith.constant dense<-2> : tensor<i32>
  %0 = "tfl.reshape"(%x, %shape) : (tensor<1x1x4x3xf32>, tensor<3xi32>) -> tensor<1x4x3xf32>
  %1 = "tfl.mean"(%0, %axis) {keep_dims = false} : (tensor<1x4x3xf32>, tensor<i32>) -> tensor<1x3xf32>
  return %1 : tensor<1x3xf32>
}

// CHECK-LABEL: @merged_axes
// CHECK: tfl.reshape
func.func @merged_axes(%x: tensor<1x2x2x3xf32>) -> tensor<1x3xf32> {
  %shape = arith.constant dense<[1, 4, 3]> : tensor<3xi32>
  %axis = arith.constant dense<-2> : tensor<i32>
  %0 = "tfl.reshape"(%x, %shape) : (tensor<1x2x2x3xf32>, tensor<3xi32>) -> tensor<1x4x3xf32>
  %1 = "tfl.mean"(%0, %axis) {keep_dims = false} : (tensor<1x4x3xf32>, tensor<i32>) -> tensor<1x3xf32>
  return %1 : tensor<1x3xf32>
}
