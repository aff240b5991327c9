// RUN: opt-tool %s --run
// RUN: opt-tool %s --chlo-legalize-to-stablehlo --stablehlo-complex-math-expander -o %t
// RUN: FileCheck %s --implicit-check-not=chlo. < %t
// RUN: opt-tool %t --run

// The kernels and the formulas both give the values of Python's cmath, and closed forms.

!plane = tensor<5xcomplex<f64>>

// CHECK-LABEL: @main(
// CHECK-NOT: stablehlo.{{log|log_plus_one|sqrt|exponential}} {{.*}} : tensor<5xcomplex<f64>>
func.func @main() {
  %z = stablehlo.constant dense<[(5.00000000000000000e-01, 2.50000000000000000e-01), (-3.00000000000000000e+00, 4.00000000000000000e+00), (9.99999999999999945e-21, -1.99999999999999989e-20), (-9.99999999999999970e+199, -2.99999999999999991e+200), (5.99999999999999978e-01, 8.00000099999999992e-01)]> : !plane
  %acos = "chlo.acos"(%z) : (!plane) -> !plane
  %acos_wanted = stablehlo.constant dense<[(1.06918747351939603e+00, -2.81396056245292736e-01), (2.20478019243407353e+00, -2.30550903124347695e+00), (1.57079632679489656e+00, 1.99999999999999989e-20), (1.89254688119153869e+00, 4.62361458325866124e+02), (1.10714874279408959e+00, -8.04719031217047909e-01)]> : !plane
  check.expect_close %acos, %acos_wanted, max_ulp_difference = 8 : !plane, !plane
  %acosh = "chlo.acosh"(%z) : (!plane) -> !plane
  %acosh_wanted = stablehlo.constant dense<[(2.81396056245292736e-01, 1.06918747351939603e+00), (2.30550903124347695e+00, 2.20478019243407353e+00), (1.99999999999999989e-20, -1.57079632679489656e+00), (4.62361458325866124e+02, -1.89254688119153869e+00), (8.04719031217047909e-01, 1.10714874279408959e+00)]> : !plane
  check.expect_close %acosh, %acosh_wanted, max_ulp_difference = 8 : !plane, !plane
  %asin = "chlo.asin"(%z) : (!plane) -> !plane
  %asin_wanted = stablehlo.constant dense<[(5.01608853275500755e-01, 2.81396056245292736e-01), (-6.33983865639176636e-01, 2.30550903124347695e+00), (9.99999999999999945e-21, -1.99999999999999989e-20), (-3.21750554396642185e-01, -4.62361458325866124e+02), (4.63647584000806856e-01, 8.04719031217047909e-01)]> : !plane
  check.expect_close %asin, %asin_wanted, max_ulp_difference = 8 : !plane, !plane
  %asinh = "chlo.asinh"(%z) : (!plane) -> !plane
  %asinh_wanted = stablehlo.constant dense<[(4.92675683420770616e-01, 2.24328452634667497e-01), (-2.29991404087926954e+00, 9.17616853351478690e-01), (9.99999999999999945e-21, -1.99999999999999989e-20), (-4.62361458325866124e+02, -1.24904577239825443e+00), (7.12708512360138768e-01, 6.84719284651939319e-01)]> : !plane
  check.expect_close %asinh, %asinh_wanted, max_ulp_difference = 8 : !plane, !plane
  %atan = "chlo.atan"(%z) : (!plane) -> !plane
  %atan_wanted = stablehlo.constant dense<[(4.84254490329966203e-01, 2.00586618131234323e-01), (-1.44830699523146444e+00, 1.58997191679999178e-01), (9.99999999999999945e-21, -1.99999999999999989e-20), (-1.57079632679489656e+00, -3.00000000000000002e-201), (7.85398230064119129e-01, 5.49306194334049258e-01)]> : !plane
  check.expect_close %atan, %atan_wanted, max_ulp_difference = 8 : !plane, !plane
  %atanh = "chlo.atanh"(%z) : (!plane) -> !plane
  %atanh_wanted = stablehlo.constant dense<[(5.00370000052531072e-01, 3.14398143207716474e-01), (-1.17500907311433894e-01, 1.40992104959657549e+00), (9.99999999999999945e-21, -1.99999999999999989e-20), (-9.99999999999999946e-202, -1.57079632679489656e+00), (3.46573552779974980e-01, 7.85398213397445200e-01)]> : !plane
  check.expect_close %atanh, %atanh_wanted, max_ulp_difference = 8 : !plane, !plane
  %sqrt = "stablehlo.sqrt"(%z) : (!plane) -> !plane
  %sqrt_wanted = stablehlo.constant dense<[(7.27673345112677450e-01, 1.71780374861256219e-01), (1.00000000000000000e+00, 2.00000000000000000e+00), (1.27201964951406888e-10, -7.86151377757423341e-11), (1.03977826005557054e+100, -1.44261527445268283e+100), (8.94427213360595830e-01, 4.47213640221316266e-01)]> : !plane
  check.expect_close %sqrt, %sqrt_wanted, max_ulp_difference = 8 : !plane, !plane

  %near = stablehlo.constant dense<[(0.6, 0.8), (-3.0, 4.0)]> : tensor<2xcomplex<f64>>
  %log = "stablehlo.log"(%near) : (tensor<2xcomplex<f64>>) -> tensor<2xcomplex<f64>>
  check.expect_almost_eq_const %log, dense<[(0.000000, 0.927295), (1.609438, 2.214297)]> : tensor<2xcomplex<f64>>
  %log_plus_one = "stablehlo.log_plus_one"(%near) : (tensor<2xcomplex<f64>>) -> tensor<2xcomplex<f64>>
  check.expect_almost_eq_const %log_plus_one, dense<[(0.581575, 0.463648), (1.497866, 2.034444)]> : tensor<2xcomplex<f64>>
  %exponential = "stablehlo.exponential"(%near) : (tensor<2xcomplex<f64>>) -> tensor<2xcomplex<f64>>
  check.expect_almost_eq_const %exponential, dense<[(1.269482, 1.307108), (-0.032543, -0.037679)]> : tensor<2xcomplex<f64>>
  %square = "chlo.square"(%near) : (tensor<2xcomplex<f64>>) -> tensor<2xcomplex<f64>>
  check.expect_almost_eq_const %square, dense<[(-0.280000, 0.960000), (-7.000000, -24.000000)]> : tensor<2xcomplex<f64>>
  %sinh = "chlo.sinh"(%near) : (tensor<2xcomplex<f64>>) -> tensor<2xcomplex<f64>>
  check.expect_almost_eq_const %sinh, dense<[(0.443561, 0.850401), (6.548120, -7.619232)]> : tensor<2xcomplex<f64>>
  %cosh = "chlo.cosh"(%near) : (tensor<2xcomplex<f64>>) -> tensor<2xcomplex<f64>>
  check.expect_almost_eq_const %cosh, dense<[(0.825922, 0.456707), (-6.580663, 7.581553)]> : tensor<2xcomplex<f64>>
  %tan = "chlo.tan"(%near) : (tensor<2xcomplex<f64>>) -> tensor<2xcomplex<f64>>
  check.expect_almost_eq_const %tan, dense<[(0.317039, 0.808065), (0.000187, 0.999356)]> : tensor<2xcomplex<f64>>
  %conj = "chlo.conj"(%near) : (tensor<2xcomplex<f64>>) -> tensor<2xcomplex<f64>>
  check.expect_almost_eq_const %conj, dense<[(0.600000, -0.800000), (-3.000000, -4.000000)]> : tensor<2xcomplex<f64>>
  %kernel = chlo._asin_acos_kernel %near : tensor<2xcomplex<f64>> -> tensor<2xcomplex<f64>>
  %size = stablehlo.imag %kernel : (tensor<2xcomplex<f64>>) -> tensor<2xf64>
  check.expect_almost_eq_const %size, dense<[0.804719, 2.305509]> : tensor<2xf64>

  // zeta(2, 1) is pi^2 / 6, and the trigamma function of 1/2 is pi^2 / 2.
  %one = stablehlo.constant dense<1.0> : tensor<f64>
  %two = stablehlo.constant dense<2.0> : tensor<f64>
  %half = stablehlo.constant dense<0.5> : tensor<f64>
  %zeta = chlo.zeta %two, %one : tensor<f64>, tensor<f64> -> tensor<f64>
  check.expect_almost_eq_const %zeta, dense<1.644934> : tensor<f64>
  %trigamma = chlo.polygamma %one, %half : tensor<f64>, tensor<f64> -> tensor<f64>
  check.expect_almost_eq_const %trigamma, dense<4.934802> : tensor<f64>
  return
}

// CHECK-LABEL: @asks_for_accuracy(
// CHECK-NEXT: stablehlo.exponential %arg0
func.func private @asks_for_accuracy(%z: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %0 = stablehlo.exponential %z {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<complex<f32>>
  return %0 : tensor<complex<f32>>
}
