// RUN: opt-tool %s --split-input-file --canonicalize | FileCheck %s

// Folding float arithmetic and the math dialect.

// CHECK-LABEL: @only_negative_zero_is_neutral(
// CHECK-NEXT:   %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:   %0 = arith.addf %arg0, %cst : f32
// CHECK-NEXT:   %1 = arith.mulf %arg0, %cst : f32
// CHECK-NEXT:   return %arg0, %0, %1, %cst : f32, f32, f32, f32
func.func @only_negative_zero_is_neutral(%x: f32) -> (f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %0 = arith.addf %x, %negative : f32
  %1 = arith.addf %x, %zero : f32
  %2 = arith.mulf %x, %zero : f32
  %3 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// -----

// CHECK-LABEL: @nan(
// CHECK-NEXT:   %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT:   %cst_0 = arith.constant 0x7FC00000 : f32
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   return %arg0, %cst, %cst_0, %true : f32, f32, f32, i1
func.func @nan(%x: f32) -> (f32, f32, f32, i1) {
  %quiet = arith.constant 0x7FC00000 : f32
  %signaling = arith.constant 0x7F800001 : f32
  %one = arith.constant 1.0 : f32
  %0 = arith.minnumf %x, %quiet : f32
  %1 = arith.maxnumf %one, %signaling : f32
  %2 = arith.maximumf %one, %quiet : f32
  %3 = arith.cmpf ult, %x, %quiet : f32
  return %0, %1, %2, %3 : f32, f32, f32, i1
}

// -----

// CHECK-LABEL: @negations(
// CHECK-NEXT:   %0 = arith.divf %arg0, %arg1 fastmath<arcp> : f32
// CHECK-NEXT:   return %arg0, %0 : f32, f32
func.func @negations(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %0 = arith.negf %a : f32
  %1 = arith.divf %a, %b fastmath<arcp> : f32
  return %0, %1 : f32, f32
}

// -----

// CHECK-LABEL: @functions(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %cst = arith.constant 2.000000e+00 : f16
// CHECK-NEXT:   %cst_0 = arith.constant -1.000000e+00 : f32
// CHECK-NEXT:   %cst_1 = arith.constant 2.500000e+00 : f16
// CHECK-NEXT:   %cst_2 = arith.constant 1.500000e+00 : f64
// CHECK-NEXT:   %0 = math.log %cst_0 : f32
// CHECK-NEXT:   %1 = math.exp %cst_1 : f16
// CHECK-NEXT:   return %cst_2, %0, %cst, %1, %true : f64, f32, f16, f16, i1
func.func @functions() -> (f64, f32, f16, f16, i1) {
  %a = arith.constant 2.25 : f64
  %b = arith.constant -1.0 : f32
  %h = arith.constant 2.5 : f16
  %0 = math.sqrt %a : f64
  %1 = math.log %b : f32
  %2 = math.roundeven %h : f16
  %3 = math.exp %h : f16
  %4 = math.isfinite %b : f32
  return %0, %1, %2, %3, %4 : f64, f32, f16, f16, i1
}

// -----

// CHECK-LABEL: @integer_functions(
// CHECK-NEXT:   %c3_i16 = arith.constant 3 : i16
// CHECK-NEXT:   %c13_i16 = arith.constant 13 : i16
// CHECK-NEXT:   %c0_i16 = arith.constant 0 : i16
// CHECK-NEXT:   %c-3_i16 = arith.constant -3 : i16
// CHECK-NEXT:   %c-243_i16 = arith.constant -243 : i16
// CHECK-NEXT:   %0 = math.ipowi %c0_i16, %c-3_i16 : i16
// CHECK-NEXT:   return %c-243_i16, %0, %c13_i16, %c3_i16 : i16, i16, i16, i16
func.func @integer_functions() -> (i16, i16, i16, i16) {
  %c0 = arith.constant 0 : i16
  %c5 = arith.constant 5 : i16
  %m3 = arith.constant -3 : i16
  %0 = math.ipowi %m3, %c5 : i16
  %1 = math.ipowi %c0, %m3 : i16
  %2 = math.ctlz %c5 : i16
  %3 = math.absi %m3 : i16
  return %0, %1, %2, %3 : i16, i16, i16, i16
}
