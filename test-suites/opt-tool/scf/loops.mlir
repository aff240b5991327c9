// RUN: opt-tool %s --split-input-file --allow-unregistered-dialect --canonicalize | FileCheck %s

// Simplifying loops.

// CHECK-LABEL: @trip_counts(
// CHECK-NEXT:   %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT:   %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT:   scf.for unsigned %arg1 = %c1_i8 to %c-1_i8 step %c1_i8  : i8 {
// CHECK-NEXT:     "x.often"() : () -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   "x.once"(%arg0) : (i8) -> ()
// CHECK-NEXT:   %0 = arith.addi %arg0, %c1_i8 : i8
// CHECK-NEXT:   scf.for %arg1 = %arg0 to %0 step %c1_i8  : i8 {
// CHECK-NEXT:     "x.maybe"() : () -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @trip_counts(%x: i8) {
  %c1 = arith.constant 1 : i8
  %m1 = arith.constant -1 : i8
  scf.for %i = %c1 to %m1 step %c1 : i8 {
    "x.never"() : () -> ()
  }
  scf.for unsigned %i = %c1 to %m1 step %c1 : i8 {
    "x.often"() : () -> ()
  }
  %next = arith.addi %x, %c1 overflow<nsw> : i8
  scf.for %i = %x to %next step %c1 : i8 {
    "x.once"(%i) : (i8) -> ()
  }
  %wrapping = arith.addi %x, %c1 : i8
  scf.for %i = %x to %wrapping step %c1 : i8 {
    "x.maybe"() : () -> ()
  }
  return
}

// -----

// CHECK-LABEL: @carried_values(
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %0 = scf.for %arg2 = %c1 to %arg0 step %c1 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:     %1 = "x.step"(%arg1, %arg3, %arg3) : (i32, i32, i32) -> i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %arg1, %0, %0 : i32, i32, i32
func.func @carried_values(%n: index, %x: i32) -> (i32, i32, i32) {
  %c1 = arith.constant 1 : index
  %r:3 = scf.for %i = %c1 to %n step %c1 iter_args(%same = %x, %a = %x, %b = %x) -> (i32, i32, i32) {
    %v = "x.step"(%same, %a, %b) : (i32, i32, i32) -> i32
    scf.yield %same, %v, %v : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// -----

// CHECK-LABEL: @precise_type_is_carried(
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %0 = scf.for %arg2 = %c1 to %arg0 step %c1 iter_args(%arg3 = %arg1) -> (tensor<4xf32>) {
// CHECK:          tensor.insert
// CHECK:          scf.yield %{{.*}} : tensor<4xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:   return %cast : tensor<?xf32>
func.func @precise_type_is_carried(%n: index, %t: tensor<4xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %loose = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %0 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %loose) -> tensor<?xf32> {
    %x = "x.step"() : () -> f32
    %v = tensor.insert %x into %a[%i] : tensor<?xf32>
    scf.yield %v : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @body_may_change_the_shape(
// CHECK: scf.for {{.*}} -> (tensor<?xf32>)
func.func @body_may_change_the_shape(%n: index, %t: tensor<4xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %loose = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %0 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %loose) -> tensor<?xf32> {
    %v = "x.step"(%a) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %v : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @while_knows_its_test(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %false = arith.constant false
// CHECK-NEXT:   scf.while (%arg2 = %arg0) : (i32) -> () {
// CHECK-NEXT:     %0 = arith.cmpi slt, %arg2, %arg1 : i32
// CHECK-NEXT:     scf.condition(%0)
// CHECK-NEXT:   } do {
// CHECK-NEXT:     %0 = "x.step"(%true, %false) : (i1, i1) -> i32
// CHECK-NEXT:     scf.yield %0 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @while_knows_its_test(%x: i32, %limit: i32) {
  %r:2 = scf.while (%a = %x) : (i32) -> (i32, i1) {
    %c = arith.cmpi slt, %a, %limit : i32
    scf.condition(%c) %a, %c : i32, i1
  } do {
  ^bb0(%b: i32, %held: i1):
    %opposite = arith.cmpi sge, %b, %limit : i32
    %v = "x.step"(%held, %opposite) : (i1, i1) -> i32
    scf.yield %v : i32
  }
  return
}

// -----

// CHECK-LABEL: @while_arguments_align(
// CHECK-NEXT:   %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, f32) -> (i32, f32) {
// CHECK-NEXT:     %1 = "x.test"() : () -> i1
// CHECK-NEXT:     scf.condition(%1) %arg2, %arg3 : i32, f32
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%arg2: i32, %arg3: f32):
// CHECK-NEXT:     %1:2 = "x.step"(%arg3, %arg2) : (f32, i32) -> (i32, f32)
// CHECK-NEXT:     scf.yield %1#0, %1#1 : i32, f32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0#1, %0#0 : f32, i32
func.func @while_arguments_align(%x: i32, %y: f32) -> (f32, i32) {
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, f32) -> (f32, i32) {
    %c = "x.test"() : () -> i1
    scf.condition(%c) %b, %a : f32, i32
  } do {
  ^bb0(%p: f32, %q: i32):
    %v:2 = "x.step"(%p, %q) : (f32, i32) -> (i32, f32)
    scf.yield %v#0, %v#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}

// -----

// CHECK-LABEL: @guarded_work_moves_to_the_body(
// CHECK-NEXT:   %0 = scf.while : () -> i32 {
// CHECK-NEXT:     %1:2 = "x.test"() : () -> (i1, i32)
// CHECK-NEXT:     scf.condition(%1#0) %1#1 : i32
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%arg1: i32):
// CHECK-NEXT:     %1 = "x.work"(%arg1) : (i32) -> i32
// CHECK-NEXT:     "x.use"(%1) : (i32) -> ()
// CHECK-NEXT:     scf.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   return %arg0 : i32
func.func @guarded_work_moves_to_the_body(%x: i32) -> i32 {
  %0 = scf.while : () -> i32 {
    %c, %v = "x.test"() : () -> (i1, i32)
    %r = scf.if %c -> i32 {
      %w = "x.work"(%v) : (i32) -> i32
      scf.yield %w : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%c) %r : i32
  } do {
  ^bb0(%a: i32):
    "x.use"(%a) : (i32) -> ()
    scf.yield
  }
  return %0 : i32
}

// -----

// CHECK-LABEL: @parallel_nest(
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   scf.parallel (%arg1, %arg2) = (%c0, %c1) to (%arg0, %arg0) step (%c1, %c1) {
// CHECK-NEXT:     "x.use"(%arg1, %c0, %arg2) : (index, index, index) -> ()
// CHECK-NEXT:     scf.reduce
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @parallel_nest(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %c1) step (%c1, %c1) {
    scf.parallel (%k) = (%c1) to (%n) step (%c1) {
      "x.use"(%i, %j, %k) : (index, index, index) -> ()
    }
  }
  return
}

// -----

// CHECK-LABEL: @forall_once(
// CHECK-NEXT:   %inserted_slice = tensor.insert_slice %arg1 into %arg0[2] [1] [1] : tensor<1xf32> into tensor<4xf32>
// CHECK-NEXT:   return %arg0, %inserted_slice : tensor<4xf32>, tensor<4xf32>
func.func @forall_once(%t: tensor<4xf32>, %one: tensor<1xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c3 = arith.constant 3 : index
  %r:2 = scf.forall (%i) = (2) to (%c3) step (1) shared_outs(%idle = %t, %o = %t) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}

// -----

// The distance between the bounds is beyond the signed range, but the loop does run.
// CHECK-LABEL: @long_way(
// CHECK: scf.for
func.func @long_way() {
  %from = arith.constant -100 : i8
  %to = arith.constant 100 : i8
  %c1 = arith.constant 1 : i8
  scf.for %i = %from to %to step %c1 : i8 {
    "x.often"() : () -> ()
  }
  return
}
