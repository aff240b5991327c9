// RUN: opt-tool --split-input-file --canonicalize %s | FileCheck %s

// CHECK-LABEL: @identities(
// CHECK-NEXT: %0 = mhlo.constant dense<-1> : tensor<2xi32>
// CHECK-NEXT: %1 = mhlo.constant dense<0> : tensor<2xi32>
// CHECK-NEXT: %2 = mhlo.constant dense<true> : tensor<2xi1>
// CHECK-NEXT: return %arg0, %arg0, %arg1, %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>
func.func @identities(%x: tensor<2xf32>, %i: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>) {
  %zero = mhlo.constant dense<0.0> : tensor<2xf32>
  %one = mhlo.constant dense<1.0> : tensor<2xf32>
  %ones = mhlo.constant dense<-1> : tensor<2xi32>
  %0 = mhlo.add %zero, %x : tensor<2xf32>
  %1 = mhlo.multiply %x, %one : tensor<2xf32>
  %2 = mhlo.and %i, %ones : tensor<2xi32>
  %3 = mhlo.or %i, %ones : tensor<2xi32>
  %4 = mhlo.xor %i, %i : tensor<2xi32>
  %5 = mhlo.compare GE, %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %0, %1, %2, %3, %4, %5 : tensor<2xf32>, tensor<2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>
}

// -----

// CHECK-LABEL: @constants(
// CHECK-NEXT: %0 = mhlo.constant dense<[5, -2]> : tensor<2xi8>
// CHECK-NEXT: %1 = mhlo.constant dense<[1.000000e+01, 0.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: %2 = mhlo.constant dense<[1.000000e+02, 0.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: %3 = mhlo.constant dense<[100, -7]> : tensor<2xi8>
// CHECK-NEXT: %4 = mhlo.constant dense<[100, 0]> : tensor<2xi8>
// CHECK-NEXT: %5 = mhlo.constant dense<[-56, -7]> : tensor<2xi8>
// CHECK-NEXT: %6 = mhlo.divide %3, %4 : tensor<2xi8>
// CHECK-NEXT: %7 = mhlo.log %2 : tensor<2xf32>
// CHECK-NEXT: return %5, %6, %1, %7, %0 : tensor<2xi8>, tensor<2xi8>, tensor<2xf32>, tensor<2xf32>, tensor<2xi8>
func.func @constants() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xf32>, tensor<2xf32>, tensor<2xi8>) {
  %a = mhlo.constant dense<[100, -7]> : tensor<2xi8>
  %b = mhlo.constant dense<[100, 0]> : tensor<2xi8>
  %0 = mhlo.add %a, %b : tensor<2xi8>
  %1 = mhlo.divide %a, %b : tensor<2xi8>
  %2 = mhlo.convert %b : (tensor<2xi8>) -> tensor<2xf32>
  %3 = mhlo.sqrt %2 : tensor<2xf32>
  %4 = mhlo.log %2 : tensor<2xf32>
  %low = mhlo.constant dense<-2> : tensor<i8>
  %high = mhlo.constant dense<5> : tensor<i8>
  %5 = mhlo.clamp %low, %a, %high : (tensor<i8>, tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  return %0, %1, %3, %4, %5 : tensor<2xi8>, tensor<2xi8>, tensor<2xf32>, tensor<2xf32>, tensor<2xi8>
}

// -----

// CHECK-LABEL: @negated_predicates(
// CHECK-NEXT: %0 = mhlo.select %arg0, %arg2, %arg1 : tensor<i1>, tensor<2xf32>
// CHECK-NEXT: %1 = "mhlo.broadcast_in_dim"(%arg0) <{broadcast_dimensions = dense<> : tensor<0xi64>}> : (tensor<i1>) -> tensor<2xi1>
// CHECK-NEXT: %2 = mhlo.select %1, %arg2, %arg1 : tensor<2xi1>, tensor<2xf32>
// CHECK-NEXT: return %0, %2 : tensor<2xf32>, tensor<2xf32>
func.func @negated_predicates(%p: tensor<i1>, %a: tensor<2xf32>, %b: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %n = mhlo.not %p : tensor<i1>
  %0 = mhlo.select %n, %a, %b : tensor<i1>, tensor<2xf32>
  %w = "mhlo.broadcast_in_dim"(%n) <{broadcast_dimensions = dense<> : tensor<0xi64>}> : (tensor<i1>) -> tensor<2xi1>
  %1 = mhlo.select %w, %a, %b : tensor<2xi1>, tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @conversions(
// CHECK-NEXT: %0 = mhlo.convert %arg0 : (tensor<f16>) -> tensor<f8E5M2>
// CHECK-NEXT: %1 = mhlo.convert %0 : (tensor<f8E5M2>) -> tensor<f32>
// CHECK-NEXT: return %arg0, %1 : tensor<f16>, tensor<f32>
func.func @conversions(%x: tensor<f16>) -> (tensor<f16>, tensor<f32>) {
  %wide = mhlo.convert %x : (tensor<f16>) -> tensor<f64>
  %0 = mhlo.convert %wide : (tensor<f64>) -> tensor<f16>
  %narrow = mhlo.convert %x : (tensor<f16>) -> tensor<f8E5M2>
  %1 = mhlo.convert %narrow : (tensor<f8E5M2>) -> tensor<f32>
  return %0, %1 : tensor<f16>, tensor<f32>
}

// -----

// CHECK-LABEL: @broadcast_that_permutes(
// CHECK-NEXT: %0 = "mhlo.transpose"(%arg0) <{permutation = dense<[2, 0, 1]> : tensor<3xi64>}> : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
// CHECK-NEXT: return %0 : tensor<4x2x3xf32>
func.func @broadcast_that_permutes(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %0 = "mhlo.broadcast_in_dim"(%x) <{broadcast_dimensions = dense<[1, 2, 0]> : tensor<3xi64>}> : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// -----

// CHECK-LABEL: @transposed_broadcast(
// CHECK-NEXT: %0 = "mhlo.broadcast_in_dim"(%arg0) <{broadcast_dimensions = dense<2> : tensor<1xi64>}> : (tensor<3xf32>) -> tensor<4x2x3xf32>
// CHECK-NEXT: return %0 : tensor<4x2x3xf32>
func.func @transposed_broadcast(%x: tensor<3xf32>) -> tensor<4x2x3xf32> {
  %0 = "mhlo.broadcast_in_dim"(%x) <{broadcast_dimensions = dense<1> : tensor<1xi64>}> : (tensor<3xf32>) -> tensor<2x3x4xf32>
  %1 = "mhlo.transpose"(%0) <{permutation = dense<[2, 0, 1]> : tensor<3xi64>}> : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return %1 : tensor<4x2x3xf32>
}

// -----

// CHECK-LABEL: @slice_of_concatenation(
// CHECK-NEXT: %0 = "mhlo.concatenate"(%arg1, %arg2) <{dimension = 0 : i64}> : (tensor<3xf32>, tensor<2xf32>) -> tensor<5xf32>
// CHECK-NEXT: %1 = "mhlo.slice"(%0) <{limit_indices = dense<4> : tensor<1xi64>, start_indices = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}> : (tensor<5xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %1 : tensor<3xf32>
func.func @slice_of_concatenation(%a: tensor<2xf32>, %b: tensor<3xf32>, %c: tensor<2xf32>) -> tensor<3xf32> {
  %0 = "mhlo.concatenate"(%a, %b, %c) <{dimension = 0 : i64}> : (tensor<2xf32>, tensor<3xf32>, tensor<2xf32>) -> tensor<7xf32>
  %1 = "mhlo.slice"(%0) <{start_indices = dense<3> : tensor<1xi64>, limit_indices = dense<6> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}> : (tensor<7xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @gather_of_one_index(
// CHECK-NEXT: %0 = "mhlo.slice"(%arg0) <{limit_indices = dense<[5, 4]> : tensor<2xi64>, start_indices = dense<[4, 1]> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}> : (tensor<5x6xf32>) -> tensor<1x3xf32>
// CHECK-NEXT: %1 = mhlo.reshape %0 : (tensor<1x3xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %1 : tensor<3xf32>
func.func @gather_of_one_index(%x: tensor<5x6xf32>) -> tensor<3xf32> {
  %at = mhlo.constant dense<[9, 1]> : tensor<2xi32>
  %0 = "mhlo.gather"(%x, %at) <{dimension_numbers = #mhlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0, 1]>, slice_sizes = dense<[1, 3]> : tensor<2xi64>}> : (tensor<5x6xf32>, tensor<2xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @convolution_without_window(
// CHECK-NEXT: %0 = "mhlo.dot_general"(%arg0, %arg1) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}> : (tensor<4x6xf32>, tensor<6x8xf32>) -> tensor<4x8xf32>
// CHECK-NEXT: %1 = mhlo.reshape %arg0 : (tensor<4x6xf32>) -> tensor<4x2x3xf32>
// CHECK-NEXT: %2 = mhlo.reshape %arg2 : (tensor<3x8xf32>) -> tensor<3x2x4xf32>
// CHECK-NEXT: %3 = "mhlo.dot_general"(%1, %2) <{dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>}> : (tensor<4x2x3xf32>, tensor<3x2x4xf32>) -> tensor<2x4x4xf32>
// CHECK-NEXT: %4 = "mhlo.transpose"(%3) <{permutation = dense<[1, 0, 2]> : tensor<3xi64>}> : (tensor<2x4x4xf32>) -> tensor<4x2x4xf32>
// CHECK-NEXT: %5 = mhlo.reshape %4 : (tensor<4x2x4xf32>) -> tensor<4x8xf32>
// CHECK-NEXT: return %0, %5 : tensor<4x8xf32>, tensor<4x8xf32>
func.func @convolution_without_window(%x: tensor<4x6xf32>, %k: tensor<6x8xf32>, %g: tensor<3x8xf32>) -> (tensor<4x8xf32>, tensor<4x8xf32>) {
  %0 = mhlo.convolution(%x, %k) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<4x6xf32>, tensor<6x8xf32>) -> tensor<4x8xf32>
  %1 = mhlo.convolution(%x, %g) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<4x6xf32>, tensor<3x8xf32>) -> tensor<4x8xf32>
  return %0, %1 : tensor<4x8xf32>, tensor<4x8xf32>
}

// -----

// CHECK-LABEL: @dynamic_iota(
// CHECK-NEXT: %0 = arith.index_cast %arg0 : tensor<2xindex> to tensor<2xi64>
// CHECK-NEXT: %1 = "mhlo.slice"(%0) <{limit_indices = dense<2> : tensor<1xi64>, start_indices = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}> : (tensor<2xi64>) -> tensor<1xi64>
// CHECK-NEXT: %2 = arith.index_cast %1 : tensor<1xi64> to tensor<1xindex>
// CHECK-NEXT: %3 = "mhlo.dynamic_iota"(%2) <{iota_dimension = 0 : i64}> : (tensor<1xindex>) -> tensor<?xi32>
// CHECK-NEXT: %4 = "mhlo.dynamic_broadcast_in_dim"(%3, %arg0) <{broadcast_dimensions = dense<1> : tensor<1xi64>}> : (tensor<?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
// CHECK-NEXT: return %4 : tensor<?x?xi32>
func.func @dynamic_iota(%shape: tensor<2xindex>) -> tensor<?x?xi32> {
  %0 = "mhlo.dynamic_iota"(%shape) <{iota_dimension = 1 : i64}> : (tensor<2xindex>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// -----

// CHECK-LABEL: @dynamic_iota_of_integers(
// CHECK-NEXT: %0 = "mhlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<5xi32>
// CHECK-NEXT: %1 = "mhlo.dynamic_broadcast_in_dim"(%0, %arg0) <{broadcast_dimensions = dense<0> : tensor<1xi64>}> : (tensor<5xi32>, tensor<2xi32>) -> tensor<5x?xi32>
// CHECK-NEXT: return %1 : tensor<5x?xi32>
func.func @dynamic_iota_of_integers(%shape: tensor<2xi32>) -> tensor<5x?xi32> {
  %0 = "mhlo.dynamic_iota"(%shape) <{iota_dimension = 0 : i64}> : (tensor<2xi32>) -> tensor<5x?xi32>
  return %0 : tensor<5x?xi32>
}

// -----

// CHECK-LABEL: @broadcast_to_own_shape(
// CHECK-NEXT: return %arg0 : tensor<?xf32>
func.func @broadcast_to_own_shape(%x: tensor<?xf32>) -> tensor<?xf32> {
  %shape = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %0 = "mhlo.dynamic_broadcast_in_dim"(%x, %shape) <{broadcast_dimensions = dense<0> : tensor<1xi64>}> : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @broadcast_to_constant_shape(
// CHECK-NEXT: %0 = "mhlo.broadcast_in_dim"(%arg0) <{broadcast_dimensions = dense<1> : tensor<1xi64>}> : (tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<2x3xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %cast : tensor<?x?xf32>
func.func @broadcast_to_constant_shape(%x: tensor<3xf32>) -> tensor<?x?xf32> {
  %shape = mhlo.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "mhlo.dynamic_broadcast_in_dim"(%x, %shape) <{broadcast_dimensions = dense<1> : tensor<1xi64>}> : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @repeated_reshapes(
// CHECK-NEXT: %0 = mhlo.dynamic_reshape %arg0, %arg1 : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
// CHECK-NEXT: %1 = mhlo.abs %0 : tensor<?x?xf32>
// CHECK-NEXT: %2 = mhlo.dynamic_reshape %arg0, %arg1 : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
// CHECK-NEXT: return %1, %arg1, %2 : tensor<?x?xf32>, tensor<2xindex>, tensor<?x?xf32>
func.func @repeated_reshapes(%x: tensor<?xf32>, %shape: tensor<2xindex>) -> (tensor<?x?xf32>, tensor<2xindex>, tensor<?x?xf32>) {
  %0 = mhlo.dynamic_reshape %x, %shape : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %1 = mhlo.abs %0 : tensor<?x?xf32>
  %2 = mhlo.dynamic_reshape %1, %shape : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %3 = shape.shape_of %0 : tensor<?x?xf32> -> tensor<2xindex>
  %4 = "mhlo.dynamic_broadcast_in_dim"(%0, %shape) <{broadcast_dimensions = dense<[0, 1]> : tensor<2xi64>}> : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %2, %3, %4 : tensor<?x?xf32>, tensor<2xindex>, tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @reshape_of_vector(
// CHECK-NEXT: return %arg0 : tensor<?xf32>
func.func @reshape_of_vector(%x: tensor<?xf32>, %shape: tensor<1xindex>) -> tensor<?xf32> {
  %0 = mhlo.dynamic_reshape %x, %shape : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @slice_of_known_size(
// CHECK-NEXT: %0 = "mhlo.slice"(%arg1) <{limit_indices = dense<1> : tensor<1xi64>, start_indices = dense<0> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}> : (tensor<2xi32>) -> tensor<1xi32>
// CHECK-NEXT: %1 = mhlo.reshape %0 : (tensor<1xi32>) -> tensor<i32>
// CHECK-NEXT: %2 = "mhlo.slice"(%arg1) <{limit_indices = dense<2> : tensor<1xi64>, start_indices = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}> : (tensor<2xi32>) -> tensor<1xi32>
// CHECK-NEXT: %3 = mhlo.reshape %2 : (tensor<1xi32>) -> tensor<i32>
// CHECK-NEXT: %4 = "mhlo.dynamic_slice"(%arg0, %1, %3) <{slice_sizes = dense<[1, 4]> : tensor<2xi64>}> : (tensor<?x4xf32>, tensor<i32>, tensor<i32>) -> tensor<1x4xf32>
// CHECK-NEXT: return %4 : tensor<1x4xf32>
func.func @slice_of_known_size(%x: tensor<?x4xf32>, %start: tensor<2xi32>) -> tensor<1x4xf32> {
  %size = mhlo.constant dense<[1, 4]> : tensor<2xi32>
  %ones = mhlo.constant dense<1> : tensor<2xi32>
  %limit = mhlo.add %start, %size : tensor<2xi32>
  %0 = mhlo.real_dynamic_slice %x, %start, %limit, %ones : (tensor<?x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @pad_of_nothing(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %extracted = tensor.extract %arg2[%c0] : tensor<2xindex>
// CHECK-NEXT: %extracted_0 = tensor.extract %arg2[%c0] : tensor<2xindex>
// CHECK-NEXT: %extracted_1 = tensor.extract %arg2[%c0] : tensor<2xindex>
// CHECK-NEXT: %0 = arith.muli %extracted_1, %c2 : index
// CHECK-NEXT: %1 = arith.addi %0, %c3 : index
// CHECK-NEXT: %2 = arith.addi %1, %extracted : index
// CHECK-NEXT: %3 = arith.addi %2, %extracted_0 : index
// CHECK-NEXT: %extracted_2 = tensor.extract %arg2[%c1] : tensor<2xindex>
// CHECK-NEXT: %extracted_3 = tensor.extract %arg2[%c1] : tensor<2xindex>
// CHECK-NEXT: %4 = arith.addi %extracted_2, %extracted_3 : index
// CHECK-NEXT: %from_elements = tensor.from_elements %3, %4 : tensor<2xindex>
// CHECK-NEXT: %5 = "mhlo.dynamic_broadcast_in_dim"(%arg1, %from_elements) <{broadcast_dimensions = dense<> : tensor<0xi64>}> : (tensor<f32>, tensor<2xindex>) -> tensor<?x?xf32>
// CHECK-NEXT: return %5 : tensor<?x?xf32>
func.func @pad_of_nothing(%x: tensor<3x0xf32>, %value: tensor<f32>, %by: tensor<2xindex>) -> tensor<?x?xf32> {
  %0 = mhlo.dynamic_pad %x, %value, %by, %by, %by : (tensor<3x0xf32>, tensor<f32>, tensor<2xindex>, tensor<2xindex>, tensor<2xindex>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @invariant_loop_value(
// CHECK-NEXT: %0 = mhlo.while(%iterArg = %arg0) : tensor<i32>
// CHECK-NEXT: cond {
// CHECK-NEXT: %1 = mhlo.compare  LT, %iterArg, %arg1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT: mhlo.return %1 : tensor<i1>
// CHECK-NEXT: } do {
// CHECK-NEXT: %1 = mhlo.add %iterArg, %iterArg : tensor<i32>
// CHECK-NEXT: mhlo.return %1 : tensor<i32>
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %arg1 : tensor<i32>, tensor<i32>
func.func @invariant_loop_value(%count: tensor<i32>, %limit: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %0:2 = mhlo.while(%i = %count, %n = %limit) : tensor<i32>, tensor<i32>
  cond {
    %1 = mhlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    mhlo.return %1 : tensor<i1>
  } do {
    %1 = mhlo.add %i, %i : tensor<i32>
    mhlo.return %1, %n : tensor<i32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<i32>, tensor<i32>
}

// -----

// CHECK-LABEL: @constant_condition(
// CHECK-NEXT: %0 = mhlo.negate %arg0 : tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @constant_condition(%a: tensor<f32>) -> tensor<f32> {
  %false = mhlo.constant dense<false> : tensor<i1>
  %0 = "mhlo.if"(%false) ({
    mhlo.return %a : tensor<f32>
  }, {
    %1 = mhlo.negate %a : tensor<f32>
    mhlo.return %1 : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: @unused_sort_input(
// CHECK-NEXT: %0 = "mhlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = false}> ({
// CHECK-NEXT: ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
// CHECK-NEXT: %1 = mhlo.compare  LT, %arg2, %arg3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT: mhlo.return %1 : tensor<i1>
// CHECK-NEXT: }) : (tensor<4xi32>) -> tensor<4xi32>
// CHECK-NEXT: return %0 : tensor<4xi32>
func.func @unused_sort_input(%keys: tensor<4xi32>, %values: tensor<4xf32>) -> tensor<4xi32> {
  %0:2 = "mhlo.sort"(%keys, %values) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<f32>, %d: tensor<f32>):
    %1 = mhlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    mhlo.return %1 : tensor<i1>
  }) : (tensor<4xi32>, tensor<4xf32>) -> (tensor<4xi32>, tensor<4xf32>)
  return %0#0 : tensor<4xi32>
}

// -----

// CHECK-LABEL: @reduction_of_bools(
// CHECK-NEXT: %0 = mhlo.constant dense<true> : tensor<2xi1>
// CHECK-NEXT: return %0 : tensor<2xi1>
func.func @reduction_of_bools() -> tensor<2xi1> {
  %all = mhlo.constant dense<true> : tensor<2x3xi1>
  %init = mhlo.constant dense<true> : tensor<i1>
  %0 = mhlo.reduce(%all init: %init) applies mhlo.and across dimensions = [1] : (tensor<2x3xi1>, tensor<i1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// -----

// CHECK-LABEL: @reduction_of_nothing(
// CHECK-NEXT: %0 = "mhlo.broadcast_in_dim"(%arg1) <{broadcast_dimensions = dense<> : tensor<0xi64>}> : (tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @reduction_of_nothing(%x: tensor<2x0xf32>, %init: tensor<f32>) -> tensor<2xf32> {
  %0 = mhlo.reduce(%x init: %init) applies mhlo.add across dimensions = [1] : (tensor<2x0xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @single_element_window(
// CHECK-NEXT: return %arg0 : tensor<2x3xf32>
func.func @single_element_window(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zero = mhlo.constant dense<0.0> : tensor<f32>
  %0 = "mhlo.reduce_window"(%x, %zero) <{window_dimensions = dense<1> : tensor<2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %1 = mhlo.add %a, %b : tensor<f32>
    mhlo.return %1 : tensor<f32>
  }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @scatter_of_constants(
// CHECK-NEXT{LITERAL}: %0 = mhlo.constant dense<[[31, 42], [3, 4], [65, 86]]> : tensor<3x2xi32>
// CHECK-NEXT: return %0 : tensor<3x2xi32>
func.func @scatter_of_constants() -> tensor<3x2xi32> {
  %input = mhlo.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %rows = mhlo.constant dense<[2, 0, 2]> : tensor<3xi32>
  %updates = mhlo.constant dense<[[10, 20], [30, 40], [50, 60]]> : tensor<3x2xi32>
  %0 = "mhlo.scatter"(%input, %rows, %updates) <{scatter_dimension_numbers = #mhlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %1 = mhlo.add %a, %b : tensor<i32>
    mhlo.return %1 : tensor<i32>
  }) : (tensor<3x2xi32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// -----

// CHECK-LABEL: @scatter_over_everything(
// CHECK-NEXT: return %arg2 : tensor<3xf32>
func.func @scatter_over_everything(%input: tensor<3xf32>, %none: tensor<0xi32>, %updates: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "mhlo.scatter"(%input, %none, %updates) <{scatter_dimension_numbers = #mhlo.scatter<update_window_dims = [0]>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    mhlo.return %b : tensor<f32>
  }) : (tensor<3xf32>, tensor<0xi32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @repacked_tuple(
// CHECK-NEXT: return %arg0 : tuple<tensor<f32>, tensor<i32>>
func.func @repacked_tuple(%t: tuple<tensor<f32>, tensor<i32>>) -> tuple<tensor<f32>, tensor<i32>> {
  %0 = mhlo.get_tuple_element %t[0] : (tuple<tensor<f32>, tensor<i32>>) -> tensor<f32>
  %1 = mhlo.get_tuple_element %t[1] : (tuple<tensor<f32>, tensor<i32>>) -> tensor<i32>
  %2 = mhlo.tuple %0, %1 : tuple<tensor<f32>, tensor<i32>>
  return %2 : tuple<tensor<f32>, tensor<i32>>
}

// -----

// CHECK-LABEL: @constant_like(
// CHECK-NEXT: %0 = chlo.constant dense<2.500000e+00> : tensor<2xf32>
// CHECK-NEXT: %1 = "chlo.constant_like"(%arg1) <{value = 2.500000e+00 : f32}> : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: return %0, %1 : tensor<2xf32>, tensor<?xf32>
func.func @constant_like(%x: tensor<2xf32>, %y: tensor<?xf32>) -> (tensor<2xf32>, tensor<?xf32>) {
  %0 = "chlo.constant_like"(%x) <{value = 2.5 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "chlo.constant_like"(%y) <{value = 2.5 : f32}> : (tensor<?xf32>) -> tensor<?xf32>
  return %0, %1 : tensor<2xf32>, tensor<?xf32>
}
