// RUN: opt-tool %s --verify-quant-legalization --split-input-file --verify-diagnostics | FileCheck %s

// Integers pass, and a qint value does not.

!i = tensor<i32>

// CHECK-LABEL: func.func @plain(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i32>) -> tensor<i32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<i32>
// CHECK-NEXT:  }
func.func @plain(%x: !i) -> !i {
  return %x : !i
}

// -----

!q = tensor<2x2x!tf_type.qint8>

func.func @left_over(%x: !q) {
  // expected-error @+1 {{'tf.Identity' op is illegal as it is a UQ op or contains uq/qint types}}
  %0 = "tf.Identity"(%x) : (!q) -> !q
  return
}

// -----

!channels = tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
func.func @several_scales(%x: !channels) -> !channels {
  // expected-error@+1 {{is illegal as it is a UQ op}}
  return %x : !channels
}
