// A TensorFlow graph with one op in each island.
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %result = tf_executor.graph {
    %sum, %done = tf_executor.island wraps "tf.AddV2"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    tf_executor.fetch %sum : tensor<4xf32>
  }
  return %result : tensor<4xf32>
}
