// RUN: opt-tool --mhlo-optimize --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @pad_then_cut(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi32>, %[[ARG1:[^ ,]+]]: tensor<i32>) -> tensor<5xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "mhlo.pad"(%[[ARG0]], %[[ARG1]]) <{edge_padding_high = dense<2> : tensor<1xi64>, edge_padding_low = dense<-1> : tensor<1xi64>, interior_padding = dense<0> : tensor<1xi64>}> : (tensor<4xi32>, tensor<i32>) -> tensor<5xi32>
// CHECK-NEXT:    return %[[V0]] : tensor<5xi32>
// CHECK-NEXT:  }
func.func @pad_then_cut(%x: tensor<4xi32>, %v: tensor<i32>) -> tensor<5xi32> {
  %0 = "mhlo.pad"(%x, %v) <{edge_padding_high = dense<[1]> : tensor<1xi64>, edge_padding_low = dense<[2]> : tensor<1xi64>, interior_padding = dense<[0]> : tensor<1xi64>}> : (tensor<4xi32>, tensor<i32>) -> tensor<7xi32>
  %1 = "mhlo.pad"(%0, %v) <{edge_padding_high = dense<[1]> : tensor<1xi64>, edge_padding_low = dense<[-3]> : tensor<1xi64>, interior_padding = dense<[0]> : tensor<1xi64>}> : (tensor<7xi32>, tensor<i32>) -> tensor<5xi32>
  return %1 : tensor<5xi32>
}

// CHECK-LABEL: func.func @cut_then_pad(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi32>, %[[ARG1:[^ ,]+]]: tensor<i32>) -> tensor<4xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "mhlo.pad"(%[[ARG0]], %[[ARG1]]) <{edge_padding_high = dense<0> : tensor<1xi64>, edge_padding_low = dense<-1> : tensor<1xi64>, interior_padding = dense<0> : tensor<1xi64>}> : (tensor<4xi32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "mhlo.pad"(%[[V0]], %[[ARG1]]) <{edge_padding_high = dense<0> : tensor<1xi64>, edge_padding_low = dense<1> : tensor<1xi64>, interior_padding = dense<0> : tensor<1xi64>}> : (tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xi32>
// CHECK-NEXT:  }
func.func @cut_then_pad(%x: tensor<4xi32>, %v: tensor<i32>) -> tensor<4xi32> {
  %0 = "mhlo.pad"(%x, %v) <{edge_padding_high = dense<[0]> : tensor<1xi64>, edge_padding_low = dense<[-1]> : tensor<1xi64>, interior_padding = dense<[0]> : tensor<1xi64>}> : (tensor<4xi32>, tensor<i32>) -> tensor<3xi32>
  %1 = "mhlo.pad"(%0, %v) <{edge_padding_high = dense<[0]> : tensor<1xi64>, edge_padding_low = dense<[1]> : tensor<1xi64>, interior_padding = dense<[0]> : tensor<1xi64>}> : (tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: func.func @slices_with_a_gap(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<8xi32>) -> tensor<5xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "mhlo.slice"(%[[ARG0]]) <{limit_indices = dense<6> : tensor<1xi64>, start_indices = dense<4> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}> : (tensor<8xi32>) -> tensor<2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "mhlo.slice"(%[[ARG0]]) <{limit_indices = dense<3> : tensor<1xi64>, start_indices = dense<0> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}> : (tensor<8xi32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "mhlo.concatenate"(%[[V1]], %[[V0]]) <{dimension = 0 : i64}> : (tensor<3xi32>, tensor<2xi32>) -> tensor<5xi32>
// CHECK-NEXT:    return %[[V2]] : tensor<5xi32>
// CHECK-NEXT:  }
func.func @slices_with_a_gap(%x: tensor<8xi32>) -> tensor<5xi32> {
  %0 = "mhlo.slice"(%x) <{limit_indices = dense<[1]> : tensor<1xi64>, start_indices = dense<[0]> : tensor<1xi64>, strides = dense<[1]> : tensor<1xi64>}> : (tensor<8xi32>) -> tensor<1xi32>
  %1 = "mhlo.slice"(%x) <{limit_indices = dense<[3]> : tensor<1xi64>, start_indices = dense<[1]> : tensor<1xi64>, strides = dense<[1]> : tensor<1xi64>}> : (tensor<8xi32>) -> tensor<2xi32>
  %2 = "mhlo.slice"(%x) <{limit_indices = dense<[6]> : tensor<1xi64>, start_indices = dense<[4]> : tensor<1xi64>, strides = dense<[1]> : tensor<1xi64>}> : (tensor<8xi32>) -> tensor<2xi32>
  %3 = "mhlo.concatenate"(%0, %1, %2) <{dimension = 0 : i64}> : (tensor<1xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<5xi32>
  return %3 : tensor<5xi32>
}

// CHECK-LABEL: func.func @transposing_broadcast(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x1x2xi32>) -> tensor<2x4x3xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = mhlo.reshape %[[ARG0]] : (tensor<3x1x2xi32>) -> tensor<3x2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "mhlo.broadcast_in_dim"(%[[V0]]) <{broadcast_dimensions = dense<[2, 0]> : tensor<2xi64>}> : (tensor<3x2xi32>) -> tensor<2x4x3xi32>
// CHECK-NEXT:    return %[[V1]] : tensor<2x4x3xi32>
// CHECK-NEXT:  }
func.func @transposing_broadcast(%x: tensor<3x1x2xi32>) -> tensor<2x4x3xi32> {
  %0 = "mhlo.broadcast_in_dim"(%x) <{broadcast_dimensions = dense<[3, 1, 0]> : tensor<3xi64>}> : (tensor<3x1x2xi32>) -> tensor<2x4x1x3xi32>
  %1 = mhlo.reshape %0 : (tensor<2x4x1x3xi32>) -> tensor<2x4x3xi32>
  return %1 : tensor<2x4x3xi32>
}

// CHECK-LABEL: func.func @dot_between_reshapes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x4xi32>, %[[ARG1:[^ ,]+]]: tensor<4x5xi32>) -> tensor<2x3x5xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "mhlo.dot_general"(%[[ARG0]], %[[ARG1]]) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>}> : (tensor<2x3x4xi32>, tensor<4x5xi32>) -> tensor<2x3x5xi32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3x5xi32>
// CHECK-NEXT:  }
func.func @dot_between_reshapes(%x: tensor<2x3x4xi32>, %w: tensor<4x5xi32>) -> tensor<2x3x5xi32> {
  %0 = mhlo.reshape %x : (tensor<2x3x4xi32>) -> tensor<6x4xi32>
  %1 = "mhlo.dot"(%0, %w) : (tensor<6x4xi32>, tensor<4x5xi32>) -> tensor<6x5xi32>
  %2 = mhlo.reshape %1 : (tensor<6x5xi32>) -> tensor<2x3x5xi32>
  return %2 : tensor<2x3x5xi32>
}

// CHECK-LABEL: func.func @reshapes_that_differ(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3x4xi32>, %[[ARG1:[^ ,]+]]: tensor<4x5xi32>) -> tensor<3x2x5xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = mhlo.reshape %[[ARG0]] : (tensor<2x3x4xi32>) -> tensor<6x4xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "mhlo.dot_general"(%[[V0]], %[[ARG1]]) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}> : (tensor<6x4xi32>, tensor<4x5xi32>) -> tensor<6x5xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = mhlo.reshape %[[V1]] : (tensor<6x5xi32>) -> tensor<3x2x5xi32>
// CHECK-NEXT:    return %[[V2]] : tensor<3x2x5xi32>
// CHECK-NEXT:  }
func.func @reshapes_that_differ(%x: tensor<2x3x4xi32>, %w: tensor<4x5xi32>) -> tensor<3x2x5xi32> {
  %0 = mhlo.reshape %x : (tensor<2x3x4xi32>) -> tensor<6x4xi32>
  %1 = "mhlo.dot_general"(%0, %w) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}> : (tensor<6x4xi32>, tensor<4x5xi32>) -> tensor<6x5xi32>
  %2 = mhlo.reshape %1 : (tensor<6x5xi32>) -> tensor<3x2x5xi32>
  return %2 : tensor<3x2x5xi32>
}

// CHECK-LABEL: func.func @one_batch(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x3xi32>, %[[ARG1:[^ ,]+]]: tensor<1x3x4xi32>) -> tensor<1x2x4xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "mhlo.dot_general"(%[[ARG0]], %[[ARG1]]) <{dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}> : (tensor<1x2x3xi32>, tensor<1x3x4xi32>) -> tensor<1x2x4xi32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x2x4xi32>
// CHECK-NEXT:  }
func.func @one_batch(%x: tensor<1x2x3xi32>, %w: tensor<1x3x4xi32>) -> tensor<1x2x4xi32> {
  %0 = mhlo.reshape %w : (tensor<1x3x4xi32>) -> tensor<3x4xi32>
  %1 = "mhlo.dot_general"(%x, %0) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>}> : (tensor<1x2x3xi32>, tensor<3x4xi32>) -> tensor<1x2x4xi32>
  return %1 : tensor<1x2x4xi32>
}

// CHECK-LABEL: func.func @joined_rows(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x1xi32>, %[[ARG1:[^ ,]+]]: tensor<3x2xi32>, %[[ARG2:[^ ,]+]]: tensor<3x4xi32>) -> tensor<3x4xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "mhlo.concatenate"(%[[ARG0]], %[[ARG1]]) <{dimension = 1 : i64}> : (tensor<3x1xi32>, tensor<3x2xi32>) -> tensor<3x3xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "mhlo.dot_general"(%[[V0]], %[[ARG2]]) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>}> : (tensor<3x3xi32>, tensor<3x4xi32>) -> tensor<3x4xi32>
// CHECK-NEXT:    return %[[V1]] : tensor<3x4xi32>
// CHECK-NEXT:  }
func.func @joined_rows(%x: tensor<3x1xi32>, %y: tensor<3x2xi32>, %w: tensor<3x4xi32>) -> tensor<3x4xi32> {
  %0 = "mhlo.dot_general"(%x, %w) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>}> : (tensor<3x1xi32>, tensor<3x4xi32>) -> tensor<1x4xi32>
  %1 = "mhlo.dot_general"(%y, %w) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>}> : (tensor<3x2xi32>, tensor<3x4xi32>) -> tensor<2x4xi32>
  %2 = "mhlo.concatenate"(%0, %1) <{dimension = 0 : i64}> : (tensor<1x4xi32>, tensor<2x4xi32>) -> tensor<3x4xi32>
  return %2 : tensor<3x4xi32>
}

// CHECK-LABEL: func.func @joined_columns(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xi32>, %[[ARG1:[^ ,]+]]: tensor<3x2xi32>, %[[ARG2:[^ ,]+]]: tensor<3x4xi32>) -> tensor<2x8xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "mhlo.dot_general"(%[[ARG0]], %[[ARG2]]) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>}> : (tensor<3x2xi32>, tensor<3x4xi32>) -> tensor<2x4xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "mhlo.dot_general"(%[[ARG1]], %[[ARG2]]) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>}> : (tensor<3x2xi32>, tensor<3x4xi32>) -> tensor<2x4xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "mhlo.concatenate"(%[[V0]], %[[V1]]) <{dimension = 1 : i64}> : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x8xi32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x8xi32>
// CHECK-NEXT:  }
func.func @joined_columns(%x: tensor<3x2xi32>, %y: tensor<3x2xi32>, %w: tensor<3x4xi32>) -> tensor<2x8xi32> {
  %0 = "mhlo.dot_general"(%x, %w) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>}> : (tensor<3x2xi32>, tensor<3x4xi32>) -> tensor<2x4xi32>
  %1 = "mhlo.dot_general"(%y, %w) <{dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>}> : (tensor<3x2xi32>, tensor<3x4xi32>) -> tensor<2x4xi32>
  %2 = "mhlo.concatenate"(%0, %1) <{dimension = 1 : i64}> : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x8xi32>
  return %2 : tensor<2x8xi32>
}

// CHECK-LABEL: func.func @joined_batches(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x1xi32>, %[[ARG1:[^ ,]+]]: tensor<3x2xi32>, %[[ARG2:[^ ,]+]]: tensor<1x3xi32>, %[[ARG3:[^ ,]+]]: tensor<2x3xi32>) -> tensor<3xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "mhlo.concatenate"(%[[ARG0]], %[[ARG1]]) <{dimension = 1 : i64}> : (tensor<3x1xi32>, tensor<3x2xi32>) -> tensor<3x3xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "mhlo.concatenate"(%[[ARG2]], %[[ARG3]]) <{dimension = 0 : i64}> : (tensor<1x3xi32>, tensor<2x3xi32>) -> tensor<3x3xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "mhlo.dot_general"(%[[V0]], %[[V1]]) <{dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}> : (tensor<3x3xi32>, tensor<3x3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    return %[[V2]] : tensor<3xi32>
// CHECK-NEXT:  }
func.func @joined_batches(%x: tensor<3x1xi32>, %y: tensor<3x2xi32>, %v: tensor<1x3xi32>, %w: tensor<2x3xi32>) -> tensor<3xi32> {
  %0 = "mhlo.dot_general"(%x, %v) <{dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}> : (tensor<3x1xi32>, tensor<1x3xi32>) -> tensor<1xi32>
  %1 = "mhlo.dot_general"(%y, %w) <{dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}> : (tensor<3x2xi32>, tensor<2x3xi32>) -> tensor<2xi32>
  %2 = "mhlo.concatenate"(%0, %1) <{dimension = 0 : i64}> : (tensor<1xi32>, tensor<2xi32>) -> tensor<3xi32>
  return %2 : tensor<3xi32>
}

// CHECK-LABEL: func.func @batches_of_other_depths(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<5x1xi32>, %[[ARG1:[^ ,]+]]: tensor<3x2xi32>, %[[ARG2:[^ ,]+]]: tensor<1x5xi32>, %[[ARG3:[^ ,]+]]: tensor<2x3xi32>) -> tensor<3xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "mhlo.dot_general"(%[[ARG0]], %[[ARG2]]) <{dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}> : (tensor<5x1xi32>, tensor<1x5xi32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "mhlo.dot_general"(%[[ARG1]], %[[ARG3]]) <{dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}> : (tensor<3x2xi32>, tensor<2x3xi32>) -> tensor<2xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "mhlo.concatenate"(%[[V0]], %[[V1]]) <{dimension = 0 : i64}> : (tensor<1xi32>, tensor<2xi32>) -> tensor<3xi32>
// CHECK-NEXT:    return %[[V2]] : tensor<3xi32>
// CHECK-NEXT:  }
func.func @batches_of_other_depths(%x: tensor<5x1xi32>, %y: tensor<3x2xi32>, %v: tensor<1x5xi32>, %w: tensor<2x3xi32>) -> tensor<3xi32> {
  %0 = "mhlo.dot_general"(%x, %v) <{dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}> : (tensor<5x1xi32>, tensor<1x5xi32>) -> tensor<1xi32>
  %1 = "mhlo.dot_general"(%y, %w) <{dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}> : (tensor<3x2xi32>, tensor<2x3xi32>) -> tensor<2xi32>
  %2 = "mhlo.concatenate"(%0, %1) <{dimension = 0 : i64}> : (tensor<1xi32>, tensor<2xi32>) -> tensor<3xi32>
  return %2 : tensor<3xi32>
}
