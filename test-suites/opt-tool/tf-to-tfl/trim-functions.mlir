// RUN: opt-tool --tfl-trim-funcs-tf=trim-funcs-allowlist=kept %s | FileCheck %s --implicit-check-not=@dropped

func.func @dropped(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @kept(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "func.call"(%x) {callee = @needed} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func private @needed(tensor<2xf32>) -> tensor<2xf32>
