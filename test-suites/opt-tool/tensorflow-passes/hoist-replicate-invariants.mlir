// RUN: opt-tool %s --tf-replicate-invariant-op-hoisting --split-input-file --verify-diagnostics | FileCheck %s

// What is the same in every replica runs once.

!v = tensor<4xf32>

func.func @replicas(%a: !v, %b: !v, %shared: !v) {
  %out:2 = tf_device.replicate([%a, %b] as %x: !v) {n = 2 : i32} {
    %0 = "tf.Exp"(%shared) : (!v) -> !v
    %1 = "tf.Mul"(%x, %0) : (!v, !v) -> !v
    tf_device.return %1 : !v
  }
  return
}
