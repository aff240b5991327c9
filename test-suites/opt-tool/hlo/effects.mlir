// RUN: opt-tool --split-input-file --inline --cse %s | FileCheck %s

// CHECK-LABEL: @only_declared_purity_is_trusted(
// CHECK-NEXT: %0 = "stablehlo.outfeed"(%arg0, %arg1) <{outfeed_config = ""}> : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
// CHECK-NEXT: return
func.func @only_declared_purity_is_trusted(%x: tensor<f32>, %token: !stablehlo.token) {
  %0 = stablehlo.custom_call @pure(%x) {has_side_effect = false} : (tensor<f32>) -> tensor<f32>
  %1 = stablehlo.custom_call @unknown(%x) : (tensor<f32>) -> tensor<f32>
  %2 = "stablehlo.outfeed"(%x, %token) : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

// CHECK-LABEL: @only_mhlo_operands_are_reordered(
// CHECK-NEXT: %0 = stablehlo.add %arg0, %arg1 : tensor<f32>
// CHECK-NEXT: %1 = stablehlo.add %arg1, %arg0 : tensor<f32>
// CHECK-NEXT: %2 = mhlo.add %arg0, %arg1 : tensor<f32>
// CHECK-NEXT: return %0, %1, %2, %2 : tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>
func.func @only_mhlo_operands_are_reordered(%a: tensor<f32>, %b: tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) {
  %0 = stablehlo.add %a, %b : tensor<f32>
  %1 = stablehlo.add %b, %a : tensor<f32>
  %2 = mhlo.add %a, %b : tensor<f32>
  %3 = mhlo.add %b, %a : tensor<f32>
  return %0, %1, %2, %3 : tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>
}

// -----

// CHECK-LABEL: @calls_in_regions_are_inlined(
// CHECK-NEXT: %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @calls_in_regions_are_inlined(%x: tensor<4xf32>, %init: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.reduce"(%x, %init) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %1 = func.call @sum(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
func.func private @sum(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.add %a, %b : tensor<f32>
  return %0 : tensor<f32>
}
