// A TensorFlow Lite model that computes one thing twice.
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
  %0 = "tfl.tanh"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.tanh"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = tfl.mul %0, %1 {fused_activation_function = "NONE"} : tensor<4xf32>
  return %2 : tensor<4xf32>
}
