// RUN: opt-tool %s --tf-tensor-device-copy --split-input-file --verify-diagnostics | FileCheck %s

// An identity stays only if it moves its operand to another device.

!v = tensor<4xf32>

func.func @copies(%x: !v) -> (!v, !v) {
  %0 = "tf.Sin"(%x) {device = "/device:GPU:0"} : (!v) -> !v
  %1 = "tf.Identity"(%0) {device = "/device:GPU:0"} : (!v) -> !v
  %2 = "tf.Identity"(%0) {device = "/device:CPU:0"} : (!v) -> !v
  return %1, %2 : !v, !v
}
