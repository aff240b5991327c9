// RUN: opt-tool %s --tf-legalize-to-stablehlo --verify-results | FileCheck %s
// RUN: not opt-tool %s --tf-legalize-to-stablehlo --verify-results --upstream-faults 2>&1 | FileCheck %s --check-prefix=FAULT
// FAULT: 1 differs

// The fault crossed-clip.
// CHECK-LABEL: @crossing(
// CHECK: stablehlo.maximum
// CHECK: stablehlo.clamp
func.func @crossing(%a: tensor<4xf32>, %b: tensor<f32>, %c: tensor<f32>) -> tensor<4xf32> {
  %0 = "tf.ClipByValue"(%a, %b, %c) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @in_order(
// CHECK-NOT: stablehlo.maximum
// CHECK: stablehlo.clamp
func.func @in_order(%a: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = "tf.Const"() {value = dense<-1.0> : tensor<f32>} : () -> tensor<f32>
  %c1 = "tf.Const"() {value = dense<2.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.ClipByValue"(%a, %c0, %c1) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
