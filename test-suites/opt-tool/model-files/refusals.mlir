// RUN: opt-tool %s --mlir-to-tflite-flatbuffer --emit-custom-ops --split-input-file --verify-diagnostics

// expected-error @+1 {{a model needs a function @main}}
module {
  func.func @other() {
    return
  }
}

// -----

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{'arith.negf' op has no counterpart}}
  %0 = arith.negf %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// expected-error @+1 {{cannot hold elements of type 'i7'}}
func.func @main(%x: tensor<2xi7>) {
  return
}

// -----

// expected-error @+1 {{has 1 inputs, but names 2}}
func.func @main(%x: tensor<2xf32>) attributes {tf.entry_function = {inputs = "a,b"}} {
  return
}

// -----

func.func @main() -> tensor<2xf32> {
  // expected-error @+1 {{a variable tensor starts at zero}}
  %0 = "tfl.pseudo_const"() {value = dense<[1.0, 2.0]> : tensor<2xf32>, tfl.is_variable} : () -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @main() -> tensor<100000x100000xf32> {
  // expected-error @+1 {{is too large}}
  %0 = arith.constant dense<1.0> : tensor<100000x100000xf32>
  return %0 : tensor<100000x100000xf32>
}

// -----

func.func @main() {
  // expected-error @+1 {{cannot hold the attribute @main}}
  "tf.Mine"() {callback = @main} : () -> ()
  return
}
