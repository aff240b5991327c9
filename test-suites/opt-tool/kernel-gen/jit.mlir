// RUN: opt-tool %s --func-to-jit-invocation="tile-sizes=8 cpu-codegen" --verify-results 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=VERIFIED < %t
// RUN: opt-tool %s --func-to-jit-invocation=jit_i64_indexed_for_large_tensors --verify-results \
// RUN:   | FileCheck %s --check-prefix=LARGE
// RUN: opt-tool %s --func-to-jit-invocation --kernelgen-final-bufferize --verify-results -o %t.out
// VERIFIED: checked 1 of 1 changed function: no difference

// CHECK: func.func private @declared
func.func private @declared(tensor<f32>) -> tensor<f32>

// CHECK-LABEL: func @three
// CHECK-NEXT: %[[CODE:.*]] = tf_framework.jit_compile_from_str "module {{.*}}func.func @main({{.*}}stablehlo.select
// CHECK-SAME: {cpuCodegen = true, enableFtz = false, index64Bit = false, tileSizes = [8], unrollFactors = []}
// CHECK-NEXT: %[[RESULT:.*]] = tf_framework.jit_execute %[[CODE]](%arg0, %arg1, %arg2)
// CHECK-NEXT: return %[[RESULT]]

// LARGE-COUNT-2: arith.ori
// LARGE-NEXT: scf.if
// LARGE-NEXT: index64Bit = true
// LARGE: else
// LARGE-NEXT: stablehlo.negate %arg2
// LARGE-NEXT: stablehlo.select
func.func @three(%c: tensor<?xi1>, %a: tensor<?xi16>, %b: tensor<?xi16>) -> tensor<?xi16> {
  %0 = stablehlo.negate %b : tensor<?xi16>
  %1 = stablehlo.select %c, %a, %0 : tensor<?xi1>, tensor<?xi16>
  return %1 : tensor<?xi16>
}
