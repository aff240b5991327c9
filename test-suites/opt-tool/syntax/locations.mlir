// RUN: opt-tool --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s
// RUN: opt-tool --allow-unregistered-dialect --mlir-print-debuginfo %s | FileCheck %s --check-prefix=ALIAS

// ALIAS: #[[ARG:loc[0-9]*]] = loc("input")
// ALIAS: module {

// CHECK: @f(%arg0: i1 loc("input"))
func.func @f(%x: i1 loc("input")) {
  // CHECK-NEXT: loc("{{.*}}locations.mlir":[[@LINE+1]]:3)
  "t.here"() : () -> ()
  // CHECK-NEXT: loc(callsite("inner"("a.py":1:2) at "b.py":3:4 to :9))
  "t.called"() : () -> () loc(callsite("inner"("a.py":1:2) at "b.py":3:4 to 3:9))
  // CHECK-NEXT: loc(fused["a", "b"])
  "t.fused"() : () -> () loc(fused["a", unknown, fused["b", "a"]])
  // CHECK-NEXT: return loc("late.py":7:1)
  // ALIAS: return loc(#[[LATE:loc[0-9]*]])
  return loc(#late)
}
// ALIAS: #[[LATE]] = loc("late.py":7:1)
#late = loc("late.py":7:1)
