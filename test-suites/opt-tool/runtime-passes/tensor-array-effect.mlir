// RUN: opt-tool --tfrt-test-tensor-array-effect --verify-diagnostics %s

!array = tensor<2x!tf_type.resource>

// expected-remark@+1 {{HasAtMostTensorArrayEffect: 1}}
func.func @size(%array: !array, %flow: tensor<f32>) -> tensor<i32> {
  %0 = "tf.TensorArraySizeV3"(%array, %flow) : (!array, tensor<f32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// expected-remark@+1 {{HasAtMostTensorArrayEffect: 1}}
func.func @caller(%array: !array, %flow: tensor<f32>) -> tensor<i32> {
  %0 = call @size(%array, %flow) : (!array, tensor<f32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// expected-remark@+1 {{HasAtMostTensorArrayEffect: 0}}
func.func @close(%array: !array) {
  "tf.TensorArrayCloseV3"(%array) : (!array) -> ()
  return
}
