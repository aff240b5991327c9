// RUN: opt-tool %s --split-input-file --canonicalize | FileCheck %s

// Folding and regrouping integer arithmetic.

// CHECK-LABEL: @constants_wrap(
// CHECK-NEXT:   %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT:   %c-15_i8 = arith.constant -15 : i8
// CHECK-NEXT:   %c-14_i8 = arith.constant -14 : i8
// CHECK-NEXT:   %c49_i8 = arith.constant 49 : i8
// CHECK-NEXT:   return %c-56_i8, %c-15_i8, %c-14_i8, %c49_i8 : i8, i8, i8, i8
func.func @constants_wrap() -> (i8, i8, i8, i8) {
  %a = arith.constant 100 : i8
  %b = arith.constant -7 : i8
  %0 = arith.addi %a, %a : i8
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.ceildivsi %a, %b : i8
  %3 = arith.remui %b, %a : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// -----

// CHECK-LABEL: @undefined_results_stay(
// CHECK-NEXT:   %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT:   %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT:   %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:   %0 = arith.divsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT:   %1 = arith.divui %c-1_i8, %c0_i8 : i8
// CHECK-NEXT:   %2 = arith.shli %c-1_i8, %c-128_i8 : i8
// CHECK-NEXT:   return %0, %1, %2 : i8, i8, i8
func.func @undefined_results_stay() -> (i8, i8, i8) {
  %min = arith.constant -128 : i8
  %m1 = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %0 = arith.divsi %min, %m1 : i8
  %1 = arith.divui %m1, %zero : i8
  %2 = arith.shli %m1, %min : i8
  return %0, %1, %2 : i8, i8, i8
}

// -----

// CHECK-LABEL: @elementwise(
// CHECK-NEXT:   %cst = arith.constant dense<[10, 20, 30]> : tensor<3xi16>
// CHECK-NEXT:   %cst_0 = arith.constant dense<9> : tensor<1000000000000xi16>
// CHECK-NEXT:   return %cst, %cst_0 : tensor<3xi16>, tensor<1000000000000xi16>
func.func @elementwise() -> (tensor<3xi16>, tensor<1000000000000xi16>) {
  %a = arith.constant dense<[1, 2, 3]> : tensor<3xi16>
  %b = arith.constant dense<10> : tensor<3xi16>
  %huge = arith.constant dense<3> : tensor<1000000000000xi16>
  %0 = arith.muli %a, %b : tensor<3xi16>
  %1 = arith.muli %huge, %huge : tensor<1000000000000xi16>
  return %0, %1 : tensor<3xi16>, tensor<1000000000000xi16>
}

// -----

// CHECK-LABEL: @no_constant_of_dynamic_shape(
// CHECK-NEXT:   %0 = arith.subi %arg0, %arg0 : tensor<?xi32>
// CHECK-NEXT:   return %0 : tensor<?xi32>
func.func @no_constant_of_dynamic_shape(%t: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.subi %t, %t : tensor<?xi32>
  return %0 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @poison_spreads(
// CHECK-NEXT:   %0 = ub.poison : i32
// CHECK-NEXT:   %1 = arith.shli %arg0, %0 : i32
// CHECK-NEXT:   return %0, %arg0, %1 : i32, i32, i32
func.func @poison_spreads(%x: i32) -> (i32, i32, i32) {
  %p = ub.poison : i32
  %c = arith.cmpi slt, %x, %p : i32
  %0 = arith.addi %x, %p : i32
  %1 = arith.select %c, %p, %x : i32
  %2 = arith.shli %x, %p : i32
  return %0, %1, %2 : i32, i32, i32
}

// -----

// CHECK-LABEL: @offsets_merge(
// CHECK-NEXT:   %c30_i32 = arith.constant 30 : i32
// CHECK-NEXT:   %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT:   %c-7_i32 = arith.constant -7 : i32
// CHECK-NEXT:   %0 = arith.addi %arg0, %c-7_i32 : i32
// CHECK-NEXT:   %1 = arith.addi %arg0, %c7_i32 : i32
// CHECK-NEXT:   %2 = arith.muli %arg0, %c30_i32 : i32
// CHECK-NEXT:   return %0, %1, %2 : i32, i32, i32
func.func @offsets_merge(%x: i32) -> (i32, i32, i32) {
  %c3 = arith.constant 3 : i32
  %c10 = arith.constant 10 : i32
  %a = arith.addi %x, %c3 overflow<nsw, nuw> : i32
  %0 = arith.subi %a, %c10 overflow<nsw> : i32
  %b = arith.subi %c3, %x : i32
  %1 = arith.subi %c10, %b : i32
  %m = arith.muli %c3, %x : i32
  %2 = arith.muli %m, %c10 : i32
  return %0, %1, %2 : i32, i32, i32
}

// -----

// CHECK-LABEL: @terms_cancel(
// CHECK-NEXT:   %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:   %0 = arith.subi %c0_i32, %arg1 : i32
// CHECK-NEXT:   %1 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT:   %2 = arith.muli %arg0, %arg1 overflow<nsw> : i32
// CHECK-NEXT:   %3 = arith.divui %2, %arg0 : i32
// CHECK-NEXT:   return %arg0, %0, %1, %arg1, %3 : i32, i32, i32, i32, i32
func.func @terms_cancel(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %m1 = arith.constant -1 : i32
  %d = arith.subi %x, %y : i32
  %0 = arith.addi %y, %d : i32
  %1 = arith.subi %d, %x : i32
  %n = arith.muli %y, %m1 : i32
  %2 = arith.addi %n, %x : i32
  %p = arith.muli %x, %y overflow<nsw> : i32
  %3 = arith.divsi %p, %x : i32
  %4 = arith.divui %p, %x : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// -----

// CHECK-LABEL: @bits(
// CHECK-NEXT:   %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT:   %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:   %0 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT:   %1 = arith.extui %0 : i8 to i32
// CHECK-NEXT:   return %c0_i8, %c-1_i8, %arg0, %1 : i8, i8, i8, i32
func.func @bits(%x: i8, %y: i8) -> (i8, i8, i8, i32) {
  %m1 = arith.constant -1 : i8
  %not = arith.xori %x, %m1 : i8
  %0 = arith.andi %not, %x : i8
  %1 = arith.ori %x, %not : i8
  %t = arith.xori %x, %y : i8
  %2 = arith.xori %y, %t : i8
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %3 = arith.ori %a, %b : i32
  return %0, %1, %2, %3 : i8, i8, i8, i32
}

// -----

// CHECK-LABEL: @ends_of_the_range(
// CHECK-NEXT:   %c127_i8 = arith.constant 127 : i8
// CHECK-NEXT:   %0 = arith.minui %arg0, %c127_i8 : i8
// CHECK-NEXT:   return %c127_i8, %arg0, %0 : i8, i8, i8
func.func @ends_of_the_range(%x: i8) -> (i8, i8, i8) {
  %top = arith.constant 127 : i8
  %0 = arith.maxsi %x, %top : i8
  %1 = arith.minsi %x, %top : i8
  %2 = arith.minui %x, %top : i8
  return %0, %1, %2 : i8, i8, i8
}

// -----

// CHECK-LABEL: @two_results(
// CHECK-NEXT:   %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT:   %c-112_i8 = arith.constant -112 : i8
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %0 = arith.muli %arg0, %arg0 : i8
// CHECK-NEXT:   %1 = arith.cmpi slt, %arg0, %c0_i8 : i8
// CHECK-NEXT:   %2 = arith.extsi %1 : i1 to i8
// CHECK-NEXT:   return %c-112_i8, %true, %0, %2 : i8, i1, i8, i8
func.func @two_results(%x: i8) -> (i8, i1, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c200 = arith.constant 200 : i8
  %0:2 = arith.addui_extended %c200, %c200 : i8, i1
  %1:2 = arith.mului_extended %x, %x : i8
  %2:2 = arith.mulsi_extended %x, %c1 : i8
  return %0#0, %0#1, %1#0, %2#1 : i8, i1, i8, i8
}
