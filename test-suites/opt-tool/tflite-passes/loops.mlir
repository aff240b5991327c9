// RUN: opt-tool --tfl-merge-loop-counters --tfl-reduce-while --verify-results %s | FileCheck %s
// RUN: opt-tool --tfl-while-loop-outline --verify-results %s | FileCheck %s --check-prefix=OUTLINED
// CHECK: "tfl.while"(%{{[^,]*}}, %arg0) <
// CHECK-NOT: tfl.neg
// CHECK: tfl.add
// CHECK-NOT: tfl.{{add|neg}}
// OUTLINED: "tfl.while"
// OUTLINED: func.call @[[COND:[^(]*]](
// OUTLINED: func.call @[[BODY:[^(]*]](
// OUTLINED: func.func private @[[COND]](
// OUTLINED: tfl.less
// OUTLINED: func.func private @[[BODY]](
// OUTLINED: tfl.neg
!n = tensor<i32>
!v = tensor<2xf32>

// Two counters that count alike, and a value that nothing needs.
func.func @main(%x: !v) -> (!n, !v) {
  %zero = arith.constant dense<0> : !n
  %one = arith.constant dense<1> : !n
  %three = arith.constant dense<3> : !n
  %0:4 = "tfl.while"(%zero, %zero, %x, %x) ({
  ^bb0(%i: !n, %j: !n, %y: !v, %z: !v):
    %1 = tfl.less(%i, %three) : (!n, !n) -> tensor<i1>
    "tfl.yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: !n, %j: !n, %y: !v, %z: !v):
    %1 = tfl.add %i, %one {fused_activation_function = "NONE"} : !n
    %2 = tfl.add %j, %one {fused_activation_function = "NONE"} : !n
    %3 = "tfl.tanh"(%y) : (!v) -> !v
    %4 = "tfl.neg"(%z) : (!v) -> !v
    "tfl.yield"(%1, %2, %3, %4) : (!n, !n, !v, !v) -> ()
  }) {is_stateless = true} : (!n, !n, !v, !v) -> (!n, !n, !v, !v)
  return %0#1, %0#2 : !n, !v
}
