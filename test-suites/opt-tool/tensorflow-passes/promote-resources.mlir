// RUN: opt-tool %s --tf-promote-resources-to-args --split-input-file --verify-diagnostics | FileCheck %s

// Variables become arguments and results, also through branches and loops.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32> {tf.aliasing_output = 1 : i64}) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Mul"(%[[ARG1]], %[[ARG0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Tanh"(%[[V0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]], %[[V0]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @main(%x: !v, %w: !r) -> !v {
  %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
  %1 = "tf.Mul"(%0, %x) : (!v, !v) -> !v
  "tf.AssignVariableOp"(%w, %1) : (!r, !v) -> ()
  %2 = "tf.Tanh"(%1) : (!v) -> !v
  return %2 : !v
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32>, %[[ARG2:[^ ,]+]]: tensor<4xf32> {tf.aliasing_output = 0 : i64}) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.If"(%[[ARG0]], %[[ARG2]], %[[ARG1]]) <{else_branch = @skip, is_stateless = false, then_branch = @store}> : (tensor<i1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @main(%p: !b, %x: !v, %w: !r) {
  "tf.If"(%p, %w, %x) {then_branch = @store, else_branch = @skip, is_stateless = false} : (!b, !r, !v) -> ()
  return
}
// CHECK-LABEL: func.func private @store(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    return %[[ARG1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func private @store(%w: !r, %x: !v) {
  "tf.AssignVariableOp"(%w, %x) : (!r, !v) -> ()
  return
}
// CHECK-LABEL: func.func private @skip(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func private @skip(%w: !r, %x: !v) {
  return
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32> {tf.aliasing_output = 1 : i64}) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = "tf.While"(%[[ARG0]], %[[ARG1]]) <{body = @double, cond = @again, is_stateless = false}> : (tensor<i1>, tensor<4xf32>) -> (tensor<i1>, tensor<4xf32>)
// CHECK-NEXT:    return %[[V0]]#1, %[[V0]]#1 : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @main(%p: !b, %w: !r) -> !v {
  %0:2 = "tf.While"(%p, %w) {cond = @again, body = @double, is_stateless = false} : (!b, !r) -> (!b, !r)
  %1 = "tf.ReadVariableOp"(%0#1) : (!r) -> !v
  return %1 : !v
}
// CHECK-LABEL: func.func private @again(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<i1> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<i1>
// CHECK-NEXT:  }
func.func private @again(%p: !b, %w: !r) -> !b {
  return %p : !b
}
// CHECK-LABEL: func.func private @double(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> (tensor<i1>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.AddV2"(%[[ARG1]], %[[ARG1]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.LogicalNot"(%[[ARG0]]) : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:    return %[[V1]], %[[V0]] : tensor<i1>, tensor<4xf32>
// CHECK-NEXT:  }
func.func private @double(%p: !b, %w: !r) -> (!b, !r) {
  %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
  %1 = "tf.AddV2"(%0, %0) : (!v, !v) -> !v
  "tf.AssignVariableOp"(%w, %1) : (!r, !v) -> ()
  %2 = "tf.LogicalNot"(%p) : (!b) -> !b
  return %2, %w : !b, !r
}

// -----

!r = tensor<!tf_type.resource<tensor<4xf32>>>

// expected-error @+1 {{expects users of resource argument 0 to be 'tf.ReadVariableOp' or 'tf.AssignVariableOp', got [tf.DestroyResourceOp]}}
func.func @main(%w: !r) {
  "tf.DestroyResourceOp"(%w) : (!r) -> ()
  return
}

// -----

!r = tensor<!tf_type.resource<tensor<3xi8>>>

// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xi8>) -> tensor<3xi8> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<3xi8>
// CHECK-NEXT:  }
func.func @main(%w: !r) -> tensor<3xi8> {
  %alias = "tf.Identity"(%w) : (!r) -> !r
  %0 = "tf.ReadVariableOp"(%alias) : (!r) -> tensor<3xi8>
  return %0 : tensor<3xi8>
}
