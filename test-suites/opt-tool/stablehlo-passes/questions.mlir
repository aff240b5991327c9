// RUN: opt-tool --hlo-test-infer --hlo-test-broadcast --hlo-test-speculatability --allow-unregistered-dialect %s | FileCheck %s

// CHECK-LABEL: func.func @inferred(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3xf32>, %[[ARG2:[^ ,]+]]: tensor<f32>) -> (i1, tensor<2xindex>, tensor<2xindex>) {
// CHECK-NEXT:    %[[C7:[^ ,]+]] = arith.constant 7 : index
// CHECK-NEXT:    %[[C1:[^ ,]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C2:[^ ,]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[C3:[^ ,]+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[C0:[^ ,]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.add %[[ARG0]], %[[ARG1]] : (tensor<?x3xf32>, tensor<2x3xf32>) -> tensor<?x?xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "hlo_test_infer.return_types"(%[[V0]]) {types0 = tensor<2x3xf32>} : (tensor<?x?xf32>) -> i1{{$}}
// CHECK-NEXT:    %[[DIM:[^ ,]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x3xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = arith.addi %[[DIM]], %[[C2]] : index
// CHECK-NEXT:    %[[FROM_ELEMENTS:[^ ,]+]] = tensor.from_elements %[[V2]], %[[C3]] : tensor<2xindex>
// CHECK-NEXT:    %[[DIM_0:[^ ,]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x3xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = arith.addi %[[DIM_0]], %[[C1]] : index
// CHECK-NEXT:    %[[FROM_ELEMENTS_1:[^ ,]+]] = tensor.from_elements %[[V3]], %[[C7]] : tensor<2xindex>
// CHECK-NEXT:    return %[[V1]], %[[FROM_ELEMENTS]], %[[FROM_ELEMENTS_1]] : i1, tensor<2xindex>, tensor<2xindex>
// CHECK-NEXT:  }
func.func @inferred(%x: tensor<?x3xf32>, %y: tensor<2x3xf32>, %fill: tensor<f32>) -> (i1, tensor<2xindex>, tensor<2xindex>) {
  %0 = stablehlo.add %x, %y : (tensor<?x3xf32>, tensor<2x3xf32>) -> tensor<?x?xf32>
  %1 = "hlo_test_infer.get_return_types"(%0) : (tensor<?x?xf32>) -> i1
  %2 = stablehlo.concatenate %x, %y, dim = 0 : (tensor<?x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %3 = "hlo_test_infer.reify_return_type_shapes"(%2) : (tensor<?x3xf32>) -> tensor<2xindex>
  %4 = stablehlo.pad %x, %fill, low = [1, 0], high = [0, 2], interior = [0, 1] : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x7xf32>
  %5 = "hlo_test_infer.reify_return_type_shapes"(%4) : (tensor<?x7xf32>) -> tensor<2xindex>
  return %1, %3, %5 : i1, tensor<2xindex>, tensor<2xindex>
}

// CHECK-LABEL: func.func @bounded(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x1xf32, #stablehlo.bounds<8, ?>>, %[[ARG1:[^ ,]+]]: tensor<3xf32>) {
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @bounded(%x: tensor<?x1xf32, #stablehlo.bounds<8, ?>>, %y: tensor<3xf32>) {
  "hlo_test_broadcast.numpy_broadcast"(%x, %y) : (tensor<?x1xf32, #stablehlo.bounds<8, ?>>, tensor<3xf32>) -> ()
  return
}

// Only the false claim stays.
// CHECK-LABEL: func.func @claims(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.negate %[[ARG0]] : (tensor<?xf32>) -> tensor<2xf32>
// CHECK-NEXT:    "hlo_test_speculatability.is_speculatable"(%[[V0]]) : (tensor<2xf32>) -> ()
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @claims(%x: tensor<?xf32>) {
  %0 = stablehlo.abs %x : tensor<?xf32>
  "hlo_test_speculatability.is_speculatable"(%0) : (tensor<?xf32>) -> ()
  %1 = stablehlo.negate %x : (tensor<?xf32>) -> tensor<2xf32>
  "hlo_test_speculatability.is_speculatable"(%1) : (tensor<2xf32>) -> ()
  return
}
