// RUN: opt-tool %s --tf-executor-break-up-islands --verify-diagnostics | FileCheck %s

// No identity op takes a scalar, so this island stays empty.

// CHECK: tf_executor.island {
// CHECK-NEXT: tf_executor.yield %arg0 : f64
func.func @f(%x: f64) -> f64 {
  %0 = tf_executor.graph {
    %y, %done = tf_executor.island { tf_executor.yield %x : f64 }
    tf_executor.fetch %y : f64
  }
  return %0 : f64
}
