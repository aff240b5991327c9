// RUN: opt-tool %s -tf-region-control-flow-to-functional -split-input-file | FileCheck %s

// A loop carries what it captures, and each function gets its own constants.
// CHECK:      func private @count_body(%arg0: tensor<i32>, %arg1: tensor<i32>) -> (tensor<i32>, tensor<i32>)
// CHECK-NEXT:   %[[STEP:.*]] = "tf.Const"
// CHECK-NEXT:   %[[NEXT:.*]] = "tf.AddV2"(%arg0, %[[STEP]])
// CHECK-NEXT:   return %[[NEXT]], %arg1
// CHECK:      func private @count_cond(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i1>
// CHECK-NEXT:   "tf.Less"(%arg0, %arg1)
// CHECK:      %[[LOOP:.*]]:2 = "tf.While"(%arg0, %arg1) <{body = @count_body, cond = @count_cond
// CHECK-NEXT: return %[[LOOP]]#0
func.func @count_up(%start: tensor<i32>, %limit: tensor<i32>) -> tensor<i32> {
  %step = "tf.Const"() {value = dense<7> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.WhileRegion"(%start) ({
  ^bb0(%i: tensor<i32>):
    %goes_on = "tf.Less"(%i, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%goes_on, %i) : (tensor<i1>, tensor<i32>) -> ()
  }, {
  ^bb0(%i: tensor<i32>):
    %next = "tf.AddV2"(%i, %step) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%next) : (tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<i32> loc("count")
  return %0 : tensor<i32>
}

// -----

// Every branch takes the captures of all.
// CHECK:      func private @tf.CaseRegion_branch1(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK-NEXT:   return %arg1
// CHECK:      func private @tf.CaseRegion_branch0(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK-NEXT:   return %arg0
// CHECK:      "tf.Case"(%arg0, %arg2, %arg1)
func.func @pick(%index: tensor<i32>, %a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = "tf.CaseRegion"(%index) ({
    "tf.Yield"(%b) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%a) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

!b = tensor<i1>
!i = tensor<i32>

// The copies of constants come in reverse order of use.
// CHECK-LABEL: func.func private @tf.IfRegion_then(
// CHECK-NEXT:    dense<2>
// CHECK-NEXT:    dense<1>
// CHECK-LABEL: func.func @two_constants(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>) -> tensor<i32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.If"(%[[ARG0]]) <{else_branch = @tf.IfRegion_else, is_stateless = true, then_branch = @tf.IfRegion_then}> {_xla_propagate_compile_time_consts = true} : (tensor<i1>) -> tensor<i32>
// CHECK-NEXT:    return %[[V0]] : tensor<i32>
// CHECK-NEXT:  }
func.func @two_constants(%p: !b) -> !i {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %two = "tf.Const"() {value = dense<2> : !i} : () -> !i
  %0 = "tf.IfRegion"(%p) ({
    %1 = "tf.Sub"(%one, %two) : (!i, !i) -> !i
    "tf.Yield"(%1) : (!i) -> ()
  }, {
    "tf.Yield"(%one) : (!i) -> ()
  }) {is_stateless = true} : (!b) -> !i
  return %0 : !i
}
