// RUN: opt-tool --tfl-tac-pipeline=device-specs=NNAPI --verify-results %s | FileCheck %s
// CHECK: tfl.sub
// CHECK-NEXT: tfl.mul
// CHECK-NEXT: "tfl.concatenation"
// CHECK-NEXT: "tfl.reshape"

func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<2x4xf32> {
  %0 = "tfl.squared_difference"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.pack"(%0, %y) {axis = 0 : i32, values_count = 2 : i32} : (tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}
