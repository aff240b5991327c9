// RUN: opt-tool --tf-legalize-to-stablehlo --verify-results %s 2>%t | FileCheck %s --implicit-check-not='"tf.'
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked 4 of 4 changed functions: no difference

!f = tensor<2xf32>
!i = tensor<i32>

// CHECK-LABEL: @branch(
// CHECK: stablehlo.if
func.func @branch(%p: tensor<i1>, %x: !f) -> !f {
  %0 = "tf.IfRegion"(%p) ({
    %1 = "tf.Neg"(%x) : (!f) -> !f
    "tf.Yield"(%1) : (!f) -> ()
  }, {
    "tf.Yield"(%x) : (!f) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> !f
  return %0 : !f
}

// CHECK-LABEL: @choice(
// CHECK: stablehlo.case
func.func @choice(%index: !i, %x: !f, %y: !f) -> !f {
  %0 = "tf.CaseRegion"(%index) ({ "tf.Yield"(%x) : (!f) -> () }, { "tf.Yield"(%y) : (!f) -> () }) {is_stateless = true} : (!i) -> !f
  return %0 : !f
}

// CHECK-LABEL: @loop(
// CHECK: stablehlo.while
// CHECK: call @step
func.func @loop(%x: !f) -> !f {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %0:2 = "tf.WhileRegion"(%zero, %x) ({
  ^bb0(%i: !i, %y: !f):
    %more = "tf.Less"(%i, %three) : (!i, !i) -> tensor<i1>
    "tf.Yield"(%more, %i, %y) : (tensor<i1>, !i, !f) -> ()
  }, {
  ^bb0(%i: !i, %y: !f):
    %next:2 = "tf.PartitionedCall"(%i, %y) {f = @step} : (!i, !f) -> (!i, !f)
    "tf.Yield"(%next#0, %next#1) : (!i, !f) -> ()
  }) {is_stateless = true} : (!i, !f) -> (!i, !f)
  return %0#1 : !f
}

// CHECK-LABEL: func.func @step(
func.func @step(%i: !i, %x: !f) -> (!i, !f) {
  %one = arith.constant dense<1> : !i
  %0 = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
  %1 = "tf.Sin"(%x) : (!f) -> !f
  %2 = "tf.Identity"(%1) : (!f) -> !f
  return %0, %2 : !i, !f
}
