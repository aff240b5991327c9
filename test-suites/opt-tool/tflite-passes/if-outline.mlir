// RUN: opt-tool --tfl-if-outline --verify-results %s | FileCheck %s
!v = tensor<2xf32>

// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<2xf32>, %[[ARG2:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.if"(%[[ARG0]]) ({
// CHECK-NEXT:      %[[V1:[^ ,]+]] = func.call @tfl.if_then(%[[ARG1]], %[[ARG2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:      "tfl.yield"(%[[V1]]) : (tensor<2xf32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      %[[V1:[^ ,]+]] = func.call @tfl.if_else(%[[ARG1]], %[[ARG2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:      "tfl.yield"(%[[V1]]) : (tensor<2xf32>) -> ()
// CHECK-NEXT:    }) : (tensor<i1>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @tfl.if_then(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @tfl.if_else(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.neg"(%[[ARG1]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @main(%p: tensor<i1>, %x: !v, %y: !v) -> !v {
  %0 = "tfl.if"(%p) ({
    %1 = "tfl.abs"(%x) : (!v) -> !v
    "tfl.yield"(%1) : (!v) -> ()
  }, {
    %1 = "tfl.neg"(%y) : (!v) -> !v
    "tfl.yield"(%1) : (!v) -> ()
  }) : (tensor<i1>) -> !v
  return %0 : !v
}
