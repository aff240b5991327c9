// RUN: opt-tool %s --tf-kernel-to-llvm | FileCheck %s

// A cast that the input holds stays, between the lowered types.
// CHECK-LABEL: llvm.func @foreign(%arg0: i32, %arg1: i64) -> i64
// CHECK-NEXT: %[[JOINED:.*]] = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, i64 to i64
// CHECK-NEXT: llvm.return %[[JOINED]] : i64
func.func @foreign(%a: i32, %b: index) -> index {
  %0 = builtin.unrealized_conversion_cast %a, %b : i32, index to index
  return %0 : index
}
