// RUN: opt-tool %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// Simplifying scf.if, scf.index_switch and scf.execute_region.

// CHECK-LABEL: @opposite_conditions_merge(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     "x.first"(%true) : (i1) -> ()
// CHECK-NEXT:   } else {
// CHECK-NEXT:     "x.second"() : () -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @opposite_conditions_merge(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    "x.first"(%c) : (i1) -> ()
  }
  scf.if %not {
    "x.second"() : () -> ()
  }
  return
}

// -----

// CHECK-LABEL: @nested_conditions_join(
// CHECK-NEXT:   %0 = arith.andi %arg0, %arg1 : i1
// CHECK-NEXT:   scf.if %0 {
// CHECK-NEXT:     "x.work"() : () -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @nested_conditions_join(%a: i1, %b: i1) {
  scf.if %a {
    scf.if %b {
      "x.work"() : () -> ()
    } else {
    }
  }
  return
}

// -----

// CHECK-LABEL: @results_leave(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT:   %1 = arith.xori %arg0, %true : i1
// CHECK-NEXT:   %2 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:     %3 = "x.make"() : () -> i32
// CHECK-NEXT:     scf.yield %3 : i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     scf.yield %arg1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0, %1, %2, %2 : i32, i1, i32, i32
func.func @results_leave(%c: i1, %x: i32, %y: i32) -> (i32, i1, i32, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %r:5 = scf.if %c -> (i32, i1, i32, i32, i32) {
    %v = "x.make"() : () -> i32
    scf.yield %x, %false, %v, %v, %v : i32, i1, i32, i32, i32
  } else {
    scf.yield %y, %true, %x, %x, %y : i32, i1, i32, i32, i32
  }
  return %r#0, %r#1, %r#2, %r#3 : i32, i1, i32, i32
}

// -----

// CHECK-LABEL: @constant_case(
// CHECK-NEXT:   return %arg0 : i32
func.func @constant_case(%x: i32, %y: i32) -> i32 {
  %c7 = arith.constant 7 : index
  %0 = scf.index_switch %c7 -> i32
  case 7 {
    scf.yield %x : i32
  }
  default {
    scf.yield %y : i32
  }
  return %0 : i32
}

// -----

// CHECK-LABEL: @blocks_join_the_function(
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   %0 = "x.make"() : () -> i32
// CHECK-NEXT:   cf.br ^bb2(%0 : i32)
// CHECK-NEXT: ^bb2(%1: i32):
// CHECK-NEXT:   return %1 : i32
func.func @blocks_join_the_function(%c: i1, %x: i32) -> i32 {
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^a, ^b
  ^a:
    %v = "x.make"() : () -> i32
    scf.yield %v : i32
  ^b:
    scf.yield %x : i32
  }
  return %0 : i32
}
