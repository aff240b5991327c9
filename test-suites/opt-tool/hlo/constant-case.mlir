// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @index_in_range(
// CHECK-NEXT: %[[V0:.*]] = mhlo.negate %arg0 : tensor<f32>
// CHECK-NEXT: return %[[V0]]
func.func @index_in_range(%x: tensor<f32>) -> tensor<f32> {
  %index = mhlo.constant dense<0> : tensor<i32>
  %0 = "mhlo.case"(%index) ({
    %1 = mhlo.negate %x : tensor<f32>
    mhlo.return %1 : tensor<f32>
  }, {
    %1 = mhlo.abs %x : tensor<f32>
    mhlo.return %1 : tensor<f32>
  }) : (tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @negative_index_takes_the_last_branch(
// CHECK-NEXT: %[[V0:.*]] = stablehlo.abs %arg0 : tensor<f32>
// CHECK-NEXT: return %[[V0]]
func.func @negative_index_takes_the_last_branch(%x: tensor<f32>) -> tensor<f32> {
  %index = stablehlo.constant dense<-2> : tensor<i32>
  %0 = "stablehlo.case"(%index) ({
    %1 = stablehlo.negate %x : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }, {
    %1 = stablehlo.abs %x : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}
