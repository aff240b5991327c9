// RUN: opt-tool %s --tf-device-launch-outlining --split-input-file --verify-diagnostics | FileCheck %s

// What the body uses becomes arguments, in order of use.

!v = tensor<4xf32>

func.func @launched(%x: !v, %y: !v) -> !v {
  %out = "tf_device.launch"() ({
    %0 = "tf.Sub"(%y, %x) : (!v, !v) -> !v
    %1 = "tf.Exp"(%0) : (!v) -> !v
    tf_device.return %1 : !v
  }) {device = "/device:GPU:0"} : () -> !v
  return %out : !v
}
