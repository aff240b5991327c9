// RUN: opt-tool %s --split-input-file --verify-diagnostics

func.func @float_as_integer(%x: f32) {
  // expected-error @+1 {{'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.addi %x, %x : f32
  return
}

// -----

func.func @narrowing_extension(%x: i32) {
  // expected-error @+1 {{operand type 'i32' and result type 'i8' are cast incompatible}}
  %0 = arith.extsi %x : i32 to i8
  return
}

// -----

func.func @narrowing_scaled_extension(%x: f32) {
  // expected-error @+1 {{operand types 'f32', 'f32' and result type 'f16' are cast incompatible}}
  %0 = arith.scaling_extf %x, %x : f32, f32 to f16
  return
}

// -----

func.func @cast_changes_shape(%x: tensor<?xi8>) {
  // expected-error @+1 {{failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.extui %x : tensor<?xi8> to tensor<2xi32>
  return
}

// -----

func.func @unknown_predicate(%x: i32) {
  // expected-error @+1 {{expected string or keyword containing one of the following enum values for attribute 'predicate'}}
  %0 = arith.cmpi less, %x, %x : i32
  return
}

// -----

func.func @integers_as_floats(%x: i32) {
  // expected-error @+1 {{'lhs' must be floating-point-like, but got 'i32'}}
  %0 = arith.cmpf oeq, %x, %x : i32
  return
}

// -----

func.func @mask_of_other_shape(%c: vector<2xi1>, %x: vector<3xi32>) {
  // expected-error @+1 {{failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %c, %x, %x : vector<2xi1>, vector<3xi32>
  return
}
