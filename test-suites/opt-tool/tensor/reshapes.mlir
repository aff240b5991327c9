// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @collapse_of_an_expansion(
// CHECK-NEXT: %[[COLLAPSED:.*]] = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
// CHECK-NEXT: return %[[COLLAPSED]]
func.func @collapse_of_an_expansion(%x: tensor<6x4xf32>) -> tensor<24xf32> {
  %0 = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %1 = tensor.collapse_shape %0 [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  return %1 : tensor<24xf32>
}

// CHECK-LABEL: func @groups_that_cross_stay(
// CHECK-NEXT: %[[EXPANDED:.*]] = tensor.expand_shape %arg0 {{\[}}[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
// CHECK-NEXT: %[[COLLAPSED:.*]] = tensor.collapse_shape %[[EXPANDED]] {{\[}}[0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
// CHECK-NEXT: return %[[COLLAPSED]]
func.func @groups_that_cross_stay(%x: tensor<6x4xf32>) -> tensor<2x12xf32> {
  %0 = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %1 = tensor.collapse_shape %0 [[0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
  return %1 : tensor<2x12xf32>
}

// CHECK-LABEL: func @two_collapses(
// CHECK-NEXT: %[[COLLAPSED:.*]] = tensor.collapse_shape %arg0 {{\[}}[0, 1, 2], [3]] : tensor<2x3x4x5xf32> into tensor<24x5xf32>
// CHECK-NEXT: return %[[COLLAPSED]]
func.func @two_collapses(%x: tensor<2x3x4x5xf32>) -> tensor<24x5xf32> {
  %0 = tensor.collapse_shape %x [[0, 1], [2], [3]] : tensor<2x3x4x5xf32> into tensor<6x4x5xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<6x4x5xf32> into tensor<24x5xf32>
  return %1 : tensor<24x5xf32>
}

// CHECK-LABEL: func @cast_moves_after_collapse(
// CHECK-NEXT: %[[COLLAPSED:.*]] = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[COLLAPSED]] : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @cast_moves_after_collapse(%x: tensor<2x3xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %x : tensor<2x3xf32> to tensor<?x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func @cast_moves_after_expansion(
// CHECK-NEXT: %[[EXPANDED:.*]] = tensor.expand_shape %arg0 {{\[}}[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXPANDED]] : tensor<2x3xf32> to tensor<?x3xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @cast_moves_after_expansion(%x: tensor<6xf32>) -> tensor<?x3xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%c2, 3] : tensor<?xf32> into tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: func @made_in_the_final_shape(
// CHECK-NEXT: %[[SPLAT:.*]] = tensor.splat %arg0 : tensor<2x3xf32>
// CHECK-NEXT: %[[FROM_ELEMENTS:.*]] = tensor.from_elements %arg0, %arg1 : tensor<2xf32>
// CHECK-NEXT: return %[[SPLAT]], %[[FROM_ELEMENTS]]
func.func @made_in_the_final_shape(%a: f32, %b: f32) -> (tensor<2x3xf32>, tensor<2xf32>) {
  %0 = tensor.splat %a : tensor<6xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %2 = tensor.from_elements %a, %b : tensor<1x2xf32>
  %3 = tensor.collapse_shape %2 [[0, 1]] : tensor<1x2xf32> into tensor<2xf32>
  return %1, %3 : tensor<2x3xf32>, tensor<2xf32>
}
