// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @constants_are_broadcast_now(
// CHECK-NEXT: %[[V0:.*]] = shape.const_shape [3, 2] : tensor<2xindex>
// CHECK-NEXT: %[[V1:.*]] = shape.broadcast %arg0, %[[V0]] : tensor<2xindex>, tensor<2xindex> -> tensor<2xindex>
// CHECK-NEXT: return %[[V1]]
func.func @constants_are_broadcast_now(%s: tensor<2xindex>) -> tensor<2xindex> {
  %0 = shape.const_shape [3, 1] : tensor<2xindex>
  %1 = shape.const_shape [2] : tensor<1xindex>
  %2 = shape.broadcast %0, %s, %1 : tensor<2xindex>, tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
  return %2 : tensor<2xindex>
}

// CHECK-LABEL: func @broadcast_of_one_shape(
// CHECK-NEXT: %[[V0:.*]] = shape.from_extent_tensor %arg0 : tensor<?xindex>
// CHECK-NEXT: return %[[V0]]
func.func @broadcast_of_one_shape(%s: tensor<?xindex>) -> !shape.shape {
  %0 = shape.broadcast %s : tensor<?xindex> -> !shape.shape
  return %0 : !shape.shape
}

// CHECK-LABEL: func @conjunctions_flatten(
// CHECK-NEXT: %[[V0:.*]] = shape.assuming_all %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[V0]]
func.func @conjunctions_flatten(%a: !shape.witness, %b: !shape.witness, %c: !shape.witness) -> !shape.witness {
  %0 = shape.assuming_all %a, %b
  %1 = shape.assuming_all %0, %c
  return %1 : !shape.witness
}

// CHECK-LABEL: func @shape_equals_itself(
// CHECK-NEXT: %[[V0:.*]] = shape.const_witness true
// CHECK-NEXT: %[[V1:.*]] = shape.cstr_eq %arg0, %arg1 : tensor<?xindex>, tensor<?xindex>
// CHECK-NEXT: return %[[V0]], %[[V1]]
func.func @shape_equals_itself(%s: tensor<?xindex>, %t: tensor<?xindex>) -> (!shape.witness, !shape.witness) {
  %0 = shape.cstr_eq %s, %s : tensor<?xindex>, tensor<?xindex>
  %1 = shape.cstr_eq %s, %t : tensor<?xindex>, tensor<?xindex>
  return %0, %1 : !shape.witness, !shape.witness
}

// CHECK-LABEL: func @round_trips(
// CHECK-NEXT: return %arg0, %arg1
func.func @round_trips(%i: index, %size: !shape.size) -> (index, !shape.size) {
  %0 = shape.index_to_size %i
  %1 = shape.size_to_index %0 : !shape.size
  %2 = shape.size_to_index %size : !shape.size
  %3 = shape.index_to_size %2
  return %1, %3 : index, !shape.size
}

// CHECK-LABEL: func @shape_of_a_reshape(
// CHECK-NEXT: %[[V0:.*]] = arith.index_cast %arg1 : tensor<2xi32> to tensor<2xindex>
// CHECK-NEXT: return %[[V0]]
func.func @shape_of_a_reshape(%x: tensor<?xf32>, %shape: tensor<2xi32>) -> tensor<2xindex> {
  %0 = tensor.reshape %x(%shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %1 = shape.shape_of %0 : tensor<?x?xf32> -> tensor<2xindex>
  return %1 : tensor<2xindex>
}
