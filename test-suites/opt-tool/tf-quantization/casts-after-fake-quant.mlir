// RUN: opt-tool --tf-to-quant %s | FileCheck %s

// CHECK-LABEL: func.func @range_through_identity(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.550000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[ARG0]], %[[CST_0]], %[[CST]]) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "quantfork.qcast"(%[[V0]]) : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.0099999998130050355:-128>>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "quantfork.dcast"(%[[V1]]) : (tensor<4x!quant.uniform<i8:f32, 0.0099999998130050355:-128>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @range_through_identity(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Identity"(%0) : (tensor<f32>) -> tensor<f32>
  %2 = "tf.Const"() {value = dense<2.55> : tensor<f32>} : () -> tensor<f32>
  %3 = "tf.Identity"(%2) : (tensor<f32>) -> tensor<f32>
  %4 = "tf.FakeQuantWithMinMaxVars"(%x, %1, %3) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// CHECK-LABEL: func.func @unknown_range(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<f32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.550000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.FakeQuantWithMinMaxVars"(%[[ARG0]], %[[ARG1]], %[[CST]]) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @unknown_range(%x: tensor<4xf32>, %least: tensor<f32>) -> tensor<4xf32> {
  %0 = "tf.Const"() {value = dense<2.55> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.FakeQuantWithMinMaxVars"(%x, %least, %0) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
