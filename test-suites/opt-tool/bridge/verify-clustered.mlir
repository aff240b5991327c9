// RUN: opt-tool %s --verify-clustering-pass --split-input-file --verify-diagnostics

// After clustering, only TensorFlow's dialects are left.


func.func @main() {
  // expected-error @below {{op is in dialect arith not in tf functional dialect}}
  %a = arith.constant 1 : i32
  return
}
