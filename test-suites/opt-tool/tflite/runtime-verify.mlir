// RUN: opt-tool --split-input-file --verify-diagnostics --tfl-runtime-verify %s

func.func @f(%x: tensor<3xf64>) -> tensor<3xf64> {
  // expected-error @+1 {{operand #0 must be tensor of 32-bit float values}}
  %r = "tfl.sin"(%x) : (tensor<3xf64>) -> tensor<3xf64>
  return %r : tensor<3xf64>
}

// -----

func.func @f(%x: tensor<3xf32>, %y: tensor<3xi8>) -> tensor<3xf32> {
  // expected-error @+1 {{operand #1 must be variadic of tensor of}}
  %r = "tfl.add_n"(%x, %y) : (tensor<3xf32>, tensor<3xi8>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error @+1 {{result #0 must be tensor of 1-bit signless integer values}}
  %r = tfl.less %x, %x : tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @f(%x: tensor<3xf32>, %y: tensor<2x2x2x2x3xf32>) -> tensor<2x2x2x2x3xf32> {
  // expected-error @+1 {{broadcastable shapes within the rank 4}}
  %r = tfl.pow(%x, %y) : (tensor<3xf32>, tensor<2x2x2x2x3xf32>) -> tensor<2x2x2x2x3xf32>
  return %r : tensor<2x2x2x2x3xf32>
}

// -----

func.func @f(%y: tensor<2x2x2x2x3xf32>) -> tensor<2x2x2x2x3xf32> {
  %r = tfl.pow %y, %y : tensor<2x2x2x2x3xf32>
  return %r : tensor<2x2x2x2x3xf32>
}

// -----

func.func @f(%y: tensor<?x2x2x2x3xf32>) -> tensor<?x2x2x2x3xf32> {
  // expected-error @+1 {{broadcastable shapes within the rank 4}}
  %r = tfl.pow %y, %y : tensor<?x2x2x2x3xf32>
  return %r : tensor<?x2x2x2x3xf32>
}
