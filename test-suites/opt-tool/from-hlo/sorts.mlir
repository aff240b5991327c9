// Sorts of any kind, and comparisons in total order.
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --tfl-legalize-hlo=sorts=true --verify-results | FileCheck %s
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --tf-legalize-hlo=sorts=true --verify-results | FileCheck %s

// CHECK-LABEL: @columns(
// CHECK: {{topk_v2|TopKV2}}
// CHECK-NOT: {{topk_v2|TopKV2|mhlo}}
func.func @columns(%x0: tensor<5x2x3xi32>, %x1: tensor<5x2x3xf32>) -> (tensor<5x2x3xi32>, tensor<5x2x3xf32>) {
  %sorted:2 = "stablehlo.sort"(%x0, %x1) <{dimension = 0, is_stable = true}> ({
  ^bb0(%a0: tensor<i32>, %b0: tensor<i32>, %a1: tensor<f32>, %b1: tensor<f32>):
    %before = stablehlo.compare LT, %a0, %b0 : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) : (tensor<5x2x3xi32>, tensor<5x2x3xf32>) -> (tensor<5x2x3xi32>, tensor<5x2x3xf32>)
  return %sorted#0, %sorted#1 : tensor<5x2x3xi32>, tensor<5x2x3xf32>
}

// CHECK-LABEL: @swapped(
// CHECK: {{topk_v2|TopKV2}}
// CHECK-NOT: {{topk_v2|TopKV2|mhlo}}
func.func @swapped(%x0: tensor<2x9xf32>, %x1: tensor<2x9xi1>) -> (tensor<2x9xf32>, tensor<2x9xi1>) {
  %sorted:2 = "stablehlo.sort"(%x0, %x1) <{dimension = 1, is_stable = true}> ({
  ^bb0(%a0: tensor<f32>, %b0: tensor<f32>, %a1: tensor<i1>, %b1: tensor<i1>):
    %before = stablehlo.compare LT, %b0, %a0 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) : (tensor<2x9xf32>, tensor<2x9xi1>) -> (tensor<2x9xf32>, tensor<2x9xi1>)
  return %sorted#0, %sorted#1 : tensor<2x9xf32>, tensor<2x9xi1>
}

// CHECK-LABEL: @halves(
// CHECK: {{topk_v2|TopKV2}}
// CHECK-NOT: {{topk_v2|TopKV2|mhlo}}
func.func @halves(%x0: tensor<9xf16>) -> (tensor<9xf16>) {
  %sorted:1 = "stablehlo.sort"(%x0) <{dimension = 0, is_stable = true}> ({
  ^bb0(%a0: tensor<f16>, %b0: tensor<f16>):
    %before = stablehlo.compare GT, %a0, %b0, TOTALORDER : (tensor<f16>, tensor<f16>) -> tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) : (tensor<9xf16>) -> (tensor<9xf16>)
  return %sorted#0 : tensor<9xf16>
}

// JAX makes the two zeros one.
// CHECK-LABEL: @computed_key(
// CHECK: {{topk_v2|TopKV2}}
// CHECK-NOT: {{topk_v2|TopKV2|mhlo}}
func.func @computed_key(%x0: tensor<2x9xf32>, %x1: tensor<2x9xi32>) -> (tensor<2x9xf32>, tensor<2x9xi32>) {
  %sorted:2 = "stablehlo.sort"(%x0, %x1) <{dimension = -1, is_stable = true}> ({
  ^bb0(%a0: tensor<f32>, %b0: tensor<f32>, %a1: tensor<i32>, %b1: tensor<i32>):
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %a_is_zero = stablehlo.compare EQ, %a0, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %a = stablehlo.select %a_is_zero, %zero, %a0 : tensor<i1>, tensor<f32>
    %b_is_zero = stablehlo.compare EQ, %b0, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %b = stablehlo.select %b_is_zero, %zero, %b0 : tensor<i1>, tensor<f32>
    %before = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) : (tensor<2x9xf32>, tensor<2x9xi32>) -> (tensor<2x9xf32>, tensor<2x9xi32>)
  return %sorted#0, %sorted#1 : tensor<2x9xf32>, tensor<2x9xi32>
}

// CHECK-LABEL: @two_keys(
// CHECK-COUNT-2: {{topk_v2|TopKV2}}
// CHECK-NOT: mhlo
func.func @two_keys(%x0: tensor<12xi1>, %x1: tensor<12xui32>) -> (tensor<12xi1>, tensor<12xui32>) {
  %sorted:2 = "stablehlo.sort"(%x0, %x1) <{dimension = 0, is_stable = true}> ({
  ^bb0(%a0: tensor<i1>, %b0: tensor<i1>, %a1: tensor<ui32>, %b1: tensor<ui32>):
    %less = stablehlo.compare LT, %a0, %b0 : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %tied = stablehlo.compare EQ, %a0, %b0 : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %next = stablehlo.compare GT, %a1, %b1 : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
    %decided = stablehlo.and %tied, %next : tensor<i1>
    %before = stablehlo.or %less, %decided : tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) : (tensor<12xi1>, tensor<12xui32>) -> (tensor<12xi1>, tensor<12xui32>)
  return %sorted#0, %sorted#1 : tensor<12xi1>, tensor<12xui32>
}

// CHECK-LABEL: @unlike_sides(
// CHECK: mhlo.sort
func.func @unlike_sides(%x0: tensor<4xi32>) -> (tensor<4xi32>) {
  %sorted:1 = "stablehlo.sort"(%x0) <{dimension = 0, is_stable = true}> ({
  ^bb0(%a0: tensor<i32>, %b0: tensor<i32>):
    %size = stablehlo.abs %a0 : tensor<i32>
    %before = stablehlo.compare LT, %size, %b0 : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) : (tensor<4xi32>) -> (tensor<4xi32>)
  return %sorted#0 : tensor<4xi32>
}

// CHECK-LABEL: @total_order(
// CHECK: {{tfl.bitcast|tf.Bitcast}}
// CHECK-NOT: mhlo
func.func @total_order(%a: tensor<16xf32>, %b: tensor<16xf32>) -> tensor<16xi1> {
  %0 = stablehlo.compare LE, %a, %b, TOTALORDER : (tensor<16xf32>, tensor<16xf32>) -> tensor<16xi1>
  return %0 : tensor<16xi1>
}
