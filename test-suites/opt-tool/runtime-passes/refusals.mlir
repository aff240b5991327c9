// What neither runtime can run is refused in the same words.
// RUN: opt-tool --tf-to-tfrt --split-input-file --verify-diagnostics %s
// RUN: opt-tool --tf-mlrt-assign-op-key --tf-to-mlrt --split-input-file --verify-diagnostics %s

// expected-error@+1 {{failed to legalize operation 'func.func' that was explicitly marked illegal: it has more than one block}}
func.func @blocks() {
  cf.br ^next
^next:
  return
}

// -----

// expected-error@+1 {{the runtime has no reference types}}
func.func private @declaration(tensor<!tf_type.f32ref>)

// -----

func.func @foreign(%x: tensor<f32>) -> tensor<f32> {
  // expected-error@+1 {{failed to legalize operation 'arith.negf' that was explicitly marked illegal: only TensorFlow's ops can be lowered}}
  %0 = arith.negf %x : tensor<f32>
  return %0 : tensor<f32>
}
