// RUN: opt-tool %s --tf-strip-tf-attributes --tf-strip-noinline-attribute --split-input-file --verify-diagnostics | FileCheck %s

// Attributes of TensorFlow's go, and others stay.

!v = tensor<4xf32>

func.func @marked(%x: !v {tf.note = 1, my.note = 2}) -> !v attributes {tf._noinline = true, my.flag} {
  %0 = "tf.Sin"(%x) {tf.hint = "a", hint = "b"} : (!v) -> !v
  return %0 : !v
}
