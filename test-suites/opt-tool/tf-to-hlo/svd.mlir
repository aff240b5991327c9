// The signs of singular vectors are free, so the factors are checked by their product.
// RUN: opt-tool %s --tf-legalize-to-stablehlo --run --entry tall
// RUN: opt-tool %s --tf-legalize-to-stablehlo --run --entry wide

// The second matrix has rank 1.
func.func @tall() {
  %a = stablehlo.constant dense<[[[3.0, 0.0], [4.0, 5.0], [0.0, 0.0]], [[1.0, 2.0], [2.0, 4.0], [2.0, 4.0]]]> : tensor<2x3x2xf32>
  %s, %u, %v = "tf.XlaSvd"(%a) {max_iter = 30, epsilon = 1.0e-6 : f32, precision_config = ""}
      : (tensor<2x3x2xf32>) -> (tensor<2x2xf32>, tensor<2x3x3xf32>, tensor<2x2x2xf32>)
  %thin_u = stablehlo.slice %u [0:2, 0:3, 0:2] : (tensor<2x3x3xf32>) -> tensor<2x3x2xf32>
  %thin_v = stablehlo.slice %v [0:2, 0:2, 0:2] : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %scales = stablehlo.broadcast_in_dim %s, dims = [0, 2] : (tensor<2x2xf32>) -> tensor<2x3x2xf32>
  %scaled = stablehlo.multiply %thin_u, %scales : tensor<2x3x2xf32>
  %again = stablehlo.dot_general %scaled, %thin_v, batching_dims = [0] x [0], contracting_dims = [2] x [2]
      : (tensor<2x3x2xf32>, tensor<2x2x2xf32>) -> tensor<2x3x2xf32>
  %unit = stablehlo.dot_general %u, %u, batching_dims = [0] x [0], contracting_dims = [1] x [1]
      : (tensor<2x3x3xf32>, tensor<2x3x3xf32>) -> tensor<2x3x3xf32>
  check.expect_almost_eq_const %s, dense<[[6.708204, 2.236068], [6.708204, 0.0]]> : tensor<2x2xf32>
  check.expect_almost_eq %again, %a : tensor<2x3x2xf32>
  check.expect_almost_eq_const %unit, dense<[[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
      [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]]> : tensor<2x3x3xf32>
  return
}

func.func @wide() {
  %a = stablehlo.constant dense<[[[3.0, 2.0, 2.0], [2.0, 3.0, -2.0]]]> : tensor<1x2x3xf32>
  %s, %u, %v = "tf.XlaSvd"(%a) {max_iter = 30, epsilon = 1.0e-6 : f32, precision_config = ""}
      : (tensor<1x2x3xf32>) -> (tensor<1x2xf32>, tensor<1x2x2xf32>, tensor<1x3x3xf32>)
  %thin_u = stablehlo.slice %u [0:1, 0:2, 0:2] : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %thin_v = stablehlo.slice %v [0:1, 0:3, 0:2] : (tensor<1x3x3xf32>) -> tensor<1x3x2xf32>
  %scales = stablehlo.broadcast_in_dim %s, dims = [0, 2] : (tensor<1x2xf32>) -> tensor<1x2x2xf32>
  %scaled = stablehlo.multiply %thin_u, %scales : tensor<1x2x2xf32>
  %again = stablehlo.dot_general %scaled, %thin_v, batching_dims = [0] x [0], contracting_dims = [2] x [2]
      : (tensor<1x2x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3xf32>
  %unit = stablehlo.dot_general %v, %v, batching_dims = [0] x [0], contracting_dims = [1] x [1]
      : (tensor<1x3x3xf32>, tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  check.expect_almost_eq_const %s, dense<[[5.0, 3.0]]> : tensor<1x2xf32>
  check.expect_almost_eq %again, %a : tensor<1x2x3xf32>
  check.expect_almost_eq_const %unit, dense<[[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]]> : tensor<1x3x3xf32>
  return
}
