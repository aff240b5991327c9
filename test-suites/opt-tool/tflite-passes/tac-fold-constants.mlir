// RUN: opt-tool --tfl-fold-constants-to-subgraph %s | FileCheck %s --check-prefixes=CHECK,INTS
// RUN: opt-tool --tfl-fold-constants-to-subgraph=fold-all-constants %s | FileCheck %s --check-prefixes=CHECK,ALL

func.func @main() {
  %one = arith.constant dense<1> : tensor<i32>
  %two = arith.constant dense<2> : tensor<i32>
  %half = arith.constant dense<0.5> : tensor<f32>
  %0:3 = call @part(%one, %one, %half) : (tensor<i32>, tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<i32>, tensor<f32>)
  %1:3 = call @part(%one, %two, %half) : (tensor<i32>, tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<i32>, tensor<f32>)
  return
}

// The calls disagree on the second argument.
// CHECK-LABEL: func private @part
// ALL: %[[HALF:.*]] = arith.constant dense<5.000000e-01>
// CHECK: %[[ONE:.*]] = arith.constant dense<1>
// INTS: return %[[ONE]], %arg1, %arg2
// ALL: return %[[ONE]], %arg1, %[[HALF]]
func.func private @part(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<f32>) -> (tensor<i32>, tensor<i32>, tensor<f32>) {
  return %a, %b, %c : tensor<i32>, tensor<i32>, tensor<f32>
}
