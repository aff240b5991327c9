// RUN: opt-tool %s --tf-strip-tf-attributes --tf-strip-noinline-attribute --split-input-file --verify-diagnostics | FileCheck %s

// Attributes of TensorFlow's go, and others stay.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @marked(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32> {my.note = 2 : i64}) -> tensor<4xf32> attributes {my.flag} {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Sin"(%[[ARG0]]) {hint = "b", tf.hint = "a"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @marked(%x: !v {tf.note = 1, my.note = 2}) -> !v attributes {tf._noinline = true, my.flag} {
  %0 = "tf.Sin"(%x) {tf.hint = "a", hint = "b"} : (!v) -> !v
  return %0 : !v
}
