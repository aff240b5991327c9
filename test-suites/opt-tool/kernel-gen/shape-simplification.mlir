// RUN: opt-tool %s --shape-simplification --verify-results | FileCheck %s

// CHECK-LABEL: func @every_size_is_settled
// CHECK-NEXT: shape.const_shape [1, 5, 3] : tensor<3xindex>
func.func @every_size_is_settled(%a: tensor<1x?x3xi8>, %b: tensor<5x?xi8>) -> tensor<3xindex> {
  %0 = shape.shape_of %a : tensor<1x?x3xi8> -> tensor<3xindex>
  %1 = shape.shape_of %b : tensor<5x?xi8> -> tensor<2xindex>
  %2 = shape.broadcast %0, %1 : tensor<3xindex>, tensor<2xindex> -> tensor<3xindex>
  return %2 : tensor<3xindex>
}

// The others settle the last size, whatever that of %c is. Of the two that say 3, one must stay.
// CHECK-LABEL: func @idle_operands
// CHECK-NEXT: %[[A:.*]] = shape.shape_of %arg0
// CHECK-NEXT: %[[B:.*]] = shape.shape_of %arg1
// CHECK-NEXT: shape.broadcast %[[A]], %[[B]] :
func.func @idle_operands(%a: tensor<?x?xi8>, %b: tensor<?x3xi8>, %c: tensor<1x?xi8>) -> tensor<2xindex> {
  %0 = shape.shape_of %a : tensor<?x?xi8> -> tensor<2xindex>
  %1 = shape.shape_of %b : tensor<?x3xi8> -> tensor<2xindex>
  %2 = shape.shape_of %c : tensor<1x?xi8> -> tensor<2xindex>
  %3 = shape.const_shape [3] : tensor<1xindex>
  %4 = shape.broadcast %0, %1, %2, %3 : tensor<2xindex>, tensor<2xindex>, tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
  return %4 : tensor<2xindex>
}

// The ranks differ, so axis 1 of the result is axis 0 of %b.
// CHECK-LABEL: func @single_sizes
// CHECK-DAG: %[[C0:.*]] = arith.constant 0
// CHECK-DAG: %[[C4:.*]] = arith.constant 4
// CHECK: %[[MIDDLE:.*]] = tensor.dim %arg1, %[[C0]]
// CHECK: %[[LAST:.*]] = tensor.extract
// CHECK: return %[[C4]], %[[MIDDLE]], %[[LAST]]
func.func @single_sizes(%a: tensor<4x1x?xi8>, %b: tensor<?x?xi8>) -> (index, index, index) {
  %0 = shape.shape_of %a : tensor<4x1x?xi8> -> tensor<3xindex>
  %1 = shape.shape_of %b : tensor<?x?xi8> -> tensor<2xindex>
  %2 = shape.broadcast %0, %1 : tensor<3xindex>, tensor<2xindex> -> tensor<3xindex>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %first = tensor.extract %2[%c0] : tensor<3xindex>
  %middle = tensor.extract %2[%c1] : tensor<3xindex>
  %last = tensor.extract %2[%c2] : tensor<3xindex>
  return %first, %middle, %last : index, index, index
}

// CHECK-LABEL: func @unknown_rank
// CHECK: shape.broadcast
func.func @unknown_rank(%a: tensor<*xi8>) -> tensor<?xindex> {
  %0 = shape.shape_of %a : tensor<*xi8> -> tensor<?xindex>
  %1 = shape.const_shape [1] : tensor<1xindex>
  %2 = shape.broadcast %0, %1 : tensor<?xindex>, tensor<1xindex> -> tensor<?xindex>
  return %2 : tensor<?xindex>
}
