// RUN: opt-tool --stablehlo-legalize-to-hlo --split-input-file %s | FileCheck %s --check-prefix=MHLO --implicit-check-not=stablehlo
// RUN: opt-tool --stablehlo-legalize-to-hlo --hlo-legalize-to-stablehlo --split-input-file --verify-diagnostics %s | FileCheck %s

!bounded = tensor<?x2xf32, #stablehlo.bounds<4, ?>>

// MHLO: @main({{.*}}#mhlo.type_extensions<bounds = [4, ?]>>, %{{.*}}: tuple<!mhlo.token>)
// MHLO: permutation = dense<[1, 0]> : tensor<2xi64>
// CHECK: @main({{.*}}#stablehlo.bounds<4, ?>>, %{{.*}}: tuple<!stablehlo.token>)
// CHECK: stablehlo.transpose %arg0, dims = [1, 0]
// CHECK: stablehlo.custom_call @mhlo.erf(%arg0)
func.func @main(%x: !bounded, %tokens: tuple<!stablehlo.token>) {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (!bounded) -> tensor<2x?xf32, #stablehlo.bounds<?, 4>>
  %1 = mhlo.erf %x : !bounded
  return
}

// -----

func.func @only_in_mhlo(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{failed to legalize operation 'mhlo.copy'}}
  %0 = mhlo.copy %x : tensor<f32>
  return %0 : tensor<f32>
}
