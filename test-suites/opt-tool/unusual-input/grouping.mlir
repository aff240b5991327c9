// RUN: opt-tool %s --tf-order-by-dialect --tf-group-by-dialect --allow-unregistered-dialect --split-input-file --verify-diagnostics

// Grouping refuses what no call can stand for.

func.func @unknown_terminator() {
  "a.first"() : () -> ()
  "b.second"() : () -> ()
  // expected-error @+1 {{cannot become a call, as it ends its block}}
  "a.end"() : () -> ()
}

// -----

func.func @unknown_table() {
  // expected-error @+1 {{cannot become a call inside an op that may hide the module's functions}}
  "a.holder"() ({ "b.inner"() : () -> () }) : () -> ()
  return
}

// -----

func.func @dead_code() {
  return
^dead:
  // expected-error @+1 {{cannot become a call in unreachable code}}
  %0 = arith.muli %0, %0 : i8
  return
}
