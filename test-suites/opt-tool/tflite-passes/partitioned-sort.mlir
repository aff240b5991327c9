// RUN: opt-tool --tfl-partitioned-topological-sort --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @two_chains(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.neg"(%[[V0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Erf"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Erf"(%[[V2]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V1]], %[[V3]] : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @two_chains(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Erf"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tfl.neg"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %3 = "tf.Erf"(%1) : (tensor<2xf32>) -> tensor<2xf32>
  return %2, %3 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @one_chain(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Erf"(%[[V0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.neg"(%[[V1]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @one_chain(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Erf"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tfl.neg"(%1) : (tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
