// Values and blocks are renamed, and a use may come before its definition.
// RUN: opt-tool --allow-unregistered-dialect %s | FileCheck %s

// CHECK-LABEL: @blocks
// CHECK-NEXT:   "t.jump"()[^bb2] : () -> ()
// CHECK-NEXT: ^bb1(%0: i8):  // 2 preds: ^bb2, ^bb3
// CHECK-NEXT:   return %1#1 : i1
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT:   %1:3 = "t.three"() : () -> (i8, i1, i1)
// CHECK-NEXT:   "t.jump"(%1#2)[^bb1] : (i1) -> ()
// CHECK-NEXT: ^bb3:  // no predecessors
func.func @blocks() -> i1 {
  "t.jump"()[^start] : () -> ()
^exit(%unused: i8):
  return %late#1 : i1
^start:
  %late:2, %last = "t.three"() : () -> (i8, i1, i1)
  "t.jump"(%last)[^exit] : (i1) -> ()
^orphan:
  "t.jump"()[^exit] : () -> ()
}

// Sibling regions go on from the same number, after all values of the region around them.
// CHECK-LABEL: @siblings
// CHECK:      ^bb0(%arg1: i1):
// CHECK-NEXT:   %1 = "t.cycle"(%1)
// CHECK:        %1 = "t.inner"(%arg0)
// CHECK:      %0 = "t.after"
func.func @siblings(%x: i1) {
  "t.graph"() ({
  ^entry(%y: i1):
    %self = "t.cycle"(%self) : (i1) -> i1
  }, {
    %self = "t.inner"(%x) : (i1) -> i1
  }) : () -> ()
  %4000000 = "t.after"() : () -> i1
  return
}
