// RUN: opt-tool %s --split-input-file --allow-unregistered-dialect --convert-scf-to-cf | FileCheck %s

// Lowering each op of scf to branches.

// A step that could wrap around stops at the bound.
// CHECK-LABEL: @loop(
// CHECK-NEXT:   cf.br ^bb1(%arg0, %arg1 : i32, f32)
// CHECK-NEXT: ^bb1(%0: i32, %1: f32):
// CHECK-NEXT:   %2 = arith.cmpi ult, %0, %arg0 : i32
// CHECK-NEXT:   cf.cond_br %2, ^bb2, ^bb3
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   %3 = arith.addf %1, %1 : f32
// CHECK-NEXT:   %4 = arith.addi %0, %arg0 : i32
// CHECK-NEXT:   %5 = arith.subi %arg0, %0 : i32
// CHECK-NEXT:   %6 = arith.cmpi ult, %arg0, %5 : i32
// CHECK-NEXT:   %7 = arith.select %6, %4, %arg0 : i32
// CHECK-NEXT:   cf.br ^bb1(%7, %3 : i32, f32)
// CHECK-NEXT: ^bb3:
// CHECK-NEXT:   return %1 : f32
func.func @loop(%n: i32, %x: f32) -> f32 {
  %0 = scf.for unsigned %i = %n to %n step %n iter_args(%a = %x) -> f32 : i32 {
    %v = arith.addf %a, %a : f32
    scf.yield %v : f32
  }
  return %0 : f32
}

// -----

// Whole regions swap, even when they have been lowered to several blocks.
// CHECK-LABEL: @negated_around_nested(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb4
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   cf.cond_br %arg1, ^bb2, ^bb3
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   "x.work"() : () -> ()
// CHECK-NEXT:   cf.br ^bb3
// CHECK-NEXT: ^bb3:
// CHECK-NEXT:   cf.br ^bb5(%arg3 : i32)
// CHECK-NEXT: ^bb4:
// CHECK-NEXT:   cf.br ^bb5(%arg2 : i32)
// CHECK-NEXT: ^bb5(%1: i32):
// CHECK-NEXT:   cf.br ^bb6
// CHECK-NEXT: ^bb6:
// CHECK-NEXT:   return %1 : i32
func.func @negated_around_nested(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = scf.if %not -> i32 {
    scf.yield %x : i32
  } else {
    scf.if %d {
      "x.work"() : () -> ()
    }
    scf.yield %y : i32
  }
  return %0 : i32
}

// -----

// CHECK-LABEL: @whiles(
// CHECK-NEXT:   cf.br ^bb1(%arg0 : i32)
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT:   %1 = "x.test"(%0) : (i32) -> i1
// CHECK-NEXT:   cf.cond_br %1, ^bb2(%0 : i32), ^bb3
// CHECK-NEXT: ^bb2(%2: i32):
// CHECK-NEXT:   %3 = "x.step"(%2) : (i32) -> i32
// CHECK-NEXT:   cf.br ^bb1(%3 : i32)
// CHECK-NEXT: ^bb3:
// CHECK-NEXT:   cf.br ^bb4(%0 : i32)
// CHECK-NEXT: ^bb4(%4: i32):
// CHECK-NEXT:   %5:2 = "x.step"(%4) : (i32) -> (i1, i32)
// CHECK-NEXT:   cf.cond_br %5#0, ^bb4(%5#1 : i32), ^bb5
// CHECK-NEXT: ^bb5:
// CHECK-NEXT:   return %5#1 : i32
func.func @whiles(%x: i32) -> i32 {
  %0 = scf.while (%a = %x) : (i32) -> i32 {
    %c = "x.test"(%a) : (i32) -> i1
    scf.condition(%c) %a : i32
  } do {
  ^bb0(%b: i32):
    %v = "x.step"(%b) : (i32) -> i32
    scf.yield %v : i32
  }
  %1 = scf.while (%a = %0) : (i32) -> i32 {
    %c, %v = "x.step"(%a) : (i32) -> (i1, i32)
    scf.condition(%c) %v : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  return %1 : i32
}

// -----

// CHECK-LABEL: @switch(
// CHECK-NEXT:   %0 = arith.index_cast %arg0 : index to i64
// CHECK-NEXT:   cf.switch %0 : i64, [
// CHECK-NEXT:     default: ^bb2,
// CHECK-NEXT:     5: ^bb1
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   cf.br ^bb5(%arg1 : i32)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   cf.br ^bb3
// CHECK-NEXT: ^bb3:
// CHECK-NEXT:   cf.br ^bb4(%arg2 : i32)
// CHECK-NEXT: ^bb4(%1: i32):
// CHECK-NEXT:   cf.br ^bb5(%1 : i32)
// CHECK-NEXT: ^bb5(%2: i32):
// CHECK-NEXT:   return %2 : i32
func.func @switch(%i: index, %x: i32, %y: i32) -> i32 {
  %0 = scf.index_switch %i -> i32
  case 5 {
    scf.yield %x : i32
  }
  default {
    %v = scf.execute_region -> i32 {
      scf.yield %y : i32
    }
    scf.yield %v : i32
  }
  return %0 : i32
}

// -----

// CHECK-LABEL: @parallel(
// CHECK-NEXT:   cf.br ^bb1(%arg0, %arg0 : index, index)
// CHECK-NEXT: ^bb1(%0: index, %1: index):
// CHECK-NEXT:   %2 = arith.cmpi slt, %0, %arg0 : index
// CHECK-NEXT:   cf.cond_br %2, ^bb2, ^bb6
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c3 = arith.constant 3 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   cf.br ^bb3(%c0 : index)
// CHECK-NEXT: ^bb3(%3: index):
// CHECK-NEXT:   %4 = arith.cmpi slt, %3, %c3 : index
// CHECK-NEXT:   cf.cond_br %4, ^bb4, ^bb5
// CHECK-NEXT: ^bb4:
// CHECK-NEXT:   "x.use"(%3) : (index) -> ()
// CHECK-NEXT:   %5 = arith.addi %3, %c1 : index
// CHECK-NEXT:   cf.br ^bb3(%5 : index)
// CHECK-NEXT: ^bb5:
// CHECK-NEXT:   %6 = arith.subi %1, %0 : index
// CHECK-NEXT:   %7 = arith.addi %0, %arg0 : index
// CHECK-NEXT:   cf.br ^bb1(%7, %6 : index, index)
// CHECK-NEXT: ^bb6:
// CHECK-NEXT:   return %1 : index
func.func @parallel(%n: index) -> index {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.forall (%j) in (3) {
      "x.use"(%j) : (index) -> ()
    }
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %v = arith.subi %a, %b : index
      scf.reduce.return %v : index
    }
  }
  return %0 : index
}

// -----

// CHECK-LABEL: @case_beyond_32_bits(
// CHECK: cf.switch %{{.*}} : i64
// CHECK: 4294967296: ^bb1
func.func @case_beyond_32_bits(%i: index) {
  scf.index_switch %i
  case 4294967296 {
    scf.yield
  }
  default {
  }
  return
}
