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

// -----

func.func @main(%x: tensor<2xf32>) {
  // expected-error @+1 {{has a malformed 'tfl.file': OperatorNote has no field 'colour'}}
  %0 = "tfl.neg"(%x) {tfl.file = {colour = 1}} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// expected-error @+1 {{the ZIP archive after the model is corrupt}}
module attributes {tfl.file = {appendix = dense<"0x504B05060000000001000100FF000000000000000000"> : tensor<22xi8>}} {
  func.func @main() {
    return
  }
}

// -----

func.func @main() {
  // expected-error @+1 {{the tensor_proto has no 'tensor_content'}}
  %0 = "tf.Const"() {value = #tf_type<tensor_proto : "0x746674656E736F722464747970653A2044545F464C4F4154"> : tensor<f32>} : () -> tensor<f32>
  return
}

// -----

func.func @main(%x: tensor<2x3xf32>, %i: tensor<2x1xi32>) {
  // expected-error @+1 {{has 'operand_batching_dims', which a model file cannot hold}}
  %0 = "stablehlo.gather"(%x, %i) {
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0],
      start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 1>
  } : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @main(%x: tensor<2xf32>) {
  // expected-error @+1 {{has 'result_accuracy', which a model file cannot hold}}
  %0 = stablehlo.exponential %x {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<2xf32>
  return
}

// -----

func.func @main(%x: tensor<2xf32>) {
  // expected-error @+1 {{'stablehlo.sine' op has no counterpart}}
  %0 = stablehlo.sine %x : tensor<2xf32>
  return
}

// -----

!q = tensor<2x!quant.uniform<i8<-8:7>:f32, 0.5>>
func.func @main(%x: tensor<2xf32>) {
  // expected-error @+1 {{cannot hold the storage range}}
  %0 = "tfl.quantize"(%x) {qtype = !q} : (tensor<2xf32>) -> !q
  return
}
