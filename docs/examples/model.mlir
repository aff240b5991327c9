// A function of TensorFlow ops.
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.AddV2"(%x, %x) {device = "/CPU:0"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
