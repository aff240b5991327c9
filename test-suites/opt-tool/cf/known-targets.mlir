// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @condition_tested_twice(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %[[V0:.*]] = arith.addi %arg1, %arg2 : i32
// CHECK-NEXT: return %[[V0]]
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: %[[V1:.*]] = arith.subi %arg1, %arg2 : i32
// CHECK-NEXT: return %[[V1]]
func.func @condition_tested_twice(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^again, ^other
^again:
  %sum = arith.addi %x, %y : i32
  cf.cond_br %c, ^taken, ^never
^taken:
  return %sum : i32
^never:
  %product = arith.muli %sum, %y : i32
  return %product : i32
^other:
  %difference = arith.subi %x, %y : i32
  return %difference : i32
}

// CHECK-LABEL: func @second_test_written_first(
// CHECK-NEXT: cf.cond_br %arg1, ^bb2, ^bb3
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %[[V0:.*]] = arith.addi %arg2, %arg3 : i32
// CHECK-NEXT: return %[[V0]]
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.cond_br %arg0, ^bb3, ^bb1
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: return %arg2
func.func @second_test_written_first(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %d, ^first, ^other
^again:
  cf.cond_br %c, ^never, ^taken
^first:
  cf.cond_br %c, ^other, ^again
^taken:
  %sum = arith.addi %x, %y : i32
  return %sum : i32
^never:
  return %y : i32
^other:
  return %x : i32
}

// CHECK-LABEL: func @call_of_a_constant(
// CHECK-NEXT: %[[V0:.*]] = call @condition_tested_twice(%arg0, %arg1, %arg1) : (i1, i32, i32) -> i32
// CHECK-NEXT: return %[[V0]]
func.func @call_of_a_constant(%c: i1, %x: i32) -> i32 {
  %f = func.constant @condition_tested_twice : (i1, i32, i32) -> i32
  %0 = func.call_indirect %f(%c, %x, %x) : (i1, i32, i32) -> i32
  return %0 : i32
}
