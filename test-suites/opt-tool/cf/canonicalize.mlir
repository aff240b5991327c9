// RUN: opt-tool %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// Simplifying branches.

// CHECK-LABEL: @constant_condition(
// CHECK-NEXT:   return %arg0 : i32
func.func @constant_condition(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %true, ^a(%x : i32), ^a(%y : i32)
^a(%v: i32):
  return %v : i32
}

// -----

// CHECK-LABEL: @through_empty_block_to_select(
// CHECK-NEXT:   %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT:   return %0 : i32
func.func @through_empty_block_to_select(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^hop(%x : i32), ^end(%y : i32)
^hop(%h: i32):
  cf.br ^end(%h : i32)
^end(%v: i32):
  return %v : i32
}

// -----

// CHECK-LABEL: @cycle_of_jumps(
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   cf.br ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   cf.br ^bb1
func.func @cycle_of_jumps(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// -----

// CHECK-LABEL: @condition_is_known(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %false = arith.constant false
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   "x.use"(%true) : (i1) -> ()
// CHECK-NEXT:   cf.br ^bb3
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   "x.use"(%false) : (i1) -> ()
// CHECK-NEXT:   cf.br ^bb3
// CHECK-NEXT: ^bb3:
// CHECK-NEXT:   return
func.func @condition_is_known(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  "x.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^end, ^dead
^no:
  "x.use"(%c) : (i1) -> ()
  cf.br ^end
^dead:
  "x.never"() : () -> ()
  return
^end:
  return
}

// -----

// CHECK-LABEL: @unreachable_side(
// CHECK-NEXT:   return
func.func @unreachable_side(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}

// -----

// CHECK-LABEL: @switch_after_switch(
// CHECK-NEXT:   cf.switch %arg0 : i32, [
// CHECK-NEXT:     default: ^bb2,
// CHECK-NEXT:     1: ^bb1
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   "x.one"() : () -> ()
// CHECK-NEXT:   cf.br ^bb4
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   "x.rest"() : () -> ()
// CHECK-NEXT:   cf.switch %arg0 : i32, [
// CHECK-NEXT:     default: ^bb3,
// CHECK-NEXT:     2: ^bb4
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb3:
// CHECK-NEXT:   "x.a"() : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: ^bb4:
// CHECK-NEXT:   "x.b"() : () -> ()
// CHECK-NEXT:   return
func.func @switch_after_switch(%x: i32) {
  cf.switch %x : i32, [default: ^rest, 1: ^one]
^one:
  "x.one"() : () -> ()
  cf.switch %x : i32, [default: ^a, 1: ^b]
^rest:
  "x.rest"() : () -> ()
  cf.switch %x : i32, [default: ^a, 1: ^b, 2: ^b, 3: ^a]
^a:
  "x.a"() : () -> ()
  return
^b:
  "x.b"() : () -> ()
  return
}

// -----

// Several cases lose operands at once, and each keeps its own.
// CHECK-LABEL: @dead_operands_of_cases
// CHECK: default: ^bb2(%arg1 : i32),
// CHECK-NEXT: 0: ^bb1(%arg2, %arg3 : i32, i32),
// CHECK-NEXT: 1: ^bb2(%arg2 : i32),
// CHECK-NEXT: 2: ^bb1(%arg1, %arg2 : i32, i32)
func.func @dead_operands_of_cases(%flag: i32, %a: i32, %b: i32, %c: i32) -> i32 {
  cf.switch %flag : i32, [
    default: ^other(%a, %b : i32, i32),
    0: ^first(%a, %b, %c : i32, i32, i32),
    1: ^other(%b, %c : i32, i32),
    2: ^first(%c, %a, %b : i32, i32, i32)
  ]
^first(%dead: i32, %x: i32, %y: i32):
  %sum = arith.subi %x, %y : i32
  return %sum : i32
^other(%z: i32, %unused: i32):
  return %z : i32
}
