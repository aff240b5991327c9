// What a release cannot say is refused, never dropped.
// RUN: opt-tool %s --split-input-file --verify-diagnostics --stablehlo-legalize-to-vhlo --vhlo-to-version=target=0.16.0

// expected-error@+1 {{failed to convert VHLO to v0.16.0}}
module {
  func.func @newer_op(%x: tensor<f32>) {
    // expected-error@+1 {{failed to legalize operation 'vhlo.tan_v2'}}
    %0 = stablehlo.tan %x : tensor<f32>
    return
  }
}

// -----

// expected-error@+1 {{failed to convert VHLO to v0.16.0}}
module {
  func.func @newer_attribute(%x: tensor<f32>) {
    // expected-error@+1 {{failed to legalize operation 'vhlo.sine_v2'}}
    %0 = stablehlo.sine %x {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<f32>
    return
  }
}

// -----

// expected-error@+1 {{failed to convert VHLO to v0.16.0}}
module {
  // expected-error@+1 {{failed to legalize operation 'vhlo.func_v1'}}
  func.func private @newer_type_in_an_attribute() attributes {x.table = [dense<1> : tensor<2xi2>]}
}

// -----

// expected-error@+1 {{failed to convert VHLO to v0.16.0}}
module {
  func.func @wider_sum(%x: tensor<4xf16>, %zero: tensor<f16>) {
    // expected-error@+1 {{failed to legalize operation 'vhlo.reduce_v1'}}
    %0 = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<4xf16>, tensor<f16>) -> tensor<f32>
      reducer(%a: tensor<f32>, %b: tensor<f32>) {
      stablehlo.return %a : tensor<f32>
    }
    return
  }
}

// -----

func.func @other_dialect(%x: tensor<f32>) {
  // expected-error@+1 {{failed to legalize operation 'arith.negf'}}
  %0 = arith.negf %x : tensor<f32>
  return
}

// -----

// expected-error@+1 {{failed to legalize operation 'func.func'}}
func.func private @unversioned_type(tensor<i7>)
