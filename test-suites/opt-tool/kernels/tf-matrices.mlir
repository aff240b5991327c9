// Written by Inputs/record.py. The expected values are TensorFlow's.
// RUN: opt-tool --interpret --split-input-file %s
// RUN: opt-tool --canonicalize --split-input-file %s | FileCheck %s
// RUN: opt-tool --canonicalize --interpret --split-input-file %s
// CHECK-NOT: "tf.{{.*}}"(%

func.func @MatMul_1() {
  %v0 = arith.constant dense<[[0.625, -1.625], [1.0, 0.0], [-0.125, -1.125]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<[[-0.25, -0.375, -0.125], [1.125, 0.5, 0.625]]> : tensor<2x3xf32>
  %v2 = "tf.MatMul"(%v0, %v1) {transpose_a = true, transpose_b = true} : (tensor<3x2xf32>, tensor<2x3xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.515625, 1.125], [0.546875, -2.53125]]> : tensor<2x2xf32>
  return
}

// -----

func.func @BatchMatMulV2_1() {
  %v0 = arith.constant dense<[[[[1.625, 0.75, 1.375], [-0.5, -0.5, 1.25]]], [[[-0.5, -1.125, 0.875], [-0.5, 1.375, -1.375]]]]> : tensor<2x1x2x3xf32>
  %v1 = arith.constant dense<[[[1.25, -1.375, -0.875], [1.125, 1.375, -1.875]], [[0.25, 1.75, 2.0], [1.25, 0.5, 1.75]]]> : tensor<2x2x3xf32>
  %v2 = "tf.BatchMatMulV2"(%v0, %v1) {adj_y = true} : (tensor<2x1x2x3xf32>, tensor<2x2x3xf32>) -> (tensor<2x2x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-0.203125, 0.28125], [-1.03125, -3.59375]], [[4.46875, 4.8125], [1.5, 1.3125]]], [[[0.15625, -3.75], [-1.3125, 3.90625]], [[-0.34375, 0.34375], [-0.46875, -2.34375]]]]> : tensor<2x2x2x2xf32>
  return
}

// -----

func.func @BatchMatMulV2_2() {
  %v0 = arith.constant dense<[[(-2.0, -0.5), (0.75, 0.375)], [(-1.625, -1.25), (-1.25, -0.375)]]> : tensor<2x2xcomplex<f32>>
  %v1 = arith.constant dense<[[(0.875, 1.875), (0.75, -0.875)], [(-1.75, 1.0), (1.5, 1.625)]]> : tensor<2x2xcomplex<f32>>
  %v2 = "tf.BatchMatMulV2"(%v0, %v1) {adj_x = true} : (tensor<2x2xcomplex<f32>>, tensor<2x2xcomplex<f32>>) -> (tensor<2x2xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[[(-1.09375, -7.125), (-5.53125, 1.359375)], [(3.171875, -0.828125), (-2.25, -2.40625)]]> : tensor<2x2xcomplex<f32>>
  return
}

// -----

func.func @BatchMatMulV3_1() {
  %v0 = arith.constant dense<[[3, 9, 1], [2, 0, -5]]> : tensor<2x3xi8>
  %v1 = arith.constant dense<[[7, 7], [1, -6], [0, 8]]> : tensor<3x2xi8>
  %v2 = "tf.BatchMatMulV3"(%v0, %v1) : (tensor<2x3xi8>, tensor<3x2xi8>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[30, -25], [14, -26]]> : tensor<2x2xi32>
  return
}

// -----

func.func @Einsum_1() {
  %v0 = arith.constant dense<[[[-1.75, 0.625], [1.625, 0.0], [1.375, -1.0]], [[1.5, -1.75], [-0.375, 0.25], [1.125, -1.75]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[[[1.5, -0.25], [-0.625, 1.25]], [[0.625, 0.0], [1.5, -0.625]]]> : tensor<2x2x2xf32>
  %v2 = "tf.Einsum"(%v0, %v1) {equation = "abc,cde->abde"} : (tensor<2x3x2xf32>, tensor<2x2x2xf32>) -> (tensor<2x3x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[[-2.234375, 0.4375], [2.03125, -2.578125]], [[2.4375, -0.40625], [-1.015625, 2.03125]], [[1.4375, -0.34375], [-2.359375, 2.34375]]], [[[1.15625, -0.375], [-3.5625, 2.96875]], [[-0.40625, 0.09375], [0.609375, -0.625]], [[0.59375, -0.28125], [-3.328125, 2.5]]]]> : tensor<2x3x2x2xf32>
  return
}

// -----

func.func @Einsum_2() {
  %v0 = arith.constant dense<[[[[0.75, -1.25, 2.0], [-0.25, 0.875, -0.625]]], [[[2.0, 1.375, -2.0], [0.75, -1.25, 0.25]]]]> : tensor<2x1x2x3xf32>
  %v1 = arith.constant dense<[[1.375, 1.5, 1.75], [-1.125, 0.625, 0.0]]> : tensor<2x3xf32>
  %v2 = "tf.Einsum"(%v0, %v1) {equation = "...ij,...j->...i"} : (tensor<2x1x2x3xf32>, tensor<2x3xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[2.65625, -0.125], [-1.625, 0.828125]], [[1.3125, -0.40625], [-1.390625, -1.625]]]> : tensor<2x2x2xf32>
  return
}

// -----

func.func @Einsum_3() {
  %v0 = arith.constant dense<[[[1.625, -0.625, -0.25], [1.75, -1.0, 1.75], [0.875, -1.75, 1.5]], [[-2.0, -0.5, 0.125], [-0.75, 1.5, -0.625], [-1.375, 0.125, -1.375]]]> : tensor<2x3x3xf32>
  %v1 = "tf.Einsum"(%v0) {equation = "aii->ia"} : (tensor<2x3x3xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[1.625, -2.0], [-1.0, 1.5], [1.5, -1.375]]> : tensor<3x2xf32>
  return
}

// -----

func.func @Cross_1() {
  %v0 = arith.constant dense<[[0.75, -0.25, 0.875], [0.125, -0.75, -1.0]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[[0.375, -0.5, 1.125], [-0.375, 0.0, -1.5]]> : tensor<2x3xf32>
  %v2 = "tf.Cross"(%v0, %v1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.15625, -0.515625, -0.28125], [1.125, 0.5625, -0.28125]]> : tensor<2x3xf32>
  return
}

// -----

func.func @Cholesky_1() {
  %v0 = arith.constant dense<[[4.0, 2.0, -2.0], [2.0, 10.0, 2.0], [-2.0, 2.0, 6.0]]> : tensor<3x3xf32>
  %v1 = "tf.Cholesky"(%v0) : (tensor<3x3xf32>) -> (tensor<3x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[2.0, 0.0, 0.0], [1.0, 3.0, 0.0], [-1.0, 1.0, 2.0]]> : tensor<3x3xf32>
  return
}

// -----

func.func @LogMatrixDeterminant_1() {
  %v0 = arith.constant dense<[[[2.0625, 0.0625, 0.75], [0.375, 1.625, -0.1875], [-0.625, 0.5625, 1.0]], [[2.375, 0.0, 0.1875], [-0.4375, 2.75, -0.375], [-0.75, 0.4375, 1.875]]]> : tensor<2x3x3xf32>
  %v1, %v1_1 = "tf.LogMatrixDeterminant"(%v0) : (tensor<2x3x3xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  check.expect_almost_eq_const %v1, dense<[1.0, 1.0]> : tensor<2xf32>
  check.expect_almost_eq_const %v1_1, dense<[1.498037, 2.563916]> : tensor<2xf32>
  return
}

// -----

func.func @MatrixDeterminant_1() {
  %v0 = arith.constant dense<[[[2.0625, 0.0625, 0.75], [0.375, 1.625, -0.1875], [-0.625, 0.5625, 1.0]], [[2.375, 0.0, 0.1875], [-0.4375, 2.75, -0.375], [-0.75, 0.4375, 1.875]]]> : tensor<2x3x3xf32>
  %v1 = "tf.MatrixDeterminant"(%v0) : (tensor<2x3x3xf32>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v1, dense<[4.4729, 12.986573]> : tensor<2xf32>
  return
}

// -----

func.func @MatrixInverse_1() {
  %v0 = arith.constant dense<[[[2.0625, 0.0625, 0.75], [0.375, 1.625, -0.1875], [-0.625, 0.5625, 1.0]], [[2.375, 0.0, 0.1875], [-0.4375, 2.75, -0.375], [-0.75, 0.4375, 1.875]]]> : tensor<2x3x3xf32>
  %v1 = "tf.MatrixInverse"(%v0) : (tensor<2x3x3xf32>) -> (tensor<2x3x3xf32>)
  check.expect_almost_eq_const %v1, dense<[[[0.386878, 0.080345, -0.275094], [-0.057639, 0.565908, 0.149337], [0.274221, -0.268108, 0.744064]], [[0.409678, 0.006317, -0.039704], [0.084823, 0.353731, 0.062264], [0.144079, -0.080011, 0.502923]]]> : tensor<2x3x3xf32>
  return
}

// -----

func.func @MatrixSolve_1() {
  %v0 = arith.constant dense<[[[4.125, 0.125, 1.5], [0.75, 3.25, -0.375], [-1.25, 1.125, 2.0]], [[4.75, 0.0, 0.375], [-0.875, 5.5, -0.75], [-1.5, 0.875, 3.75]]]> : tensor<2x3x3xf32>
  %v1 = arith.constant dense<[[[1.0, 1.375], [-1.5, -1.625], [-0.5, -1.75]], [[-0.5, 2.0], [2.0, -0.125], [-0.75, -0.5]]]> : tensor<2x3x2xf32>
  %v2 = "tf.MatrixSolve"(%v0, %v1) {adjoint = true} : (tensor<2x3x3xf32>, tensor<2x3x2xf32>) -> (tensor<2x3x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[0.168113, 0.072867], [-0.317232, -0.169969], [-0.435566, -0.96152]], [[-0.071626, 0.368357], [0.382156, 0.004211], [-0.116406, -0.169327]]]> : tensor<2x3x2xf32>
  return
}

// -----

func.func @MatrixTriangularSolve_1() {
  %v0 = arith.constant dense<[[[4.125, 0.125, 1.5], [0.75, 3.25, -0.375], [-1.25, 1.125, 2.0]], [[4.75, 0.0, 0.375], [-0.875, 5.5, -0.75], [-1.5, 0.875, 3.75]]]> : tensor<2x3x3xf32>
  %v1 = arith.constant dense<[[0.25, 1.75], [-1.375, 0.0], [1.875, 2.0]]> : tensor<3x2xf32>
  %v2 = "tf.MatrixTriangularSolve"(%v0, %v1) {lower = false, adjoint = true} : (tensor<2x3x3xf32>, tensor<3x2xf32>) -> (tensor<2x3x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[[0.060606, 0.424242], [-0.425408, -0.016317], [0.812281, 0.678759]], [[0.052632, 0.368421], [-0.25, 0.0], [0.444737, 0.496491]]]> : tensor<2x3x2xf32>
  return
}

// -----

func.func @TridiagonalSolve_1() {
  %v0 = arith.constant dense<[[1.875, 1.0, -0.125, 0.625], [5.375, 4.625, 3.5, 3.375], [-0.25, 0.25, 0.125, -1.375]]> : tensor<3x4xf32>
  %v1 = arith.constant dense<[[1.375, -1.0], [-1.375, -1.375], [-1.125, -0.25], [-0.25, 1.375]]> : tensor<4x2xf32>
  %v2 = "tf.TridiagonalSolve"(%v0, %v1) : (tensor<3x4xf32>, tensor<4x2xf32>) -> (tensor<4x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.341838, -0.087571], [-0.246603, -0.282296], [-0.319922, -0.047487], [-0.204413, 0.388061]]> : tensor<4x2xf32>
  return
}

// -----

func.func @TridiagonalMatMul_1() {
  %v0 = arith.constant dense<[[-0.375, 1.75, -0.875]]> : tensor<1x3xf32>
  %v1 = arith.constant dense<[[-1.625, -1.625, -1.625]]> : tensor<1x3xf32>
  %v2 = arith.constant dense<[[0.0, 1.5, -2.0]]> : tensor<1x3xf32>
  %v3 = arith.constant dense<[[1.625, 0.25], [-0.25, -1.25], [1.5, -0.75]]> : tensor<3x2xf32>
  %v4 = "tf.TridiagonalMatMul"(%v0, %v1, %v2, %v3) : (tensor<1x3xf32>, tensor<1x3xf32>, tensor<1x3xf32>, tensor<3x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[-2.546875, 0.0625], [5.46875, 1.09375], [-1.9375, 3.71875]]> : tensor<3x2xf32>
  return
}

// -----

func.func @Qr_1() {
  %v0 = arith.constant dense<[[2.0, 1.625], [0.25, 1.625], [1.5, 1.625]]> : tensor<3x2xf32>
  %v1, %v1_1 = "tf.Qr"(%v0) {full_matrices = true} : (tensor<3x2xf32>) -> (tensor<3x3xf32>, tensor<3x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[-0.79603, 0.214065, -0.566139], [-0.099504, -0.968926, -0.226455], [-0.597022, -0.123932, 0.792594]]> : tensor<3x3xf32>
  check.expect_almost_eq_const %v1_1, dense<[[-2.512469, -2.425403], [0.0, -1.428039], [0.0, 0.0]]> : tensor<3x2xf32>
  return
}

// -----

func.func @Qr_2() {
  %v0 = arith.constant dense<[[(1.25, -1.125), (1.375, 0.375), (-0.5, 2.0)], [(0.125, -0.5), (-1.125, 2.0), (1.375, 1.75)]]> : tensor<2x3xcomplex<f32>>
  %v1, %v1_1 = "tf.Qr"(%v0) : (tensor<2x3xcomplex<f32>>) -> (tensor<2x2xcomplex<f32>>, tensor<2x3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[[(-0.710669, 0.639602), (0.2748, -0.101704)], [(-0.071067, 0.284268), (-0.558117, 0.776303)]]> : tensor<2x2xcomplex<f32>>
  check.expect_almost_eq_const %v1_1, dense<[[(-1.758906, 0.0), (-0.088834, -0.968287), (2.03429, -1.616772)], [(0.0, 0.0), (2.5202, 0.0), (0.250313, -1.545374)]]> : tensor<2x3xcomplex<f32>>
  return
}

// -----

func.func @Svd_1() {
  %v0 = arith.constant dense<[[[0.75, -1.375, 1.375], [1.875, 0.75, -0.5]], [[0.75, 0.25, 1.625], [1.625, 0.25, 1.875]]]> : tensor<2x2x3xf32>
  %v1, %v1_1, %v1_2 = "tf.Svd"(%v0) : (tensor<2x2x3xf32>) -> (tensor<2x2xf32>, tensor<2x2x2xf32>, tensor<2x3x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[2.156046, 2.005826], [3.05209, 0.411248]]> : tensor<2x2xf32>
  return
}

// -----

func.func @SelfAdjointEigV2_1() {
  %v0 = arith.constant dense<[[0.375, 1.625, 0.75], [-0.125, -1.125, 1.5], [0.375, 1.375, 0.375]]> : tensor<3x3xf32>
  %v1, %v1_1 = "tf.SelfAdjointEigV2"(%v0) : (tensor<3x3xf32>) -> (tensor<3xf32>, tensor<3x3xf32>)
  check.expect_almost_eq_const %v1, dense<[-1.979536, 0.336009, 1.268527]> : tensor<3xf32>
  return
}

// -----

func.func @FFT_1() {
  %v0 = arith.constant dense<[[(-0.125, 1.625), (-1.25, -0.125), (1.0, 0.75)], [(0.75, 0.75), (-0.625, 0.25), (-1.875, 0.0)]]> : tensor<2x3xcomplex<f32>>
  %v1 = "tf.FFT"(%v0) : (tensor<2x3xcomplex<f32>>) -> (tensor<2x3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[[(-0.375, 2.25), (-0.757772, 3.261057), (0.757772, -0.636057)], [(-1.75, 1.0), (2.216506, -0.457532), (1.783494, 1.707532)]]> : tensor<2x3xcomplex<f32>>
  return
}

// -----

func.func @FFT2D_1() {
  %v0 = arith.constant dense<[[(-0.125, 1.625), (-1.25, -0.125), (1.0, 0.75)], [(0.75, 0.75), (-0.625, 0.25), (-1.875, 0.0)]]> : tensor<2x3xcomplex<f32>>
  %v1 = "tf.FFT2D"(%v0) : (tensor<2x3xcomplex<f32>>) -> (tensor<2x3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[[(-2.125, 3.25), (1.458734, 2.803525), (2.541266, 1.071475)], [(1.375, 1.25), (-2.974278, 3.718589), (-1.025721, -2.343589)]]> : tensor<2x3xcomplex<f32>>
  return
}

// -----

func.func @IFFT_1() {
  %v0 = arith.constant dense<[[(-0.125, 1.625), (-1.25, -0.125), (1.0, 0.75)], [(0.75, 0.75), (-0.625, 0.25), (-1.875, 0.0)]]> : tensor<2x3xcomplex<f32>>
  %v1 = "tf.IFFT"(%v0) : (tensor<2x3xcomplex<f32>>) -> (tensor<2x3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[[(-0.125, 0.75), (0.252591, -0.212019), (-0.252591, 1.087019)], [(-0.583333, 0.333333), (0.594498, 0.569177), (0.738835, -0.152511)]]> : tensor<2x3xcomplex<f32>>
  return
}

// -----

func.func @IFFT2D_1() {
  %v0 = arith.constant dense<[[(-0.125, 1.625), (-1.25, -0.125), (1.0, 0.75)], [(0.75, 0.75), (-0.625, 0.25), (-1.875, 0.0)]]> : tensor<2x3xcomplex<f32>>
  %v1 = "tf.IFFT2D"(%v0) : (tensor<2x3xcomplex<f32>>) -> (tensor<2x3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[[(-0.354167, 0.541667), (0.423544, 0.178579), (0.243122, 0.467254)], [(0.229167, 0.208333), (-0.170954, -0.390598), (-0.495713, 0.619765)]]> : tensor<2x3xcomplex<f32>>
  return
}

// -----

func.func @RFFT_1() {
  %v0 = arith.constant dense<[[0.125, 1.0, -2.0, 0.25, -1.125], [-0.25, 1.25, 2.0, -1.875, 1.0]]> : tensor<2x5xf32>
  %v1 = arith.constant dense<[4]> : tensor<1xi32>
  %v2 = "tf.RFFT"(%v0, %v1) : (tensor<2x5xf32>, tensor<1xi32>) -> (tensor<2x3xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[[(-0.625, 0.0), (2.125, -0.75), (-3.125, 0.0)], [(1.125, 0.0), (-2.25, -3.125), (2.375, 0.0)]]> : tensor<2x3xcomplex<f32>>
  return
}

// -----

func.func @RFFT2D_1() {
  %v0 = arith.constant dense<[[0.75, 1.75, 0.625, -1.5, -1.625], [0.25, -0.625, -0.625, -0.5, -1.5]]> : tensor<2x5xf32>
  %v1 = arith.constant dense<[2, 5]> : tensor<2xi32>
  %v2 = "tf.RFFT2D"(%v0, %v1) : (tensor<2x5xf32>, tensor<2xi32>) -> (tensor<2x3xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[[(-3.0, 0.0), (2.0, -5.217561), (2.0, -0.595974)], [(3.0, 0.0), (0.993034, -3.700158), (-1.243034, 0.670414)]]> : tensor<2x3xcomplex<f32>>
  return
}

// -----

func.func @IRFFT_1() {
  %v0 = arith.constant dense<[[(-2.0, -1.375), (1.125, -0.5), (-1.125, 2.0)], [(-1.125, 0.625), (-1.125, 1.5), (-1.5, -1.125)]]> : tensor<2x3xcomplex<f32>>
  %v1 = arith.constant dense<[5]> : tensor<1xi32>
  %v2 = "tf.IRFFT"(%v0, %v1) : (tensor<2x3xcomplex<f32>>, tensor<1xi32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.4, -0.176902, -0.024713, -1.781518, 0.383132], [-1.275, -0.184778, -0.826999, 0.734294, 0.427483]]> : tensor<2x5xf32>
  return
}

// -----

func.func @IRFFT2D_1() {
  %v0 = arith.constant dense<[[(1.5, 0.5), (1.125, -1.875), (-1.875, 1.875)], [(-0.375, 1.5), (0.625, -0.625), (1.375, 1.875)]]> : tensor<2x3xcomplex<f32>>
  %v1 = arith.constant dense<[2, 4]> : tensor<2xi32>
  %v2 = "tf.IRFFT2D"(%v0, %v1) : (tensor<2x3xcomplex<f32>>, tensor<2xi32>) -> (tensor<2x4xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.515625, 0.828125, -0.359375, -0.421875], [-0.046875, 0.953125, -0.296875, 0.328125]]> : tensor<2x4xf32>
  return
}

// -----

func.func @Diag_1() {
  %v0 = arith.constant dense<[[-1.75, -1.625], [2.0, -0.75]]> : tensor<2x2xf32>
  %v1 = "tf.Diag"(%v0) : (tensor<2x2xf32>) -> (tensor<2x2x2x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[[[-1.75, 0.0], [0.0, 0.0]], [[0.0, -1.625], [0.0, 0.0]]], [[[0.0, 0.0], [2.0, 0.0]], [[0.0, 0.0], [0.0, -0.75]]]]> : tensor<2x2x2x2xf32>
  return
}

// -----

func.func @MatrixDiag_1() {
  %v0 = arith.constant dense<[[-1.75, -1.625], [2.0, -0.75]]> : tensor<2x2xf32>
  %v1 = "tf.MatrixDiag"(%v0) : (tensor<2x2xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[[-1.75, 0.0], [0.0, -1.625]], [[2.0, 0.0], [0.0, -0.75]]]> : tensor<2x2x2xf32>
  return
}

// -----

func.func @MatrixDiagPart_1() {
  %v0 = arith.constant dense<[[-1.75, -1.625], [2.0, -0.75]]> : tensor<2x2xf32>
  %v1 = "tf.MatrixDiagPart"(%v0) : (tensor<2x2xf32>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v1, dense<[-1.75, -0.75]> : tensor<2xf32>
  return
}

// -----

func.func @DiagPart_1() {
  %v0 = arith.constant dense<[[[[2.0, -1.375], [-2.0, -1.0]], [[1.0, 0.0], [2.0, 2.0]]], [[[1.0, 0.625], [1.375, -1.5]], [[2.0, 1.0], [1.125, 2.0]]]]> : tensor<2x2x2x2xf32>
  %v1 = "tf.DiagPart"(%v0) : (tensor<2x2x2x2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v1, dense<[[2.0, 0.0], [1.375, 2.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @MatrixBandPart_1() {
  %v0 = arith.constant dense<[[-1.25, -1.875, 1.875, -1.125], [-0.375, -1.625, 1.5, -0.125], [1.625, -1.75, 0.375, 2.0]]> : tensor<3x4xf32>
  %v1 = arith.constant dense<0> : tensor<i32>
  %v2 = arith.constant dense<1> : tensor<i32>
  %v3 = "tf.MatrixBandPart"(%v0, %v1, %v2) : (tensor<3x4xf32>, tensor<i32>, tensor<i32>) -> (tensor<3x4xf32>)
  check.expect_almost_eq_const %v3, dense<[[-1.25, -1.875, 0.0, 0.0], [0.0, -1.625, 1.5, 0.0], [0.0, 0.0, 0.375, 2.0]]> : tensor<3x4xf32>
  return
}

// -----

func.func @MatrixDiagV2_1() {
  %v0 = arith.constant dense<[0.25, 1.75]> : tensor<2xf32>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = arith.constant dense<-1> : tensor<i32>
  %v3 = arith.constant dense<-1> : tensor<i32>
  %v4 = arith.constant dense<9.0> : tensor<f32>
  %v5 = "tf.MatrixDiagV2"(%v0, %v1, %v2, %v3, %v4) : (tensor<2xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> (tensor<3x3xf32>)
  check.expect_almost_eq_const %v5, dense<[[9.0, 0.25, 9.0], [9.0, 9.0, 1.75], [9.0, 9.0, 9.0]]> : tensor<3x3xf32>
  return
}

// -----

func.func @MatrixDiagV3_1() {
  %v0 = arith.constant dense<[[2.0, 0.375, 0.5], [-1.5, -0.875, -2.0], [1.25, 0.625, -0.75]]> : tensor<3x3xf32>
  %v1 = arith.constant dense<[-1, 1]> : tensor<2xi32>
  %v2 = arith.constant dense<3> : tensor<i32>
  %v3 = arith.constant dense<4> : tensor<i32>
  %v4 = arith.constant dense<9.0> : tensor<f32>
  %v5 = "tf.MatrixDiagV3"(%v0, %v1, %v2, %v3, %v4) {align = "LEFT_RIGHT"} : (tensor<3x3xf32>, tensor<2xi32>, tensor<i32>, tensor<i32>, tensor<f32>) -> (tensor<3x4xf32>)
  check.expect_almost_eq_const %v5, dense<[[-1.5, 2.0, 9.0, 9.0], [0.625, -0.875, 0.375, 9.0], [9.0, -0.75, -2.0, 0.5]]> : tensor<3x4xf32>
  return
}

// -----

func.func @MatrixDiagPartV3_1() {
  %v0 = arith.constant dense<[[0.625, 1.875, -1.125, -1.375], [-1.25, 0.875, 0.75, 1.875], [0.875, 1.5, -1.75, -0.75]]> : tensor<3x4xf32>
  %v1 = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %v2 = arith.constant dense<9.0> : tensor<f32>
  %v3 = "tf.MatrixDiagPartV3"(%v0, %v1, %v2) : (tensor<3x4xf32>, tensor<2xi32>, tensor<f32>) -> (tensor<4x3xf32>)
  check.expect_almost_eq_const %v3, dense<[[9.0, -1.125, 1.875], [1.875, 0.75, -0.75], [0.625, 0.875, -1.75], [-1.25, 1.5, 9.0]]> : tensor<4x3xf32>
  return
}

// -----

func.func @MatrixSetDiag_1() {
  %v0 = arith.constant dense<[[0.5, -2.0, 0.0], [1.75, -1.625, -0.25]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<[-1.375, -0.75]> : tensor<2xf32>
  %v2 = "tf.MatrixSetDiag"(%v0, %v1) : (tensor<2x3xf32>, tensor<2xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[-1.375, -2.0, 0.0], [1.75, -0.75, -0.25]]> : tensor<2x3xf32>
  return
}

// -----

func.func @MatrixSetDiagV3_1() {
  %v0 = arith.constant dense<[[1.375, -1.0, -1.5], [2.0, -1.125, -0.25], [-0.375, 0.625, -0.5]]> : tensor<3x3xf32>
  %v1 = arith.constant dense<[[1.25, 0.25, -0.5], [1.125, -1.875, -2.0]]> : tensor<2x3xf32>
  %v2 = arith.constant dense<[0, 1]> : tensor<2xi32>
  %v3 = "tf.MatrixSetDiagV3"(%v0, %v1, %v2) : (tensor<3x3xf32>, tensor<2x3xf32>, tensor<2xi32>) -> (tensor<3x3xf32>)
  check.expect_almost_eq_const %v3, dense<[[1.125, 0.25, -1.5], [2.0, -1.875, -0.5], [-0.375, 0.625, -2.0]]> : tensor<3x3xf32>
  return
}

// -----

func.func @SparseTensorDenseMatMul_1() {
  %v0 = arith.constant dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>
  %v1 = arith.constant dense<[-0.125, 1.5]> : tensor<2xf32>
  %v2 = arith.constant dense<[2, 3]> : tensor<2xi64>
  %v3 = arith.constant dense<[[-1.25, 2.0], [1.25, 0.5], [-1.875, 0.0]]> : tensor<3x2xf32>
  %v4 = "tf.SparseTensorDenseMatMul"(%v0, %v1, %v2, %v3) : (tensor<2x2xi64>, tensor<2xf32>, tensor<2xi64>, tensor<3x2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[-0.15625, -0.0625], [-1.875, 3.0]]> : tensor<2x2xf32>
  return
}
