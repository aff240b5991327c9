// RUN: opt-tool --split-input-file --verify-diagnostics %s

func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error @+1 {{attribute 'fused_activation_function' failed to satisfy constraint}}
  %r = tfl.add %x, %x {fused_activation_function = "ELU"} : tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<3xi32> {
  // expected-error @+1 {{x and y must have same element type}}
  %r = "tfl.relu"(%x) : (tensor<3xf32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error @+1 {{operand 1 is 0-D}}
  %r = "tfl.cumsum"(%x, %x) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @f(%x: tensor<3x!quant.uniform<i8:f32, 0.5>>) -> tensor<3x!quant.uniform<i8:f32, 2.0>> {
  // expected-error @+1 {{violate the same scale constraint}}
  %r = "tfl.squeeze"(%x) : (tensor<3x!quant.uniform<i8:f32, 0.5>>) -> tensor<3x!quant.uniform<i8:f32, 2.0>>
  return %r : tensor<3x!quant.uniform<i8:f32, 2.0>>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<2x?xf32> {
  %s = arith.constant dense<[2, -1]> : tensor<2xi32>
  // expected-error @+1 {{number of elements be a multiple of 2, but got 3}}
  %r = "tfl.reshape"(%x, %s) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<5xf32> {
  // expected-error @+1 {{expected 6, got 5}}
  %r = "tfl.concatenation"(%x, %x) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  %p = arith.constant dense<1> : tensor<1xi32>
  // expected-error @+1 {{perm[0] must be in [-rank, rank)}}
  %r = "tfl.transpose"(%x, %p) : (tensor<3xf32>, tensor<1xi32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<2xf32> {
  %b = arith.constant dense<2> : tensor<1xi32>
  // expected-error @+1 {{begin[0] + size[0] cannot exceed dimension length: 3}}
  %r = "tfl.slice"(%x, %b, %b) : (tensor<3xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<2xf32> {
  %d = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{output #0 should be 'tensor<3xf32>'}}
  %r = "tfl.split"(%d, %x) {num_splits = 1 : i32} : (tensor<i32>, tensor<3xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<f32> {
  // expected-error @+2 {{output count should match 'num' attribute}}
  // expected-error @+1 {{failed to infer returned types}}
  %r = "tfl.unpack"(%x) {axis = 0 : i32, num = 1 : i32} : (tensor<3xf32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

func.func @f(%x: tensor<1x9x9x3xf32>, %w: tensor<8x3x3x3xf32>, %b: none) -> tensor<1x5x5x8xf32> {
  // expected-error @+2 {{inferred type(s) 'tensor<1x4x4x8xf32>'}}
  // expected-error @+1 {{failed to infer returned types}}
  %r = "tfl.conv_2d"(%x, %w, %b) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32, fused_activation_function = "NONE"} : (tensor<1x9x9x3xf32>, tensor<8x3x3x3xf32>, none) -> tensor<1x5x5x8xf32>
  return %r : tensor<1x5x5x8xf32>
}

// -----

func.func @f(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-error @+1 {{invalid output dimension on col, expected 2 but got 3}}
  %r = "tfl.batch_matmul"(%x, %x) {adj_y = true} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error @+1 {{layerStats must have shape [2]}}
  %r = "quantization.stats"(%x) {layerStats = dense<0.0> : tensor<3xf32>} : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @f(%w: tensor<1x1x1x1xf32>, %x: tensor<1x2x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x2x2x1xf32> {
  %shape = arith.constant dense<[1, -2, 2, 1]> : tensor<4xi32>
  // expected-error @+1 {{expect output type tensor<1x-2x2x1xf32>}}
  %r = "tfl.transpose_conv"(%shape, %w, %x, %b) {fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}
    : (tensor<4xi32>, tensor<1x1x1x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %r : tensor<1x2x2x1xf32>
}
