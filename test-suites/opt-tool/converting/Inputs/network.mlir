// A convolution with a batch norm, and a layer with enough weights to be quantized.
func.func @main(%x: tensor<1x4x4x2xf32>) -> tensor<1x32xf32> {
  %0 = "tf.Const"() {value = dense<[[[[-1.25, 1.25], [0.25, -0.75]]]]> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %1 = "tf.Conv2D"(%x, %0) {padding = "SAME", strides = [1,1,1,1]} : (tensor<1x4x4x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x4x4x2xf32>
  %2 = "tf.Const"() {value = dense<[2.0, 0.5]> : tensor<2xf32>} : () -> tensor<2xf32>
  %3 = "tf.Const"() {value = dense<[0.25, -0.75]> : tensor<2xf32>} : () -> tensor<2xf32>
  %4 = "tf.Const"() {value = dense<[1.0, -1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %5 = "tf.Const"() {value = dense<[4.0, 0.25]> : tensor<2xf32>} : () -> tensor<2xf32>
  %6:6 = "tf.FusedBatchNormV3"(%1, %2, %3, %4, %5) {epsilon = 0.001 : f32, is_training = false} : (tensor<1x4x4x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x4x4x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<*xf32>)
  %7 = "tf.Relu"(%6#0) : (tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %8 = "tf.Const"() {value = dense<[1, 32]> : tensor<2xi32>} : () -> tensor<2xi32>
  %9 = "tf.Reshape"(%7, %8) : (tensor<1x4x4x2xf32>, tensor<2xi32>) -> tensor<1x32xf32>
  %10 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %11 = "tf.Const"() {value = dense<1024.0> : tensor<f32>} : () -> tensor<f32>
  %12 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %13 = "tf.Range"(%10, %11, %12) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<1024xf32>
  %14 = "tf.Const"() {value = dense<[32, 32]> : tensor<2xi32>} : () -> tensor<2xi32>
  %15 = "tf.Reshape"(%13, %14) : (tensor<1024xf32>, tensor<2xi32>) -> tensor<32x32xf32>
  %16 = "tf.Sin"(%15) : (tensor<32x32xf32>) -> tensor<32x32xf32>
  %17 = "tf.MatMul"(%9, %16) : (tensor<1x32xf32>, tensor<32x32xf32>) -> tensor<1x32xf32>
  return %17 : tensor<1x32xf32>
}
