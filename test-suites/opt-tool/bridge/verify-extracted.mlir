// RUN: opt-tool %s --verify-no-outside-compilation-markers --split-input-file --verify-diagnostics

// No op may still be marked for the host.

!v = tensor<4xf32>

func.func @main(%x: !v) {
  "tf_device.launch"() ({
    // expected-error @below {{is in a launch and still has the attribute _xla_outside_compilation}}
    %a = "tf.Sin"(%x) {_xla_outside_compilation = "0"} : (!v) -> !v
    tf_device.return
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> ()
  return
}
