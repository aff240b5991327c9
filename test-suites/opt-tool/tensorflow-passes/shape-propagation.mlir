// RUN: opt-tool %s --tf-shape-inference --split-input-file --verify-diagnostics | FileCheck %s

// How far types and known values travel.

!u = tensor<*xf32>

// A shape that is known in part does not pass through an identity.
module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK:       module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func.func @partial(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x3xf32>, %[[ARG1:[^ ,]+]]: tensor<f32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Shape"(%[[ARG0]]) : (tensor<?x3xf32>) -> tensor<2xi32>
  // CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Identity"(%[[V0]]) : (tensor<2xi32>) -> tensor<2xi32>
  // CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Fill"(%[[V0]], %[[ARG1]]) : (tensor<2xi32>, tensor<f32>) -> tensor<?x3xf32>
  // CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Fill"(%[[V1]], %[[ARG1]]) : (tensor<2xi32>, tensor<f32>) -> tensor<?x?xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @partial(%x: tensor<?x3xf32>, %fill: tensor<f32>) {
    %0 = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
    %1 = "tf.Identity"(%0) : (tensor<2xi32>) -> tensor<2xi32>
    %2 = "tf.Fill"(%0, %fill) : (tensor<2xi32>, tensor<f32>) -> !u
    %3 = "tf.Fill"(%1, %fill) : (tensor<2xi32>, tensor<f32>) -> !u
    return
  }
}

// -----

!v = tensor<4xf32>
!u = tensor<*xf32>
!i = tensor<i32>

// A known operand of a commutative op goes last, and an unranked operand takes nothing from a result.
module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK:       module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func.func @known_last(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<i32>, %[[ARG2:[^ ,]+]]: tensor<*xf32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Size"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<i32>
  // CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Mul"(%[[ARG1]], %[[V0]]) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  // CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Abs"(%[[ARG2]]) : (tensor<*xf32>) -> tensor<?xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @known_last(%x: !v, %n: !i, %any: !u) {
    %0 = "tf.Size"(%x) : (!v) -> !i
    %1 = "tf.Mul"(%0, %n) : (!i, !i) -> !i
    %2 = "tf.Abs"(%any) : (!u) -> tensor<?xf32>
    return
  }
}

// -----

!v = tensor<4xf32>
!u = tensor<*xf32>

// The cast back to what a call needs is not refined in turn, although its value is known.
module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK:       module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func.func @cast_back() {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Mul"(%[[CST]], %[[CST]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  // CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Cast"(%[[V0]]) <{Truncate = false}> : (tensor<4xf32>) -> tensor<*xf32>
  // CHECK-NEXT:    call @sink(%[[V1]]) : (tensor<*xf32>) -> ()
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @cast_back() {
    %0 = "tf.Const"() {value = dense<3.0> : !v} : () -> !v
    %1 = "tf.Mul"(%0, %0) : (!v, !v) -> !u
    func.call @sink(%1) : (!u) -> ()
    return
  }
  // CHECK-LABEL: func.func private @sink(tensor<*xf32>)
  func.func private @sink(!u)
}

// -----

!v = tensor<4xf32>
!u = tensor<*xf32>
!b = tensor<i1>

// The functions of two branch ops stay as declared. A user of an argument gets no cast unless it needs one.
module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK:       module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func.func @callers(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) {
  // CHECK-NEXT:    "tf.If"(%[[ARG0]], %[[ARG1]]) <{else_branch = @single, is_stateless = true, then_branch = @shared}> : (tensor<i1>, tensor<4xf32>) -> ()
  // CHECK-NEXT:    "tf.If"(%[[ARG0]], %[[ARG1]]) <{else_branch = @shared, is_stateless = true, then_branch = @shared}> : (tensor<i1>, tensor<4xf32>) -> ()
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @callers(%p: !b, %x: !v) {
    "tf.If"(%p, %x) {then_branch = @shared, else_branch = @single, is_stateless = true} : (!b, !v) -> ()
    "tf.If"(%p, %x) {then_branch = @shared, else_branch = @shared, is_stateless = true} : (!b, !v) -> ()
    return
  }
  // CHECK-LABEL: func.func private @shared(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<*xf32>) {
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  // expected-warning @+1 {{expected control flow function @shared to have exactly 1 use}}
  func.func private @shared(%x: !u) {
    return
  }
  // CHECK-LABEL: func.func private @single(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.logistic"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<*xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func private @single(%x: !u) {
    %0 = "tfl.logistic"(%x) : (!u) -> !u
    return
  }
}

// -----

// A sum of lists holds what its terms do.
module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK:       module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func.func @lists(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.variant<tensor<2xf32>>>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.AddN"(%[[ARG0]], %[[ARG0]]) : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<!tf_type.variant<tensor<2xf32>>>) -> tensor<!tf_type.variant<tensor<2xf32>>>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @lists(%list: tensor<!tf_type.variant<tensor<2xf32>>>) {
    %0 = "tf.AddN"(%list, %list)
      : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<!tf_type.variant<tensor<2xf32>>>) -> tensor<!tf_type.variant>
    return
  }
}
