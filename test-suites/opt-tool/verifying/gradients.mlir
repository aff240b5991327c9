// RUN: opt-tool %s --test-tf-lower-tf --verify-results -o /dev/null 2>&1 | FileCheck %s
// CHECK: checked 3 of 3 changed functions: no difference

// RUN: not opt-tool %s --test-tf-lower-tf --verify-results --upstream-faults -o /dev/null 2>&1 | FileCheck %s --check-prefix=FAULTS
// FAULTS: checked 4 of 4 changed functions: 4 differ

!x = tensor<2x3xf32>

func.func @selu(%gradients: !x, %y: !x) -> !x {
  %0 = "tf.SeluGrad"(%gradients, %y) : (!x, !x) -> !x
  return %0 : !x
}

func.func @rsqrt(%y: !x, %dy: !x) -> !x {
  %0 = "tf.RsqrtGrad"(%y, %dy) : (!x, !x) -> !x
  return %0 : !x
}

func.func @cross_entropy(%features: !x, %labels: !x) -> (tensor<2xf32>, !x) {
  %0:2 = "tf.SoftmaxCrossEntropyWithLogits"(%features, %labels) : (!x, !x) -> (tensor<2xf32>, !x)
  return %0#0, %0#1 : tensor<2xf32>, !x
}

func.func @stretched_classes(%features: tensor<2x1xf32>, %labels: !x) -> !x {
  %0:2 = "tf.SoftmaxCrossEntropyWithLogits"(%features, %labels) : (tensor<2x1xf32>, !x) -> (tensor<2xf32>, !x)
  return %0#1 : !x
}
