// RUN: opt-tool %s --tf-hoist-loop-invariant --split-input-file --verify-diagnostics | FileCheck %s

// What stays in a loop although it does not change.

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// Nothing moves in a function that takes a resource.
// CHECK-LABEL: func.func @takes_resource(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32>, %[[ARG2:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.WhileRegion"(%[[ARG1]]) <{is_stateless = false}> ({
// CHECK-NEXT:    ^[[BB0:[^ ,]+]](%[[ARG3:[^ ,]+]]: tensor<4xf32>):
// CHECK-NEXT:      "tf.Yield"(%[[ARG0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:    ^[[BB0]](%[[ARG3:[^ ,]+]]: tensor<4xf32>):
// CHECK-NEXT:      %[[V1:[^ ,]+]] = "tf.Neg"(%[[ARG1]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      "tf.Yield"(%[[V1]]) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    }) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @takes_resource(%p: !b, %x: !v, %w: !r) -> !v {
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !v):
    "tf.Yield"(%p) : (!b) -> ()
  }, {
  ^bb0(%a: !v):
    %1 = "tf.Neg"(%x) : (!v) -> !v
    "tf.Yield"(%1) : (!v) -> ()
  }) {is_stateless = false} : (!v) -> !v
  return %0 : !v
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>

// An op without a definition may fail, so it must not run when the loop does not.
// CHECK-LABEL: func.func @may_fail(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32>, %[[ARG2:[^ ,]+]]: tensor<4x!tf_type.string>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.WhileRegion"(%[[ARG1]]) <{is_stateless = false}> ({
// CHECK-NEXT:    ^[[BB0:[^ ,]+]](%[[ARG3:[^ ,]+]]: tensor<4xf32>):
// CHECK-NEXT:      "tf.Yield"(%[[ARG0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:    ^[[BB0]](%[[ARG3:[^ ,]+]]: tensor<4xf32>):
// CHECK-NEXT:      %[[V1:[^ ,]+]] = "tf.StringToNumber"(%[[ARG2]]) {out_type = f32} : (tensor<4x!tf_type.string>) -> tensor<4xf32>
// CHECK-NEXT:      "tf.Yield"(%[[V1]]) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    }) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @may_fail(%p: !b, %x: !v, %text: tensor<4x!tf_type.string>) -> !v {
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !v):
    "tf.Yield"(%p) : (!b) -> ()
  }, {
  ^bb0(%a: !v):
    %1 = "tf.StringToNumber"(%text) {out_type = f32} : (tensor<4x!tf_type.string>) -> !v
    "tf.Yield"(%1) : (!v) -> ()
  }) {is_stateless = false} : (!v) -> !v
  return %0 : !v
}
