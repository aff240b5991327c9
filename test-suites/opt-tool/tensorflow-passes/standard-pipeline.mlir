// RUN: opt-tool %s -tf-standard-pipeline=enable-inliner | FileCheck %s

// CHECK:      func @entry(%arg0: tensor<5xf32>) -> tensor<5xf32>
// CHECK-NEXT:   %[[EXP:.*]] = "tf.Exp"(%arg0)
// CHECK-NEXT:   return %[[EXP]]
// CHECK-NOT:  func
module attributes {tf.versions = {producer = 1000 : i32}} {
  func.func @entry(%x: tensor<5xf32>) -> tensor<*xf32> {
    %0 = tf_executor.graph {
      %unfetched:2 = tf_executor.island wraps "tf.Log"(%x) : (tensor<5xf32>) -> tensor<*xf32>
      %called:2 = tf_executor.island wraps "tf.PartitionedCall"(%x) {f = @exp} : (tensor<5xf32>) -> tensor<*xf32>
      tf_executor.fetch %called#0 : tensor<*xf32>
    }
    return %0 : tensor<*xf32>
  }
  func.func private @exp(%x: tensor<*xf32>) -> tensor<*xf32> {
    %0 = "tf.Exp"(%x) : (tensor<*xf32>) -> tensor<*xf32>
    return %0 : tensor<*xf32>
  }
}
