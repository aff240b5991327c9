// RUN: opt-tool --split-input-file --allow-unregistered-dialect --cse %s | FileCheck %s

// CHECK-LABEL: @commuted
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: %[[AB:.*]] = arith.subi %arg0, %arg1
// CHECK-NEXT: %[[BA:.*]] = arith.subi %arg1, %arg0
// CHECK-NEXT: return %[[SUM]], %[[SUM]], %[[AB]], %[[BA]]
func.func @commuted(%a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %0 = arith.addi %a, %b : i8
  %1 = arith.addi %b, %a : i8
  %2 = arith.subi %a, %b : i8
  %3 = arith.subi %b, %a : i8
  %dead = arith.muli %a, %b : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// -----

// A sibling branch does not dominate; the entry does.
// CHECK-LABEL: @branches
// CHECK-COUNT-1: arith.addi
// CHECK-NOT: arith.addi
// CHECK-COUNT-2: arith.muli
// CHECK-NOT: arith.addi
func.func @branches(%c: i1, %a: i8) -> i8 {
  %0 = arith.addi %a, %a : i8
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.addi %a, %a : i8
  %2 = arith.muli %1, %0 : i8
  return %2 : i8
^right:
  %3 = arith.muli %0, %0 : i8
  return %3 : i8
}

// -----

// CHECK-LABEL: @reads
// CHECK-NEXT: %[[BEFORE:.*]] = memref.load
// CHECK-NEXT: "t.unknown"
// CHECK-NEXT: %[[AFTER:.*]] = memref.load
// CHECK-NEXT: return %[[BEFORE]], %[[BEFORE]], %[[AFTER]], %[[AFTER]]
func.func @reads(%m: memref<i8>) -> (i8, i8, i8, i8) {
  %0 = memref.load %m[] : memref<i8>
  %1 = memref.load %m[] : memref<i8>
  "t.unknown"() : () -> ()
  %2 = memref.load %m[] : memref<i8>
  %3 = memref.load %m[] : memref<i8>
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// -----

// The second conditional is the first again. The third is not, since ops inside regions do not commute.
// CHECK-LABEL: @inside_regions
// CHECK-NEXT: %[[SUM:.*]] = scf.if
// CHECK: %[[COMMUTED:.*]] = scf.if
// CHECK: return %[[SUM]], %[[SUM]], %[[COMMUTED]]
func.func @inside_regions(%c: i1, %a: i8, %b: i8) -> (i8, i8, i8) {
  %0 = scf.if %c -> i8 {
    %sum = arith.addi %a, %b : i8
    scf.yield %sum : i8
  } else {
    scf.yield %a : i8
  }
  %1 = scf.if %c -> i8 {
    %sum = arith.addi %a, %b : i8
    scf.yield %sum : i8
  } else {
    scf.yield %a : i8
  }
  %2 = scf.if %c -> i8 {
    %sum = arith.addi %b, %a : i8
    scf.yield %sum : i8
  } else {
    scf.yield %a : i8
  }
  return %0, %1, %2 : i8, i8, i8
}
