// RUN: opt-tool --split-input-file --allow-unregistered-dialect --inline=default-pipeline= %s | FileCheck %s
// RUN: opt-tool --split-input-file --allow-unregistered-dialect --inline --mlir-print-debuginfo --mlir-print-local-scope %s \
// RUN:   | FileCheck %s --check-prefix=PLACE
// RUN: opt-tool --split-input-file --allow-unregistered-dialect --inline=inlining-threshold=0 %s | FileCheck %s --check-prefix=NONE

// CHECK-NOT: @square
// CHECK-LABEL: @fourth_power
// CHECK-NEXT: %[[SQUARE:.*]] = arith.muli %arg0, %arg0
// CHECK-NEXT: %[[FOURTH:.*]] = arith.muli %[[SQUARE]], %[[SQUARE]]
// CHECK-NEXT: return %[[FOURTH]]
// PLACE: arith.muli {{.*}} loc(callsite("body" at "first"))
// NONE-COUNT-2: call @square
func.func private @square(%x: i8) -> i8 {
  %0 = arith.muli %x, %x : i8 loc("body")
  return %0 : i8
}
func.func @fourth_power(%x: i8) -> i8 {
  %0 = call @square(%x) : (i8) -> i8 loc("first")
  %1 = call @square(%0) : (i8) -> i8
  return %1 : i8
}

// -----

// CHECK-LABEL: @several_exits
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2
// CHECK:        cf.br ^bb3(%arg1 : i8)
// CHECK:        cf.br ^bb3(%arg2 : i8)
// CHECK-NEXT: ^bb3(%[[CHOSEN:.*]]: i8):
// CHECK-NEXT:   return %[[CHOSEN]]
func.func private @choose(%c: i1, %a: i8, %b: i8) -> i8 {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : i8
^second:
  return %b : i8
}
func.func @several_exits(%c: i1, %a: i8, %b: i8) -> i8 {
  %0 = call @choose(%c, %a, %b) : (i1, i8, i8) -> i8
  return %0 : i8
}

// -----

func.func private @recursive() {
  call @recursive() : () -> ()
  return
}
func.func private @unknown_op() {
  "t.op"() : () -> ()
  return
}
func.func private @opted_out() attributes {no_inline} {
  return
}
// CHECK-LABEL: @left_alone
// CHECK-NEXT: call @recursive
// CHECK-NEXT: call @unknown_op
// CHECK-NEXT: call @opted_out
func.func @left_alone() {
  call @recursive() : () -> ()
  call @unknown_op() : () -> ()
  call @opted_out() : () -> ()
  return
}
