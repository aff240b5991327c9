// RUN: opt-tool %s --tf-promote-resources-to-args --split-input-file --verify-diagnostics | FileCheck %s

// Reads and writes move out of regions and callees before variables become arguments.

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// A branch that does not write the variable hands on its old value.
// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32>, %[[ARG2:[^ ,]+]]: tensor<4xf32> {tf.aliasing_output = 0 : i64}) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.IfRegion"(%[[ARG0]]) <{is_stateless = false}> ({
// CHECK-NEXT:      "tf.Yield"(%[[ARG1]]) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"(%[[ARG2]]) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    }) : (tensor<i1>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @main(%p: !b, %x: !v, %w: !r) {
  "tf.IfRegion"(%p) ({
    "tf.AssignVariableOp"(%w, %x) : (!r, !v) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (!b) -> ()
  return
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// A loop carries the variable that it writes, and captures the one that it only reads.
// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32> {tf.aliasing_output = 0 : i64}, %[[ARG2:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.WhileRegion"(%[[ARG1]]) <{is_stateless = false}> ({
// CHECK-NEXT:    ^[[BB0:[^ ,]+]](%[[ARG3:[^ ,]+]]: tensor<4xf32>):
// CHECK-NEXT:      "tf.Yield"(%[[ARG0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:    ^[[BB0]](%[[ARG3:[^ ,]+]]: tensor<4xf32>):
// CHECK-NEXT:      %[[V1:[^ ,]+]] = "tf.AddV2"(%[[ARG3]], %[[ARG2]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      "tf.Yield"(%[[V1]]) : (tensor<4xf32>) -> ()
// CHECK-NEXT:    }) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @main(%p: !b, %sum: !r, %step: !r) {
  %0 = "tf.WhileRegion"(%sum) ({
  ^bb0(%w: !r):
    "tf.Yield"(%p) : (!b) -> ()
  }, {
  ^bb0(%w: !r):
    %1 = "tf.ReadVariableOp"(%w) : (!r) -> !v
    %2 = "tf.ReadVariableOp"(%step) : (!r) -> !v
    %3 = "tf.AddV2"(%1, %2) : (!v, !v) -> !v
    "tf.AssignVariableOp"(%w, %3) : (!r, !v) -> ()
    "tf.Yield"(%w) : (!r) -> ()
  }) {is_stateless = false} : (!r) -> !r
  return
}

// -----

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// A call goes to a copy, which neither takes the unused resource nor returns the used one.
// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32> {tf.aliasing_output = 1 : i64}, %[[ARG2:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.StatefulPartitionedCall"(%[[ARG1]], %[[ARG0]]) <{config = "", config_proto = "", executor_type = "", f = @store_resource_lifted}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]], %[[V0]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @main(%x: !v, %w: !r, %idle: !r) -> !v {
  %0 = "tf.StatefulPartitionedCall"(%idle, %w, %x)
    {f = @store, config = "", config_proto = "", executor_type = ""} : (!r, !r, !v) -> !r
  %1 = "tf.ReadVariableOp"(%0) : (!r) -> !v
  return %1 : !v
}
// CHECK-LABEL: func.func private @store(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>, %[[ARG2:[^ ,]+]]: tensor<4xf32>) -> tensor<!tf_type.resource<tensor<4xf32>>> {
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG1]], %[[ARG2]]) : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    return %[[ARG1]] : tensor<!tf_type.resource<tensor<4xf32>>>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @store_resource_lifted(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    return %[[ARG1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func private @store(%idle: !r, %w: !r, %x: !v) -> !r {
  "tf.AssignVariableOp"(%w, %x) : (!r, !v) -> ()
  return %w : !r
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// A branch that another op names too is copied before it changes.
// CHECK-LABEL: func.func @main(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.If"(%[[ARG0]], %[[ARG1]]) <{else_branch = @get_lifted_0, is_stateless = false, then_branch = @get_lifted}> : (tensor<i1>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @main(%p: !b, %w: !r) -> !v {
  %0 = "tf.If"(%p, %w) {then_branch = @get, else_branch = @get, is_stateless = false} : (!b, !r) -> !v
  return %0 : !v
}
// CHECK-LABEL: func.func @other(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = call @get(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @other(%w: !r) -> !v {
  %0 = func.call @get(%w) : (!r) -> !v
  return %0 : !v
}
// CHECK-LABEL: func.func private @get(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @get_lifted(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<4xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @get_lifted_0(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func private @get(%w: !r) -> !v {
  %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
  return %0 : !v
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%p: !b, %x: !v, %w: !r) {
  // expected-error @+1 {{found resource write in loop condition}}
  "tf.WhileRegion"() ({
    "tf.AssignVariableOp"(%w, %x) : (!r, !v) -> ()
    "tf.Yield"(%p) : (!b) -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// -----

!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%p: !b, %left: !r, %right: !r) {
  // expected-error @+1 {{Result #0 not tied to the same resource across all branches}}
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%left) : (!r) -> ()
  }, {
    "tf.Yield"(%right) : (!r) -> ()
  }) {is_stateless = false} : (!b) -> !r
  return
}

// -----

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// The read must see the write, although they go through different arguments.
// expected-error @+1 {{expects users of resource argument 1 to be}}
func.func @main(%x: !v, %w: !r) -> !v {
  %0 = "tf.StatefulPartitionedCall"(%w, %w, %x)
    {f = @swap, config = "", config_proto = "", executor_type = ""} : (!r, !r, !v) -> !v
  return %0 : !v
}
func.func private @swap(%to: !r, %from: !r, %x: !v) -> !v {
  "tf.AssignVariableOp"(%to, %x) : (!r, !v) -> ()
  %0 = "tf.ReadVariableOp"(%from) : (!r) -> !v
  return %0 : !v
}
