// RUN: opt-tool %s --stablehlo-aggressive-simplification --verify-results | FileCheck %s

// CHECK-LABEL: func @concatenation_of_one(
// CHECK-NEXT: %[[V0:.*]] = stablehlo.convert %arg0 : (tensor<3xf32>) -> tensor<?xf32>
// CHECK-NEXT: return %[[V0]]
func.func @concatenation_of_one(%x: tensor<3xf32>) -> tensor<?xf32> {
  %0 = stablehlo.concatenate %x, dim = 0 : (tensor<3xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @broadcast_to_the_same_shape(
// CHECK-NEXT: %[[V0:.*]] = stablehlo.dynamic_reshape %arg0, %arg1 : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
// CHECK-NEXT: return %[[V0]]
func.func @broadcast_to_the_same_shape(%x: tensor<?xf32>, %shape: tensor<2xi32>) -> tensor<?x?xf32> {
  %0 = stablehlo.dynamic_reshape %x, %shape : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %1 = stablehlo.dynamic_broadcast_in_dim %0, %shape, dims = [0, 1] : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: func @broadcast_that_swaps_axes_stays(
// CHECK-NEXT: %[[V0:.*]] = stablehlo.dynamic_reshape %arg0, %arg1 : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
// CHECK-NEXT: %[[V1:.*]] = stablehlo.dynamic_broadcast_in_dim %[[V0]], %arg1, dims = [1, 0] : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
// CHECK-NEXT: return %[[V1]]
func.func @broadcast_that_swaps_axes_stays(%x: tensor<?xf32>, %shape: tensor<2xi32>) -> tensor<?x?xf32> {
  %0 = stablehlo.dynamic_reshape %x, %shape : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %1 = stablehlo.dynamic_broadcast_in_dim %0, %shape, dims = [1, 0] : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}
