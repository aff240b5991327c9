// RUN: opt-tool %s --split-input-file --verify-diagnostics

func.func @f(%t: tensor<5xi8>) {
  // expected-error@+1 {{are cast incompatible}}
  %0 = tensor.cast %t : tensor<5xi8> to tensor<?xi16>
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.empty() : tensor<?xi8>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error@+1 {{got 1 operands and 3 types}}
  %0 = tensor.from_elements %x : tensor<3xi8>
  return
}

// -----

func.func @f(%t: tensor<5x5xi8>, %i: index) {
  // expected-error@+1 {{incorrect number of indices for extract_element}}
  %0 = tensor.extract %t[%i] : tensor<5x5xi8>
  return
}

// -----

func.func @f(%t: tensor<5x5xi8>) {
  // expected-error@+1 {{slice along dimension 1 runs out-of-bounds: 7 >= 5}}
  %0 = tensor.extract_slice %t[0, 1] [1, 3] [1, 3] : tensor<5x5xi8> to tensor<3xi8>
  return
}

// -----

func.func @f(%t: tensor<5x5xi8>, %p: tensor<3xi8>) {
  // expected-error@+1 {{expected type to be 'tensor<2x3xi8>' or a rank-reduced version}}
  %0 = tensor.insert_slice %p into %t[0, 0] [2, 3] [1, 1] : tensor<3xi8> into tensor<5x5xi8>
  return
}

// -----

func.func @f(%t: tensor<5x5xi8>) {
  // expected-error@+1 {{expected reassociation map #0 to be valid and contiguous}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<5x5xi8> into tensor<25xi8>
  return
}

// -----

func.func @f(%t: tensor<5xi8>) {
  // expected-error@+1 {{expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<5xi8> into tensor<2x3xi8>
  return
}

// -----

func.func @f(%t: tensor<5xi8>) {
  // expected-error@+1 {{does not match inferred shape 'tensor<10xi8>'}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<5xi8>, tensor<5xi8>) -> tensor<9xi8>
  return
}

// -----

func.func @f(%t: tensor<5xi8>, %x: i8) {
  // expected-error@+1 {{does not match the inferred type 'tensor<8xi8>'}}
  %0 = tensor.pad %t low[1] high[2] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<5xi8> to tensor<7xi8>
  return
}

// -----

func.func @f(%t: tensor<5xi8>, %i: tensor<2x1xindex>) {
  // expected-error@+1 {{gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %t[%i] gather_dims([1]) : (tensor<5xi8>, tensor<2x1xindex>) -> tensor<2xi8>
  return
}
