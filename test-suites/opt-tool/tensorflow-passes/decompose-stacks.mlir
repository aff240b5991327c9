// RUN: opt-tool %s --tf-stack-ops-decomposition --split-input-file --verify-diagnostics | FileCheck %s --implicit-check-not=tf.Stack
// RUN: sed '/^\/\/ -----/,$d' %s | opt-tool --tf-stack-ops-decomposition --verify-results -o /dev/null 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: checked 5 of 5 changed functions: no difference

!v = tensor<2xf32>
!i = tensor<i32>
!s = tensor<!tf_type.resource>

// A loop pushes, a branch pops through a call, and the size travels beside the buffer.
// CHECK-LABEL: func.func @main(
// CHECK:         %[[ROWS:.*]] = "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<4x2xf32>>>
// CHECK-NEXT:    %[[SIZE:.*]] = "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<1xi32>>>
// CHECK:         "tf.While"(%{{.*}}, %[[ROWS]], %arg0, %[[SIZE]])
// CHECK:         "tf.If"(%arg1, %[[ROWS]], %[[SIZE]])
func.func @main(%x: !v, %p: tensor<i1>) -> (!v, !v) {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %four = "tf.Const"() {value = dense<4> : !i} : () -> !i
  %s = "tf.StackV2"(%four) {elem_type = f32} : (!i) -> !s
  %w:3 = "tf.While"(%zero, %s, %x) {cond = @below_three, body = @push, is_stateless = false} : (!i, !s, !v) -> (!i, !s, !v)
  %a = "tf.If"(%p, %w#1) {then_branch = @pop, else_branch = @pop_twice, is_stateless = false} : (tensor<i1>, !s) -> !v
  %b = "tf.StackPopV2"(%s) : (!s) -> !v
  "tf.StackCloseV2"(%s) : (!s) -> ()
  return %a, %b : !v, !v
}
func.func private @below_three(%i: !i, %s: !s, %x: !v) -> tensor<i1> {
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %0 = "tf.Less"(%i, %three) : (!i, !i) -> tensor<i1>
  return %0 : tensor<i1>
}
// CHECK-LABEL: func.func private @push(
// CHECK:         "tf.XlaDynamicUpdateSlice"
func.func private @push(%i: !i, %s: !s, %x: !v) -> (!i, !s, !v) {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %next = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
  %same = "tf.Identity"(%s) : (!s) -> !s
  %0 = "tf.StackPushV2"(%same, %x) : (!s, !v) -> !v
  %1 = "tf.AddV2"(%0, %x) : (!v, !v) -> !v
  return %next, %same, %1 : !i, !s, !v
}
func.func private @pop(%s: !s) -> !v {
  %0 = "tf.StackPopV2"(%s) : (!s) -> !v
  return %0 : !v
}
func.func private @pop_twice(%s: !s) -> !v {
  %0 = func.call @pop(%s) : (!s) -> !v
  %1 = func.call @pop(%s) : (!s) -> !v
  return %1 : !v
}

// -----

// A function that gets stacks of two sizes has a copy for the second.
// CHECK-LABEL: func.func @main(
// CHECK:         call @push(
// CHECK:         call @push_stack_decomposed{{.*}}(
// CHECK:       func.func private @push(%arg0: tensor<!tf_type.resource<tensor<2xf32>>>
// CHECK:       func.func private @push_stack_decomposed{{.*}}(%arg0: tensor<!tf_type.resource<tensor<3xf32>>>
!s = tensor<!tf_type.resource>
func.func @main(%x: tensor<f32>) {
  %two = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %a = "tf.StackV2"(%two) {elem_type = f32} : (tensor<i32>) -> !s
  %b = "tf.StackV2"(%three) {elem_type = f32} : (tensor<i32>) -> !s
  func.call @push(%a, %x) : (!s, tensor<f32>) -> ()
  func.call @push(%b, %x) : (!s, tensor<f32>) -> ()
  return
}
func.func private @push(%s: !s, %x: tensor<f32>) {
  %0 = "tf.StackPushV2"(%s, %x) : (!s, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @main(%x: tensor<f32>) {
  %unlimited = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{unknown max element count}}
  %s = "tf.StackV2"(%unlimited) {elem_type = f32} : (tensor<i32>) -> tensor<!tf_type.resource>
  %0 = "tf.StackPushV2"(%s, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @main(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %two = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{cannot infer element shape of stack}}
  %s = "tf.StackV2"(%two) {elem_type = f32} : (tensor<i32>) -> tensor<!tf_type.resource>
  %0 = "tf.StackPushV2"(%s, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.StackPushV2"(%s, %y) : (tensor<!tf_type.resource>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @main(%x: tensor<f32>) {
  %two = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %s = "tf.StackV2"(%two) {elem_type = f32} : (tensor<i32>) -> tensor<!tf_type.resource>
  %0 = "tf.StackPushV2"(%s, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32>
  // expected-error @+1 {{takes a stack, which cannot be decomposed for it}}
  "tf.Inspect"(%s) : (tensor<!tf_type.resource>) -> ()
  return
}
