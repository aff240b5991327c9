// RUN: opt-tool %s -tf-remove-unused-arguments -split-input-file | FileCheck %s

// CHECK: func private @helper(%arg0: tensor<i8>) -> tensor<i8>
func.func private @helper(%unused: tensor<f32>, %used: tensor<i8>, %passed: tensor<i1>) -> (tensor<i1>, tensor<i8>) {
  %0 = "tf.Abs"(%used) : (tensor<i8>) -> tensor<i8>
  return %passed, %0 : tensor<i1>, tensor<i8>
}

// A branch must keep the signature that it shares with others.
// CHECK: func private @branch(%arg0: tensor<f32>)
func.func private @branch(%unused: tensor<f32>) {
  return
}

// CHECK:      func @main(%arg0: tensor<f32>, %arg1: tensor<i8>, %arg2: tensor<i1>)
// CHECK-NEXT:   %[[ABS:.*]] = "tf.PartitionedCall"(%arg1)
// CHECK-NEXT:   "tf.If"(%arg2, %arg0)
// CHECK-NEXT:   return %[[ABS]]
func.func @main(%a: tensor<f32>, %b: tensor<i8>, %c: tensor<i1>) -> tensor<i8> {
  %0:2 = "tf.PartitionedCall"(%a, %b, %c) {f = @helper} : (tensor<f32>, tensor<i8>, tensor<i1>) -> (tensor<i1>, tensor<i8>)
  "tf.If"(%0#0, %a) {then_branch = @branch, else_branch = @branch, is_stateless = false} : (tensor<i1>, tensor<f32>) -> ()
  return %0#1 : tensor<i8>
}

// -----

!v = tensor<4xf32>

// With two returns the result goes, but the argument counts as used.
// CHECK-LABEL: func.func private @two_returns(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: i1) {
// CHECK-NEXT:    cf.cond_br %[[ARG1]], ^[[BB1:[^ ,]+]], ^[[BB2:[^ ,]+]]{{$}}
// CHECK-NEXT:  ^[[BB1]]:  // pred: ^[[BB0:[^ ,]+]]{{$}}
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  ^[[BB2]]:  // pred: ^[[BB0]]{{$}}
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func private @two_returns(%x: !v, %c: i1) -> !v {
  cf.cond_br %c, ^left, ^right
^left:
  return %x : !v
^right:
  return %x : !v
}
