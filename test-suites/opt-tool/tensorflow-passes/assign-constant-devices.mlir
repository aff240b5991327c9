// RUN: opt-tool %s --constant-op-device-assignment --split-input-file --verify-diagnostics | FileCheck %s

// A constant is copied to the device of each user.

!v = tensor<4xf32>

func.func @placed(%x: !v) -> (!v, !v) attributes {tf.device = "/device:GPU:7"} {
  %k = "tf.Const"() {value = dense<2.0> : !v} : () -> !v
  %0 = "tf.Mul"(%x, %k) {device = "/device:GPU:0"} : (!v, !v) -> !v
  %1 = "tf.Sin"(%0) {device = "/device:GPU:0"} : (!v) -> !v
  %2 = "tf.AddV2"(%1, %k) {device = "/device:GPU:1"} : (!v, !v) -> !v
  %3 = "tf.Cos"(%2) {device = ""} : (!v) -> !v
  return %1, %3 : !v, !v
}
