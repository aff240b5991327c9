// Written by Inputs/record.py. The expected values are TensorFlow's.
// RUN: opt-tool --interpret --split-input-file %s
// RUN: opt-tool --canonicalize --split-input-file %s | FileCheck %s
// RUN: opt-tool --canonicalize --interpret --split-input-file %s
// CHECK-NOT: "tf.{{.*}}"(%

func.func @Abs_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Abs"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.5, 1.0, 0.875, 0.625, 1.375]> : tensor<5xf32>
  return
}

// -----

func.func @Asinh_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Asinh"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.481212, -0.881374, -0.790169, -0.590144, -1.123365]> : tensor<5xf32>
  return
}

// -----

func.func @Atan_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Atan"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.463648, -0.785398, -0.71883, -0.558599, -0.942]> : tensor<5xf32>
  return
}

// -----

func.func @BesselI0e_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.BesselI0e"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.645035, 0.46576, 0.500552, 0.588823, 0.387231]> : tensor<5xf32>
  return
}

// -----

func.func @BesselI1e_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.BesselI1e"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.156421, -0.20791, -0.200397, -0.175571, -0.218274]> : tensor<5xf32>
  return
}

// -----

func.func @Ceil_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Ceil"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.0, -1.0, -0.0, -0.0, -1.0]> : tensor<5xf32>
  return
}

// -----

func.func @Cos_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Cos"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.877583, 0.540302, 0.640997, 0.810963, 0.194548]> : tensor<5xf32>
  return
}

// -----

func.func @Cosh_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Cosh"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[1.127626, 1.543081, 1.407869, 1.201754, 2.103958]> : tensor<5xf32>
  return
}

// -----

func.func @Elu_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Elu"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.393469, -0.632121, -0.583138, -0.464739, -0.74716]> : tensor<5xf32>
  return
}

// -----

func.func @Erf_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Erf"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.5205, -0.842701, -0.784075, -0.623241, -0.94817]> : tensor<5xf32>
  return
}

// -----

func.func @Erfc_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Erfc"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[1.5205, 1.842701, 1.784075, 1.623241, 1.94817]> : tensor<5xf32>
  return
}

// -----

func.func @Exp_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Exp"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.606531, 0.367879, 0.416862, 0.535261, 0.25284]> : tensor<5xf32>
  return
}

// -----

func.func @Expm1_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Expm1"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.393469, -0.632121, -0.583138, -0.464739, -0.74716]> : tensor<5xf32>
  return
}

// -----

func.func @Floor_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Floor"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-1.0, -1.0, -1.0, -1.0, -2.0]> : tensor<5xf32>
  return
}

// -----

func.func @Neg_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Neg"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.5, 1.0, 0.875, 0.625, 1.375]> : tensor<5xf32>
  return
}

// -----

func.func @Rint_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Rint"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.0, -1.0, -1.0, -1.0, -1.0]> : tensor<5xf32>
  return
}

// -----

func.func @Round_1() {
  %v0 = arith.constant dense<[-0.5, -1.0, -0.875, -0.625, -1.375]> : tensor<5xf32>
  %v1 = "tf.Round"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.0, -1.0, -1.0, -1.0, -1.0]> : tensor<5xf32>
  return
}

// -----

func.func @Selu_1() {
  %v0 = arith.constant dense<[-0.125, -2.0, 0.0, -1.875, -0.5]> : tensor<5xf32>
  %v1 = "tf.Selu"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.206582, -1.520167, 0.0, -1.488486, -0.691758]> : tensor<5xf32>
  return
}

// -----

func.func @Sigmoid_1() {
  %v0 = arith.constant dense<[-0.125, -2.0, 0.0, -1.875, -0.5]> : tensor<5xf32>
  %v1 = "tf.Sigmoid"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.468791, 0.119203, 0.5, 0.132964, 0.377541]> : tensor<5xf32>
  return
}

// -----

func.func @Sign_1() {
  %v0 = arith.constant dense<[-0.125, -2.0, 0.0, -1.875, -0.5]> : tensor<5xf32>
  %v1 = "tf.Sign"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-1.0, -1.0, 0.0, -1.0, -1.0]> : tensor<5xf32>
  return
}

// -----

func.func @Sin_1() {
  %v0 = arith.constant dense<[-0.125, -2.0, 0.0, -1.875, -0.5]> : tensor<5xf32>
  %v1 = "tf.Sin"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.124675, -0.909297, 0.0, -0.954086, -0.479426]> : tensor<5xf32>
  return
}

// -----

func.func @Sinh_1() {
  %v0 = arith.constant dense<[-0.125, -2.0, 0.0, -1.875, -0.5]> : tensor<5xf32>
  %v1 = "tf.Sinh"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.125326, -3.62686, 0.0, -3.183732, -0.521095]> : tensor<5xf32>
  return
}

// -----

func.func @Softplus_1() {
  %v0 = arith.constant dense<[-0.125, -2.0, 0.0, -1.875, -0.5]> : tensor<5xf32>
  %v1 = "tf.Softplus"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.632599, 0.126928, 0.693147, 0.142675, 0.474077]> : tensor<5xf32>
  return
}

// -----

func.func @Softsign_1() {
  %v0 = arith.constant dense<[-0.125, -2.0, 0.0, -1.875, -0.5]> : tensor<5xf32>
  %v1 = "tf.Softsign"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.111111, -0.666667, 0.0, -0.652174, -0.333333]> : tensor<5xf32>
  return
}

// -----

func.func @Square_1() {
  %v0 = arith.constant dense<[-0.125, -2.0, 0.0, -1.875, -0.5]> : tensor<5xf32>
  %v1 = "tf.Square"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.015625, 4.0, 0.0, 3.515625, 0.25]> : tensor<5xf32>
  return
}

// -----

func.func @Tanh_1() {
  %v0 = arith.constant dense<[-0.125, -2.0, 0.0, -1.875, -0.5]> : tensor<5xf32>
  %v1 = "tf.Tanh"(%v0) : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.124353, -0.964028, 0.0, -0.954045, -0.462117]> : tensor<5xf32>
  return
}

// -----

func.func @Digamma_1() {
  %v0 = arith.constant dense<[1.0, 1.75, 1.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Digamma"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.577216, 0.247472, 0.147291, -0.804018]> : tensor<4xf32>
  return
}

// -----

func.func @Inv_1() {
  %v0 = arith.constant dense<[1.0, 1.75, 1.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Inv"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[1.0, 0.571429, 0.615385, 1.142857]> : tensor<4xf32>
  return
}

// -----

func.func @Lgamma_1() {
  %v0 = arith.constant dense<[1.0, 1.75, 1.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Lgamma"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[0.0, -0.084401, -0.109174, 0.085859]> : tensor<4xf32>
  return
}

// -----

func.func @Log_1() {
  %v0 = arith.constant dense<[1.0, 1.75, 1.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Log"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[0.0, 0.559616, 0.485508, -0.133531]> : tensor<4xf32>
  return
}

// -----

func.func @Log1p_1() {
  %v0 = arith.constant dense<[1.0, 1.75, 1.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Log1p"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[0.693147, 1.011601, 0.965081, 0.628609]> : tensor<4xf32>
  return
}

// -----

func.func @Reciprocal_1() {
  %v0 = arith.constant dense<[1.0, 1.75, 1.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Reciprocal"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[1.0, 0.571429, 0.615385, 1.142857]> : tensor<4xf32>
  return
}

// -----

func.func @Rsqrt_1() {
  %v0 = arith.constant dense<[1.0, 1.75, 1.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Rsqrt"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[1.0, 0.755929, 0.784465, 1.069045]> : tensor<4xf32>
  return
}

// -----

func.func @Sqrt_1() {
  %v0 = arith.constant dense<[1.0, 1.75, 1.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Sqrt"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[1.0, 1.322876, 1.274755, 0.935414]> : tensor<4xf32>
  return
}

// -----

func.func @Acos_1() {
  %v0 = arith.constant dense<[0.25, 0.375, 0.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Acos"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[1.318116, 1.1864, 0.895665, 0.50536]> : tensor<4xf32>
  return
}

// -----

func.func @Asin_1() {
  %v0 = arith.constant dense<[0.25, 0.375, 0.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Asin"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[0.25268, 0.384397, 0.675132, 1.065436]> : tensor<4xf32>
  return
}

// -----

func.func @Atanh_1() {
  %v0 = arith.constant dense<[0.25, 0.375, 0.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Atanh"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[0.255413, 0.394229, 0.733169, 1.354025]> : tensor<4xf32>
  return
}

// -----

func.func @Erfinv_1() {
  %v0 = arith.constant dense<[0.25, 0.375, 0.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Erfinv"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[0.225312, 0.345617, 0.627307, 1.084787]> : tensor<4xf32>
  return
}

// -----

func.func @Ndtri_1() {
  %v0 = arith.constant dense<[0.25, 0.375, 0.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Ndtri"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.67449, -0.318639, 0.318639, 1.150349]> : tensor<4xf32>
  return
}

// -----

func.func @Tan_1() {
  %v0 = arith.constant dense<[0.25, 0.375, 0.625, 0.875]> : tensor<4xf32>
  %v1 = "tf.Tan"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[0.255342, 0.393627, 0.721484, 1.197422]> : tensor<4xf32>
  return
}

// -----

func.func @Acosh_1() {
  %v0 = arith.constant dense<[1.75, 1.375, 1.625, 2.5]> : tensor<4xf32>
  %v1 = "tf.Acosh"(%v0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v1, dense<[1.15881, 0.841019, 1.066732, 1.566799]> : tensor<4xf32>
  return
}

// -----

func.func @IsFinite_1() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = "tf.IsFinite"(%v0) : (tensor<6xf32>) -> (tensor<6xi1>)
  check.expect_eq_const %v1, dense<[true, true, true, false, false, false]> : tensor<6xi1>
  return
}

// -----

func.func @IsInf_1() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = "tf.IsInf"(%v0) : (tensor<6xf32>) -> (tensor<6xi1>)
  check.expect_eq_const %v1, dense<[false, false, false, true, true, false]> : tensor<6xi1>
  return
}

// -----

func.func @IsNan_1() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = "tf.IsNan"(%v0) : (tensor<6xf32>) -> (tensor<6xi1>)
  check.expect_eq_const %v1, dense<[false, false, false, false, false, true]> : tensor<6xi1>
  return
}

// -----

func.func @Relu_1() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = "tf.Relu"(%v0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %v1, dense<[0.0, 0.0, 2.5, 0x7F800000, 0.0, 0x7FC00000]> : tensor<6xf32>
  return
}

// -----

func.func @Relu6_1() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = "tf.Relu6"(%v0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %v1, dense<[0.0, 0.0, 2.5, 6.0, 0.0, 0x7FC00000]> : tensor<6xf32>
  return
}

// -----

func.func @Round_2() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = "tf.Round"(%v0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %v1, dense<[0.0, -2.0, 2.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  return
}

// -----

func.func @Sigmoid_2() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = "tf.Sigmoid"(%v0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %v1, dense<[0.5, 0.182426, 0.924142, 1.0, 0.0, 0x7FC00000]> : tensor<6xf32>
  return
}

// -----

func.func @Softplus_2() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = "tf.Softplus"(%v0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %v1, dense<[0.693147, 0.201413, 2.57889, 0x7F800000, 0.0, 0x7FC00000]> : tensor<6xf32>
  return
}

// -----

func.func @Tanh_2() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = "tf.Tanh"(%v0) : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %v1, dense<[0.0, -0.905148, 0.986614, 1.0, -1.0, 0x7FC00000]> : tensor<6xf32>
  return
}

// -----

func.func @Abs_2() {
  %v0 = arith.constant dense<[1, 5, 9, -5]> : tensor<4xi32>
  %v1 = "tf.Abs"(%v0) : (tensor<4xi32>) -> (tensor<4xi32>)
  check.expect_eq_const %v1, dense<[1, 5, 9, 5]> : tensor<4xi32>
  return
}

// -----

func.func @Invert_1() {
  %v0 = arith.constant dense<[1, 5, 9, -5]> : tensor<4xi32>
  %v1 = "tf.Invert"(%v0) : (tensor<4xi32>) -> (tensor<4xi32>)
  check.expect_eq_const %v1, dense<[-2, -6, -10, 4]> : tensor<4xi32>
  return
}

// -----

func.func @Neg_2() {
  %v0 = arith.constant dense<[1, 5, 9, -5]> : tensor<4xi32>
  %v1 = "tf.Neg"(%v0) : (tensor<4xi32>) -> (tensor<4xi32>)
  check.expect_eq_const %v1, dense<[-1, -5, -9, 5]> : tensor<4xi32>
  return
}

// -----

func.func @PopulationCount_1() {
  %v0 = arith.constant dense<[1, 5, 9, -5]> : tensor<4xi32>
  %v1 = "tf.PopulationCount"(%v0) : (tensor<4xi32>) -> (tensor<4xui8>)
  check.expect_eq_const %v1, dense<[1, 2, 2, 31]> : tensor<4xui8>
  return
}

// -----

func.func @Sign_2() {
  %v0 = arith.constant dense<[1, 5, 9, -5]> : tensor<4xi32>
  %v1 = "tf.Sign"(%v0) : (tensor<4xi32>) -> (tensor<4xi32>)
  check.expect_eq_const %v1, dense<[1, 1, 1, -1]> : tensor<4xi32>
  return
}

// -----

func.func @Angle_1() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Angle"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[1.158386, 0.708626, -0.211093]> : tensor<3xf32>
  return
}

// -----

func.func @ComplexAbs_1() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.ComplexAbs"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[2.183031, 1.152443, 1.789728]> : tensor<3xf32>
  return
}

// -----

func.func @Conj_1() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Conj"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[(0.875, -2.0), (0.875, -0.75), (1.75, 0.375)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Cos_2() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Cos"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[(2.411556, -2.783773), (0.829888, -0.631164), (-0.190927, 0.377704)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Exp_2() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Exp"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[(-0.998284, 2.181291), (1.75523, 1.635166), (5.354702, -2.107753)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Imag_1() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Imag"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[2.0, 0.75, -0.375]> : tensor<3xf32>
  return
}

// -----

func.func @Log_2() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Log"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[(0.780714, 1.158386), (0.141884, 0.708626), (0.582063, -0.211093)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Real_1() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Real"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[0.875, 0.875, 1.75]> : tensor<3xf32>
  return
}

// -----

func.func @Rsqrt_2() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Rsqrt"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[(0.56643, -0.370454), (0.873655, -0.323186), (0.743332, 0.078749)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Sigmoid_3() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Sigmoid"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[(0.999639, 0.458444), (0.731591, 0.159294), (0.858233, -0.047022)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Sign_3() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Sign"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[(0.400819, 0.916157), (0.759257, 0.650791), (0.977802, -0.209529)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Sqrt_2() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Sqrt"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[(1.236534, 0.808712), (1.006837, 0.372453), (1.330362, -0.140939)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Tanh_3() {
  %v0 = arith.constant dense<[(0.875, 2.0), (0.875, 0.75), (1.75, -0.375)]> : tensor<3xcomplex<f32>>
  %v1 = "tf.Tanh"(%v0) : (tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v1, dense<[(1.207687, -0.327543), (0.919434, 0.328672), (0.955972, -0.039391)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Add_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Add"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.625, -1.625], [0.375, -1.875]]> : tensor<2x2xf32>
  return
}

// -----

func.func @AddV2_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.AddV2"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.625, -1.625], [0.375, -1.875]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Atan2_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Atan2"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.528074, -2.279423], [-0.643501, -2.158799]]> : tensor<2x2xf32>
  return
}

// -----

func.func @FloorDiv_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.FloorDiv"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-1.0, 1.0], [-1.0, 1.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @FloorMod_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.FloorMod"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.625, -0.125], [0.375, -0.375]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Maximum_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Maximum"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[1.5, -0.75], [1.5, -0.75]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Minimum_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Minimum"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.875, -0.875], [-1.125, -1.125]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Mod_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Mod"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.875, -0.125], [-1.125, -0.375]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Mul_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Mul"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-1.3125, 0.65625], [-1.6875, 0.84375]]> : tensor<2x2xf32>
  return
}

// -----

func.func @RealDiv_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.RealDiv"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.583333, 1.166667], [-0.75, 1.5]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Sub_1() {
  %v0 = arith.constant dense<[[-0.875], [-1.125]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Sub"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-2.375, -0.125], [-2.625, -0.375]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Complex_1() {
  %v0 = arith.constant dense<[[0.75], [-1.875]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Complex"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[[(0.75, 1.5), (0.75, -0.75)], [(-1.875, 1.5), (-1.875, -0.75)]]> : tensor<2x2xcomplex<f32>>
  return
}

// -----

func.func @NextAfter_1() {
  %v0 = arith.constant dense<[[0.75], [-1.875]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.NextAfter"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.75, 0.75], [-1.875, -1.875]]> : tensor<2x2xf32>
  return
}

// -----

func.func @SquaredDifference_1() {
  %v0 = arith.constant dense<[[0.75], [-1.875]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.SquaredDifference"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.5625, 2.25], [11.390625, 1.265625]]> : tensor<2x2xf32>
  return
}

// -----

func.func @TruncateDiv_1() {
  %v0 = arith.constant dense<[[0.75], [-1.875]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.TruncateDiv"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.0, -1.0], [-1.0, 2.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Greater_1() {
  %v0 = arith.constant dense<[[0.75], [-1.875]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Greater"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xi1>)
  check.expect_eq_const %v2, dense<[[false, true], [false, false]]> : tensor<2x2xi1>
  return
}

// -----

func.func @LessEqual_1() {
  %v0 = arith.constant dense<[[0.75], [-1.875]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.LessEqual"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xi1>)
  check.expect_eq_const %v2, dense<[[true, false], [true, true]]> : tensor<2x2xi1>
  return
}

// -----

func.func @Equal_1() {
  %v0 = arith.constant dense<[[0.75], [-1.875]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[1.5, -0.75]> : tensor<2xf32>
  %v2 = "tf.Equal"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xi1>)
  check.expect_eq_const %v2, dense<[[false, false], [false, false]]> : tensor<2x2xi1>
  return
}

// -----

func.func @Div_1() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tf.Div"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[3, -2], [-3, 2]]> : tensor<2x2xi32>
  return
}

// -----

func.func @FloorDiv_2() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tf.FloorDiv"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[3, -3], [-4, 2]]> : tensor<2x2xi32>
  return
}

// -----

func.func @FloorMod_2() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tf.FloorMod"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[1, -2], [1, -1]]> : tensor<2x2xi32>
  return
}

// -----

func.func @TruncateDiv_2() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tf.TruncateDiv"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[3, -2], [-3, 2]]> : tensor<2x2xi32>
  return
}

// -----

func.func @TruncateMod_1() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tf.TruncateMod"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[1, 1], [-1, -1]]> : tensor<2x2xi32>
  return
}

// -----

func.func @BitwiseAnd_1() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tf.BitwiseAnd"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[2, 5], [0, -7]]> : tensor<2x2xi32>
  return
}

// -----

func.func @BitwiseOr_1() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tf.BitwiseOr"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[7, -1], [-5, -3]]> : tensor<2x2xi32>
  return
}

// -----

func.func @BitwiseXor_1() {
  %v0 = arith.constant dense<[[7], [-7]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v2 = "tf.BitwiseXor"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[5, -6], [-5, 4]]> : tensor<2x2xi32>
  return
}

// -----

func.func @LeftShift_1() {
  %v0 = arith.constant dense<[[5], [-5]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[0, 3]> : tensor<2xi32>
  %v2 = "tf.LeftShift"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[5, 40], [-5, -40]]> : tensor<2x2xi32>
  return
}

// -----

func.func @RightShift_1() {
  %v0 = arith.constant dense<[[5], [-5]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[0, 3]> : tensor<2xi32>
  %v2 = "tf.RightShift"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[5, 0], [-5, -1]]> : tensor<2x2xi32>
  return
}

// -----

func.func @Pow_1() {
  %v0 = arith.constant dense<[[5], [-5]]> : tensor<2x1xi32>
  %v1 = arith.constant dense<[0, 3]> : tensor<2xi32>
  %v2 = "tf.Pow"(%v0, %v1) : (tensor<2x1xi32>, tensor<2xi32>) -> (tensor<2x2xi32>)
  check.expect_eq_const %v2, dense<[[1, 125], [1, -125]]> : tensor<2x2xi32>
  return
}

// -----

func.func @Maximum_2() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = arith.constant dense<1.0> : tensor<f32>
  %v2 = "tf.Maximum"(%v0, %v1) : (tensor<6xf32>, tensor<f32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %v2, dense<[1.0, 1.0, 2.5, 0x7F800000, 1.0, 0x7FC00000]> : tensor<6xf32>
  return
}

// -----

func.func @Minimum_2() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = arith.constant dense<1.0> : tensor<f32>
  %v2 = "tf.Minimum"(%v0, %v1) : (tensor<6xf32>, tensor<f32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %v2, dense<[0.0, -1.5, 1.0, 1.0, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  return
}

// -----

func.func @Less_1() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = arith.constant dense<1.0> : tensor<f32>
  %v2 = "tf.Less"(%v0, %v1) : (tensor<6xf32>, tensor<f32>) -> (tensor<6xi1>)
  check.expect_eq_const %v2, dense<[true, true, false, false, true, false]> : tensor<6xi1>
  return
}

// -----

func.func @GreaterEqual_1() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = arith.constant dense<1.0> : tensor<f32>
  %v2 = "tf.GreaterEqual"(%v0, %v1) : (tensor<6xf32>, tensor<f32>) -> (tensor<6xi1>)
  check.expect_eq_const %v2, dense<[false, false, true, true, false, false]> : tensor<6xi1>
  return
}

// -----

func.func @NotEqual_1() {
  %v0 = arith.constant dense<[0.0, -1.5, 2.5, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<6xf32>
  %v1 = arith.constant dense<1.0> : tensor<f32>
  %v2 = "tf.NotEqual"(%v0, %v1) : (tensor<6xf32>, tensor<f32>) -> (tensor<6xi1>)
  check.expect_eq_const %v2, dense<[true, true, true, true, true, true]> : tensor<6xi1>
  return
}

// -----

func.func @DivNoNan_1() {
  %v0 = arith.constant dense<[[0.0], [2.0]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[0.0, 1.5]> : tensor<2xf32>
  %v2 = "tf.DivNoNan"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.0, 0.0], [0.0, 1.333333]]> : tensor<2x2xf32>
  return
}

// -----

func.func @MulNoNan_1() {
  %v0 = arith.constant dense<[[0.0], [2.0]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[0.0, 1.5]> : tensor<2xf32>
  %v2 = "tf.MulNoNan"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.0, 0.0], [0.0, 3.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Xdivy_1() {
  %v0 = arith.constant dense<[[0.0], [2.0]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[0.0, 1.5]> : tensor<2xf32>
  %v2 = "tf.Xdivy"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.0, 0.0], [0x7F800000, 1.333333]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Xlogy_1() {
  %v0 = arith.constant dense<[[0.0], [2.0]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[0.0, 1.5]> : tensor<2xf32>
  %v2 = "tf.Xlogy"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.0, 0.0], [0xFF800000, 0.81093]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Xlog1py_1() {
  %v0 = arith.constant dense<[[0.0], [2.0]]> : tensor<2x1xf32>
  %v1 = arith.constant dense<[0.0, 1.5]> : tensor<2xf32>
  %v2 = "tf.Xlog1py"(%v0, %v1) : (tensor<2x1xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[0.0, 0.0], [0.0, 1.832582]]> : tensor<2x2xf32>
  return
}

// -----

func.func @Igamma_1() {
  %v0 = arith.constant dense<[0.125, 1.625, 0.25, 1.125]> : tensor<4xf32>
  %v1 = arith.constant dense<[2.25, 3.5, 1.0, 4.0]> : tensor<4xf32>
  %v2 = "tf.Igamma"(%v0, %v1) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v2, dense<[0.994717, 0.914208, 0.932079, 0.976261]> : tensor<4xf32>
  return
}

// -----

func.func @Igammac_1() {
  %v0 = arith.constant dense<[0.125, 1.625, 0.25, 1.125]> : tensor<4xf32>
  %v1 = arith.constant dense<[2.25, 3.5, 1.0, 4.0]> : tensor<4xf32>
  %v2 = "tf.Igammac"(%v0, %v1) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v2, dense<[0.005283, 0.085792, 0.067921, 0.023739]> : tensor<4xf32>
  return
}

// -----

func.func @Pow_2() {
  %v0 = arith.constant dense<[0.125, 1.625, 0.25, 1.125]> : tensor<4xf32>
  %v1 = arith.constant dense<[2.25, 3.5, 1.0, 4.0]> : tensor<4xf32>
  %v2 = "tf.Pow"(%v0, %v1) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v2, dense<[0.009291, 5.469993, 0.25, 1.601807]> : tensor<4xf32>
  return
}

// -----

func.func @Betainc_1() {
  %v0 = arith.constant dense<[2.75, 2.5, 2.25, 3.75, 2.0]> : tensor<5xf32>
  %v1 = arith.constant dense<[0.5, 0.875, 0.75, 0.25, 1.25]> : tensor<5xf32>
  %v2 = arith.constant dense<[0.5, 0.625, 0.125, 0.25, 0.5]> : tensor<5xf32>
  %v3 = "tf.Betainc"(%v0, %v1, %v2) : (tensor<5xf32>, tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v3, dense<[0.061288, 0.267566, 0.006085, 0.000651, 0.316772]> : tensor<5xf32>
  return
}

// -----

func.func @BesselI0_1() {
  %v0 = arith.constant dense<[-0.5, 1.25, 0.0]> : tensor<3xf32>
  %v1 = "tf.BesselI0"(%v0) : (tensor<3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[1.063483, 1.430469, 1.0]> : tensor<3xf32>
  return
}

// -----

func.func @BesselI1_1() {
  %v0 = arith.constant dense<[-0.5, 1.25, 0.0]> : tensor<3xf32>
  %v1 = "tf.BesselI1"(%v0) : (tensor<3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.257894, 0.755281, 0.0]> : tensor<3xf32>
  return
}

// -----

func.func @Zeta_1() {
  %v0 = arith.constant dense<[2.75, 1.5, 2.25, 1.375]> : tensor<4xf32>
  %v1 = arith.constant dense<[3.0, 1.125, 1.625, 2.25]> : tensor<4xf32>
  %v2 = "tf.Zeta"(%v0, %v1) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v2, dense<[0.111543, 2.389892, 0.639748, 2.147686]> : tensor<4xf32>
  return
}

// -----

func.func @Polygamma_1() {
  %v0 = arith.constant dense<[0.0, 1.0, 2.0, 3.0]> : tensor<4xf32>
  %v1 = arith.constant dense<[3.0, 1.375, 2.0, 2.0]> : tensor<4xf32>
  %v2 = "tf.Polygamma"(%v0, %v1) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %v2, dense<[0.922784, 1.050667, -0.404114, 0.493939]> : tensor<4xf32>
  return
}

// -----

func.func @Div_2() {
  %v0 = arith.constant dense<[(1.25, -0.875), (1.125, -1.625), (0.75, 0.875)]> : tensor<3xcomplex<f32>>
  %v1 = arith.constant dense<[(1.375, 2.0), (0.375, -0.75), (-1.0, 0.875)]> : tensor<3xcomplex<f32>>
  %v2 = "tf.Div"(%v0, %v1) : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[(-0.005305, -0.628647), (2.333333, 0.333333), (0.00885, -0.867257)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Mul_2() {
  %v0 = arith.constant dense<[(1.25, -0.875), (1.125, -1.625), (0.75, 0.875)]> : tensor<3xcomplex<f32>>
  %v1 = arith.constant dense<[(1.375, 2.0), (0.375, -0.75), (-1.0, 0.875)]> : tensor<3xcomplex<f32>>
  %v2 = "tf.Mul"(%v0, %v1) : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[(3.46875, 1.296875), (-0.796875, -1.453125), (-1.515625, -0.21875)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @Pow_3() {
  %v0 = arith.constant dense<[(1.25, -0.875), (1.125, -1.625), (0.75, 0.875)]> : tensor<3xcomplex<f32>>
  %v1 = arith.constant dense<[(1.375, 2.0), (0.375, -0.75), (-1.0, 0.875)]> : tensor<3xcomplex<f32>>
  %v2 = "tf.Pow"(%v0, %v1) : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[(6.064297, 0.032232), (0.402235, -0.479629), (0.301901, -0.274569)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @SquaredDifference_2() {
  %v0 = arith.constant dense<[(1.25, -0.875), (1.125, -1.625), (0.75, 0.875)]> : tensor<3xcomplex<f32>>
  %v1 = arith.constant dense<[(1.375, 2.0), (0.375, -0.75), (-1.0, 0.875)]> : tensor<3xcomplex<f32>>
  %v2 = "tf.SquaredDifference"(%v0, %v1) : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>)
  check.expect_almost_eq_const %v2, dense<[(8.28125, 0.0), (1.328125, 0.0), (3.0625, 0.0)]> : tensor<3xcomplex<f32>>
  return
}

// -----

func.func @LogicalAnd_1() {
  %v0 = arith.constant dense<[[true], [true]]> : tensor<2x1xi1>
  %v1 = arith.constant dense<[true, true, true]> : tensor<3xi1>
  %v2 = "tf.LogicalAnd"(%v0, %v1) : (tensor<2x1xi1>, tensor<3xi1>) -> (tensor<2x3xi1>)
  check.expect_eq_const %v2, dense<[[true, true, true], [true, true, true]]> : tensor<2x3xi1>
  return
}

// -----

func.func @LogicalOr_1() {
  %v0 = arith.constant dense<[[true], [true]]> : tensor<2x1xi1>
  %v1 = arith.constant dense<[true, true, true]> : tensor<3xi1>
  %v2 = "tf.LogicalOr"(%v0, %v1) : (tensor<2x1xi1>, tensor<3xi1>) -> (tensor<2x3xi1>)
  check.expect_eq_const %v2, dense<[[true, true, true], [true, true, true]]> : tensor<2x3xi1>
  return
}

// -----

func.func @EluGrad_1() {
  %v0 = arith.constant dense<[1.5, -0.75, 2.0, 1.0, 0.875]> : tensor<5xf32>
  %v1 = arith.constant dense<[-1.875, -0.375, -1.625, -2.0, -0.375]> : tensor<5xf32>
  %v2 = "tf.EluGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[-1.3125, -0.46875, -1.25, -1.0, 0.546875]> : tensor<5xf32>
  return
}

// -----

func.func @InvGrad_1() {
  %v0 = arith.constant dense<[1.5, -0.75, 2.0, 1.0, 0.875]> : tensor<5xf32>
  %v1 = arith.constant dense<[-1.875, -0.375, -1.625, -2.0, -0.375]> : tensor<5xf32>
  %v2 = "tf.InvGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[4.21875, 0.210938, 6.5, 2.0, 0.287109]> : tensor<5xf32>
  return
}

// -----

func.func @LeakyReluGrad_1() {
  %v0 = arith.constant dense<[1.5, -0.75, 2.0, 1.0, 0.875]> : tensor<5xf32>
  %v1 = arith.constant dense<[-1.875, -0.375, -1.625, -2.0, -0.375]> : tensor<5xf32>
  %v2 = "tf.LeakyReluGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[0.3, -0.15, 0.4, 0.2, 0.175]> : tensor<5xf32>
  return
}

// -----

func.func @ReciprocalGrad_1() {
  %v0 = arith.constant dense<[1.5, -0.75, 2.0, 1.0, 0.875]> : tensor<5xf32>
  %v1 = arith.constant dense<[-1.875, -0.375, -1.625, -2.0, -0.375]> : tensor<5xf32>
  %v2 = "tf.ReciprocalGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[4.21875, 0.210938, 6.5, 2.0, 0.287109]> : tensor<5xf32>
  return
}

// -----

func.func @ReluGrad_1() {
  %v0 = arith.constant dense<[1.5, -0.75, 2.0, 1.0, 0.875]> : tensor<5xf32>
  %v1 = arith.constant dense<[-1.875, -0.375, -1.625, -2.0, -0.375]> : tensor<5xf32>
  %v2 = "tf.ReluGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[0.0, -0.0, 0.0, 0.0, 0.0]> : tensor<5xf32>
  return
}

// -----

func.func @RsqrtGrad_1() {
  %v0 = arith.constant dense<[1.5, -0.75, 2.0, 1.0, 0.875]> : tensor<5xf32>
  %v1 = arith.constant dense<[-1.875, -0.375, -1.625, -2.0, -0.375]> : tensor<5xf32>
  %v2 = "tf.RsqrtGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[3.164062, -0.079102, 6.5, 1.0, 0.12561]> : tensor<5xf32>
  return
}

// -----

func.func @SeluGrad_1() {
  %v0 = arith.constant dense<[1.5, -0.75, 2.0, 1.0, 0.875]> : tensor<5xf32>
  %v1 = arith.constant dense<[-1.875, -0.375, -1.625, -2.0, -0.375]> : tensor<5xf32>
  %v2 = "tf.SeluGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[-0.175351, -1.037324, 0.266199, -0.241901, 1.210212]> : tensor<5xf32>
  return
}

// -----

func.func @SigmoidGrad_1() {
  %v0 = arith.constant dense<[1.5, -0.75, 2.0, 1.0, 0.875]> : tensor<5xf32>
  %v1 = arith.constant dense<[-1.875, -0.375, -1.625, -2.0, -0.375]> : tensor<5xf32>
  %v2 = "tf.SigmoidGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[1.40625, 0.492188, 3.25, -0.0, -0.041016]> : tensor<5xf32>
  return
}

// -----

func.func @SoftplusGrad_1() {
  %v0 = arith.constant dense<[-1.25, 0.625, -1.25, -1.75, -0.5]> : tensor<5xf32>
  %v1 = arith.constant dense<[1.375, 0.625, -0.625, -1.125, -0.375]> : tensor<5xf32>
  %v2 = "tf.SoftplusGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[-0.997733, 0.407097, -0.435806, -0.428899, -0.203667]> : tensor<5xf32>
  return
}

// -----

func.func @SoftsignGrad_1() {
  %v0 = arith.constant dense<[-1.25, 0.625, -1.25, -1.75, -0.5]> : tensor<5xf32>
  %v1 = arith.constant dense<[1.375, 0.625, -0.625, -1.125, -0.375]> : tensor<5xf32>
  %v2 = "tf.SoftsignGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[-0.221607, 0.236686, -0.473373, -0.387543, -0.264463]> : tensor<5xf32>
  return
}

// -----

func.func @TanhGrad_1() {
  %v0 = arith.constant dense<[-1.25, 0.625, -1.25, -1.75, -0.5]> : tensor<5xf32>
  %v1 = arith.constant dense<[1.375, 0.625, -0.625, -1.125, -0.375]> : tensor<5xf32>
  %v2 = "tf.TanhGrad"(%v0, %v1) : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v2, dense<[-0.773438, 0.380859, 0.351562, 2.320312, -0.28125]> : tensor<5xf32>
  return
}

// -----

func.func @SqrtGrad_1() {
  %v0 = arith.constant dense<[1.125, 1.5, 1.625]> : tensor<3xf32>
  %v1 = arith.constant dense<[0.5, 1.75, -1.125]> : tensor<3xf32>
  %v2 = "tf.SqrtGrad"(%v0, %v1) : (tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v2, dense<[0.222222, 0.583333, -0.346154]> : tensor<3xf32>
  return
}

// -----

func.func @Relu6Grad_1() {
  %v0 = arith.constant dense<[-1.5, 0.25, 2.0]> : tensor<3xf32>
  %v1 = arith.constant dense<[-1.0, 3.0, 7.0]> : tensor<3xf32>
  %v2 = "tf.Relu6Grad"(%v0, %v1) : (tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v2, dense<[-0.0, 0.25, 0.0]> : tensor<3xf32>
  return
}

// -----

func.func @LeakyRelu_1() {
  %v0 = arith.constant dense<[-0.375, -0.75, 0.875, 0.125, -1.125]> : tensor<5xf32>
  %v1 = "tf.LeakyRelu"(%v0) {alpha = 1.5 : f32} : (tensor<5xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[-0.5625, -1.125, 0.875, 0.125, -1.6875]> : tensor<5xf32>
  return
}

// -----

func.func @AddN_1() {
  %v0 = arith.constant dense<[1.0, -0.75, 1.5]> : tensor<3xf32>
  %v1 = arith.constant dense<[0.5, 2.0, -0.5]> : tensor<3xf32>
  %v2 = arith.constant dense<[-1.875, 1.75, 1.0]> : tensor<3xf32>
  %v3 = "tf.AddN"(%v0, %v1, %v2) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v3, dense<[-0.375, 3.0, 2.0]> : tensor<3xf32>
  return
}

// -----

func.func @ApproximateEqual_1() {
  %v0 = arith.constant dense<[0.25, -1.75, 1.5, -0.75, 2.0]> : tensor<5xf32>
  %v1 = arith.constant dense<[0.25, 0.75, -1.25, -1.75, -1.125]> : tensor<5xf32>
  %v2 = "tf.ApproximateEqual"(%v0, %v1) {tolerance = 1.0 : f32} : (tensor<5xf32>, tensor<5xf32>) -> (tensor<5xi1>)
  check.expect_eq_const %v2, dense<[true, false, false, true, false]> : tensor<5xi1>
  return
}

// -----

func.func @Cast_1() {
  %v0 = arith.constant dense<[-0.25, -2.75, 0.25, 1.0, 1.5]> : tensor<5xf32>
  %v1 = "tf.Cast"(%v0) : (tensor<5xf32>) -> (tensor<5xi32>)
  check.expect_eq_const %v1, dense<[0, -2, 0, 1, 1]> : tensor<5xi32>
  return
}

// -----

func.func @Cast_2() {
  %v0 = arith.constant dense<[-4, 4, 8, 9]> : tensor<4xi32>
  %v1 = "tf.Cast"(%v0) : (tensor<4xi32>) -> (tensor<4xi1>)
  check.expect_eq_const %v1, dense<[true, true, true, true]> : tensor<4xi1>
  return
}

// -----

func.func @Cast_3() {
  %v0 = arith.constant dense<[-8, 1, -9, -2]> : tensor<4xi32>
  %v1 = "tf.Cast"(%v0) : (tensor<4xi32>) -> (tensor<4xui8>)
  check.expect_eq_const %v1, dense<[248, 1, 247, 254]> : tensor<4xui8>
  return
}

// -----

func.func @ClipByValue_1() {
  %v0 = arith.constant dense<[2.0, 0.375, 1.125, -0.25, -0.375]> : tensor<5xf32>
  %v1 = arith.constant dense<-1.0> : tensor<f32>
  %v2 = arith.constant dense<0.5> : tensor<f32>
  %v3 = "tf.ClipByValue"(%v0, %v1, %v2) : (tensor<5xf32>, tensor<f32>, tensor<f32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v3, dense<[0.5, 0.375, 0.5, -0.25, -0.375]> : tensor<5xf32>
  return
}

// -----

func.func @Equal_2() {
  %v0 = arith.constant dense<[2, -3]> : tensor<2xi32>
  %v1 = arith.constant dense<[4, 6, 0]> : tensor<3xi32>
  %v2 = "tf.Equal"(%v0, %v1) {incompatible_shape_error = false} : (tensor<2xi32>, tensor<3xi32>) -> (tensor<i1>)
  check.expect_eq_const %v2, dense<false> : tensor<i1>
  return
}

// -----

func.func @Select_1() {
  %v0 = arith.constant dense<[true, false]> : tensor<2xi1>
  %v1 = arith.constant dense<[[-1.75, -1.125], [-1.375, 0.625]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<[[-0.375, 1.375], [-0.375, -0.25]]> : tensor<2x2xf32>
  %v3 = "tf.Select"(%v0, %v1, %v2) : (tensor<2xi1>, tensor<2x2xf32>, tensor<2x2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[-1.75, -1.125], [-0.375, -0.25]]> : tensor<2x2xf32>
  return
}

// -----

func.func @SelectV2_1() {
  %v0 = arith.constant dense<[true, false]> : tensor<2xi1>
  %v1 = arith.constant dense<[[0.875, 0.0], [1.5, -1.625]]> : tensor<2x2xf32>
  %v2 = arith.constant dense<1.0> : tensor<f32>
  %v3 = "tf.SelectV2"(%v0, %v1, %v2) : (tensor<2xi1>, tensor<2x2xf32>, tensor<f32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v3, dense<[[0.875, 1.0], [1.5, 1.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @EuclideanNorm_1() {
  %v0 = arith.constant dense<[[[-1.75, -0.25], [-2.0, 1.625], [-0.625, 1.625]], [[-1.75, 0.5], [0.375, 2.0], [1.5, 0.25]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tf.EuclideanNorm"(%v0, %v1) {keep_dims = true} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<1x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[2.537223], [3.283481], [2.311655]]]> : tensor<1x3x1xf32>
  return
}

// -----

func.func @Max_1() {
  %v0 = arith.constant dense<[[[-1.75, -0.25], [-2.0, 1.625], [-0.625, 1.625]], [[-1.75, 0.5], [0.375, 2.0], [1.5, 0.25]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tf.Max"(%v0, %v1) {keep_dims = true} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<1x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[0.5], [2.0], [1.625]]]> : tensor<1x3x1xf32>
  return
}

// -----

func.func @Mean_1() {
  %v0 = arith.constant dense<[[[-1.75, -0.25], [-2.0, 1.625], [-0.625, 1.625]], [[-1.75, 0.5], [0.375, 2.0], [1.5, 0.25]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tf.Mean"(%v0, %v1) {keep_dims = true} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<1x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[-0.8125], [0.5], [0.6875]]]> : tensor<1x3x1xf32>
  return
}

// -----

func.func @Min_1() {
  %v0 = arith.constant dense<[[[-1.75, -0.25], [-2.0, 1.625], [-0.625, 1.625]], [[-1.75, 0.5], [0.375, 2.0], [1.5, 0.25]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tf.Min"(%v0, %v1) {keep_dims = true} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<1x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[-1.75], [-2.0], [-0.625]]]> : tensor<1x3x1xf32>
  return
}

// -----

func.func @Prod_1() {
  %v0 = arith.constant dense<[[[-1.75, -0.25], [-2.0, 1.625], [-0.625, 1.625]], [[-1.75, 0.5], [0.375, 2.0], [1.5, 0.25]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tf.Prod"(%v0, %v1) {keep_dims = true} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<1x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[-0.382812], [-2.4375], [-0.380859]]]> : tensor<1x3x1xf32>
  return
}

// -----

func.func @Sum_1() {
  %v0 = arith.constant dense<[[[-1.75, -0.25], [-2.0, 1.625], [-0.625, 1.625]], [[-1.75, 0.5], [0.375, 2.0], [1.5, 0.25]]]> : tensor<2x3x2xf32>
  %v1 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %v2 = "tf.Sum"(%v0, %v1) {keep_dims = true} : (tensor<2x3x2xf32>, tensor<2xi32>) -> (tensor<1x3x1xf32>)
  check.expect_almost_eq_const %v2, dense<[[[-3.25], [2.0], [2.75]]]> : tensor<1x3x1xf32>
  return
}

// -----

func.func @Mean_2() {
  %v0 = arith.constant dense<[[1, -1, 4], [-6, -9, -1], [4, 9, 6]]> : tensor<3x3xi32>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tf.Mean"(%v0, %v1) : (tensor<3x3xi32>, tensor<i32>) -> (tensor<3xi32>)
  check.expect_eq_const %v2, dense<[1, -5, 6]> : tensor<3xi32>
  return
}

// -----

func.func @Max_2() {
  %v0 = arith.constant dense<> : tensor<0x2xf32>
  %v1 = arith.constant dense<0> : tensor<i32>
  %v2 = "tf.Max"(%v0, %v1) : (tensor<0x2xf32>, tensor<i32>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v2, dense<[0xFF800000, 0xFF800000]> : tensor<2xf32>
  return
}

// -----

func.func @All_1() {
  %v0 = arith.constant dense<[[true, false], [false, true], [false, true]]> : tensor<3x2xi1>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tf.All"(%v0, %v1) : (tensor<3x2xi1>, tensor<i32>) -> (tensor<3xi1>)
  check.expect_eq_const %v2, dense<[false, false, false]> : tensor<3xi1>
  return
}

// -----

func.func @Any_1() {
  %v0 = arith.constant dense<[[true, false], [false, true], [false, true]]> : tensor<3x2xi1>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tf.Any"(%v0, %v1) : (tensor<3x2xi1>, tensor<i32>) -> (tensor<3xi1>)
  check.expect_eq_const %v2, dense<[true, true, true]> : tensor<3xi1>
  return
}

// -----

func.func @ArgMax_1() {
  %v0 = arith.constant dense<[[0, 0, 1, 1], [0, -1, -2, 1], [1, -2, -2, -2]]> : tensor<3x4xi32>
  %v1 = arith.constant dense<-1> : tensor<i32>
  %v2 = "tf.ArgMax"(%v0, %v1) : (tensor<3x4xi32>, tensor<i32>) -> (tensor<3xi64>)
  check.expect_eq_const %v2, dense<[2, 3, 0]> : tensor<3xi64>
  return
}

// -----

func.func @ArgMin_1() {
  %v0 = arith.constant dense<[[0, 0, 1, 1], [0, -1, -2, 1], [1, -2, -2, -2]]> : tensor<3x4xi32>
  %v1 = arith.constant dense<-1> : tensor<i32>
  %v2 = "tf.ArgMin"(%v0, %v1) : (tensor<3x4xi32>, tensor<i32>) -> (tensor<3xi64>)
  check.expect_eq_const %v2, dense<[0, 2, 1]> : tensor<3xi64>
  return
}

// -----

func.func @Cumprod_1() {
  %v0 = arith.constant dense<[[2.0, 0.375, -1.625], [1.0, 0.375, 1.75]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tf.Cumprod"(%v0, %v1) {exclusive = true, reverse = true} : (tensor<2x3xf32>, tensor<i32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[-0.609375, -1.625, 1.0], [0.65625, 1.75, 1.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @Cumsum_1() {
  %v0 = arith.constant dense<[[2.0, 0.375, -1.625], [1.0, 0.375, 1.75]]> : tensor<2x3xf32>
  %v1 = arith.constant dense<1> : tensor<i32>
  %v2 = "tf.Cumsum"(%v0, %v1) {exclusive = true, reverse = true} : (tensor<2x3xf32>, tensor<i32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %v2, dense<[[-1.25, -1.625, 0.0], [2.125, 1.75, 0.0]]> : tensor<2x3xf32>
  return
}

// -----

func.func @CumulativeLogsumexp_1() {
  %v0 = arith.constant dense<[[-1.375, -0.125], [0.875, 2.0], [-0.75, -1.75]]> : tensor<3x2xf32>
  %v1 = arith.constant dense<0> : tensor<i32>
  %v2 = "tf.CumulativeLogsumexp"(%v0, %v1) : (tensor<3x2xf32>, tensor<i32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v2, dense<[[-1.375, -0.125], [0.975207, 2.112822], [1.13914, 2.133613]]> : tensor<3x2xf32>
  return
}

// -----

func.func @L2Loss_1() {
  %v0 = arith.constant dense<[[1.0, 1.75, 0.125], [-1.5, -2.0, -0.25]]> : tensor<2x3xf32>
  %v1 = "tf.L2Loss"(%v0) : (tensor<2x3xf32>) -> (tensor<f32>)
  check.expect_almost_eq_const %v1, dense<5.195312> : tensor<f32>
  return
}
