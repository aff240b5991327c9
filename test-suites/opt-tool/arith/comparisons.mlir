// RUN: opt-tool %s --split-input-file --canonicalize | FileCheck %s

// Comparisons and selects.

// CHECK-LABEL: @integers(
// CHECK-NEXT:   %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:   %0 = arith.cmpi sgt, %arg0, %c0_i32 : i32
// CHECK-NEXT:   %1 = arith.cmpi sle, %arg0, %c0_i32 : i32
// CHECK-NEXT:   return %0, %1, %arg1 : i1, i1, i1
func.func @integers(%x: i32, %b: i1) -> (i1, i1, i1) {
  %c0 = arith.constant 0 : i32
  %true = arith.constant true
  %0 = arith.cmpi slt, %c0, %x : i32
  %1 = arith.xori %0, %true : i1
  %w = arith.extui %b : i1 to i32
  %2 = arith.cmpi ne, %w, %c0 : i32
  return %0, %1, %2 : i1, i1, i1
}

// -----

// CHECK-LABEL: @converted_integer(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %false = arith.constant false
// CHECK-NEXT:   %cst = arith.constant 1.000000e+08 : f32
// CHECK-NEXT:   %c-4_i8 = arith.constant -4 : i8
// CHECK-NEXT:   %0 = arith.cmpi slt, %arg0, %c-4_i8 : i8
// CHECK-NEXT:   %1 = arith.sitofp %arg1 : i32 to f32
// CHECK-NEXT:   %2 = arith.cmpf olt, %1, %cst : f32
// CHECK-NEXT:   return %0, %false, %true, %2 : i1, i1, i1, i1
func.func @converted_integer(%x: i8, %wide: i32) -> (i1, i1, i1, i1) {
  %f = arith.sitofp %x : i8 to f32
  %fraction = arith.constant -4.5 : f32
  %beyond = arith.constant 1.0e8 : f32
  %0 = arith.cmpf ole, %f, %fraction : f32
  %1 = arith.cmpf oeq, %f, %fraction : f32
  %2 = arith.cmpf olt, %f, %beyond : f32
  %g = arith.sitofp %wide : i32 to f32
  %3 = arith.cmpf olt, %g, %beyond : f32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// -----

// CHECK-LABEL: @selects(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %0 = arith.select %arg0, %arg2, %arg1 : i32
// CHECK-NEXT:   %1 = arith.select %arg0, %arg2, %arg3 : i32
// CHECK-NEXT:   %2 = arith.xori %arg0, %true : i1
// CHECK-NEXT:   %3 = arith.extui %2 : i1 to i32
// CHECK-NEXT:   return %0, %1, %3, %arg1 : i32, i32, i32, i32
func.func @selects(%c: i1, %x: i32, %y: i32, %z: i32) -> (i32, i32, i32, i32) {
  %true = arith.constant true
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %not = arith.xori %c, %true : i1
  %0 = arith.select %not, %x, %y : i32
  %1 = arith.select %c, %0, %z : i32
  %2 = arith.select %c, %c0, %c1 : i32
  %same = arith.cmpi eq, %x, %y : i32
  %3 = arith.select %same, %y, %x : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// -----

// CHECK-LABEL: @select_by_element(
// CHECK-NEXT:   %cst = arith.constant dense<[2.000000e+00, 1.000000e+00]> : vector<2xf32>
// CHECK-NEXT:   return %cst : vector<2xf32>
func.func @select_by_element() -> vector<2xf32> {
  %mask = arith.constant dense<[false, true]> : vector<2xi1>
  %a = arith.constant dense<1.0> : vector<2xf32>
  %b = arith.constant dense<[2.0, 3.0]> : vector<2xf32>
  %0 = arith.select %mask, %a, %b : vector<2xi1>, vector<2xf32>
  return %0 : vector<2xf32>
}
