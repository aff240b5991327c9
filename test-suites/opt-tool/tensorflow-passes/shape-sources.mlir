// RUN: opt-tool %s --tf-shape-inference | FileCheck %s

!u = tensor<*xf32>
!i = tensor<1xi32>
!l = tensor<!tf_type.variant<tensor<*xf32>>>
!r = tensor<!tf_type.resource<tensor<i32>>>

module attributes {tf.versions = {producer = 1000 : i32}} {

// A joined shape knows the parts that are constants, but not those that fold to one.
// CHECK:       module attributes {tf.versions = {producer = 1000 : i32}} {
// CHECK-LABEL: func.func @joined(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1xi32>, %[[ARG1:[^ ,]+]]: tensor<f32>) -> tensor<?x5x?xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<5> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Square"(%[[CST_0]]) : (tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.ConcatV2"(%[[ARG0]], %[[CST_0]], %[[V0]], %[[CST]]) : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Fill"(%[[V1]], %[[ARG1]]) : (tensor<3xi32>, tensor<f32>) -> tensor<?x5x?xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<?x5x?xf32>
// CHECK-NEXT:  }
func.func @joined(%open: !i, %x: tensor<f32>) -> !u {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %five = "tf.Const"() {value = dense<5> : !i} : () -> !i
  %folded = "tf.Square"(%five) : (!i) -> !i
  %shape = "tf.ConcatV2"(%open, %five, %folded, %axis) : (!i, !i, !i, tensor<i32>) -> tensor<3xi32>
  %0 = "tf.Fill"(%shape, %x) : (tensor<3xi32>, tensor<f32>) -> !u
  return %0 : !u
}

// CHECK-LABEL: func.func @selected(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xi1>, %[[ARG1:[^ ,]+]]: tensor<?x?xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Select"(%[[ARG0]], %[[ARG1]], %[[ARG1]]) : (tensor<2x3xi1>, tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @selected(%mask: tensor<2x3xi1>, %x: tensor<?x?xf32>) -> !u {
  %0 = "tf.Select"(%mask, %x, %x) : (tensor<2x3xi1>, tensor<?x?xf32>, tensor<?x?xf32>) -> !u
  return %0 : !u
}

// The functions of a loop do not forget what a handle holds.
// CHECK-LABEL: func.func @carried(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.While"(%[[ARG0]]) <{body = @body, cond = @cond, is_stateless = false, shape_invariant}> : (tensor<!tf_type.resource>) -> tensor<!tf_type.resource<tensor<i32>>>
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @carried(%handle: tensor<!tf_type.resource>) {
  %0 = "tf.While"(%handle) {body = @body, cond = @cond, is_stateless = false, shape_invariant}
    : (tensor<!tf_type.resource>) -> !r
  return
}

// CHECK-LABEL: func.func private @body(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<i32>>>) -> tensor<!tf_type.resource<tensor<i32>>> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<!tf_type.resource<tensor<i32>>>
// CHECK-NEXT:  }
func.func private @body(%handle: !r) -> !r {
  return %handle : !r
}

// CHECK-LABEL: func.func private @cond(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i1> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.VarIsInitializedOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i1>
// CHECK-NEXT:    return %[[V0]] : tensor<i1>
// CHECK-NEXT:  }
func.func private @cond(%handle: !r) -> tensor<i1> {
  %0 = "tf.VarIsInitializedOp"(%handle) : (!r) -> tensor<i1>
  return %0 : tensor<i1>
}

// A list whose loop may change shapes holds what the body says, not what went in.
// CHECK-LABEL: func.func @changing_list(
// CHECK-SAME:      -> tensor<!tf_type.variant<tensor<*xf32>>> {
func.func @changing_list(%list: tensor<!tf_type.variant<tensor<4xf32>>>, %more: tensor<i1>) -> !l {
  %0 = "tf.WhileRegion"(%list) ({
  ^bb0(%a: !l):
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !l):
    %next = "tf.Mystery"(%a) : (!l) -> !l
    "tf.Yield"(%next) : (!l) -> ()
  }) {is_stateless = false, shape_invariant} : (tensor<!tf_type.variant<tensor<4xf32>>>) -> !l
  return %0 : !l
}

}
