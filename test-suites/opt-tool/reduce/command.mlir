// While a command succeeds, all goes that it does not need.

// RUN: opt-tool %s --reduce 'grep -q math.sin %%s && grep -q math.cos %%s' 2> %t.log | FileCheck %s
// RUN: FileCheck %s --check-prefix=LOG < %t.log
// LOG: reduce: from 18 ops to 5 in {{[0-9]+}} attempts

// CHECK:      module {
// CHECK-NEXT:   func.func @main(%arg0: tensor<1x1xf32>
// CHECK-NOT:      note
// CHECK-NEXT:     math.sin
// CHECK-NEXT:     math.cos
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }

// A file's name says its format, for the command and for the result.
// RUN: opt-tool %s -o %t.mlirbc
// RUN: opt-tool %t.mlirbc --reduce='head -c 2 %%s | grep -q ML && grep -q cos %%s' -o %t.small.mlirbc
// RUN: opt-tool %t.small.mlirbc | FileCheck %s --check-prefix=ONE
// ONE:      func.func
// ONE-NEXT:   math.cos
// ONE-NEXT:   return

// RUN: not opt-tool %s --reduce 'grep -q absent %%s' 2>&1 | FileCheck %s --check-prefix=NOTHING
// NOTHING: there is nothing to reduce: the command does not succeed on the whole input
// RUN: not opt-tool %s --reduce=true 2>&1 | FileCheck %s --check-prefix=NO-FILE
// NO-FILE: the command of --reduce needs a %s for the file
// RUN: cp %s %t.mlir && not opt-tool %t.mlir --reduce 'true %%s' -o %t.mlir && diff %s %t.mlir

!t = tensor<12x5xf32>

func.func private @helper(%x: !t) -> !t {
  %0 = math.exp %x : !t
  return %0 : !t
}

func.func @main(%x: !t, %flag: i1, %n: index) -> !t attributes {x.note} {
  %one = arith.constant 1 : index
  %0 = call @helper(%x) : (!t) -> !t
  cf.cond_br %flag, ^loop(%0 : !t), ^end(%x : !t)
^loop(%start: !t):
  %1 = scf.for %i = %one to %n step %one iter_args(%y = %start) -> !t {
    %2 = math.sin %y {x.note} : !t
    %3 = arith.addf %2, %0 : !t
    scf.yield %3 : !t
  }
  cf.br ^end(%1 : !t)
^end(%last: !t):
  %4 = arith.mulf %last, %x : !t
  %5 = math.cos %4 : !t
  %6 = arith.negf %5 : !t
  %7 = math.absf %6 : !t
  return %7 : !t
}
