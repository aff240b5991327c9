// RUN: opt-tool %s --split-input-file --allow-unregistered-dialect --control-flow-sink | FileCheck %s

// Ops without effects move into the conditional region that holds all their uses.

// CHECK-LABEL: @into_then(
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @into_then(%c: i1, %x: i32) {
  %a = arith.muli %x, %x : i32
  scf.if %c {
    "x.use"(%a) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @each_to_its_side(
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %0 = arith.addi %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:   } else {
// CHECK-NEXT:     %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @each_to_its_side(%c: i1, %x: i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.addi %x, %x : i32
  scf.if %c {
    "x.use"(%b) : (i32) -> ()
  } else {
    "x.use"(%a) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @shared_by_both_sides(
// CHECK-NEXT:   %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %1 = arith.addi %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT:   } else {
// CHECK-NEXT:     "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @shared_by_both_sides(%c: i1, %x: i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.addi %x, %x : i32
  scf.if %c {
    "x.use"(%a, %b) : (i32, i32) -> ()
  } else {
    "x.use"(%a) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @chain(
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:     %1 = arith.addi %0, %arg1 : i32
// CHECK-NEXT:     "x.use"(%1) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @chain(%c: i1, %x: i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.addi %a, %x : i32
  scf.if %c {
    "x.use"(%b) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @diamond(
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:     %1 = arith.subi %0, %arg1 : i32
// CHECK-NEXT:     %2 = arith.addi %0, %arg1 : i32
// CHECK-NEXT:     "x.use"(%2, %1) : (i32, i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @diamond(%c: i1, %x: i32) {
  %a = arith.muli %x, %x : i32
  %l = arith.addi %a, %x : i32
  %r = arith.subi %a, %x : i32
  scf.if %c {
    "x.use"(%l, %r) : (i32, i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @used_afterwards(
// CHECK-NEXT:   %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %1 = arith.addi %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:   return
func.func @used_afterwards(%c: i1, %x: i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.addi %x, %x : i32
  scf.if %c {
    "x.use"(%a, %b) : (i32, i32) -> ()
  }
  "x.use"(%a) : (i32) -> ()
  return
}

// -----

// CHECK-LABEL: @reads_stay(
// CHECK-NEXT:   %0 = memref.load %arg2[] : memref<i32>
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %1 = arith.muli %0, %0 : i32
// CHECK-NEXT:     "x.use"(%1) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @reads_stay(%c: i1, %x: i32, %m: memref<i32>) {
  %v = memref.load %m[] : memref<i32>
  %a = arith.muli %v, %v : i32
  scf.if %c {
    "x.use"(%a) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @need_not_be_speculatable(
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %0 = arith.divsi %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @need_not_be_speculatable(%c: i1, %x: i32) {
  %a = arith.divsi %x, %x : i32
  scf.if %c {
    "x.use"(%a) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @innermost(
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     scf.if %arg2 {
// CHECK-NEXT:       %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:       "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @innermost(%c: i1, %x: i32, %d: i1) {
  %a = arith.muli %x, %x : i32
  scf.if %c {
    scf.if %d {
      "x.use"(%a) : (i32) -> ()
    }
  }
  return
}

// -----

// CHECK-LABEL: @inner_condition(
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %0 = arith.trunci %arg1 : i32 to i1
// CHECK-NEXT:     scf.if %0 {
// CHECK-NEXT:       "x.use"(%arg1) : (i32) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @inner_condition(%c: i1, %x: i32) {
  %d = arith.trunci %x : i32 to i1
  scf.if %c {
    scf.if %d {
      "x.use"(%x) : (i32) -> ()
    }
  }
  return
}

// -----

// CHECK-LABEL: @not_into_loops(
// CHECK-NEXT:   %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   scf.for %arg3 = %arg2 to %arg2 step %arg2 {
// CHECK-NEXT:     "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:     scf.if %arg0 {
// CHECK-NEXT:       %1 = arith.addi %arg1, %arg1 : i32
// CHECK-NEXT:       "x.use"(%1) : (i32) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @not_into_loops(%c: i1, %x: i32, %n: index) {
  %a = arith.muli %x, %x : i32
  scf.for %i = %n to %n step %n {
    "x.use"(%a) : (i32) -> ()
    %b = arith.addi %x, %x : i32
    scf.if %c {
      "x.use"(%b) : (i32) -> ()
    }
  }
  return
}

// -----

// CHECK-LABEL: @all_results_count(
// CHECK-NEXT:   %low, %high = arith.mulsi_extended %arg1, %arg1 : i32
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %low_0, %high_1 = arith.mului_extended %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%low_0, %high_1, %low) : (i32, i32, i32) -> ()
// CHECK-NEXT:   } else {
// CHECK-NEXT:     "x.use"(%high) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @all_results_count(%c: i1, %x: i32) {
  %a, %b = arith.mului_extended %x, %x : i32
  %p, %q = arith.mulsi_extended %x, %x : i32
  scf.if %c {
    "x.use"(%a, %b, %p) : (i32, i32, i32) -> ()
  } else {
    "x.use"(%q) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @cases(
// CHECK-NEXT:   scf.index_switch %arg0
// CHECK-NEXT:   case 0 {
// CHECK-NEXT:     %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:     scf.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   default {
// CHECK-NEXT:     %0 = arith.addi %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @cases(%i: index, %x: i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.addi %x, %x : i32
  scf.index_switch %i
  case 0 {
    "x.use"(%a) : (i32) -> ()
    scf.yield
  }
  default {
    "x.use"(%b) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @yielded(
// CHECK-NEXT:   %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:     scf.yield %arg1 : i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     %1 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0 : i32
func.func @yielded(%c: i1, %x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %r = scf.if %c -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
