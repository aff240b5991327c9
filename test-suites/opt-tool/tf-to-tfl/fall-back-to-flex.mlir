// RUN: opt-tool --quant-raise-flex-fallback %s | FileCheck %s
// RUN: opt-tool --quant-raise-flex-fallback --tfl-lift-tflite-flex-ops %s | FileCheck %s --check-prefix=BACK
// CHECK-NOT: {{tfl.custom|tf.Identity}}
// CHECK: "tf.Relu"
// CHECK: custom_code = "FlexCumsum"
// BACK-NOT: tfl.custom
// BACK: "tf.Cumsum"(%arg0, %{{.*}}) <{exclusive = true}>
// BACK-NOT: tfl.custom

func.func @layer_stays(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = "tf.Const"() {value = dense<[[-1.25, 1.25], [0.25, -0.75]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %1 = "tf.Identity"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = "tf.MatMul"(%x, %1) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %3 = "tf.Const"() {value = dense<[0.25, -0.75]> : tensor<2xf32>} : () -> tensor<2xf32>
  %4 = "tf.BiasAdd"(%2, %3) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %5 = "tf.Relu"(%4) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %5 : tensor<3x2xf32>
}

func.func @other_op(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Cumsum"(%x, %0) {exclusive = true} : (tensor<3xf32>, tensor<i32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}
