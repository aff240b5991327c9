// RUN: opt-tool %s --tf-to-mlrt --verify-diagnostics

// The runtime has no functions as values.

func.func @f(%x: tensor<i8>) {
  // expected-error @+1 {{failed to legalize operation 'func.constant'}}
  %0 = constant @f : (tensor<i8>) -> ()
  return
}
