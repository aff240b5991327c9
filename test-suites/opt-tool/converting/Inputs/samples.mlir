// Three samples for network.mlir.
func.func @main() -> tensor<3x1x4x4x2xf32> {
  %0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<96.0> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %3 = "tf.Range"(%0, %1, %2) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<96xf32>
  %4 = "tf.Const"() {value = dense<[3, 1, 4, 4, 2]> : tensor<5xi32>} : () -> tensor<5xi32>
  %5 = "tf.Reshape"(%3, %4) : (tensor<96xf32>, tensor<5xi32>) -> tensor<3x1x4x4x2xf32>
  %6 = "tf.Cos"(%5) : (tensor<3x1x4x4x2xf32>) -> tensor<3x1x4x4x2xf32>
  return %6 : tensor<3x1x4x4x2xf32>
}
