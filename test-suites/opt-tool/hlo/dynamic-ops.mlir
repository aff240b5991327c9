// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @broadcast_that_expands_nothing(
// CHECK-NEXT: return %arg0
func.func @broadcast_that_expands_nothing(%x: tensor<?xf32>, %shape: tensor<1xindex>) -> tensor<?xf32> {
  %0 = "mhlo.dynamic_broadcast_in_dim"(%x, %shape) <{broadcast_dimensions = dense<0> : tensor<1xi64>,
      known_nonexpanding_dimensions = dense<0> : tensor<1xi64>}> : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @two_broadcasts(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.dynamic_broadcast_in_dim"(%arg0, %arg2) <{broadcast_dimensions = dense<2> : tensor<1xi64>}>
// CHECK-NEXT: return %[[V0]]
func.func @two_broadcasts(%x: tensor<1xf32>, %s: tensor<2xindex>, %t: tensor<3xindex>) -> tensor<?x?x?xf32> {
  %0 = "mhlo.dynamic_broadcast_in_dim"(%x, %s) <{broadcast_dimensions = dense<1> : tensor<1xi64>}>
      : (tensor<1xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %1 = "mhlo.dynamic_broadcast_in_dim"(%0, %t) <{broadcast_dimensions = dense<[0, 2]> : tensor<2xi64>}>
      : (tensor<?x?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  return %1 : tensor<?x?x?xf32>
}

// CHECK-LABEL: func @two_reshapes(
// CHECK-NEXT: %[[V0:.*]] = mhlo.dynamic_reshape %arg0, %arg2 : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
// CHECK-NEXT: return %[[V0]]
func.func @two_reshapes(%x: tensor<?xf32>, %s: tensor<3xindex>, %t: tensor<2xindex>) -> tensor<?x?xf32> {
  %0 = mhlo.dynamic_reshape %x, %s : (tensor<?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  %1 = mhlo.dynamic_reshape %0, %t : (tensor<?x?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: func @reshape_to_a_static_shape(
// CHECK-NEXT: %[[V0:.*]] = mhlo.reshape %arg0 : (tensor<6xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %[[V0]]
func.func @reshape_to_a_static_shape(%x: tensor<6xf32>) -> tensor<2x3xf32> {
  %shape = mhlo.constant dense<[2, 3]> : tensor<2xi32>
  %0 = mhlo.dynamic_reshape %x, %shape : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @convolution_with_constant_padding(
// CHECK-NEXT: %[[V0:.*]] = mhlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = {{\[}}[1, 2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
// CHECK-NEXT: return %[[V0]]
func.func @convolution_with_constant_padding(%x: tensor<1x4x1xf32>, %w: tensor<2x1x1xf32>) -> tensor<1x6x1xf32> {
  %edges = mhlo.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = "mhlo.dynamic_conv"(%x, %w, %edges) {dimension_numbers = #mhlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>,
      batch_group_count = 1, feature_group_count = 1}
      : (tensor<1x4x1xf32>, tensor<2x1x1xf32>, tensor<1x2xi32>) -> tensor<1x6x1xf32>
  return %0 : tensor<1x6x1xf32>
}

// CHECK-LABEL: func @gather_with_constant_sizes(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.gather"(%arg0, %arg1) <{dimension_numbers = #mhlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = dense<[1, 2]> : tensor<2xi64>}>
// CHECK-NEXT: return %[[V0]]
func.func @gather_with_constant_sizes(%x: tensor<4x3xf32>, %at: tensor<5x1xi32>) -> tensor<5x2xf32> {
  %sizes = mhlo.constant dense<[1, 2]> : tensor<2xi32>
  %0 = "mhlo.dynamic_gather"(%x, %at, %sizes) {dimension_numbers =
      #mhlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}
      : (tensor<4x3xf32>, tensor<5x1xi32>, tensor<2xi32>) -> tensor<5x2xf32>
  return %0 : tensor<5x2xf32>
}

// CHECK-LABEL: func @padding_by_constants(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.pad"(%arg0, %arg1) <{edge_padding_high = dense<2> : tensor<1xi64>, edge_padding_low = dense<1> : tensor<1xi64>, interior_padding = dense<3> : tensor<1xi64>}>
// CHECK-NEXT: return %[[V0]]
func.func @padding_by_constants(%x: tensor<2xf32>, %v: tensor<f32>) -> tensor<8xf32> {
  %low = mhlo.constant dense<1> : tensor<1xi32>
  %high = mhlo.constant dense<2> : tensor<1xi32>
  %between = mhlo.constant dense<3> : tensor<1xi32>
  %0 = mhlo.dynamic_pad %x, %v, %low, %high, %between
      : (tensor<2xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @slice_with_constant_bounds(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.slice"(%arg0) <{limit_indices = dense<7> : tensor<1xi64>, start_indices = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}>
// CHECK-NEXT: return %[[V0]]
func.func @slice_with_constant_bounds(%x: tensor<8xf32>) -> tensor<3xf32> {
  %start = mhlo.constant dense<1> : tensor<1xi32>
  %limit = mhlo.constant dense<7> : tensor<1xi32>
  %stride = mhlo.constant dense<2> : tensor<1xi32>
  %0 = mhlo.real_dynamic_slice %x, %start, %limit, %stride
      : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// The start is moved back so that the slice fits.
// CHECK-LABEL: func @slice_with_a_constant_start(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.slice"(%arg0) <{limit_indices = dense<8> : tensor<1xi64>, start_indices = dense<5> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}>
// CHECK-NEXT: return %[[V0]]
func.func @slice_with_a_constant_start(%x: tensor<8xf32>) -> tensor<3xf32> {
  %start = mhlo.constant dense<7> : tensor<i32>
  %0 = "mhlo.dynamic_slice"(%x, %start) <{slice_sizes = dense<3> : tensor<1xi64>}>
      : (tensor<8xf32>, tensor<i32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
