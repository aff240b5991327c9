// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @constant_reinterpretation(
// CHECK-NEXT: %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %arg0 to offset: [1], sizes: [4], strides: [2] : memref<12xf32> to memref<4xf32, strided<[2], offset: 1>>
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %[[REINTERPRET_CAST]] : memref<4xf32, strided<[2], offset: 1>> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT: return %[[CAST]]
func.func @constant_reinterpretation(%m: memref<12xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %0 = memref.reinterpret_cast %m to offset: [%c1], sizes: [%c4], strides: [%c2]
      : memref<12xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %0 : memref<?xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: func @taken_apart_and_put_together(
// CHECK-NEXT: %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %arg0 to offset: [0], sizes: [2, 3], strides: [3, 1] : memref<6xf32> to memref<2x3xf32>
// CHECK-NEXT: return %arg0, %[[REINTERPRET_CAST]]
func.func @taken_apart_and_put_together(%m: memref<6xf32>) -> (memref<6xf32>, memref<2x3xf32>) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<6xf32> -> memref<f32>, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [0], sizes: [6], strides: [1] : memref<f32> to memref<6xf32>
  %1 = memref.reinterpret_cast %base to offset: [0], sizes: [2, 3], strides: [3, 1] : memref<f32> to memref<2x3xf32>
  return %0, %1 : memref<6xf32>, memref<2x3xf32>
}

// CHECK-LABEL: func @constant_subview(
// CHECK-NEXT: %[[SUBVIEW:.*]] = memref.subview %arg0[1] [4] [2] : memref<12xf32> to memref<4xf32, strided<[2], offset: 1>>
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %[[SUBVIEW]] : memref<4xf32, strided<[2], offset: 1>> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT: return %[[CAST]]
func.func @constant_subview(%m: memref<12xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %0 = memref.subview %m[%c1] [%c4] [%c2] : memref<12xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %0 : memref<?xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: func @subview_of_everything(
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %arg0 : memref<6xf32> to memref<6xf32, strided<[1]>>
// CHECK-NEXT: %[[SUBVIEW:.*]] = memref.subview %arg0[0] [5] [1] : memref<6xf32> to memref<5xf32, strided<[1]>>
// CHECK-NEXT: return %[[CAST]], %[[SUBVIEW]]
func.func @subview_of_everything(%m: memref<6xf32>) -> (memref<6xf32, strided<[1]>>, memref<5xf32, strided<[1]>>) {
  %0 = memref.subview %m[0] [6] [1] : memref<6xf32> to memref<6xf32, strided<[1]>>
  %1 = memref.subview %m[0] [5] [1] : memref<6xf32> to memref<5xf32, strided<[1]>>
  return %0, %1 : memref<6xf32, strided<[1]>>, memref<5xf32, strided<[1]>>
}

// CHECK-LABEL: func @view_of_new_bytes(
// CHECK-NEXT: %[[ALLOC:.*]] = memref.alloc() : memref<64xi8>
// CHECK-NEXT: %[[VIEW:.*]] = memref.view %[[ALLOC]][%arg0][] : memref<64xi8> to memref<3x2xf32>
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %[[VIEW]] : memref<3x2xf32> to memref<?x2xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @view_of_new_bytes(%shift: index) -> memref<?x2xf32> {
  %c3 = arith.constant 3 : index
  %0 = memref.alloc() : memref<64xi8>
  %1 = memref.cast %0 : memref<64xi8> to memref<?xi8>
  %2 = memref.view %1[%shift][%c3] : memref<?xi8> to memref<?x2xf32>
  return %2 : memref<?x2xf32>
}
