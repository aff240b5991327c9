// RUN: opt-tool %s --split-input-file | FileCheck %s
// RUN: opt-tool %s --split-input-file --mlir-print-op-generic | opt-tool --split-input-file | FileCheck %s

// The custom syntax of scf.

// CHECK-LABEL: @sequential(
// CHECK-NEXT:   %0 = scf.for unsigned %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (i1)  : i32 {
// CHECK-NEXT:     scf.yield %arg4 : i1
// CHECK-NEXT:   } {tag}
// CHECK-NEXT:   %1 = scf.while (%arg3 = %arg0) : (i32) -> i1 {
// CHECK-NEXT:     scf.condition(%arg1) %arg1 : i1
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%arg3: i1):
// CHECK-NEXT:     scf.yield %arg0 : i32
// CHECK-NEXT:   } attributes {tag}
// CHECK-NEXT:   scf.execute_region no_inline {
// CHECK-NEXT:     scf.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.index_switch %arg2
// CHECK-NEXT:   case -4 {
// CHECK-NEXT:     scf.if %arg1 {
// CHECK-NEXT:     } else {
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   default {
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @sequential(%n: i32, %c: i1, %i: index) {
  %0 = scf.for unsigned %k = %n to %n step %n iter_args(%a = %c) -> i1 : i32 {
    scf.yield %a : i1
  } {tag}
  %1 = scf.while (%a = %n) : (i32) -> i1 {
    scf.condition(%c) %c : i1
  } do {
  ^bb0(%b: i1):
    scf.yield %n : i32
  } attributes {tag}
  scf.execute_region no_inline {
    scf.yield
  }
  scf.index_switch %i
  case -4 {
    scf.if %c {
    } else {
    }
    scf.yield
  }
  default {
  }
  return
}

// -----

// CHECK-LABEL: @parallel(
// CHECK-NEXT:   %0 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg0) -> index {
// CHECK-NEXT:     scf.reduce(%arg3 : index) {
// CHECK-NEXT:     ^bb0(%arg4: index, %arg5: index):
// CHECK-NEXT:       scf.reduce.return %arg4 : index
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.forall (%arg3, %arg4) in (%arg0, 2) {
// CHECK-NEXT:   }
// CHECK-NEXT:   %1 = scf.forall (%arg3) = (1) to (4) step (%arg0) shared_outs(%arg4 = %arg1) -> (tensor<4xf32>) {
// CHECK-NEXT:     scf.forall.in_parallel {
// CHECK-NEXT:       tensor.parallel_insert_slice %arg2 into %arg4[%arg3] [1] [1] : tensor<1xf32> into tensor<4xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @parallel(%i: index, %t: tensor<4xf32>, %one: tensor<1xf32>) {
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%i) -> index {
    scf.reduce(%k : index) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %a : index
    }
  }
  scf.forall (%a, %b) = (0, 0) to (%i, 2) step (1, 1) {
  }
  %1 = scf.forall (%k) = (1) to (4) step (%i) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %o[%k] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return
}
