// RUN: opt-tool --tfl-optimize-functional-ops --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @known(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Floor"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @known(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
  %1 = "tf.If"(%0, %x) {else_branch = @down, is_stateless = true, then_branch = @up} : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @unknown(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.If"(%[[ARG0]], %[[ARG1]]) <{else_branch = @down, is_stateless = true, then_branch = @up}> : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @unknown(%p: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.If"(%p, %x) {else_branch = @down, is_stateless = true, then_branch = @up} : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @idle(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    return %[[ARG1]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @idle(%p: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.If"(%p, %x) {else_branch = @down, is_stateless = false, then_branch = @up} : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %x : tensor<2xf32>
}

// CHECK-LABEL: func.func @up(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Ceil"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @up(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Ceil"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @down(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Floor"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @down(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Floor"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
