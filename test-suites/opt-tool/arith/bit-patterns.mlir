// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @two_bitcasts_are_one(
// CHECK-NEXT: %[[V0:.*]] = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT: return %[[V0]]
func.func @two_bitcasts_are_one(%x: f16) -> bf16 {
  %0 = arith.bitcast %x : f16 to i16
  %1 = arith.bitcast %0 : i16 to bf16
  return %1 : bf16
}

// CHECK-LABEL: func @logic_comes_before_extension(
// CHECK-NEXT: %[[V0:.*]] = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: %[[V1:.*]] = arith.extsi %[[V0]] : i8 to i32
// CHECK-NEXT: %[[V2:.*]] = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %[[V3:.*]] = arith.extui %[[V2]] : i8 to i32
// CHECK-NEXT: return %[[V1]], %[[V3]]
func.func @logic_comes_before_extension(%a: i8, %b: i8) -> (i32, i32) {
  %0 = arith.extsi %a : i8 to i32
  %1 = arith.extsi %b : i8 to i32
  %2 = arith.xori %0, %1 : i32
  %3 = arith.extui %a : i8 to i32
  %4 = arith.extui %b : i8 to i32
  %5 = arith.ori %3, %4 : i32
  return %2, %5 : i32, i32
}

// CHECK-LABEL: func @unlike_extensions_stay(
// CHECK-NEXT: %[[V0:.*]] = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %[[V1:.*]] = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %[[V2:.*]] = arith.ori %[[V0]], %[[V1]] : i32
// CHECK-NEXT: return %[[V2]]
func.func @unlike_extensions_stay(%a: i8, %b: i8) -> i32 {
  %0 = arith.extsi %a : i8 to i32
  %1 = arith.extui %b : i8 to i32
  %2 = arith.ori %0, %1 : i32
  return %2 : i32
}

// CHECK-LABEL: func @only_equality_comes_before_extension(
// CHECK-NEXT: %[[V0:.*]] = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %[[V1:.*]] = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %[[V2:.*]] = arith.cmpi ne, %arg0, %arg1 : i8
// CHECK-NEXT: %[[V3:.*]] = arith.cmpi slt, %[[V0]], %[[V1]] : i32
// CHECK-NEXT: return %[[V2]], %[[V3]]
func.func @only_equality_comes_before_extension(%a: i8, %b: i8) -> (i1, i1) {
  %0 = arith.extui %a : i8 to i32
  %1 = arith.extui %b : i8 to i32
  %2 = arith.cmpi ne, %0, %1 : i32
  %3 = arith.cmpi slt, %0, %1 : i32
  return %2, %3 : i1, i1
}
