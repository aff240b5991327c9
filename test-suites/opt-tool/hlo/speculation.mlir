// RUN: opt-tool --loop-invariant-code-motion %s | FileCheck %s

// Only an op whose shapes cannot turn out wrong at run time leaves a loop that may not run.
// CHECK-LABEL: @hoisting
// CHECK-NEXT: stablehlo.add %arg1, %arg1
// CHECK-NEXT: stablehlo.abs %arg2 : tensor<?xf32>
// CHECK-NEXT: scf.for
// CHECK-NEXT: stablehlo.add %arg2, %arg2
// CHECK-NEXT: stablehlo.abs %arg2 : (tensor<?xf32>) -> tensor<2xf32>
func.func @hoisting(%n: index, %static: tensor<2xf32>, %dynamic: tensor<?xf32>) {
  scf.for %i = %n to %n step %n {
    %0 = stablehlo.add %static, %static : tensor<2xf32>
    %1 = stablehlo.add %dynamic, %dynamic : tensor<?xf32>
    %2 = stablehlo.abs %dynamic : tensor<?xf32>
    %3 = stablehlo.abs %dynamic : (tensor<?xf32>) -> tensor<2xf32>
  }
  return
}
