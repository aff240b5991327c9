// RUN: opt-tool --allow-unregistered-dialect --topological-sort %s | FileCheck %s --check-prefix=SORT
// RUN: opt-tool --allow-unregistered-dialect --reconcile-unrealized-casts %s | FileCheck %s --check-prefix=CASTS
// RUN: opt-tool --allow-unregistered-dialect --strip-debuginfo --mlir-print-debuginfo %s \
// RUN:   | FileCheck %s --check-prefix=STRIP --implicit-check-not=.mlir

// A cycle is broken at its first op.
// SORT:      "t.source"
// SORT:      "t.middle"
// SORT-NEXT: "t.sink"
// SORT:      "t.ping"
// SORT-NEXT: "t.pong"
%ping = "t.ping"(%pong) : (i1) -> i1
%pong = "t.pong"(%ping) : (i1) -> i1
"t.sink"() ({ "t.inner"(%middle) : (i1) -> () }) : () -> ()
%middle = "t.middle"(%source) : (i1) -> i1
%source = "t.source"() : () -> i1

// STRIP: @casts(%arg0: i8 loc(unknown))
// CASTS:      @casts
// CASTS-NEXT: %[[WIDE:.*]] = builtin.unrealized_conversion_cast %arg0 : i8 to i16
// CASTS-NEXT: return %arg0, %[[WIDE]]
func.func @casts(%x: i8) -> (i8, i16) {
  %0 = builtin.unrealized_conversion_cast %x : i8 to i16
  %1 = builtin.unrealized_conversion_cast %0 : i16 to i32
  %2 = builtin.unrealized_conversion_cast %1 : i32 to i8
  return %2, %0 : i8, i16
}
