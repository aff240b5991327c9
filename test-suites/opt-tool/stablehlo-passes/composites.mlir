// RUN: opt-tool --stablehlo-wrap-in-composite='op-names=stablehlo.multiply,stablehlo.if version=2' --verify-results %s | FileCheck %s
// RUN: opt-tool --stablehlo-wrap-in-composite=op-names=stablehlo.multiply,stablehlo.if \
// RUN:   --stablehlo-legalize-composite-to-call=except=stablehlo.if %s | FileCheck %s --check-prefix=CALLS
// CALLS: call @stablehlo.multiply.impl(%arg0, %arg0)
// CALLS: stablehlo.composite "stablehlo.if"
// RUN: not opt-tool --stablehlo-wrap-in-composite=op-names=stablehlo.mul %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: op-names has the unknown op 'stablehlo.mul'

// What a region captures becomes an operand.
// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<i1>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.composite "stablehlo.multiply" %[[ARG0]], %[[ARG0]] {decomposition = @stablehlo.multiply.impl, version = 2 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.composite "stablehlo.if" %[[ARG1]], %[[V0]], %[[ARG0]] {decomposition = @stablehlo.if.impl, version = 2 : i32} : (tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @stablehlo.if.impl(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<2xf32>, %[[ARG2:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "stablehlo.if"(%[[ARG0]]) ({
// CHECK-NEXT:      stablehlo.return %[[ARG1]] : tensor<2xf32>
// CHECK-NEXT:    }, {
// CHECK-NEXT:      stablehlo.return %[[ARG2]] : tensor<2xf32>
// CHECK-NEXT:    }) : (tensor<i1>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @stablehlo.multiply.impl(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.multiply %[[ARG0]], %[[ARG1]] : tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @main(%x: tensor<2xf32>, %p: tensor<i1>) -> tensor<2xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<2xf32>
  %1 = "stablehlo.if"(%p) ({ stablehlo.return %0 : tensor<2xf32> }, { stablehlo.return %x : tensor<2xf32> }) : (tensor<i1>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
