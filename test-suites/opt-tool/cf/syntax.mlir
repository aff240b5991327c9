// RUN: opt-tool %s --split-input-file | FileCheck %s
// RUN: opt-tool %s --split-input-file --mlir-print-op-generic | opt-tool --split-input-file | FileCheck %s

// The custom syntax of cf.

// CHECK-LABEL: @branches(
// CHECK-NEXT:   cf.assert %arg0, "must hold"
// CHECK-NEXT:   cf.cond_br %arg0 weights([9, 1]), ^bb1, ^bb3(%arg1 : i8)
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   cf.switch %arg1 : i8, [
// CHECK-NEXT:     default: ^bb2,
// CHECK-NEXT:     255: ^bb3(%arg1 : i8),
// CHECK-NEXT:     3: ^bb2
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   cf.switch %arg1 : i8, [
// CHECK-NEXT:     default: ^bb3(%arg1 : i8)]
// CHECK-NEXT: ^bb3(%0: i8):
// CHECK-NEXT:   return
func.func @branches(%c: i1, %x: i8) {
  cf.assert %c, "must hold"
  cf.cond_br %c weights([9, 1]), ^choose, ^end(%x : i8)
^choose:
  cf.switch %x : i8, [default: ^only, -1: ^end(%x : i8), 3: ^only]
^only:
  cf.switch %x : i8, [default: ^end(%x : i8)]
^end(%y: i8):
  return
}
