// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @two_bitcasts_are_one(
// CHECK-NEXT: %[[V0:.*]] = tensor.bitcast %arg0 : tensor<2xi32> to tensor<2xf32>
// CHECK-NEXT: return %[[V0]]
func.func @two_bitcasts_are_one(%x: tensor<2xi32>) -> tensor<2xf32> {
  %0 = tensor.bitcast %x : tensor<2xi32> to tensor<2xui32>
  %1 = tensor.bitcast %0 : tensor<2xui32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @constant_shape(
// CHECK-NEXT: %[[V0:.*]] = shape.const_shape [4, 5] : tensor<2xindex>
// CHECK-NEXT: return %[[V0]]
func.func @constant_shape() -> tensor<2xindex> {
  %a = shape.const_shape [4, 1] : tensor<2xindex>
  %b = shape.const_shape [5] : tensor<1xindex>
  %0 = shape.broadcast %a, %b : tensor<2xindex>, tensor<1xindex> -> tensor<?xindex>
  %1 = tensor.cast %0 : tensor<?xindex> to tensor<2xindex>
  return %1 : tensor<2xindex>
}

// CHECK-LABEL: func @shape_of_ranked(
// CHECK-NEXT: %[[V0:.*]] = shape.shape_of %arg0 : tensor<?x?xf32> -> tensor<2xindex>
// CHECK-NEXT: return %[[V0]]
func.func @shape_of_ranked(%x: tensor<?x?xf32>) -> tensor<2xindex> {
  %0 = shape.shape_of %x : tensor<?x?xf32> -> tensor<?xindex>
  %1 = tensor.cast %0 : tensor<?xindex> to tensor<2xindex>
  return %1 : tensor<2xindex>
}

// CHECK-LABEL: func @concatenation_of_one(
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %arg0 : tensor<3xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @concatenation_of_one(%x: tensor<3xf32>) -> tensor<?xf32> {
  %0 = tensor.concat dim(0) %x : (tensor<3xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @empty_in_the_precise_type(
// CHECK-NEXT: %[[V0:.*]] = tensor.empty(%arg1) : tensor<3x?xf32>
// CHECK-NEXT: return %[[V0]]
func.func @empty_in_the_precise_type(%m: index, %n: index) -> tensor<3x?xf32> {
  %0 = tensor.empty(%m, %n) : tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<3x?xf32>
  return %1 : tensor<3x?xf32>
}

// CHECK-LABEL: func @generated_with_constant_size(
// CHECK-NEXT: %[[GENERATED:.*]] = tensor.generate  {
// CHECK-NEXT: ^bb0(%arg0: index):
// CHECK-NEXT: tensor.yield %arg0 : index
// CHECK-NEXT: } : tensor<3xindex>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[GENERATED]] : tensor<3xindex> to tensor<?xindex>
// CHECK-NEXT: return %[[CAST]]
func.func @generated_with_constant_size() -> tensor<?xindex> {
  %c3 = arith.constant 3 : index
  %0 = tensor.generate %c3 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %0 : tensor<?xindex>
}

// CHECK-LABEL: func @slice_in_the_precise_type(
// CHECK-NEXT: %[[EXTRACTED_SLICE:.*]] = tensor.extract_slice %arg0[1] [2] [2] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT: return %[[EXTRACTED_SLICE]]
func.func @slice_in_the_precise_type(%x: tensor<8xf32>, %n: index) -> tensor<2xf32> {
  %0 = tensor.extract_slice %x[1] [%n] [2] : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @slice_of_a_cast(
// CHECK-NEXT: %[[EXTRACTED_SLICE:.*]] = tensor.extract_slice %arg0[1] [3] [2] : tensor<8xf32> to tensor<3xf32>
// CHECK-NEXT: return %[[EXTRACTED_SLICE]]
func.func @slice_of_a_cast(%x: tensor<8xf32>) -> tensor<3xf32> {
  %0 = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[1] [3] [2] : tensor<?xf32> to tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func @insertion_into_a_cast(
// CHECK-NEXT: %[[INSERTED_SLICE:.*]] = tensor.insert_slice %arg0 into %arg1[3] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[INSERTED_SLICE]] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @insertion_into_a_cast(%x: tensor<2xf32>, %into: tensor<8xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %into : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %x into %0[3] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}
