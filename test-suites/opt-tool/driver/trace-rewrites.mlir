// RUN: opt-tool --canonicalize --trace-rewrites %s -o /dev/null 2>&1 | FileCheck %s

// CHECK: // fold on arith.muli at loc("{{.*}}trace-rewrites.mlir":[[#@LINE+10]]:8)
// CHECK-NEXT: - %[[#PRODUCT:]] = arith.muli(%[[#X:]], %[[#]])
// CHECK-NEXT: - %[[#SUM:]] = arith.addi(%[[#PRODUCT]], %[[#ONE:]])
// CHECK-NEXT: + %[[#SUM]] = arith.addi(%[[#X]], %[[#ONE]]) {overflowFlags = #arith.overflow<none>} : i32
// CHECK-NEXT: // arith::sums::merge_constants on arith.addi at loc("{{.*}}":[[#@LINE+8]]:8)
// CHECK-NEXT: - %[[#OLD:]] = arith.addi(%[[#SUM]], %[[#ONE]])
// CHECK: + %[[#TWO:]] = arith.constant() {value = 2 : i32} : i32
// CHECK-NEXT: + %[[#]] = arith.addi(%[[#X]], %[[#TWO]])
func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.muli %x, %one : i32
  %1 = arith.addi %0, %one : i32
  %2 = arith.addi %1, %one : i32
  return %2 : i32
}

// Runs add to one log, and the patterns that it lacks are listed.
// RUN: rm -f %t && env OPT_TOOL_OPTS= opt-tool --canonicalize --log-patterns=%t %s -o /dev/null
// RUN: env OPT_TOOL_OPTS= opt-tool --cse --log-patterns=%t %s -o /dev/null
// RUN: count 1 < %t
// RUN: opt-tool --list-unfired-patterns %t | FileCheck %s --check-prefix=UNFIRED --implicit-check-not=arith::sums::merge_constants
// UNFIRED: arith::sums::merge_factors
// UNFIRED: optimize::activations::fuse_activation
