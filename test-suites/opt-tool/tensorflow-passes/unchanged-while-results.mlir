// RUN: opt-tool %s --tf-remove-unused-while-results --split-input-file --verify-diagnostics | FileCheck %s

// A value that the body only passes on leaves the loop, even if it is used.

!v = tensor<4xf32>
!b = tensor<i1>

// CHECK-LABEL: func.func @passed_on(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    "tf.WhileRegion"() <{is_stateless = false}> ({
// CHECK-NEXT:      "tf.Yield"(%[[ARG0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"() : () -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return %[[ARG1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @passed_on(%p: !b, %x: !v) -> !v {
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !v):
    "tf.Yield"(%p) : (!b) -> ()
  }, {
  ^bb0(%a: !v):
    "tf.Yield"(%a) : (!v) -> ()
  }) {is_stateless = false} : (!v) -> !v
  return %0 : !v
}
