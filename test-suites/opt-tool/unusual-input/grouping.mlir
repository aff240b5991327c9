// RUN: opt-tool %s --tf-order-by-dialect --tf-group-by-dialect --allow-unregistered-dialect --split-input-file --verify-diagnostics | FileCheck %s

// Grouping leaves alone what no call can stand for.

// CHECK-LABEL: func @unknown_terminator
// CHECK-NEXT: call @a1()
// CHECK-NEXT: call @b2()
// CHECK-NEXT: "a.end"
func.func @unknown_terminator() {
  "a.first"() : () -> ()
  "b.second"() : () -> ()
  "a.end"() : () -> ()
}

// -----

// CHECK-LABEL: func @unknown_table
// CHECK: "a.holder"
// CHECK-NEXT: "b.inner"
func.func @unknown_table() {
  "a.holder"() ({ "b.inner"() : () -> () }) : () -> ()
  return
}

// -----

// CHECK-LABEL: func @dead_code
// CHECK: ^bb1:
// CHECK-NEXT: arith.muli
func.func @dead_code() {
  return
^dead:
  %0 = arith.muli %0, %0 : i8
  return
}

// -----

// CHECK: func private @a1
module attributes {tf_saved_model.semantics} {
  func.func @saved() attributes {tf_saved_model.exported_names = ["saved"]} {
    "a.only"() : () -> ()
    return
  }
}
