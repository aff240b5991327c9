// RUN: opt-tool %s --tf-shape-inference --split-input-file --verify-diagnostics | FileCheck %s

// A call that contradicts its callee keeps its type, and an island follows what it yields.

module attributes {tf.versions = {producer = 1000 : i32}} {
  func.func private @other() -> (tensor<i1>, tensor<3xf32>)

  // CHECK: "tf_device.cluster_func"{{.*}} -> (tensor<f32>, tensor<2xf32>)
  func.func @main() {
    %0:2 = "tf_device.cluster_func"() {func = @other} : () -> (tensor<f32>, tensor<2xf32>)
    return
  }
}

// -----

module attributes {tf.versions = {producer = 1000 : i32}} {
  func.func @main(%x: tensor<?xi8>) {
    %0 = "tf.PartitionedCall"(%x) {f = @forward, config = "", config_proto = "", executor_type = ""} : (tensor<?xi8>) -> tensor<?xi8>
    return
  }

  // CHECK: func private @forward(%arg0: tensor<?xi8>) -> tensor<?xi8>
  func.func private @forward(%x: tensor<2xi8>) -> tensor<2xi8> {
    %0 = tf_executor.graph {
      %y, %done = tf_executor.island { tf_executor.yield %x : tensor<2xi8> }
      tf_executor.fetch %y : tensor<2xi8>
    }
    return %0 : tensor<2xi8>
  }
}
