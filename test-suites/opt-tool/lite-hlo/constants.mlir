// RUN: opt-tool --constant-fold-broadcast-pass --unfold-splat-constant-pass --shlo-simplify --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @broadcast_operand() -> tensor<2x3xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = mhlo.constant dense<{{\[\[}}10, 20, 30], [80, 100, 120]]> : tensor<2x3xi32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xi32>
// CHECK-NEXT:  }
func.func @broadcast_operand() -> tensor<2x3xi32> {
  %rows = mhlo.constant dense<[10, 20]> : tensor<2xi32>
  %0 = "mhlo.broadcast_in_dim"(%rows) <{broadcast_dimensions = dense<[0]> : tensor<1xi64>}> : (tensor<2xi32>) -> tensor<2x3xi32>
  %1 = mhlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %2 = mhlo.multiply %0, %1 : tensor<2x3xi32>
  return %2 : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @would_grow() -> tensor<2x40000xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = mhlo.constant dense<[10, 20]> : tensor<2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = mhlo.constant dense<3> : tensor<2x40000xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "mhlo.broadcast_in_dim"(%[[V0]]) <{broadcast_dimensions = dense<0> : tensor<1xi64>}> : (tensor<2xi32>) -> tensor<2x40000xi32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = mhlo.multiply %[[V2]], %[[V1]] : tensor<2x40000xi32>
// CHECK-NEXT:    return %[[V3]] : tensor<2x40000xi32>
// CHECK-NEXT:  }
func.func @would_grow() -> tensor<2x40000xi32> {
  %rows = mhlo.constant dense<[10, 20]> : tensor<2xi32>
  %0 = "mhlo.broadcast_in_dim"(%rows) <{broadcast_dimensions = dense<[0]> : tensor<1xi64>}> : (tensor<2xi32>) -> tensor<2x40000xi32>
  %threes = mhlo.constant dense<3> : tensor<2x40000xi32>
  %1 = mhlo.multiply %0, %threes : tensor<2x40000xi32>
  return %1 : tensor<2x40000xi32>
}

// CHECK-LABEL: func.func @splats() -> (tensor<3xi1>, tensor<1x1xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = mhlo.constant dense<2.000000e+00> : tensor<1x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = mhlo.constant dense<true> : tensor<3xi1>
// CHECK-NEXT:    return %[[V1]], %[[V0]] : tensor<3xi1>, tensor<1x1xf32>
// CHECK-NEXT:  }
func.func @splats() -> (tensor<3xi1>, tensor<1x1xf32>) {
  %0 = mhlo.constant dense<true> : tensor<3xi1>
  %1 = mhlo.constant dense<2.0> : tensor<1x1xf32>
  return %0, %1 : tensor<3xi1>, tensor<1x1xf32>
}

// CHECK-LABEL: func.func @divisions(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<[7.500000e-01, -6.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = stablehlo.constant dense<[2.500000e-01, -2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.multiply %[[ARG0]], %[[CST_0]] : tensor<2xf32>
// CHECK-NEXT:    return %[[V0]], %[[CST]] : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @divisions(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %c = stablehlo.constant dense<[4.0, -0.5]> : tensor<2xf32>
  %threes = stablehlo.constant dense<3.0> : tensor<2xf32>
  %0 = stablehlo.divide %x, %c : tensor<2xf32>
  %1 = stablehlo.divide %threes, %c : tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @no_reciprocal(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<[9.999940e-41, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<2> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.divide %[[ARG0]], %[[CST]] : tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.divide %[[ARG1]], %[[C]] : tensor<2xi32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<2xf32>, tensor<2xi32>
// CHECK-NEXT:  }
func.func @no_reciprocal(%x: tensor<2xf32>, %n: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %tiny = stablehlo.constant dense<[1.0e-40, 2.0]> : tensor<2xf32>
  %two = stablehlo.constant dense<2> : tensor<2xi32>
  %0 = stablehlo.divide %x, %tiny : tensor<2xf32>
  %1 = stablehlo.divide %n, %two : tensor<2xi32>
  return %0, %1 : tensor<2xf32>, tensor<2xi32>
}
