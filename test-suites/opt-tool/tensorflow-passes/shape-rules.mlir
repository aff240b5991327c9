// RUN: opt-tool %s --tf-shape-inference --split-input-file --verify-diagnostics | FileCheck %s

// The rules of matrices, sparse data, images and listed ops. The last two ops would fail, and learn nothing.

module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK:       module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func.func @cholesky(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<7x?x3xf32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Cholesky"(%[[ARG0]]) : (tensor<7x?x3xf32>) -> tensor<7x3x3xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @cholesky(%a0: tensor<7x?x3xf32>) {
    %0 = "tf.Cholesky"(%a0)
      : (tensor<7x?x3xf32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @svd(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<7x5x3xf32>) {
  // CHECK-NEXT:    %[[S:[^ ,]+]], %[[U:[^ ,]+]], %[[V:[^ ,]+]] = "tf.Svd"(%[[ARG0]]) <{compute_uv = true, full_matrices = false}> : (tensor<7x5x3xf32>) -> (tensor<7x3xf32>, tensor<7x5x3xf32>, tensor<7x3x3xf32>)
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @svd(%a0: tensor<7x5x3xf32>) {
    %0:3 = "tf.Svd"(%a0) {compute_uv = true, full_matrices = false}
      : (tensor<7x5x3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
    return
  }
  // CHECK-LABEL: func.func @self_adjoint_eig_v2(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x3xf32>) {
  // CHECK-NEXT:    %[[E:[^ ,]+]], %[[V:[^ ,]+]] = "tf.SelfAdjointEigV2"(%[[ARG0]]) <{compute_v = false}> : (tensor<?x3xf32>) -> (tensor<3xf32>, tensor<0xf32>)
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @self_adjoint_eig_v2(%a0: tensor<?x3xf32>) {
    %0:2 = "tf.SelfAdjointEigV2"(%a0) {compute_v = false}
      : (tensor<?x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
    return
  }
  // CHECK-LABEL: func.func @matrix_diag_v3(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<7x3xf32>, %[[ARG1:[^ ,]+]]: tensor<f32>) {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  // CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  // CHECK-NEXT:    %[[CST_1:[^ ,]+]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.MatrixDiagV3"(%[[ARG0]], %[[CST]], %[[CST_0]], %[[CST_1]], %[[ARG1]]) <{align = "RIGHT_LEFT"}> : (tensor<7x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<7x5x5xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @matrix_diag_v3(%a0: tensor<7x3xf32>, %a4: tensor<f32>) {
    %a1 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
    %a2 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
    %a3 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
    %0 = "tf.MatrixDiagV3"(%a0, %a1, %a2, %a3, %a4) {align = "RIGHT_LEFT"}
      : (tensor<7x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @matrix_diag_part_v3(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<7x4x6xf32>, %[[ARG1:[^ ,]+]]: tensor<f32>) {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[-1, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.MatrixDiagPartV3"(%[[ARG0]], %[[CST]], %[[ARG1]]) <{align = "RIGHT_LEFT"}> : (tensor<7x4x6xf32>, tensor<2xi32>, tensor<f32>) -> tensor<7x3x4xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @matrix_diag_part_v3(%a0: tensor<7x4x6xf32>, %a2: tensor<f32>) {
    %a1 = "tf.Const"() {value = dense<[-1, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
    %0 = "tf.MatrixDiagPartV3"(%a0, %a1, %a2) {align = "RIGHT_LEFT"}
      : (tensor<7x4x6xf32>, tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @parse_example_v2(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<9x!tf_type.string>, %[[ARG1:[^ ,]+]]: tensor<0x!tf_type.string>, %[[ARG2:[^ ,]+]]: tensor<1x!tf_type.string>, %[[ARG3:[^ ,]+]]: tensor<1x!tf_type.string>, %[[ARG4:[^ ,]+]]: tensor<0x!tf_type.string>, %[[ARG5:[^ ,]+]]: tensor<0xf32>) {
  // CHECK-NEXT:    %[[SPARSE_INDICES:[^ ,]+]], %[[SPARSE_VALUES:[^ ,]+]], %[[SPARSE_SHAPES:[^ ,]+]], %[[DENSE_VALUES:[^ ,]+]] = "tf.ParseExampleV2"(%[[ARG0]], %[[ARG1]], %[[ARG2]], %[[ARG3]], %[[ARG4]], %[[ARG5]]) <{dense_shapes = [#tf_type.shape<2>], num_sparse = 1 : i64, resultSegmentSizes = array<i32: 1, 1, 1, 1, 0, 0>}> : (tensor<9x!tf_type.string>, tensor<0x!tf_type.string>, tensor<1x!tf_type.string>, tensor<1x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0xf32>) -> (tensor<?x2xi64>, tensor<?xf32>, tensor<2xi64>, tensor<9x2xf32>)
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @parse_example_v2(%a0: tensor<9x!tf_type.string>, %a1: tensor<0x!tf_type.string>, %a2: tensor<1x!tf_type.string>, %a3: tensor<1x!tf_type.string>, %a4: tensor<0x!tf_type.string>, %a5: tensor<0xf32>) {
    %0:4 = "tf.ParseExampleV2"(%a0, %a1, %a2, %a3, %a4, %a5) {num_sparse = 1, dense_shapes = [#tf_type.shape<2>],
      resultSegmentSizes = array<i32: 1, 1, 1, 1, 0, 0>}
      : (tensor<9x!tf_type.string>, tensor<0x!tf_type.string>, tensor<1x!tf_type.string>, tensor<1x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0xf32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi64>, tensor<*xf32>)
    return
  }
  // CHECK-LABEL: func.func @ragged_range(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i32>, %[[ARG1:[^ ,]+]]: tensor<6xi32>, %[[ARG2:[^ ,]+]]: tensor<i32>) {
  // CHECK-NEXT:    %[[RT_NESTED_SPLITS:[^ ,]+]], %[[RT_DENSE_VALUES:[^ ,]+]] = "tf.RaggedRange"(%[[ARG0]], %[[ARG1]], %[[ARG2]]) : (tensor<i32>, tensor<6xi32>, tensor<i32>) -> (tensor<7xi64>, tensor<?xi32>)
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @ragged_range(%a0: tensor<i32>, %a1: tensor<6xi32>, %a2: tensor<i32>) {
    %0:2 = "tf.RaggedRange"(%a0, %a1, %a2)
      : (tensor<i32>, tensor<6xi32>, tensor<i32>) -> (tensor<*xi64>, tensor<*xi32>)
    return
  }
  // CHECK-LABEL: func.func @sparse_reshape(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<9x3xi64>, %[[ARG1:[^ ,]+]]: tensor<3xi64>, %[[ARG2:[^ ,]+]]: tensor<2xi64>) {
  // CHECK-NEXT:    %[[OUTPUT_INDICES:[^ ,]+]], %[[OUTPUT_SHAPE:[^ ,]+]] = "tf.SparseReshape"(%[[ARG0]], %[[ARG1]], %[[ARG2]]) : (tensor<9x3xi64>, tensor<3xi64>, tensor<2xi64>) -> (tensor<9x2xi64>, tensor<2xi64>)
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @sparse_reshape(%a0: tensor<9x3xi64>, %a1: tensor<3xi64>, %a2: tensor<2xi64>) {
    %0:2 = "tf.SparseReshape"(%a0, %a1, %a2)
      : (tensor<9x3xi64>, tensor<3xi64>, tensor<2xi64>) -> (tensor<*xi64>, tensor<*xi64>)
    return
  }
  // CHECK-LABEL: func.func @sparse_tensor_dense_mat_mul(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x2xi64>, %[[ARG1:[^ ,]+]]: tensor<?xf32>, %[[ARG2:[^ ,]+]]: tensor<4x5xf32>) {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[6, 4]> : tensor<2xi64>}> : () -> tensor<2xi64>
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.SparseTensorDenseMatMul"(%[[ARG0]], %[[ARG1]], %[[CST]], %[[ARG2]]) <{adjoint_a = false, adjoint_b = false}> : (tensor<?x2xi64>, tensor<?xf32>, tensor<2xi64>, tensor<4x5xf32>) -> tensor<6x5xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @sparse_tensor_dense_mat_mul(%a0: tensor<?x2xi64>, %a1: tensor<?xf32>, %a3: tensor<4x5xf32>) {
    %a2 = "tf.Const"() {value = dense<[6, 4]> : tensor<2xi64>} : () -> tensor<2xi64>
    %0 = "tf.SparseTensorDenseMatMul"(%a0, %a1, %a2, %a3) {adjoint_a = false, adjoint_b = false}
      : (tensor<?x2xi64>, tensor<?xf32>, tensor<2xi64>, tensor<4x5xf32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @string_split_v2(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<9x!tf_type.string>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.string>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]]:3 = "tf.StringSplitV2"(%[[ARG0]], %[[ARG1]]) {maxsplit = -1 : i64} : (tensor<9x!tf_type.string>, tensor<!tf_type.string>) -> (tensor<?x2xi64>, tensor<?x!tf_type.string>, tensor<2xi64>)
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @string_split_v2(%a0: tensor<9x!tf_type.string>, %a1: tensor<!tf_type.string>) {
    %0:3 = "tf.StringSplitV2"(%a0, %a1) {maxsplit = -1}
      : (tensor<9x!tf_type.string>, tensor<!tf_type.string>) -> (tensor<*xi64>, tensor<*x!tf_type.string>, tensor<*xi64>)
    return
  }
  // CHECK-LABEL: func.func @random_shuffle(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<9x?xf32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.RandomShuffle"(%[[ARG0]]) <{seed = 0 : i64, seed2 = 0 : i64}> {T = f32} : (tensor<9x?xf32>) -> tensor<9x?xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @random_shuffle(%a0: tensor<9x?xf32>) {
    %0 = "tf.RandomShuffle"(%a0) {T = f32, seed = 0, seed2 = 0}
      : (tensor<9x?xf32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @crop_and_resize(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x9x9x3xf32>, %[[ARG1:[^ ,]+]]: tensor<5x4xf32>, %[[ARG2:[^ ,]+]]: tensor<5xi32>) {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[2, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.CropAndResize"(%[[ARG0]], %[[ARG1]], %[[ARG2]], %[[CST]]) {T = f32} : (tensor<?x9x9x3xf32>, tensor<5x4xf32>, tensor<5xi32>, tensor<2xi32>) -> tensor<5x2x6x3xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @crop_and_resize(%a0: tensor<?x9x9x3xf32>, %a1: tensor<5x4xf32>, %a2: tensor<5xi32>) {
    %a3 = "tf.Const"() {value = dense<[2, 6]> : tensor<2xi32>} : () -> tensor<2xi32>
    %0 = "tf.CropAndResize"(%a0, %a1, %a2, %a3) {T = f32}
      : (tensor<?x9x9x3xf32>, tensor<5x4xf32>, tensor<5xi32>, tensor<2xi32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @mirror_pad_grad(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<9xf32>) {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[}}1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.MirrorPadGrad"(%[[ARG0]], %[[CST]]) <{mode = "REFLECT"}> : (tensor<9xf32>, tensor<1x2xi32>) -> tensor<6xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @mirror_pad_grad(%a0: tensor<9xf32>) {
    %a1 = "tf.Const"() {value = dense<[[1, 2]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
    %0 = "tf.MirrorPadGrad"(%a0, %a1) {mode = "REFLECT"}
      : (tensor<9xf32>, tensor<1x2xi32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @reverse_sequence(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x5xf32>, %[[ARG1:[^ ,]+]]: tensor<7xi32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ReverseSequence"(%[[ARG0]], %[[ARG1]]) <{batch_dim = 0 : i64, seq_dim = 1 : i64}> : (tensor<?x5xf32>, tensor<7xi32>) -> tensor<7x5xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @reverse_sequence(%a0: tensor<?x5xf32>, %a1: tensor<7xi32>) {
    %0 = "tf.ReverseSequence"(%a0, %a1) {batch_dim = 0, seq_dim = 1}
      : (tensor<?x5xf32>, tensor<7xi32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @equal(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<5xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Equal"(%[[ARG0]], %[[ARG1]]) <{incompatible_shape_error = false}> : (tensor<5xf32>, tensor<4xf32>) -> tensor<i1>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @equal(%a0: tensor<5xf32>, %a1: tensor<4xf32>) {
    %0 = "tf.Equal"(%a0, %a1) {incompatible_shape_error = false}
      : (tensor<5xf32>, tensor<4xf32>) -> tensor<*xi1>
    return
  }
  // CHECK-LABEL: func.func @tpupartitioned_input(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x5xf32>, %[[ARG1:[^ ,]+]]: tensor<3x5xf32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.TPUPartitionedInput"(%[[ARG0]], %[[ARG1]]) <{partition_dim = 1 : i64}> : (tensor<3x5xf32>, tensor<3x5xf32>) -> tensor<3x10xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @tpupartitioned_input(%a0: tensor<3x5xf32>, %a1: tensor<3x5xf32>) {
    %0 = "tf.TPUPartitionedInput"(%a0, %a1) {partition_dim = 1}
      : (tensor<3x5xf32>, tensor<3x5xf32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @avg_pool(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x1xf32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.AvgPool"(%[[ARG0]]) <{ksize = [1, 3, 3, 1], padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>) -> tensor<*xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @avg_pool(%a0: tensor<1x2x2x1xf32>) {
    %0 = "tf.AvgPool"(%a0) {ksize = [1, 3, 3, 1], strides = [1, 1, 1, 1], padding = "VALID"}
      : (tensor<1x2x2x1xf32>) -> tensor<*xf32>
    return
  }
  // CHECK-LABEL: func.func @segment_sum(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x3xf32>, %[[ARG1:[^ ,]+]]: tensor<i32>) {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.SegmentSum"(%[[ARG0]], %[[ARG1]]) : (tensor<3x3xf32>, tensor<i32>) -> tensor<*xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @segment_sum(%a0: tensor<3x3xf32>, %a1: tensor<i32>) {
    %0 = "tf.SegmentSum"(%a0, %a1)
      : (tensor<3x3xf32>, tensor<i32>) -> tensor<*xf32>
    return
  }
}
