// RUN: opt-tool %s --split-input-file --allow-unregistered-dialect --loop-invariant-code-motion | FileCheck %s

// Pure ops that do not depend on a loop leave it.

// CHECK-LABEL: @chain(
// CHECK-NEXT:   %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   %1 = arith.addi %0, %arg1 : i32
// CHECK-NEXT:   scf.for %arg2 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:     "x.use"(%1) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @chain(%n: index, %x: i32) {
  scf.for %i = %n to %n step %n {
    %a = arith.muli %x, %x : i32
    %b = arith.addi %a, %x : i32
    "x.use"(%b) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @as_far_as_operands_allow(
// CHECK-NEXT:   %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   scf.for %arg2 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:     %1 = arith.addi %arg2, %arg0 : index
// CHECK-NEXT:     scf.for %arg3 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:       %2 = arith.addi %1, %arg3 : index
// CHECK-NEXT:       "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:       "x.use"(%2) : (index) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @as_far_as_operands_allow(%n: index, %x: i32) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %a = arith.muli %x, %x : i32
      %b = arith.addi %i, %n : index
      %d = arith.addi %b, %j : index
      "x.use"(%a) : (i32) -> ()
      "x.use"(%d) : (index) -> ()
    }
  }
  return
}

// -----

// CHECK-LABEL: @division_needs_a_safe_divisor(
// CHECK-NEXT:   %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:   %c-1_i32 = arith.constant -1 : i32
// CHECK-NEXT:   %0 = arith.divsi %arg1, %c2_i32 : i32
// CHECK-NEXT:   %1 = arith.divui %arg1, %c-1_i32 : i32
// CHECK-NEXT:   scf.for %arg2 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:     %2 = arith.divsi %arg1, %c-1_i32 : i32
// CHECK-NEXT:     %3 = arith.divui %arg1, %arg1 : i32
// CHECK-NEXT:     "x.use"(%0, %2, %1, %3) : (i32, i32, i32, i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @division_needs_a_safe_divisor(%n: index, %x: i32) {
  %c2 = arith.constant 2 : i32
  %m1 = arith.constant -1 : i32
  scf.for %i = %n to %n step %n {
    %a = arith.divsi %x, %c2 : i32
    %b = arith.divsi %x, %m1 : i32
    %d = arith.divui %x, %m1 : i32
    %e = arith.divui %x, %x : i32
    "x.use"(%a, %b, %d, %e) : (i32, i32, i32, i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @reads_stay(
// CHECK-NEXT:   %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   scf.for %arg3 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:     %1 = memref.load %arg2[] : memref<i32>
// CHECK-NEXT:     "x.use"(%1, %0) : (i32, i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @reads_stay(%n: index, %x: i32, %m: memref<i32>) {
  scf.for %i = %n to %n step %n {
    %v = memref.load %m[] : memref<i32>
    %a = arith.muli %x, %x : i32
    "x.use"(%v, %a) : (i32, i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @whole_conditional(
// CHECK-NEXT:   %0 = scf.if %arg2 -> (i32) {
// CHECK-NEXT:     %1 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     scf.yield %arg1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.for %arg3 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:     "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @whole_conditional(%n: index, %x: i32, %c: i1) {
  scf.for %i = %n to %n step %n {
    %r = scf.if %c -> i32 {
      %a = arith.muli %x, %x : i32
      scf.yield %a : i32
    } else {
      scf.yield %x : i32
    }
    "x.use"(%r) : (i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: @conditional_that_captures_the_variable(
// CHECK-NEXT:   %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   scf.for %arg3 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:     scf.if %arg2 {
// CHECK-NEXT:       %1 = arith.addi %arg3, %arg3 : index
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @conditional_that_captures_the_variable(%n: index, %x: i32, %c: i1) {
  scf.for %i = %n to %n step %n {
    %a = arith.muli %x, %x : i32
    scf.if %c {
      %b = arith.addi %i, %i : index
    }
  }
  return
}

// -----

// CHECK-LABEL: @inner_loop_only_if_it_surely_ends(
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   scf.for %arg2 = %arg0 to %arg0 step %c1 {
// CHECK-NEXT:     %0 = arith.addi %arg2, %arg2 : index
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.for %arg2 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:     scf.for %arg3 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:       %0 = arith.muli %arg3, %arg3 : index
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @inner_loop_only_if_it_surely_ends(%n: index, %x: i32) {
  %c1 = arith.constant 1 : index
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %c1 {
      %a = arith.addi %j, %j : index
    }
    scf.for %j = %n to %n step %n {
      %a = arith.muli %j, %j : index
    }
  }
  return
}

// -----

// CHECK-LABEL: @carried_value_varies(
// CHECK-NEXT:   %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   %1 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:     %2 = arith.addi %arg3, %0 : i32
// CHECK-NEXT:     scf.yield %2 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @carried_value_varies(%n: index, %x: i32) {
  %r = scf.for %i = %n to %n step %n iter_args(%v = %x) -> i32 {
    %a = arith.muli %x, %x : i32
    %b = arith.addi %v, %a : i32
    scf.yield %b : i32
  }
  return
}

// -----

// CHECK-LABEL: @both_regions_of_while(
// CHECK-NEXT:   %0 = arith.cmpi ult, %arg0, %arg0 : index
// CHECK-NEXT:   %1 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   scf.while : () -> () {
// CHECK-NEXT:     scf.condition(%0)
// CHECK-NEXT:   } do {
// CHECK-NEXT:     "x.use"(%1) : (i32) -> ()
// CHECK-NEXT:     scf.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @both_regions_of_while(%n: index, %x: i32) {
  scf.while : () -> () {
    %c = arith.cmpi ult, %n, %n : index
    scf.condition(%c)
  } do {
    %a = arith.muli %x, %x : i32
    "x.use"(%a) : (i32) -> ()
    scf.yield
  }
  return
}

// -----

// CHECK-LABEL: @parallel_loops(
// CHECK-NEXT:   %0 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   scf.parallel (%arg2) = (%arg0) to (%arg0) step (%arg0) {
// CHECK-NEXT:     scf.forall (%arg3) in (8) {
// CHECK-NEXT:       "x.use"(%0) : (i32) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.reduce
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @parallel_loops(%n: index, %x: i32) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.forall (%j) in (8) {
      %a = arith.muli %x, %x : i32
      "x.use"(%a) : (i32) -> ()
    }
  }
  return
}
