// RUN: opt-tool --tfl-raise-custom-ops %s | FileCheck %s

// CHECK-LABEL: func.func @only_the_unknown_op(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.custom_tf"(%[[ARG0]]) ({
// CHECK-NEXT:    ^[[BB0:[^ ,]+]](%[[ARG1:[^ ,]+]]: tensor<3xf32>):
// CHECK-NEXT:      %[[V2:[^ ,]+]] = "tf.Mine"(%[[ARG1]]) {k = 7 : i64} : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:      "tfl.yield"(%[[V2]]) : (tensor<3xf32>) -> ()
// CHECK-NEXT:    }) {k = 7 : i64} : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Abs"(%[[V0]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @only_the_unknown_op(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Mine"(%x) {k = 7} : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Abs"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}
