// RUN: opt-tool %s --tfrt-insert-fallback-tensor-copy --verify-diagnostics | FileCheck %s

// In unreachable code, an op may use its own result.

// CHECK: %0 = arith.muli %0, %0
func.func @f() {
  return
^dead:
  %0 = arith.muli %0, %0 : i8
  return
}
