// RUN: opt-tool %s --split-input-file --verify-diagnostics

// expected-error @+1 {{duplicate axis name: "x"}}
sdy.mesh @m = <["x"=2, "x"=2]>

// -----

// expected-error @+1 {{device_ids must be a permutation of the 2 devices}}
sdy.mesh @m = <["x"=2], device_ids=[0, 2]>

// -----

// expected-error @+1 {{unknown mesh: @m}}
func.func private @f(tensor<2xf32> {sdy.sharding = #sdy.sharding<@m, [{}]>})

// -----

func.func @f(%x: tensor<2x2xf32>) {
  // expected-error @+1 {{duplicate axis ref: "x"}}
  %0 = sdy.reshard %x <mesh<["x"=2]>, [{"x"}, {"x"}]> : tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: tensor<2x2xf32>) {
  // expected-error @+1 {{sharding doesn't match tensor rank: 1 != 2}}
  %0 = stablehlo.abs %x {sdy.sharding = #sdy.sharding_per_value<[<mesh<["x"=2]>, [{"x"}]>]>} : tensor<2x2xf32>
  return
}

// -----

sdy.mesh @m = <["x"=2]>
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{expects the arguments of its body to be 'tensor<2xf32>', but they are 'tensor<4xf32>'}}
  sdy.manual_computation(%x) in_shardings=[<@m, [{"x"}]>] out_shardings=[] manual_axes={"x"} (%shard: tensor<4xf32>) {
    sdy.return
  } : (tensor<4xf32>) -> ()
  return
}
