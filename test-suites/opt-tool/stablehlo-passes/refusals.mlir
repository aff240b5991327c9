// RUN: opt-tool --chlo-legalize-to-stablehlo --stablehlo-legalize-deprecated-ops --stablehlo-legalize-quant-to-math \
// RUN:   --split-input-file --verify-diagnostics %s

func.func @no_rank(%x: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{failed to legalize operation 'chlo.erf'}}
  %0 = chlo.erf %x : tensor<*xf32> -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @sizes_that_differ(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  // expected-error @+1 {{failed to legalize operation 'chlo.broadcast_add'}}
  %0 = chlo.broadcast_add %x, %y : (tensor<2xf32>, tensor<3xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @no_replacement(%low: tensor<f32>, %shape: tensor<1xi32>) -> tensor<?xf32> {
  // expected-error @+1 {{failed to legalize operation 'stablehlo.rng'}}
  %0 = stablehlo.rng %low, %low, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @unknown_meaning(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{failed to legalize operation 'stablehlo.custom_call'}}
  stablehlo.custom_call @show(%x) : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> ()
  return
}
