// RUN: opt-tool %s --stablehlo-legalize-to-hlo --tf-legalize-hlo --verify-diagnostics | FileCheck %s

// The ops after it are still converted.
// CHECK: mhlo.gather
// CHECK: tf.Neg
func.func @rows(%x: tensor<?x3xf32>, %at: tensor<2x1xi32>) -> tensor<2x3xf32> {
  // expected-error @+1 {{Dynamic shaped operand is not supported}}
  %0 = "stablehlo.gather"(%x, %at) <{slice_sizes = array<i64: 1, 3>, dimension_numbers =
      #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
      : (tensor<?x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  %1 = stablehlo.negate %0 : tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}
