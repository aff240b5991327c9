// RUN: opt-tool --split-input-file --verify-diagnostics %s

func.func @past_the_bound(%a: tensor<5xf32>, %b: tensor<?xf32, #stablehlo.bounds<4>>) {
  // expected-error @+1 {{requires compatible types for all operands and results}}
  %0 = stablehlo.multiply %a, %b : (tensor<5xf32>, tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<5xf32>
  return
}

// -----

func.func @wrong_result(%x: tensor<2x3xf32>) {
  // expected-error @+2 {{failed to infer returned types}}
  // expected-error @+1 {{inferred type(s) 'tensor<3x2xf32>' are incompatible with return type(s) of operation 'tensor<2x3xf32>'}}
  %0 = "mhlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @negative_size(%x: tensor<2xf32>, %value: tensor<f32>) {
  // expected-error @+2 {{failed to infer returned types}}
  // expected-error @+1 {{Padding result in negative size for dimension 0}}
  %0 = stablehlo.pad %x, %value, low = [-2], high = [-1], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<0xf32>
  return
}

// -----

func.func @axis_out_of_range(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{rhs_contracting_dimensions value: 2 is out of range: [0, 2)}}
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [2] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @window_result(%x: tensor<1x9x4xf32>, %k: tensor<3x4x2xf32>) {
  // expected-error @+1 {{inferred shape '[1, 4, 2]' is incompatible with return type of operation 'tensor<1x7x2xf32>'}}
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]}
      {batch_group_count = 1, feature_group_count = 1} : (tensor<1x9x4xf32>, tensor<3x4x2xf32>) -> tensor<1x7x2xf32>
  return
}

// -----

func.func @slice_too_large(%x: tensor<4x3xf32>, %rows: tensor<2xi32>) {
  // expected-error @+2 {{failed to infer returned types}}
  // expected-error @+1 {{slice size (5) is out of bounds for operand dimension (3) at index 1}}
  %0 = "stablehlo.gather"(%x, %rows) {
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 5>
  } : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @narrow_accumulator(%x: tensor<4xi32>, %init: tensor<i8>) {
  // expected-error @+1 {{argument at index 1 is expected to be promotable from 'i32', but got 'i8'}}
  %0 = "stablehlo.reduce"(%x, %init) ({
  ^bb0(%a: tensor<i8>, %b: tensor<i8>):
    stablehlo.return %a : tensor<i8>
  }) {dimensions = array<i64: 0>} : (tensor<4xi32>, tensor<i8>) -> tensor<i8>
  return
}

// -----

func.func @changed_scale(%x: tensor<4x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{expect same quantization scale and zero_point}}
  %0 = stablehlo.reshape %x : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2x!quant.uniform<i8:f32, 2.0>>
  return
}

// -----

func.func @repeated_replica(%x: tensor<2xf32>) {
  // expected-error @+1 {{replica id #0 seen more than once}}
  %0 = "mhlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = dense<0> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

// expected-error @+1 {{Expected dimensions o not specified}}
func.func private @layout() attributes {a = #mhlo.conv<[b, f]x[i]->[b, f]>}

// -----

// expected-error @+1 {{Static dimension 1 cannot have a bound}}
func.func private @bounds(tensor<?x2xf32, #stablehlo.bounds<3, 3>>)
