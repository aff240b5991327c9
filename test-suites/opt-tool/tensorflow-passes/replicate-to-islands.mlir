// RUN: opt-tool %s --tf-replicate-to-island --split-input-file --verify-diagnostics | FileCheck %s

// Each replica gets an island, on its own device.

!v = tensor<4xf32>

func.func @replicas(%a: !v, %b: !v, %d: !v) -> (!v, !v) {
  %out:2 = tf_executor.graph {
    %y:4 = tf_executor.island {
      %z:3 = tf_device.replicate([%a, %b, %d] as %x: !v) {n = 3 : i32, devices = {CORE = ["/GPU:0", "/GPU:1", "/GPU:2"]}} {
        %0 = "tf_device.launch"() ({
          %1 = "tf.Exp"(%x) : (!v) -> !v
          tf_device.return %1 : !v
        }) {device = "CORE"} : () -> !v
        tf_device.return %0 : !v
      }
      tf_executor.yield %z#0, %z#1, %z#2 : !v, !v, !v
    }
    tf_executor.fetch %y#2, %y#0 : !v, !v
  }
  return %out#0, %out#1 : !v, !v
}
