// RUN: opt-tool --stablehlo-refine-arguments='types=tensor<3x4xf32>' --stablehlo-refine-shapes --stablehlo-canonicalize-dynamism \
// RUN:   --stablehlo-check-shape-assertions --verify-results %s | FileCheck %s
// RUN: not opt-tool --stablehlo-refine-arguments='types=tensor<1x4xf32>' --stablehlo-refine-shapes \
// RUN:   --stablehlo-check-shape-assertions %s 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: error: needs 2 rows, but has 1
// RUN: not opt-tool --stablehlo-check-shape-assertions %s 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: error: expects static assert_what
// RUN: not opt-tool --stablehlo-refine-arguments='types=tensor<3x5xf32>' %s 2>&1 | FileCheck %s --check-prefix=MISFIT
// MISFIT: invalid refinement for argument 0, refinement dimension sizes must match
// RUN: not opt-tool --stablehlo-refine-arguments='types=tensor<3x4xf32>x' %s 2>&1 | FileCheck %s --check-prefix=TEXT
// TEXT: Invalid type string

// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x4xf32>) -> (tensor<23xf32>, tensor<3x4xf32>, tensor<3x3xf32>) {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[C_0:[^ ,]+]] = stablehlo.constant dense<3> : tensor<i32>
// CHECK-NEXT:    %[[C_1:[^ ,]+]] = stablehlo.constant dense<2> : tensor<i32>
// CHECK-NEXT:    %[[C_2:[^ ,]+]] = stablehlo.constant dense<true> : tensor<i1>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = call @flatten(%[[ARG0]]) : (tensor<3x4xf32>) -> tensor<23xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]]:2 = stablehlo.while(%[[ITERARG:[^ ,]+]] = %[[C]], %[[ITERARG_3:[^ ,]+]] = %[[ARG0]]) : tensor<i32>, tensor<3x4xf32>
// CHECK-NEXT:    cond {
// CHECK-NEXT:      %[[V3:[^ ,]+]] = stablehlo.compare  LT, %[[ITERARG]], %[[C_1]] : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:      stablehlo.return %[[V3]] : tensor<i1>
// CHECK-NEXT:    } do {
// CHECK-NEXT:      %[[V3:[^ ,]+]] = stablehlo.composite "example.sine" %[[ITERARG_3]] {decomposition = @sine} : (tensor<3x4xf32>) -> tensor<3x4xf32>
// CHECK-NEXT:      stablehlo.return %[[C_1]], %[[V3]] : tensor<i32>, tensor<3x4xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.dot_general %[[ARG0]], %[[ARG0]], contracting_dims = [1] x [1] : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x3xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]]#1, %[[V2]] : tensor<23xf32>, tensor<3x4xf32>, tensor<3x3xf32>
// CHECK-NEXT:  }
func.func @main(%x: tensor<?x4xf32>) -> (tensor<?xf32>, tensor<?x4xf32>, tensor<?x?xf32>) {
  %rows = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x4xf32>) -> tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %enough = stablehlo.compare GE, %rows, %two : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%enough, %rows) {error_message = "needs 2 rows, but has {0}", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
  %flat = call @flatten(%rows, %x) : (tensor<i32>, tensor<?x4xf32>) -> tensor<?xf32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %loop:2 = stablehlo.while(%i = %zero, %y = %x) : tensor<i32>, tensor<?x4xf32>
  cond {
    %more = stablehlo.compare LT, %i, %two : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %halved = stablehlo.composite "example.sine" %y {decomposition = @sine} : (tensor<?x4xf32>) -> tensor<?x4xf32>
    stablehlo.return %two, %halved : tensor<i32>, tensor<?x4xf32>
  }
  %gram = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1] : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x?xf32>
  return %flat, %loop#1, %gram : tensor<?xf32>, tensor<?x4xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: func.func private @flatten(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x4xf32>) -> tensor<23xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<5.000000e-01> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.reshape %[[ARG0]] : (tensor<3x4xf32>) -> tensor<12xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.iota dim = 0 : tensor<12xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.broadcast_in_dim %[[CST]], dims = [] : (tensor<f32>) -> tensor<12xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.add %[[V0]], %[[V1]] : tensor<12xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = stablehlo.multiply %[[V3]], %[[V2]] : tensor<12xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = stablehlo.slice %[[V4]] [1:12] : (tensor<12xf32>) -> tensor<11xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = stablehlo.pad %[[V5]], %[[CST]], low = [1], high = [1], interior = [1] : (tensor<11xf32>, tensor<f32>) -> tensor<23xf32>
// CHECK-NEXT:    return %[[V6]] : tensor<23xf32>
// CHECK-NEXT:  }
func.func private @flatten(%rows: tensor<i32>, %x: tensor<?x4xf32>) -> tensor<?xf32> {
  %four = stablehlo.constant dense<4> : tensor<i32>
  %count = stablehlo.multiply %rows, %four : tensor<i32>
  %shape = stablehlo.reshape %count : (tensor<i32>) -> tensor<1xi32>
  %flat = stablehlo.dynamic_reshape %x, %shape : (tensor<?x4xf32>, tensor<1xi32>) -> tensor<?xf32>
  %steps = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  %half = stablehlo.constant dense<0.5> : tensor<f32>
  %halves = stablehlo.dynamic_broadcast_in_dim %half, %shape, dims = [] : (tensor<f32>, tensor<1xi32>) -> tensor<?xf32>
  %sum = stablehlo.add %flat, %steps : tensor<?xf32>
  %product = stablehlo.multiply %sum, %halves : tensor<?xf32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %rest = stablehlo.real_dynamic_slice %product, %one, %shape, %one : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  %padded = stablehlo.dynamic_pad %rest, %half, %one, %one, %one : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %padded : tensor<?xf32>
}

// CHECK-LABEL: func.func private @sine(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x4xf32>) -> tensor<3x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.sine %[[ARG0]] : tensor<3x4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3x4xf32>
// CHECK-NEXT:  }
func.func private @sine(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = stablehlo.sine %x : tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
