// RUN: opt-tool %s --tf-shape-inference=max-iterations=1 --split-input-file --verify-diagnostics | FileCheck %s

// What changes in a callee takes none of its caller's sweeps.
// CHECK: func.func private @callee(%arg0: tensor<2xf32>) {
module attributes {tf.versions = {producer = 1000 : i32}} {
  func.func @main(%x: tensor<2xf32>) {
    "tf.PartitionedCall"(%x) {f = @callee} : (tensor<2xf32>) -> ()
    return
  }
  func.func private @callee(%x: tensor<*xf32>) {
    %0 = "tf.Tanh"(%x) : (tensor<*xf32>) -> tensor<*xf32>
    return
  }
}

// -----

module attributes {tf.versions = {producer = 1000 : i32}} {
  // expected-error @+1 {{did not reach convergence after 1}}
  func.func @main(%x: tensor<2xf32>) {
    %0 = "tf.Tanh"(%x) : (tensor<2xf32>) -> tensor<*xf32>
    return
  }
}
