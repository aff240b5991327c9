// RUN: opt-tool --tfl-legalize-tf-while --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @doubling(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<i32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = "tfl.while"(%[[ARG1]], %[[ARG0]]) <{is_stateless = true}> ({
// CHECK-NEXT:    ^[[BB0:[^ ,]+]](%[[ARG2:[^ ,]+]]: tensor<i32>, %[[ARG3:[^ ,]+]]: tensor<2xf32>):
// CHECK-NEXT:      %[[V1:[^ ,]+]] = func.call @goes_on(%[[ARG2]], %[[ARG3]]) : (tensor<i32>, tensor<2xf32>) -> tensor<i1>
// CHECK-NEXT:      "tfl.yield"(%[[V1]]) : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:    ^[[BB0:[^ ,]+]](%[[ARG2:[^ ,]+]]: tensor<i32>, %[[ARG3:[^ ,]+]]: tensor<2xf32>):
// CHECK-NEXT:      %[[V1:[^ ,]+]]:2 = func.call @step(%[[ARG2]], %[[ARG3]]) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
// CHECK-NEXT:      "tfl.yield"(%[[V1]]#0, %[[V1]]#1) : (tensor<i32>, tensor<2xf32>) -> ()
// CHECK-NEXT:    }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
// CHECK-NEXT:    return %[[V0]]#1 : tensor<2xf32>
// CHECK-NEXT:  }
func.func @doubling(%x: tensor<2xf32>, %n: tensor<i32>) -> tensor<2xf32> {
  %0:2 = "tf.While"(%n, %x) {body = @step, cond = @goes_on, is_stateless = true} : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}

// CHECK-LABEL: func.func private @goes_on(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<i1> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Greater"(%[[ARG0]], %[[CST]]) : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Less"(%[[ARG0]], %[[CST_0]]) : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.LogicalAnd"(%[[V0]], %[[V1]]) : (tensor<i1>, tensor<i1>) -> tensor<i1>
// CHECK-NEXT:    return %[[V2]] : tensor<i1>
// CHECK-NEXT:  }
func.func @goes_on(%n: tensor<i32>, %x: tensor<2xf32>) -> tensor<i1> {
  %0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Greater"(%n, %0) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %2 = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %3 = "tf.Less"(%n, %2) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %4 = "tf.LogicalAnd"(%1, %3) : (tensor<i1>, tensor<i1>) -> tensor<i1>
  return %4 : tensor<i1>
}

// CHECK-LABEL: func.func private @step(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Sub"(%[[ARG0]], %[[CST]]) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.AddV2"(%[[ARG1]], %[[ARG1]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<i32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @step(%n: tensor<i32>, %x: tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>) {
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Sub"(%n, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %2 = "tf.AddV2"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1, %2 : tensor<i32>, tensor<2xf32>
}
