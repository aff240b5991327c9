// RUN: opt-tool %s --tf-device-launch-outlining --tf-device-convert-launch-func-to-tf-call --split-input-file --verify-diagnostics | FileCheck %s

// A launched function becomes a call on that device.

!v = tensor<4xf32>

func.func @launched(%x: !v, %y: !v) -> !v {
  %out = "tf_device.launch"() ({
    %0 = "tf.Sub"(%y, %x) : (!v, !v) -> !v
    %1 = "tf.Exp"(%0) : (!v) -> !v
    tf_device.return %1 : !v
  }) {device = "/device:GPU:0"} : () -> !v
  return %out : !v
}
