// RUN: opt-tool %s --split-input-file --allow-unregistered-dialect --sccp | FileCheck %s

// Constants pass along the branches, regions and calls that can run.

// CHECK-LABEL: @untaken_branch(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:   cf.cond_br %true, ^bb2(%c1_i32 : i32), ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   cf.br ^bb2(%arg0 : i32)
// CHECK-NEXT: ^bb2(%0: i32):
// CHECK-NEXT:   return %c1_i32 : i32
func.func @untaken_branch(%x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %same = arith.cmpi eq, %c1, %c1 : i32
  cf.cond_br %same, ^end(%c1 : i32), ^other
^other:
  cf.br ^end(%x : i32)
^end(%v: i32):
  return %v : i32
}

// -----

// CHECK-LABEL: @constant_around_a_loop(
// CHECK-NEXT:   %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:   %0:2 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %c1_i32, %arg3 = %c1_i32) -> (i32, i32) {
// CHECK-NEXT:     %1 = arith.addi %arg3, %c1_i32 : i32
// CHECK-NEXT:     scf.yield %c1_i32, %1 : i32, i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %c1_i32, %0#1 : i32, i32
func.func @constant_around_a_loop(%n: index) -> (i32, i32) {
  %c1 = arith.constant 1 : i32
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %c1, %b = %c1) -> (i32, i32) {
    %square = arith.muli %a, %a : i32
    %sum = arith.addi %b, %a : i32
    scf.yield %square, %sum : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// -----

// CHECK-LABEL: @loop_that_never_repeats(
// CHECK-NEXT:   %false = arith.constant false
// CHECK-NEXT:   %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:   %0 = scf.while (%arg0 = %c1_i32) : (i32) -> i32 {
// CHECK-NEXT:     scf.condition(%false) %c1_i32 : i32
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%arg0: i32):
// CHECK-NEXT:     %1 = "x.step"(%arg0) : (i32) -> i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %c1_i32 : i32
func.func @loop_that_never_repeats() -> i32 {
  %c1 = arith.constant 1 : i32
  %0 = scf.while (%a = %c1) : (i32) -> i32 {
    %c = arith.cmpi ne, %a, %c1 : i32
    scf.condition(%c) %a : i32
  } do {
  ^bb0(%b: i32):
    %v = "x.step"(%b) : (i32) -> i32
    scf.yield %v : i32
  }
  return %0 : i32
}

// -----

// CHECK-LABEL: @calls(
// CHECK-NEXT:   %c16_i32 = arith.constant 16 : i32
// CHECK-NEXT:   %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT:   %0 = call @hidden(%c4_i32) : (i32) -> i32
// CHECK-NEXT:   %1 = call @exported(%c4_i32) : (i32) -> i32
// CHECK-NEXT:   %2 = call @escaping(%c4_i32) : (i32) -> i32
// CHECK-NEXT:   "x.keep"() {callee = @escaping} : () -> ()
// CHECK-NEXT:   return %c16_i32, %1, %2 : i32, i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: func.func private @hidden(%arg0: i32) -> i32 {
// CHECK-NEXT:   %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT:   %c16_i32 = arith.constant 16 : i32
// CHECK-NEXT:   return %c16_i32 : i32
// CHECK-NEXT: }
// CHECK-NEXT: func.func @exported(%arg0: i32) -> i32 {
// CHECK-NEXT:   return %arg0 : i32
// CHECK-NEXT: }
// CHECK-NEXT: func.func private @escaping(%arg0: i32) -> i32 {
// CHECK-NEXT:   return %arg0 : i32
func.func @calls() -> (i32, i32, i32) {
  %c4 = arith.constant 4 : i32
  %0 = call @hidden(%c4) : (i32) -> i32
  %1 = call @exported(%c4) : (i32) -> i32
  %2 = call @escaping(%c4) : (i32) -> i32
  "x.keep"() {callee = @escaping} : () -> ()
  return %0, %1, %2 : i32, i32, i32
}
func.func private @hidden(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
func.func @exported(%x: i32) -> i32 {
  return %x : i32
}
func.func private @escaping(%x: i32) -> i32 {
  return %x : i32
}

// -----

// CHECK-LABEL: @trial_folds_are_undone(
// CHECK-NEXT:   %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT:   %0 = arith.cmpi slt, %c4_i32, %arg0 : i32
// CHECK-NEXT:   return %0 : i1
func.func @trial_folds_are_undone(%x: i32) -> i1 {
  %c4 = arith.constant 4 : i32
  %0 = arith.cmpi slt, %c4, %x : i32
  return %0 : i1
}
