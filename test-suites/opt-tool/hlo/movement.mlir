// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @undone_broadcast(
// CHECK-NEXT: return %arg0
func.func @undone_broadcast(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "mhlo.broadcast"(%x) <{broadcast_sizes = dense<1> : tensor<1xi64>}> : (tensor<2x3xf32>) -> tensor<1x2x3xf32>
  %1 = mhlo.reshape %0 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @broadcast_that_reorders_stays(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.broadcast_in_dim"(%arg0) <{broadcast_dimensions = dense<[2, 1]> : tensor<2xi64>}>
// CHECK-NEXT: %[[V1:.*]] = mhlo.reshape %[[V0]] : (tensor<1x3x2xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %[[V1]]
func.func @broadcast_that_reorders_stays(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "mhlo.broadcast_in_dim"(%x) <{broadcast_dimensions = dense<[2, 1]> : tensor<2xi64>}>
      : (tensor<2x3xf32>) -> tensor<1x3x2xf32>
  %1 = mhlo.reshape %0 : (tensor<1x3x2xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @two_transposes(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.transpose"(%arg0) <{permutation = dense<[1, 2, 0]> : tensor<3xi64>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
// CHECK-NEXT: return %[[V0]]
func.func @two_transposes(%x: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %0 = "mhlo.transpose"(%x) <{permutation = dense<[1, 0, 2]> : tensor<3xi64>}> : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = "mhlo.transpose"(%0) <{permutation = dense<[0, 2, 1]> : tensor<3xi64>}> : (tensor<3x2x4xf32>) -> tensor<3x4x2xf32>
  return %1 : tensor<3x4x2xf32>
}

// CHECK-LABEL: func @transpose_of_a_unit_axis(
// CHECK-NEXT: %[[V0:.*]] = mhlo.reshape %arg0 : (tensor<2x1x4xf32>) -> tensor<1x2x4xf32>
// CHECK-NEXT: return %[[V0]]
func.func @transpose_of_a_unit_axis(%x: tensor<2x1x4xf32>) -> tensor<1x2x4xf32> {
  %0 = "mhlo.transpose"(%x) <{permutation = dense<[1, 0, 2]> : tensor<3xi64>}> : (tensor<2x1x4xf32>) -> tensor<1x2x4xf32>
  return %0 : tensor<1x2x4xf32>
}

// CHECK-LABEL: func @iota_of_two_dimensions(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<3xi32>
// CHECK-NEXT: %[[V1:.*]] = "mhlo.broadcast_in_dim"(%[[V0]]) <{broadcast_dimensions = dense<1> : tensor<1xi64>}> : (tensor<3xi32>) -> tensor<2x3xi32>
// CHECK-NEXT: return %[[V1]]
func.func @iota_of_two_dimensions() -> tensor<2x3xi32> {
  %0 = "mhlo.iota"() <{iota_dimension = 1}> : () -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func @padding_of_nothing(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.broadcast_in_dim"(%arg1) <{broadcast_dimensions = dense<> : tensor<0xi64>}> : (tensor<f32>) -> tensor<3xf32>
// CHECK-NEXT: return %[[V0]]
func.func @padding_of_nothing(%x: tensor<0xf32>, %v: tensor<f32>) -> tensor<3xf32> {
  %0 = "mhlo.pad"(%x, %v) <{edge_padding_low = dense<1> : tensor<1xi64>, edge_padding_high = dense<2> : tensor<1xi64>,
      interior_padding = dense<0> : tensor<1xi64>}> : (tensor<0xf32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @concatenation_of_one(
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %arg0 : tensor<3xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @concatenation_of_one(%x: tensor<3xf32>) -> tensor<?xf32> {
  %0 = "mhlo.concatenate"(%x) <{dimension = 0}> : (tensor<3xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @empty_input_is_left_out(
// CHECK-NEXT: %[[V0:.*]] = "mhlo.concatenate"(%arg0, %arg2) <{dimension = 0 : i64}> : (tensor<3xf32>, tensor<2xf32>) -> tensor<5xf32>
// CHECK-NEXT: return %[[V0]]
func.func @empty_input_is_left_out(%x: tensor<3xf32>, %none: tensor<0xf32>, %y: tensor<2xf32>) -> tensor<5xf32> {
  %0 = "mhlo.concatenate"(%x, %none, %y) <{dimension = 0}> : (tensor<3xf32>, tensor<0xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
