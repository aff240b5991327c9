// RUN: opt-tool %s --canonicalize | FileCheck %s

// CHECK-LABEL: @casts_merge_unless_one_asserts
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?x?xi8> to tensor<3x?xi8>
// CHECK-NEXT: %cast_0 = tensor.cast %arg0 : tensor<?x?xi8> to tensor<3x5xi8>
// CHECK-NEXT: %cast_1 = tensor.cast %cast : tensor<3x?xi8> to tensor<*xi8>
// CHECK-NEXT: return %cast_0, %cast_1 : tensor<3x5xi8>, tensor<*xi8>
func.func @casts_merge_unless_one_asserts(%t: tensor<?x?xi8>) -> (tensor<3x5xi8>, tensor<*xi8>) {
  %0 = tensor.cast %t : tensor<?x?xi8> to tensor<3x?xi8>
  %1 = tensor.cast %0 : tensor<3x?xi8> to tensor<3x5xi8>
  %2 = tensor.cast %0 : tensor<3x?xi8> to tensor<*xi8>
  return %1, %2 : tensor<3x5xi8>, tensor<*xi8>
}

// CHECK-LABEL: @elements_in_and_out_of_range
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %from_elements = tensor.from_elements %arg0, %arg1 : tensor<2xi8>
// CHECK-NEXT: %extracted = tensor.extract %from_elements[%c2] : tensor<2xi8>
// CHECK-NEXT: return %arg1, %c6_i8, %extracted : i8, i8, i8
func.func @elements_in_and_out_of_range(%x: i8, %y: i8) -> (i8, i8, i8) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %listed = tensor.from_elements %x, %y : tensor<2xi8>
  %dense = arith.constant dense<[4, 5, 6]> : tensor<3xi8>
  %0 = tensor.extract %listed[%c1] : tensor<2xi8>
  %1 = tensor.extract %dense[%c2] : tensor<3xi8>
  %2 = tensor.extract %listed[%c2] : tensor<2xi8>
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @generator_is_inlined
// CHECK-NEXT: %0 = arith.muli %arg1, %arg1 : index
// CHECK-NEXT: return %0, %arg0 : index, index
func.func @generator_is_inlined(%n: index, %i: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %squares = tensor.generate %n {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %0 = tensor.extract %squares[%i] : tensor<?xindex>
  %1 = tensor.dim %squares, %c0 : tensor<?xindex>
  return %0, %1 : index, index
}

// CHECK-LABEL: @constant_sizes_become_static
// CHECK-NEXT: %0 = tensor.empty() : tensor<3xi8>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<3xi8> to tensor<?xi8>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[3] [3] [1] : tensor<9xi8> to tensor<3xi8>
// CHECK-NEXT: %cast_0 = tensor.cast %extracted_slice : tensor<3xi8> to tensor<?xi8>
// CHECK-NEXT: %padded = tensor.pad %arg0 low[3] high[0] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : i8
// CHECK-NEXT: } : tensor<9xi8> to tensor<12xi8>
// CHECK-NEXT: %cast_1 = tensor.cast %padded : tensor<12xi8> to tensor<?xi8>
// CHECK-NEXT: return %cast, %cast_0, %cast_1 : tensor<?xi8>, tensor<?xi8>, tensor<?xi8>
func.func @constant_sizes_become_static(%t: tensor<9xi8>, %x: i8) -> (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) {
  %c3 = arith.constant 3 : index
  %0 = tensor.empty(%c3) : tensor<?xi8>
  %1 = tensor.extract_slice %t[%c3] [%c3] [1] : tensor<9xi8> to tensor<?xi8>
  %2 = tensor.pad %t low[%c3] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<9xi8> to tensor<?xi8>
  return %0, %1, %2 : tensor<?xi8>, tensor<?xi8>, tensor<?xi8>
}

// CHECK-LABEL: @slice_that_would_be_invalid_stays
// CHECK-NEXT: %c8 = arith.constant 8 : index
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[%c8] [2] [1] : tensor<9xi8> to tensor<2xi8>
// CHECK-NEXT: return %extracted_slice : tensor<2xi8>
func.func @slice_that_would_be_invalid_stays(%t: tensor<9xi8>) -> tensor<2xi8> {
  %c8 = arith.constant 8 : index
  %0 = tensor.extract_slice %t[%c8] [2] [1] : tensor<9xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK-LABEL: @slices_cancel
// CHECK-NEXT: return %arg1, %arg0 : tensor<2xi8>, tensor<9xi8>
func.func @slices_cancel(%t: tensor<9xi8>, %part: tensor<2xi8>, %i: index) -> (tensor<2xi8>, tensor<9xi8>) {
  %0 = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xi8> into tensor<9xi8>
  %1 = tensor.extract_slice %0[%i] [2] [1] : tensor<9xi8> to tensor<2xi8>
  %2 = tensor.extract_slice %t[%i] [2] [1] : tensor<9xi8> to tensor<2xi8>
  %3 = tensor.insert_slice %2 into %t[%i] [2] [1] : tensor<2xi8> into tensor<9xi8>
  return %1, %3 : tensor<2xi8>, tensor<9xi8>
}

// CHECK-LABEL: @reshapes_compose
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2]] : tensor<2x3x5xi8> into tensor<6x5xi8>
// CHECK-NEXT: return %collapsed : tensor<6x5xi8>
func.func @reshapes_compose(%t: tensor<2x3x5xi8>) -> tensor<6x5xi8> {
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x5xi8> into tensor<30xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [6, 5] : tensor<30xi8> into tensor<6x5xi8>
  return %1 : tensor<6x5xi8>
}

// CHECK-LABEL: @two_dynamic_sizes_may_split_elsewhere
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%arg1, %arg2] : tensor<?xi8> into tensor<?x?xi8>
// CHECK-NEXT: return %expanded : tensor<?x?xi8>
func.func @two_dynamic_sizes_may_split_elsewhere(%t: tensor<?x?xi8>, %a: index, %b: index) -> tensor<?x?xi8> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%a, %b] : tensor<?xi8> into tensor<?x?xi8>
  return %1 : tensor<?x?xi8>
}

// CHECK-LABEL: @concat_shares_sizes
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<2x?xi8> to tensor<2x7xi8>
// CHECK-NEXT: %concat = tensor.concat dim(0) %cast, %arg1 : (tensor<2x7xi8>, tensor<3x7xi8>) -> tensor<5x7xi8>
// CHECK-NEXT: %cast_0 = tensor.cast %concat : tensor<5x7xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %cast_0 : tensor<?x?xi8>
func.func @concat_shares_sizes(%a: tensor<2x?xi8>, %b: tensor<3x7xi8>) -> tensor<?x?xi8> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xi8>, tensor<3x7xi8>) -> tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}
