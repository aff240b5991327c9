// RUN: opt-tool %s | FileCheck %s
// RUN: opt-tool %s --mlir-print-op-generic | opt-tool | opt-tool | FileCheck %s

memref.global "private" constant @table : memref<2xi32> = dense<[3, 4]> {alignment = 8}
memref.global @scratch : memref<2xi32> = uninitialized

func.func @every_op(%m: memref<?x6xi32>, %bytes: memref<64xi8>, %i: index, %x: i32, %s: memref<1xindex>) {
  %0 = memref.alloc(%i) : memref<?xi32>
  %1 = memref.alloca()[%i] {alignment = 16} : memref<4xi32, strided<[?]>>
  %2 = memref.realloc %0 : memref<?xi32> to memref<2xi32>
  %3 = memref.get_global @table : memref<2xi32>
  memref.copy %3, %2 : memref<2xi32> to memref<2xi32>
  %4 = memref.alloca_scope -> i32 {
    %v = memref.load %2[%i] {nontemporal = true} : memref<2xi32>
    memref.alloca_scope.return %v : i32
  }
  memref.store %x, %2[%i] : memref<2xi32>
  memref.prefetch %2[%i], write, locality<2>, instr : memref<2xi32>
  %5 = memref.atomic_rmw maxs %x, %2[%i] : (i32, memref<2xi32>) -> i32
  %6 = memref.generic_atomic_rmw %2[%i] : memref<2xi32> { ^bb0(%old: i32): memref.atomic_yield %x : i32 }
  memref.dma_start %m[%i, %i], %2[%i], %i, %3[%i], %i, %i : memref<?x6xi32>, memref<2xi32>, memref<2xi32>
  memref.dma_wait %3[%i], %i : memref<2xi32>
  %7 = memref.dim %m, %i : memref<?x6xi32>
  %8 = memref.rank %m : memref<?x6xi32>
  %9 = memref.extract_aligned_pointer_as_index %m : memref<?x6xi32> -> index
  %10:4 = memref.extract_strided_metadata %2 : memref<2xi32> -> memref<i32>, index, index, index
  %11 = memref.assume_alignment %2, 4 : memref<2xi32>
  %12:2 = memref.distinct_objects %2, %m : memref<2xi32>, memref<?x6xi32>
  %13 = memref.cast %m : memref<?x6xi32> to memref<*xi32>
  %14 = memref.memory_space_cast %2 : memref<2xi32> to memref<2xi32, 3>
  %15 = memref.subview %m[2, 1][1, 2][1, 3] : memref<?x6xi32> to memref<2xi32, strided<[3], offset: 13>>
  %16 = memref.reinterpret_cast %13 to offset: [%i], sizes: [5], strides: [2] : memref<*xi32> to memref<5xi32, strided<[2], offset: ?>>
  %17 = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?xi32>
  %18 = memref.transpose %m (a, b) -> (b, a) : memref<?x6xi32> to memref<6x?xi32, strided<[1, 6]>>
  %19 = memref.reshape %m(%s) : (memref<?x6xi32>, memref<1xindex>) -> memref<?xi32>
  %20 = memref.collapse_shape %m [[0, 1]] : memref<?x6xi32> into memref<?xi32>
  %21 = memref.expand_shape %m [[0], [1, 2]] output_shape [%i, 2, 3] : memref<?x6xi32> into memref<?x2x3xi32>
  memref.dealloc %2 : memref<2xi32>
  return
}

// CHECK: module {
// CHECK-NEXT: memref.global "private" constant @table : memref<2xi32> = dense<[3, 4]> {alignment = 8 : i64}
// CHECK-NEXT: memref.global @scratch : memref<2xi32> = uninitialized
// CHECK-NEXT: func.func @every_op(%arg0: memref<?x6xi32>, %arg1: memref<64xi8>, %arg2: index, %arg3: i32, %arg4: memref<1xindex>) {
// CHECK-NEXT: %alloc = memref.alloc(%arg2) : memref<?xi32>
// CHECK-NEXT: %alloca = memref.alloca()[%arg2] {alignment = 16 : i64} : memref<4xi32, strided<[?]>>
// CHECK-NEXT: %0 = memref.realloc %alloc : memref<?xi32> to memref<2xi32>
// CHECK-NEXT: %1 = memref.get_global @table : memref<2xi32>
// CHECK-NEXT: memref.copy %1, %0 : memref<2xi32> to memref<2xi32>
// CHECK-NEXT: %2 = memref.alloca_scope  -> (i32) {
// CHECK-NEXT: %7 = memref.load %0[%arg2] {nontemporal = true} : memref<2xi32>
// CHECK-NEXT: memref.alloca_scope.return %7 : i32
// CHECK-NEXT: }
// CHECK-NEXT: memref.store %arg3, %0[%arg2] : memref<2xi32>
// CHECK-NEXT: memref.prefetch %0[%arg2], write, locality<2>, instr : memref<2xi32>
// CHECK-NEXT: %3 = memref.atomic_rmw maxs %arg3, %0[%arg2] : (i32, memref<2xi32>) -> i32
// CHECK-NEXT: %4 = memref.generic_atomic_rmw %0[%arg2] : memref<2xi32> {
// CHECK-NEXT: ^bb0(%arg5: i32):
// CHECK-NEXT: memref.atomic_yield %arg3 : i32
// CHECK-NEXT: }
// CHECK-NEXT: memref.dma_start %arg0[%arg2, %arg2], %0[%arg2], %arg2, %1[%arg2], %arg2, %arg2 : memref<?x6xi32>, memref<2xi32>, memref<2xi32>
// CHECK-NEXT: memref.dma_wait %1[%arg2], %arg2 : memref<2xi32>
// CHECK-NEXT: %dim = memref.dim %arg0, %arg2 : memref<?x6xi32>
// CHECK-NEXT: %5 = memref.rank %arg0 : memref<?x6xi32>
// CHECK-NEXT: %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<?x6xi32> -> index
// CHECK-NEXT: %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %0 : memref<2xi32> -> memref<i32>, index, index, index
// CHECK-NEXT: %assume_align = memref.assume_alignment %0, 4 : memref<2xi32>
// CHECK-NEXT: %6:2 = memref.distinct_objects %0, %arg0 : memref<2xi32>, memref<?x6xi32>
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<?x6xi32> to memref<*xi32>
// CHECK-NEXT: %memspacecast = memref.memory_space_cast %0 : memref<2xi32> to memref<2xi32, 3>
// CHECK-NEXT: %subview = memref.subview %arg0[2, 1] [1, 2] [1, 3] : memref<?x6xi32> to memref<2xi32, strided<[3], offset: 13>>
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %cast to offset: [%arg2], sizes: [5], strides: [2] : memref<*xi32> to memref<5xi32, strided<[2], offset: ?>>
// CHECK-NEXT: %view = memref.view %arg1[%arg2][%arg2] : memref<64xi8> to memref<?xi32>
// CHECK-NEXT: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<?x6xi32> to memref<6x?xi32, strided<[1, 6]>>
// CHECK-NEXT: %reshape = memref.reshape %arg0(%arg4) : (memref<?x6xi32>, memref<1xindex>) -> memref<?xi32>
// CHECK-NEXT{LITERAL}: %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<?x6xi32> into memref<?xi32>
// CHECK-NEXT{LITERAL}: %expand_shape = memref.expand_shape %arg0 [[0], [1, 2]] output_shape [%arg2, 2, 3] : memref<?x6xi32> into memref<?x2x3xi32>
// CHECK-NEXT: memref.dealloc %0 : memref<2xi32>
// CHECK-NEXT: return
// CHECK-NEXT: }
