// RUN: opt-tool %s --tf-replicate-to-island=legacy-graph-export=false --split-input-file --verify-diagnostics | FileCheck %s

// Only the replicas are split into an island for each op.

// CHECK-LABEL: func.func @replicas(
// CHECK:      tf_executor.island {
// CHECK-NEXT:   "tf.Before"
// CHECK-NEXT:   "tf.Before"
// CHECK:      wraps "tf.First"() {_parallel_execution_ids = "r0:0"}
// CHECK-NEXT: wraps "tf.Second"() {_parallel_execution_ids = "r0:0"}
// CHECK-NEXT: wraps "tf.First"() {_parallel_execution_ids = "r0:1"}
// CHECK-NEXT: wraps "tf.Second"() {_parallel_execution_ids = "r0:1"}
func.func @replicas() {
  tf_executor.graph {
    tf_executor.island {
      "tf.Before"() : () -> ()
      "tf.Before"() : () -> ()
      tf_executor.yield
    }
    tf_executor.island {
      tf_device.replicate {n = 2 : i32} {
        "tf.First"() : () -> ()
        "tf.Second"() : () -> ()
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}
