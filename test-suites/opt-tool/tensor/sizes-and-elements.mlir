// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @size_of_a_cast(
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %arg0, %[[C0]] : tensor<?x?xf32>
// CHECK-NEXT: return %[[DIM]]
func.func @size_of_a_cast(%x: tensor<?x?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.cast %x : tensor<?x?xf32> to tensor<?x2xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x2xf32>
  return %1 : index
}

// CHECK-LABEL: func @size_of_an_insertion(
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %arg0, %[[C0]] : tensor<?xf32>
// CHECK-NEXT: return %[[DIM]]
func.func @size_of_an_insertion(%x: tensor<?xf32>, %element: f32) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.insert %element into %x[%c0] : tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: func @size_of_a_reshape(
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[EXTRACTED:.*]] = tensor.extract %arg1[%[[C1]]] : tensor<2xi32>
// CHECK-NEXT: %[[V0:.*]] = arith.index_cast %[[EXTRACTED]] : i32 to index
// CHECK-NEXT: return %[[V0]]
func.func @size_of_a_reshape(%x: tensor<?xf32>, %shape: tensor<2xi32>) -> index {
  %c1 = arith.constant 1 : index
  %0 = tensor.reshape %x(%shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1 : index
}

// CHECK-LABEL: func @element_of_a_cast(
// CHECK-NEXT: %[[EXTRACTED:.*]] = tensor.extract %arg0[%arg1] : tensor<?xf32>
// CHECK-NEXT: return %[[EXTRACTED]]
func.func @element_of_a_cast(%x: tensor<?xf32>, %i: index) -> f32 {
  %0 = tensor.cast %x : tensor<?xf32> to tensor<3xf32>
  %1 = tensor.extract %0[%i] : tensor<3xf32>
  return %1 : f32
}

// CHECK-LABEL: func @element_of_an_index_cast(
// CHECK-NEXT: %[[EXTRACTED:.*]] = tensor.extract %arg0[%arg1] : tensor<4xi32>
// CHECK-NEXT: %[[V0:.*]] = arith.index_cast %[[EXTRACTED]] : i32 to index
// CHECK-NEXT: return %[[V0]]
func.func @element_of_an_index_cast(%x: tensor<4xi32>, %i: index) -> index {
  %0 = arith.index_cast %x : tensor<4xi32> to tensor<4xindex>
  %1 = tensor.extract %0[%i] : tensor<4xindex>
  return %1 : index
}
