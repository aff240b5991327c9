// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// The size is read before the store changes it.
// CHECK-LABEL: func @size_of_a_reshape(
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[V0:.*]] = memref.load %arg1[%[[C1]]] : memref<2xindex>
// CHECK-NEXT: memref.store %[[C1]], %arg1[%[[C1]]] : memref<2xindex>
// CHECK-NEXT: return %[[V0]]
func.func @size_of_a_reshape(%m: memref<?xf32>, %shape: memref<2xindex>) -> index {
  %c1 = arith.constant 1 : index
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  memref.store %c1, %shape[%c1] : memref<2xindex>
  %1 = memref.dim %0, %c1 : memref<?x?xf32>
  return %1 : index
}

// CHECK-LABEL: func @cast_moves_after_collapse(
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.*]] = memref.collapse_shape %arg0 {{\[}}[0, 1]] : memref<2x3xf32> into memref<6xf32>
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %[[COLLAPSE_SHAPE]] : memref<6xf32> to memref<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @cast_moves_after_collapse(%m: memref<2x3xf32>) -> memref<?xf32> {
  %0 = memref.cast %m : memref<2x3xf32> to memref<?x3xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  return %1 : memref<?xf32>
}

// CHECK-LABEL: func @collapse_of_an_expansion(
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.*]] = memref.collapse_shape %arg0 {{\[}}[0, 1]] : memref<6x4xf32> into memref<24xf32>
// CHECK-NEXT: return %[[COLLAPSE_SHAPE]]
func.func @collapse_of_an_expansion(%x: memref<6x4xf32>) -> memref<24xf32> {
  %0 = memref.expand_shape %x [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  %1 = memref.collapse_shape %0 [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  return %1 : memref<24xf32>
}

// CHECK-LABEL: func @groups_that_cross_stay(
// CHECK-NEXT: %[[EXPAND_SHAPE:.*]] = memref.expand_shape %arg0 {{\[}}[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.*]] = memref.collapse_shape %[[EXPAND_SHAPE]] {{\[}}[0], [1, 2]] : memref<2x3x4xf32> into memref<2x12xf32>
// CHECK-NEXT: return %[[COLLAPSE_SHAPE]]
func.func @groups_that_cross_stay(%x: memref<6x4xf32>) -> memref<2x12xf32> {
  %0 = memref.expand_shape %x [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  %1 = memref.collapse_shape %0 [[0], [1, 2]] : memref<2x3x4xf32> into memref<2x12xf32>
  return %1 : memref<2x12xf32>
}

// CHECK-LABEL: func @two_collapses(
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.*]] = memref.collapse_shape %arg0 {{\[}}[0, 1, 2], [3]] : memref<2x3x4x5xf32> into memref<24x5xf32>
// CHECK-NEXT: return %[[COLLAPSE_SHAPE]]
func.func @two_collapses(%x: memref<2x3x4x5xf32>) -> memref<24x5xf32> {
  %0 = memref.collapse_shape %x [[0, 1], [2], [3]] : memref<2x3x4x5xf32> into memref<6x4x5xf32>
  %1 = memref.collapse_shape %0 [[0, 1], [2]] : memref<6x4x5xf32> into memref<24x5xf32>
  return %1 : memref<24x5xf32>
}

// CHECK-LABEL: func @expansion_of_a_collapse(
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.*]] = memref.collapse_shape %arg0 {{\[}}[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
// CHECK-NEXT: return %[[COLLAPSE_SHAPE]]
func.func @expansion_of_a_collapse(%x: memref<2x3x4xf32>) -> memref<6x4xf32> {
  %0 = memref.collapse_shape %x [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
  return %1 : memref<6x4xf32>
}

// CHECK-LABEL: func @sizes_that_do_not_nest_stay(
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.*]] = memref.collapse_shape %arg0 {{\[}}[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// CHECK-NEXT: %[[EXPAND_SHAPE:.*]] = memref.expand_shape %[[COLLAPSE_SHAPE]] {{\[}}[0, 1]] output_shape [3, 8] : memref<24xf32> into memref<3x8xf32>
// CHECK-NEXT: return %[[EXPAND_SHAPE]]
func.func @sizes_that_do_not_nest_stay(%x: memref<2x3x4xf32>) -> memref<3x8xf32> {
  %0 = memref.collapse_shape %x [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [3, 8] : memref<24xf32> into memref<3x8xf32>
  return %1 : memref<3x8xf32>
}
