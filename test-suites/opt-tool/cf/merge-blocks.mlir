// RUN: opt-tool %s --split-input-file --allow-unregistered-dialect --canonicalize=region-simplify=aggressive | FileCheck %s

// Merging identical blocks, and dropping redundant block arguments.

// CHECK-LABEL: @differing_values_become_one_argument(
// CHECK-NEXT:   %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT:   "x.use"(%0, %0) : (i32, i32) -> ()
// CHECK-NEXT:   return
func.func @differing_values_become_one_argument(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a, ^b
^a:
  "x.use"(%x, %x) : (i32, i32) -> ()
  return
^b:
  "x.use"(%y, %y) : (i32, i32) -> ()
  return
}

// -----

// CHECK-LABEL: @different_attributes_stay(
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   "x.op"() {n = 1 : i64} : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   "x.op"() {n = 2 : i64} : () -> ()
// CHECK-NEXT:   return
func.func @different_attributes_stay(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  "x.op"() {n = 1} : () -> ()
  return
^b:
  "x.op"() {n = 2} : () -> ()
  return
}

// -----

// CHECK-LABEL: @unknown_branch_cannot_pass_more(
// CHECK-NEXT:   "x.branch"()[^bb1, ^bb2] : () -> ()
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   "x.use"(%arg0) : (i32) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   "x.use"(%arg1) : (i32) -> ()
// CHECK-NEXT:   return
func.func @unknown_branch_cannot_pass_more(%x: i32, %y: i32) {
  "x.branch"()[^a, ^b] : () -> ()
^a:
  "x.use"(%x) : (i32) -> ()
  return
^b:
  "x.use"(%y) : (i32) -> ()
  return
}

// -----

// CHECK-LABEL: @same_argument_from_all(
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   "x.work"() : () -> ()
// CHECK-NEXT:   cf.br ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   return %arg1 : i32
func.func @same_argument_from_all(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^a, ^end(%x : i32)
^a:
  "x.work"() : () -> ()
  cf.br ^end(%x : i32)
^end(%v: i32):
  return %v : i32
}
