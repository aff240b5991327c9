// A rule's new ops have the locations of all that it matched, and its name turns off each of its readings.
// RUN: opt-tool --canonicalize --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s
// RUN: opt-tool --canonicalize=disable-patterns=add_negated %s | FileCheck %s --check-prefix=OFF

// CHECK-LABEL: @negated_on_either_side
// CHECK-NEXT: arith.subi %arg0, %arg1 : i32 loc(fused["left", "product", "factor"])
// CHECK-NEXT: arith.subi %arg0, %arg1 : i32 loc(fused["right", "product", "factor"])
// OFF-LABEL: @negated_on_either_side
// OFF-COUNT-2: arith.addi
func.func @negated_on_either_side(%x: i32, %y: i32) -> (i32, i32) {
  %factor = arith.constant -1 : i32 loc("factor")
  %product = arith.muli %y, %factor : i32 loc("product")
  %left = arith.addi %product, %x : i32 loc("left")
  %right = arith.addi %x, %product : i32 loc("right")
  return %left, %right : i32, i32
}

// A location of over 32 parts is not handed on, so those along a chain stay short.
// CHECK-LABEL: @long_location
// CHECK-NEXT: arith.extui %arg0 : i8 to i32 loc("outer")
func.func @long_location(%x: i8) -> i32 {
  %0 = arith.extui %x : i8 to i16 loc(fused["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16",
    "17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31", "32"])
  %1 = arith.extsi %0 : i16 to i32 loc("outer")
  return %1 : i32
}
