// RUN: opt-tool --stablehlo-aggressive-folder=fold-op-element-limit=4 --verify-results %s | FileCheck %s
// RUN: opt-tool --stablehlo-target-independent-optimization=optimize-float=false %s | FileCheck %s --check-prefix=INTEGERS

// INTEGERS-LABEL: @small(
// INTEGERS: stablehlo.sqrt
// CHECK-LABEL: func.func @small() -> (tensor<2xf32>, tensor<2xi32>, tensor<1000xi32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
// CHECK-NEXT:    %[[C_0:[^ ,]+]] = stablehlo.constant dense<9> : tensor<1000xi32>
// CHECK-NEXT:    return %[[CST]], %[[C]], %[[C_0]] : tensor<2xf32>, tensor<2xi32>, tensor<1000xi32>
// CHECK-NEXT:  }
func.func @small() -> (tensor<2xf32>, tensor<2xi32>, tensor<1000xi32>) {
  %0 = stablehlo.constant dense<[4.0, 9.0]> : tensor<2xf32>
  %1 = stablehlo.sqrt %0 : tensor<2xf32>
  %2 = stablehlo.convert %1 : (tensor<2xf32>) -> tensor<2xi32>
  %3 = stablehlo.constant dense<3> : tensor<i32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<i32>) -> tensor<1000xi32>
  %5 = stablehlo.multiply %4, %4 : tensor<1000xi32>
  return %1, %2, %5 : tensor<2xf32>, tensor<2xi32>, tensor<1000xi32>
}

// Over the limit, outside the domain, by zero, no integer, and shorter as it is.
// CHECK-LABEL: func.func @left_alone() -> (tensor<5xi32>, tensor<f32>, tensor<i32>, tensor<i32>, tensor<3xi32>) {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<-1.500000e+00> : tensor<f32>
// CHECK-NEXT:    %[[C_0:[^ ,]+]] = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.negate %[[C_0]] : tensor<5xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.log %[[CST]] : tensor<f32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.divide %[[C]], %[[C]] : tensor<i32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.convert %[[CST]] : (tensor<f32>) -> tensor<i32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = stablehlo.iota dim = 0 : tensor<3xi32>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V3]], %[[V4]] : tensor<5xi32>, tensor<f32>, tensor<i32>, tensor<i32>, tensor<3xi32>
// CHECK-NEXT:  }
func.func @left_alone() -> (tensor<5xi32>, tensor<f32>, tensor<i32>, tensor<i32>, tensor<3xi32>) {
  %0 = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %1 = stablehlo.negate %0 : tensor<5xi32>
  %2 = stablehlo.constant dense<-1.5> : tensor<f32>
  %3 = stablehlo.log %2 : tensor<f32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %4 = stablehlo.divide %zero, %zero : tensor<i32>
  %5 = stablehlo.convert %2 : (tensor<f32>) -> tensor<i32>
  %6 = stablehlo.iota dim = 0 : tensor<3xi32>
  return %1, %3, %4, %5, %6 : tensor<5xi32>, tensor<f32>, tensor<i32>, tensor<i32>, tensor<3xi32>
}

// CHECK-LABEL: func.func @splats_and_sizes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xi32>, %[[ARG1:[^ ,]+]]: tensor<i32>) -> (tensor<9xi32>, tensor<2xi32>, tensor<3xi32>, tensor<i1>) {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<true> : tensor<i1>
// CHECK-NEXT:    %[[C_0:[^ ,]+]] = stablehlo.constant dense<7> : tensor<2xi32>
// CHECK-NEXT:    %[[C_1:[^ ,]+]] = stablehlo.constant dense<7> : tensor<6xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.concatenate %[[C_1]], %[[ARG0]], dim = 0 : (tensor<6xi32>, tensor<3xi32>) -> tensor<9xi32>
// CHECK-NEXT:    return %[[V0]], %[[C_0]], %[[ARG0]], %[[C]] : tensor<9xi32>, tensor<2xi32>, tensor<3xi32>, tensor<i1>
// CHECK-NEXT:  }
func.func @splats_and_sizes(%x: tensor<3xi32>, %at: tensor<i32>) -> (tensor<9xi32>, tensor<2xi32>, tensor<3xi32>, tensor<i1>) {
  %sevens = stablehlo.constant dense<7> : tensor<3xi32>
  %0 = stablehlo.concatenate %sevens, %sevens, %x, dim = 0 : (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<9xi32>
  %1 = stablehlo.dynamic_slice %sevens, %at, sizes = [2] : (tensor<3xi32>, tensor<i32>) -> tensor<2xi32>
  %size = stablehlo.get_dimension_size %x, dim = 0 : (tensor<3xi32>) -> tensor<i32>
  %2 = stablehlo.set_dimension_size %x, %size, dim = 0 : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
  %all = stablehlo.constant dense<true> : tensor<8xi1>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %3 = stablehlo.reduce(%all init: %true) applies stablehlo.and across dimensions = [0] : (tensor<8xi1>, tensor<i1>) -> tensor<i1>
  return %0, %1, %2, %3 : tensor<9xi32>, tensor<2xi32>, tensor<3xi32>, tensor<i1>
}

// CHECK-LABEL: func.func @control_flow(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.negate %[[ARG0]] : tensor<f32>
// CHECK-NEXT:    return %[[V0]] : tensor<f32>
// CHECK-NEXT:  }
func.func @control_flow(%x: tensor<f32>) -> tensor<f32> {
  %false = stablehlo.constant dense<false> : tensor<i1>
  %0 = "stablehlo.if"(%false) ({ stablehlo.return %x : tensor<f32> }, {
    %negated = stablehlo.negate %x : tensor<f32>
    stablehlo.return %negated : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  %1 = stablehlo.while(%y = %0) : tensor<f32> cond { stablehlo.return %false : tensor<i1> } do { stablehlo.return %x : tensor<f32> }
  %beyond = stablehlo.constant dense<5> : tensor<i32>
  %2 = "stablehlo.case"(%beyond) ({ stablehlo.return %x : tensor<f32> }, { stablehlo.return %1 : tensor<f32> }) : (tensor<i32>) -> tensor<f32>
  return %2 : tensor<f32>
}

// CHECK-LABEL: func.func @effects_in_another_branch(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.sine %[[ARG0]] : tensor<f32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "stablehlo.case"(%[[C]]) ({
// CHECK-NEXT:      stablehlo.return %[[CST]] : tensor<f32>
// CHECK-NEXT:    }, {
// CHECK-NEXT:      stablehlo.custom_call @log(%[[ARG0]]) {has_side_effect = true} : (tensor<f32>) -> ()
// CHECK-NEXT:      stablehlo.return %[[ARG0]] : tensor<f32>
// CHECK-NEXT:    }) : (tensor<i32>) -> tensor<f32>
// CHECK-NEXT:    return %[[V0]] : tensor<f32>
// CHECK-NEXT:  }
func.func @effects_in_another_branch(%x: tensor<f32>) -> tensor<f32> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %0 = "stablehlo.case"(%first) ({
    %sine = stablehlo.sine %x : tensor<f32>
    stablehlo.return %sine : tensor<f32>
  }, {
    stablehlo.custom_call @log(%x) {has_side_effect = true} : (tensor<f32>) -> ()
    stablehlo.return %x : tensor<f32>
  }) : (tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}
