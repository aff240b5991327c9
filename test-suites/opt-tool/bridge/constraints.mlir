// RUN: opt-tool %s --tf-test-clustering-policy --allow-unregistered-dialect --split-input-file --verify-diagnostics | FileCheck %s
// RUN: opt-tool %s --tf-test-clustering-policy --allow-unregistered-dialect --verify-results -o /dev/null

// What must be known of a result bears on the values before it.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "test.OpA"(%arg0)
// CHECK: %1 = "test.OpB"(%0)
// CHECK: return %1
!dyn = tensor<?xf32>

func.func @main(%x: !dyn) -> (!dyn {tf.constraint = "value"}) {
  // expected-remark @below {{operand #0 constrained to: rank}}
  %a = "test.OpA"(%x) : (!dyn) -> !dyn
  // expected-remark @below {{operand #0 constrained to: shape}}
  %b = "test.OpB"(%a) : (!dyn) -> !dyn
  // expected-remark @below {{operand #0 constrained to: value}}
  return %b : !dyn
}
