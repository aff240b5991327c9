// RUN: opt-tool %s --canonicalize | FileCheck %s

// CHECK-LABEL: @only_a_buffer_that_is_read_stays
// CHECK-NEXT: %alloc = memref.alloc() : memref<4xi8>
// CHECK-NEXT: %0 = memref.load %alloc[%arg1] : memref<4xi8>
// CHECK-NEXT: return %0 : i8
func.func @only_a_buffer_that_is_read_stays(%x: i8, %i: index) -> i8 {
  %c4 = arith.constant 4 : index
  %idle = memref.alloc() : memref<2xi8>
  memref.store %x, %idle[%i] : memref<2xi8>
  memref.dealloc %idle : memref<2xi8>
  %used = memref.alloc(%c4) : memref<?xi8>
  memref.copy %used, %used : memref<?xi8> to memref<?xi8>
  %0 = memref.load %used[%i] : memref<?xi8>
  return %0 : i8
}

// CHECK-LABEL: @subview_sees_through_cast
// CHECK-NEXT: %subview = memref.subview %arg0[3, 1] [1, 2] [1, 1] : memref<4x8xi8> to memref<2xi8, strided<[1], offset: 25>>
// CHECK-NEXT: %cast = memref.cast %subview : memref<2xi8, strided<[1], offset: 25>> to memref<2xi8, strided<[1], offset: ?>>
// CHECK-NEXT: return %cast : memref<2xi8, strided<[1], offset: ?>>
func.func @subview_sees_through_cast(%m: memref<4x8xi8>) -> memref<2xi8, strided<[1], offset: ?>> {
  %0 = memref.cast %m : memref<4x8xi8> to memref<?x?xi8>
  %1 = memref.subview %0[3, 1] [1, 2] [1, 1] : memref<?x?xi8> to memref<2xi8, strided<[1], offset: ?>>
  return %1 : memref<2xi8, strided<[1], offset: ?>>
}

// CHECK-LABEL: @known_sizes
// CHECK-NEXT: %c8 = arith.constant 8 : index
// CHECK-NEXT: return %c8, %arg1 : index, index
func.func @known_sizes(%m: memref<?x8xi8>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x8xi8> -> memref<i8>, index, index, index, index, index
  %new = memref.alloca(%n) : memref<?xi8>
  %0 = memref.dim %new, %c0 : memref<?xi8>
  return %strides#0, %0 : index, index
}

// CHECK-LABEL: @transposes_cancel
// CHECK-NEXT: return %arg0 : memref<2x3xi8>
func.func @transposes_cancel(%m: memref<2x3xi8>) -> memref<2x3xi8> {
  %0 = memref.transpose %m (a, b) -> (b, a) : memref<2x3xi8> to memref<3x2xi8, strided<[1, 3]>>
  %1 = memref.transpose %0 (a, b) -> (b, a) : memref<3x2xi8, strided<[1, 3]>> to memref<2x3xi8>
  return %1 : memref<2x3xi8>
}
