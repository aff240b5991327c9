// RUN: opt-tool --tfl-optimize --verify-results %s | FileCheck %s

// Keras's epsilon is not the kernel's. A factor makes up for that, and goes into the layer.
// CHECK-LABEL: @own_epsilon
// CHECK: dense<{{.*}}0.00316227763
// CHECK: tfl.fully_connected
// CHECK-NEXT: tfl.l2_normalization
// CHECK-NEXT: return
func.func @own_epsilon(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %weights = arith.constant dense<[[1.0, 2.0], [-3.0, 0.5]]> : tensor<2x2xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %axis = arith.constant dense<-1> : tensor<i32>
  %epsilon = arith.constant dense<1.0e-7> : tensor<f32>
  %0 = "tfl.fully_connected"(%x, %weights, %none) {fused_activation_function = "NONE", keep_num_dims = false,
      weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, none) -> tensor<1x2xf32>
  %1 = "tfl.square"(%0) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %2 = "tfl.sum"(%1, %axis) {keep_dims = true} : (tensor<1x2xf32>, tensor<i32>) -> tensor<1x1xf32>
  %3 = "tfl.maximum"(%2, %epsilon) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
  %4 = "tfl.rsqrt"(%3) : (tensor<1x1xf32>) -> tensor<1x1xf32>
  %5 = tfl.mul(%0, %4) <{fused_activation_function = "NONE"}> : (tensor<1x2xf32>, tensor<1x1xf32>) -> tensor<1x2xf32>
  return %5 : tensor<1x2xf32>
}
