// RUN: opt-tool %s --split-input-file --interpret

func.func @integer_edges() {
  %a = mhlo.constant dense<[-8, -1, 2, 1]> : tensor<4xi8>
  %b = mhlo.constant dense<[9, -3, -1, 0]> : tensor<4xi8>
  %0 = mhlo.shift_right_arithmetic %a, %b : tensor<4xi8>
  check.expect_eq_const %0, dense<[-1, -1, 0, 1]> : tensor<4xi8>
  %1 = mhlo.power %a, %b : tensor<4xi8>
  check.expect_eq_const %1, dense<[0, -1, 0, 1]> : tensor<4xi8>
  %2 = mhlo.divide %a, %b : tensor<4xi8>
  check.expect_eq_const %2, dense<[0, 0, -2, -1]> : tensor<4xi8>
  return
}

// -----

func.func @broadcasts() {
  %a = chlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %b = chlo.constant dense<[10, 20]> : tensor<2xi32>
  %0 = chlo.broadcast_add %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const %0, dense<[[11, 12], [23, 24]]> : tensor<2x2xi32>
  %1:2 = chlo.top_k(%a, k = 1) : tensor<2x2xi32> -> (tensor<2x1xi32>, tensor<2x1xi32>)
  check.expect_eq_const %1#0, dense<[[2], [4]]> : tensor<2x1xi32>
  check.expect_eq_const %1#1, dense<1> : tensor<2x1xi32>
  return
}

// -----

// A gather clamps its starts. A scatter skips what falls outside, and adds up what repeats.
func.func @indexing() {
  %x = stablehlo.constant dense<[10, 20, 30, 40]> : tensor<4xi32>
  %at = stablehlo.constant dense<[[-1], [3], [0]]> : tensor<3x1xi32>
  %0 = "stablehlo.gather"(%x, %at) {slice_sizes = array<i64: 2>,
    dimension_numbers = #stablehlo.gather<offset_dims = [0], start_index_map = [0], index_vector_dim = 1>}
    : (tensor<4xi32>, tensor<3x1xi32>) -> tensor<2x3xi32>
  check.expect_eq_const %0, dense<[[10, 30, 10], [20, 40, 20]]> : tensor<2x3xi32>
  %1 = "stablehlo.scatter"(%x, %at, %0) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
    : (tensor<4xi32>, tensor<3x1xi32>, tensor<2x3xi32>) -> tensor<4xi32>
  check.expect_eq_const %1, dense<[40, 40, 30, 70]> : tensor<4xi32>
  return
}

// -----

func.func @argmax_and_sort() {
  %x = stablehlo.constant dense<[[1.0, 7.0, 3.0], [9.0, 2.0, 9.0]]> : tensor<2x3xf32>
  %at = stablehlo.iota dim = 1 : tensor<2x3xi32>
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %none = stablehlo.constant dense<-1> : tensor<i32>
  %0:2 = stablehlo.reduce(%x init: %low), (%at init: %none) across dimensions = [1]
    : (tensor<2x3xf32>, tensor<2x3xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
    reducer(%a: tensor<f32>, %b: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %keeps = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %best = stablehlo.select %keeps, %a, %b : tensor<i1>, tensor<f32>
    %index = stablehlo.select %keeps, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %best, %index : tensor<f32>, tensor<i32>
  }
  check.expect_eq_const %0#1, dense<[1, 0]> : tensor<2xi32>
  %1:2 = "stablehlo.sort"(%x, %at) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>):
    %before = stablehlo.compare LT, %b, %a : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) {is_stable = true} : (tensor<2x3xf32>, tensor<2x3xi32>) -> (tensor<2x3xf32>, tensor<2x3xi32>)
  check.expect_eq_const %1#1, dense<[[1, 2, 0], [0, 2, 1]]> : tensor<2x3xi32>
  return
}

// -----

func.func @linear_algebra() {
  %a = stablehlo.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
  %root = stablehlo.cholesky %a, lower = true : tensor<2x2xf32>
  check.expect_almost_eq_const %root, dense<[[2.0, 0.0], [1.0, 3.0]]> : tensor<2x2xf32>
  %0 = "stablehlo.triangular_solve"(%root, %a)
    {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}
    : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  check.expect_almost_eq_const %0, dense<[[2.0, 1.0], [0.0, 3.0]]> : tensor<2x2xf32>
  %1 = stablehlo.einsum %root, %root, config = "ij,kj->ik" : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  check.expect_almost_eq %1, %a : tensor<2x2xf32>
  %2 = stablehlo.fft %a, type = RFFT, length = [2] : (tensor<2x2xf32>) -> tensor<2x2xcomplex<f32>>
  check.expect_almost_eq_const %2, dense<[[(6.0, 0.0), (2.0, 0.0)], [(12.0, 0.0), (-8.0, 0.0)]]> : tensor<2x2xcomplex<f32>>
  return
}

// -----

func.func @ragged_rows() {
  %lhs = stablehlo.constant dense<[[1.0], [2.0], [3.0]]> : tensor<3x1xf32>
  %rhs = stablehlo.constant dense<[[[10.0]], [[100.0]]]> : tensor<2x1x1xf32>
  %sizes = stablehlo.constant dense<[2, 1]> : tensor<2xi32>
  %0 = "chlo.ragged_dot"(%lhs, %rhs, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1],
    rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}
    : (tensor<3x1xf32>, tensor<2x1x1xf32>, tensor<2xi32>) -> tensor<3x1xf32>
  check.expect_eq_const %0, dense<[[10.0], [20.0], [300.0]]> : tensor<3x1xf32>
  return
}

// -----

!features = tensor<1xf32>
func.func @batch_norm() {
  %x = stablehlo.constant dense<[[-3.0], [1.0], [1.0], [5.0]]> : tensor<4x1xf32>
  %scale = stablehlo.constant dense<3.0> : !features
  %0:3 = "stablehlo.batch_norm_training"(%x, %scale, %scale) {epsilon = 1.0 : f32, feature_index = 1}
    : (tensor<4x1xf32>, !features, !features) -> (tensor<4x1xf32>, !features, !features)
  check.expect_almost_eq_const %0#0, dense<[[-1.0], [3.0], [3.0], [7.0]]> : tensor<4x1xf32>
  check.expect_almost_eq_const %0#2, dense<8.0> : !features
  %given = stablehlo.constant dense<[[0.0], [0.0], [0.0], [36.0]]> : tensor<4x1xf32>
  %1:3 = "stablehlo.batch_norm_grad"(%x, %scale, %0#1, %0#2, %given) {epsilon = 1.0 : f32, feature_index = 1}
    : (tensor<4x1xf32>, !features, !features, !features, tensor<4x1xf32>) -> (tensor<4x1xf32>, !features, !features)
  check.expect_almost_eq_const %1#0, dense<[[7.0], [-9.0], [-9.0], [11.0]]> : tensor<4x1xf32>
  check.expect_almost_eq_const %1#1, dense<48.0> : !features
  return
}

// -----

// The second exchange needs what the first one gave.
func.func @twice(%x: tensor<i32>) -> tensor<i32> {
  %id = stablehlo.replica_id : tensor<ui32>
  %signed = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
  %sum = "stablehlo.cross-replica-sum"(%x) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<i32>) -> tensor<i32>
  %own = stablehlo.add %sum, %signed : tensor<i32>
  %0 = "stablehlo.collective_permute"(%own) {source_target_pairs = dense<[[1, 0]]> : tensor<1x2xi64>} : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @main() {
  %x = stablehlo.constant dense<5> : tensor<i32>
  %0:2 = "interpreter.run_parallel"(%x, %x) {programs = [[@twice], [@twice]]} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  check.expect_eq_const %0#0, dense<11> : tensor<i32>
  check.expect_eq_const %0#1, dense<0> : tensor<i32>
  return
}
