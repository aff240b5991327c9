// A model is not written with types that LiteRT's kernels refuse or misread.
// RUN: opt-tool %s --mlir-to-tflite-flatbuffer --split-input-file --verify-diagnostics

func.func @main(%a: tensor<2x2xf32>, %b: tensor<2x2xf16>, %c: tensor<2xf32>) {
  // expected-error @+2 {{operand 1 in i2 or i4 or i8, not 'f16'}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.fully_connected"(%a, %b, %c) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x2xf32>, tensor<2x2xf16>, tensor<2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @main(%a: tensor<2x2xf32>, %b: tensor<2x2x!quant.uniform<i8:f32, 0.5:3>>, %c: tensor<2xf32>) {
  // expected-error @+2 {{weights with zero points of 0}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.fully_connected"(%a, %b, %c) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x2xf32>, tensor<2x2x!quant.uniform<i8:f32, 0.5:3>>, tensor<2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @main(%a: tensor<2x2x!quant.uniform<i8:f32, 0.5>>, %b: tensor<2x2x!quant.uniform<i8:f32, 0.5>>, %c: tensor<2x!quant.uniform<i32:f32, 0.5>>) {
  // expected-error @+2 {{a bias whose scale is}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.fully_connected"(%a, %b, %c) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<i32:f32, 0.5>>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @main(%a: tensor<2x2x!quant.uniform<i8:f32, 0.5>>, %b: tensor<2x2x!quant.uniform<i8:f32, 0.5>>, %c: tensor<2xf32>) {
  // expected-error @+2 {{operand 2 in i32, not 'f32'}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.fully_connected"(%a, %b, %c) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2x!quant.uniform<i8:f32, 0.5>>, tensor<2xf32>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @main(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+2 {{the scale 0.00390625 and the zero point -128}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.softmax"(%a) {beta = 1.0 : f32} : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @main(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>, %b: tensor<2x!quant.uniform<u8:f32, 0.5>>) {
  // expected-error @+2 {{all its numbers in one of}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.add"(%a, %b) {fused_activation_function = "NONE"} : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<u8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @main(%a: tensor<2x!quant.uniform<i16:f32, 0.5:1>>) {
  // expected-error @+2 {{zero points of 0 in 16 bits}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.relu"(%a) : (tensor<2x!quant.uniform<i16:f32, 0.5:1>>) -> tensor<2x!quant.uniform<i16:f32, 0.5>>
  return
}

// -----

func.func @main(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>, %b: tensor<1xi32>) {
  // expected-error @+2 {{the same scale and zero point throughout}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.reverse_v2"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<1xi32>) -> tensor<2x!quant.uniform<i8:f32, 0.25>>
  return
}

// -----

func.func @main(%a: tensor<2x!quant.uniform<i32:f32, 0.5>>) {
  // expected-error @+2 {{not 'i32'}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.dequantize"(%a) : (tensor<2x!quant.uniform<i32:f32, 0.5>>) -> tensor<2xf32>
  return
}

// -----

func.func @main(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+2 {{only floats}}
  // expected-note @+1 {{--check-kernels=false}}
  %0 = "tfl.sin"(%a) : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}
