// RUN: opt-tool %s --tf-functional-to-executor-conversion --verify-each=false --verify-diagnostics

// An op that has to be directly in a function cannot go into an island.

func.func @f(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{expects parent op 'func.func'}}
  %0, %control = tfl.control_node() controls "tfl.neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
