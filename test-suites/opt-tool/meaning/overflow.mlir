// RUN: opt-tool %s --canonicalize | FileCheck %s

// A rewrite adds no poison, and cuts no number.

// CHECK-LABEL: @merged_constants(
// CHECK-DAG: arith.addi %arg0, %c-56_i8 : i8
// CHECK-DAG: arith.addi %arg0, %c101_i8 overflow<nsw> : i8
// CHECK-DAG: arith.muli %arg0, %c-128_i8 : i8
func.func @merged_constants(%x: i8) -> (i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : i8
  %c64 = arith.constant 64 : i8
  %c100 = arith.constant 100 : i8
  %0 = arith.addi %x, %c100 overflow<nsw> : i8
  %1 = arith.addi %0, %c100 overflow<nsw> : i8
  %2 = arith.addi %0, %c1 overflow<nsw> : i8
  %3 = arith.muli %x, %c64 overflow<nsw> : i8
  %4 = arith.muli %3, %c2 overflow<nsw> : i8
  return %1, %2, %4 : i8, i8, i8
}

// CHECK-LABEL: @truncations(
// CHECK: arith.trunci %arg0 : i64 to i8
// CHECK: arith.shrui
// CHECK-NEXT: arith.trunci %{{[0-9]+}} : i64 to i32
func.func @truncations(%x: i64) -> (i8, i32) {
  %c32 = arith.constant 32 : i64
  %0 = arith.trunci %x : i64 to i16
  %1 = arith.trunci %0 overflow<nuw> : i16 to i8
  %2 = arith.shrsi %x, %c32 : i64
  %3 = arith.trunci %2 overflow<nsw> : i64 to i32
  return %1, %3 : i8, i32
}

// CHECK-LABEL: @guarded_poison(
// CHECK-COUNT-2: scf.if
func.func @guarded_poison(%is_small: i1, %x: i32, %amount: i32, %out: memref<i32>) {
  %shifted = arith.shli %x, %amount : i32
  %grew = arith.cmpi ugt, %shifted, %x : i32
  scf.if %is_small {
    scf.if %grew {
      memref.store %x, %out[] : memref<i32>
    }
  }
  return
}

// The first case wins, though it goes where the default does.
// CHECK-LABEL: @repeated_case(
// CHECK-NEXT: return %arg1
func.func @repeated_case(%flag: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i32, [default: ^first, 1: ^first, 1: ^second]
^first:
  return %a : i32
^second:
  return %b : i32
}

// CHECK-LABEL: @sizes_beyond_32_bits(
// CHECK: tf.Size
// CHECK: tf.Shape
// CHECK: tfl.shape
func.func @sizes_beyond_32_bits(%x: tensor<4294967297xi8>) -> (tensor<i32>, tensor<1xi32>, tensor<1xi32>) {
  %0 = "tf.Size"(%x) : (tensor<4294967297xi8>) -> tensor<i32>
  %1 = "tf.Shape"(%x) : (tensor<4294967297xi8>) -> tensor<1xi32>
  %2 = "tfl.shape"(%x) : (tensor<4294967297xi8>) -> tensor<1xi32>
  return %0, %1, %2 : tensor<i32>, tensor<1xi32>, tensor<1xi32>
}

// This start is far past the end, and not -1.
// CHECK-LABEL: @unsigned_start(
// CHECK: mhlo.dynamic_slice
func.func @unsigned_start(%x: tensor<4xf32>) -> tensor<1xf32> {
  %far = mhlo.constant dense<18446744073709551615> : tensor<ui64>
  %0 = "mhlo.dynamic_slice"(%x, %far) {slice_sizes = dense<1> : tensor<1xi64>} : (tensor<4xf32>, tensor<ui64>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
