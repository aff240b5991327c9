// RUN: opt-tool %s --split-input-file --canonicalize | FileCheck %s

// Folding and combining casts.

// CHECK-LABEL: @integer_chains(
// CHECK-NEXT:   %0 = arith.extui %arg0 : i16 to i64
// CHECK-NEXT:   %1 = arith.trunci %arg0 : i16 to i8
// CHECK-NEXT:   %2 = arith.extsi %arg0 : i16 to i32
// CHECK-NEXT:   %3 = arith.index_cast %arg0 : i16 to index
// CHECK-NEXT:   return %0, %arg0, %1, %2, %3 : i64, i16, i8, i32, index
func.func @integer_chains(%x: i16) -> (i64, i16, i8, i32, index) {
  %u = arith.extui %x : i16 to i32
  %0 = arith.extsi %u : i32 to i64
  %s = arith.extsi %x : i16 to i64
  %1 = arith.trunci %s : i64 to i16
  %2 = arith.trunci %s : i64 to i8
  %3 = arith.trunci %s : i64 to i32
  %4 = arith.index_cast %s : i64 to index
  return %0, %1, %2, %3, %4 : i64, i16, i8, i32, index
}

// -----

// CHECK-LABEL: @float_chains(
// CHECK-NEXT:   %0 = arith.truncf %arg1 fastmath<contract> : f64 to f32
// CHECK-NEXT:   %1 = arith.extf %0 : f32 to f64
// CHECK-NEXT:   %2 = arith.sitofp %arg2 : i32 to f32
// CHECK-NEXT:   return %arg0, %1, %arg1, %2 : f16, f64, f64, f32
func.func @float_chains(%h: f16, %d: f64, %i: i32) -> (f16, f64, f64, f32) {
  %wide = arith.extf %h : f16 to f64
  %0 = arith.truncf %wide : f64 to f16
  %narrow = arith.truncf %d fastmath<contract> : f64 to f32
  %1 = arith.extf %narrow : f32 to f64
  %2 = arith.extf %narrow fastmath<contract> : f32 to f64
  %c = arith.sitofp %i : i32 to f64
  %3 = arith.truncf %c : f64 to f32
  return %0, %1, %2, %3 : f16, f64, f64, f32
}

// -----

// CHECK-LABEL: @lossy_constants_stay(
// CHECK-NEXT:   %c1133920256_i32 = arith.constant 1133920256 : i32
// CHECK-NEXT:   %c300_i32 = arith.constant 300 : i32
// CHECK-NEXT:   %cst = arith.constant 1.000000e-01 : f32
// CHECK-NEXT:   %cst_0 = arith.constant 3.005000e+02 : f32
// CHECK-NEXT:   %0 = arith.truncf %cst : f32 to f16
// CHECK-NEXT:   %1 = arith.fptosi %cst_0 : f32 to i8
// CHECK-NEXT:   return %0, %1, %c300_i32, %c1133920256_i32 : f16, i8, i32, i32
func.func @lossy_constants_stay() -> (f16, i8, i32, i32) {
  %tenth = arith.constant 0.1 : f32
  %big = arith.constant 300.5 : f32
  %0 = arith.truncf %tenth : f32 to f16
  %1 = arith.fptosi %big : f32 to i8
  %2 = arith.fptosi %big : f32 to i32
  %3 = arith.bitcast %big : f32 to i32
  return %0, %1, %2, %3 : f16, i8, i32, i32
}

// -----

// CHECK-LABEL: @sign_bits_dropped(
// CHECK-NEXT:   %c24_i32 = arith.constant 24 : i32
// CHECK-NEXT:   %c25_i32 = arith.constant 25 : i32
// CHECK-NEXT:   %0 = arith.shrsi %arg0, %c25_i32 : i32
// CHECK-NEXT:   %1 = arith.shrui %arg0, %c24_i32 : i32
// CHECK-NEXT:   %2 = arith.trunci %1 : i32 to i8
// CHECK-NEXT:   %3 = arith.trunci %0 : i32 to i8
// CHECK-NEXT:   return %2, %3 : i8, i8
func.func @sign_bits_dropped(%x: i32) -> (i8, i8) {
  %c24 = arith.constant 24 : i32
  %c25 = arith.constant 25 : i32
  %a = arith.shrsi %x, %c24 : i32
  %b = arith.shrsi %x, %c25 : i32
  %0 = arith.trunci %a : i32 to i8
  %1 = arith.trunci %b : i32 to i8
  return %0, %1 : i8, i8
}
