// RUN: opt-tool %s --tf-standard-pipeline --split-input-file --verify-diagnostics | FileCheck %s

// Nothing canonicalizes after shape inference, so the comparison stays lenient.

!v = tensor<4xf32>

module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK:       module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func.func @lenient(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xi1> {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Equal"(%[[ARG0]], %[[ARG0]]) <{incompatible_shape_error = false}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // CHECK-NEXT:    return %[[V0]] : tensor<4xi1>
  // CHECK-NEXT:  }
  func.func @lenient(%x: !v) -> tensor<*xi1> {
    %0 = "tf.Equal"(%x, %x) {incompatible_shape_error = false} : (!v, !v) -> tensor<*xi1>
    return %0 : tensor<*xi1>
  }
}
