// RUN: opt-tool %s --canonicalize | FileCheck %s

// CHECK-LABEL: @static_shapes_fold
// CHECK-NEXT: %0 = shape.const_shape [5, 7] : !shape.shape
// CHECK-NEXT: %c35 = shape.const_size 35
// CHECK-NEXT: return %0, %c35 : !shape.shape, !shape.size
func.func @static_shapes_fold(%a: tensor<5x1xf32>, %b: tensor<7xf32>) -> (!shape.shape, !shape.size) {
  %0 = shape.shape_of %a : tensor<5x1xf32> -> tensor<2xindex>
  %1 = shape.shape_of %b : tensor<7xf32> -> tensor<1xindex>
  %2 = shape.broadcast %0, %1 : tensor<2xindex>, tensor<1xindex> -> !shape.shape
  %3 = shape.num_elements %2 : !shape.shape -> !shape.size
  return %2, %3 : !shape.shape, !shape.size
}

// CHECK-LABEL: @division_rounds_down
// CHECK-NEXT: %c-7 = arith.constant -7 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c-4 = arith.constant -4 : index
// CHECK-NEXT: %0 = shape.div %c-7, %c0 : index, index -> index
// CHECK-NEXT: return %c-4, %0 : index, index
func.func @division_rounds_down() -> (index, index) {
  %a = arith.constant -7 : index
  %b = arith.constant 2 : index
  %zero = arith.constant 0 : index
  %0 = shape.div %a, %b : index, index -> index
  %1 = shape.div %a, %zero : index, index -> index
  return %0, %1 : index, index
}

// CHECK-LABEL: @proven_assumption_dissolves
// CHECK-NEXT: %0 = arith.negf %arg0 : tensor<?x3xf32>
// CHECK-NEXT: return %0 : tensor<?x3xf32>
func.func @proven_assumption_dissolves(%a: tensor<?x3xf32>, %b: tensor<3xf32>) -> tensor<?x3xf32> {
  %0 = shape.shape_of %a : tensor<?x3xf32> -> tensor<2xindex>
  %1 = shape.shape_of %b : tensor<3xf32> -> tensor<1xindex>
  %2 = shape.cstr_broadcastable %0, %1 : tensor<2xindex>, tensor<1xindex>
  %3 = shape.assuming %2 -> tensor<?x3xf32> {
    %4 = arith.negf %a : tensor<?x3xf32>
    shape.assuming_yield %4 : tensor<?x3xf32>
  }
  return %3 : tensor<?x3xf32>
}

// CHECK-LABEL: @failing_constraint_stays
// CHECK-NEXT: %0 = shape.const_shape [4] : !shape.shape
// CHECK-NEXT: %1 = shape.const_shape [6] : !shape.shape
// CHECK-NEXT: %2 = shape.cstr_broadcastable %0, %1 : !shape.shape, !shape.shape
// CHECK-NEXT: return %2 : !shape.witness
func.func @failing_constraint_stays() -> !shape.witness {
  %0 = shape.const_shape [4] : !shape.shape
  %1 = shape.const_shape [6] : !shape.shape
  %2 = shape.cstr_broadcastable %0, %1 : !shape.shape, !shape.shape
  return %2 : !shape.witness
}

// CHECK-LABEL: @equalities_chain
// CHECK-NEXT: %0 = shape.cstr_eq %arg0, %arg1 : !shape.shape, !shape.shape
// CHECK-NEXT: %1 = shape.cstr_eq %arg2, %arg0 : !shape.shape, !shape.shape
// CHECK-NEXT: %2 = shape.cstr_eq %arg0, %arg1, %arg2, %arg0 : !shape.shape, !shape.shape, !shape.shape, !shape.shape
// CHECK-NEXT: return %2 : !shape.witness
func.func @equalities_chain(%a: !shape.shape, %b: !shape.shape, %c: !shape.shape) -> !shape.witness {
  %0 = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  %1 = shape.cstr_eq %c, %a : !shape.shape, !shape.shape
  %2 = shape.const_witness true
  %3 = shape.assuming_all %0, %2, %1
  return %3 : !shape.witness
}

// CHECK-LABEL: @broadcast_drops_what_adds_nothing
// CHECK-NEXT: %0 = shape.broadcast %arg0, %arg1 : tensor<2xindex>, tensor<3xindex> -> tensor<3xindex>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<3xindex> to tensor<?xindex>
// CHECK-NEXT: return %cast : tensor<?xindex>
func.func @broadcast_drops_what_adds_nothing(%a: tensor<2xindex>, %b: tensor<3xindex>, %scalar: tensor<0xindex>) -> tensor<?xindex> {
  %0 = tensor.cast %a : tensor<2xindex> to tensor<?xindex>
  %1 = shape.broadcast %0, %b, %scalar, %b : tensor<?xindex>, tensor<3xindex>, tensor<0xindex>, tensor<3xindex> -> tensor<?xindex>
  return %1 : tensor<?xindex>
}

// CHECK-LABEL: @rank_and_extent_of_a_tensor
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %arg1 : tensor<?x?xf32>
// CHECK-NEXT: return %c2, %dim : index, index
func.func @rank_and_extent_of_a_tensor(%t: tensor<?x?xf32>, %i: index) -> (index, index) {
  %0 = shape.shape_of %t : tensor<?x?xf32> -> tensor<?xindex>
  %1 = shape.rank %0 : tensor<?xindex> -> index
  %2 = tensor.extract %0[%i] : tensor<?xindex>
  return %1, %2 : index, index
}
