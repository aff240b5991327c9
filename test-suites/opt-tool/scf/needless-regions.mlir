// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @empty_else(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: memref.store %arg2, %arg1[] : memref<f32>
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @empty_else(%c: i1, %m: memref<f32>, %x: f32) {
  scf.if %c {
    memref.store %x, %m[] : memref<f32>
  } else {
    scf.yield
  }
  return
}

// CHECK-LABEL: func @condition_and_its_negation(
// CHECK-NEXT: %[[TRUE:.*]] = arith.constant true
// CHECK-NEXT: %[[V0:.*]] = arith.xori %arg0, %[[TRUE]] : i1
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: memref.store %arg2, %arg1[] : memref<f32>
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0, %[[V0]]
func.func @condition_and_its_negation(%c: i1, %m: memref<f32>, %x: f32) -> (i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0:2 = scf.if %c -> (i1, i1) {
    memref.store %x, %m[] : memref<f32>
    scf.yield %true, %false : i1, i1
  } else {
    scf.yield %false, %true : i1, i1
  }
  return %0#0, %0#1 : i1, i1
}

// These constants appear inside the sides, as the comparisons fold.
// CHECK-LABEL: func @sides_that_fold_to_true_and_false(
// CHECK-NEXT: %[[TRUE:.*]] = arith.constant true
// CHECK-NEXT: %[[V0:.*]] = arith.xori %arg0, %[[TRUE]] : i1
// CHECK-NEXT: return %arg0, %[[V0]]
func.func @sides_that_fold_to_true_and_false(%c: i1, %x: i32) -> (i1, i1) {
  %0:2 = scf.if %c -> (i1, i1) {
    %same = arith.cmpi eq, %x, %x : i32
    %less = arith.cmpi slt, %x, %x : i32
    scf.yield %same, %less : i1, i1
  } else {
    %other = arith.cmpi ne, %x, %x : i32
    %at_most = arith.cmpi sle, %x, %x : i32
    scf.yield %other, %at_most : i1, i1
  }
  return %0#0, %0#1 : i1, i1
}

// CHECK-LABEL: func @one_block_runs_in_line(
// CHECK-NEXT: %[[V0:.*]] = arith.muli %arg0, %arg0 : i32
// CHECK-NEXT: return %[[V0]]
func.func @one_block_runs_in_line(%x: i32) -> i32 {
  %0 = scf.execute_region -> i32 {
    %1 = arith.muli %x, %x : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// CHECK-LABEL: func @no_inline_stays(
// CHECK-NEXT: %[[V0:.*]] = scf.execute_region -> i32 no_inline {
// CHECK-NEXT: %[[V1:.*]] = arith.muli %arg0, %arg0 : i32
// CHECK-NEXT: scf.yield %[[V1]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]]
func.func @no_inline_stays(%x: i32) -> i32 {
  %0 = scf.execute_region -> i32 no_inline {
    %1 = arith.muli %x, %x : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}
