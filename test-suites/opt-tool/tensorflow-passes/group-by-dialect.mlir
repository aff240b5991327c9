// RUN: opt-tool %s --tf-order-by-dialect --tf-group-by-dialect --split-input-file --verify-diagnostics | FileCheck %s

// Each run of one dialect becomes a function.

!v = tensor<4xf32>

func.func @mixed(%x: !v) -> (!v, !v) {
  %0 = "tf.Sin"(%x) : (!v) -> !v
  %1 = mhlo.negate %x : !v
  %2 = "tf.Cos"(%0) : (!v) -> !v
  %3 = mhlo.add %1, %2 : !v
  return %2, %3 : !v, !v
}
