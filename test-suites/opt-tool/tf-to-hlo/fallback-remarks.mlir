// Where XLA's kernels are preferred, an op that they could not take stays, with the reason.
// RUN: opt-tool %s --xla-legalize-tf="use-tf2xla-fallback=true prefer-tf2xla=true device-type=XLA_GPU_JIT" \
// RUN:   --verify-diagnostics | FileCheck %s

// The fault ignored-seed.
// RUN: opt-tool %s --xla-legalize-tf --upstream-faults | FileCheck %s --check-prefix=FAULT
// FAULT: mhlo.rng

func.func private @pass(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}

// CHECK-LABEL: @left(
// CHECK-NEXT: tf.Tanh
// CHECK-NEXT: tf.Transpose
// CHECK-NEXT: tf.If
// CHECK-NEXT: tf.Pack
// CHECK: tf.RandomUniform
func.func @left(%open: tensor<?xf32>, %x: tensor<2xf32>, %order: tensor<1xi32>, %test: tensor<i1>, %text: tensor<2x!tf_type.string>) {
  // expected-remark@+1 {{lowering requires bounded tensor operands 'tensor<?xf32>'}}
  %0 = "tf.Tanh"(%open) : (tensor<?xf32>) -> tensor<?xf32>
  // expected-remark@+1 {{Input 1 to node `tf.Transpose` with op Transpose must be a compile-time constant}}
  %1 = "tf.Transpose"(%x, %order) : (tensor<2xf32>, tensor<1xi32>) -> tensor<?xf32>
  // expected-remark@+1 {{ops with symbol references are not supported}}
  %2 = "tf.If"(%test, %x) {then_branch = @pass, else_branch = @pass, is_stateless = true} : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  // expected-remark@+1 {{skipping legalization due to unsupported type}}
  %3 = "tf.Pack"(%text, %text) : (tensor<2x!tf_type.string>, tensor<2x!tf_type.string>) -> tensor<2x2x!tf_type.string>
  // HLO cannot give the sequence of a seed.
  %size = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %4 = "tf.RandomUniform"(%size) {seed = 7} : (tensor<1xi32>) -> tensor<2xf32>
  return
}
