// RUN: opt-tool %s --buffer-deallocation --verify-results 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=VERIFIED < %t
// VERIFIED: checked 8 of 8 changed functions: no difference

// CHECK-LABEL: func @after_the_last_view
// CHECK-NEXT: %[[A:.*]] = memref.alloc()
// CHECK-NEXT: %[[UNUSED:.*]] = memref.alloc()
// CHECK-NEXT: memref.dealloc %[[UNUSED]]
// CHECK: memref.load
// CHECK-NEXT: memref.dealloc %[[A]]
// CHECK-NEXT: arith.addf
func.func @after_the_last_view(%in: memref<4xf32>) -> f32 {
  %a = memref.alloc() : memref<4xf32>
  %unused = memref.alloc() : memref<i8>
  memref.copy %in, %a : memref<4xf32> to memref<4xf32>
  %view = memref.subview %a[2] [1] [1] : memref<4xf32> to memref<f32, strided<[], offset: 2>>
  %x = memref.load %view[] : memref<f32, strided<[], offset: 2>>
  %y = arith.addf %x, %x : f32
  return %y : f32
}

// CHECK-LABEL: func @returned_or_freed_by_the_program
// CHECK-NOT: clone
// CHECK: memref.dealloc
// CHECK-NOT: memref.dealloc
// CHECK-NOT: clone
func.func @returned_or_freed_by_the_program(%x: i32) -> memref<*xi32> {
  %own = memref.alloc() : memref<i32>
  %kept = memref.alloc() : memref<i32>
  %stack = memref.alloca() : memref<i32>
  memref.store %x, %own[] : memref<i32>
  memref.copy %own, %kept : memref<i32> to memref<i32>
  memref.dealloc %own : memref<i32>
  %cast = memref.cast %kept : memref<i32> to memref<*xi32>
  return %cast : memref<*xi32>
}

// Both buffers outlive the choice, so writes through it reach them.
// CHECK-LABEL: func @borrowed_by_a_choice
// CHECK-NOT: clone
// CHECK: memref.load
// CHECK-COUNT-2: memref.dealloc
func.func @borrowed_by_a_choice(%c: i1, %x: i32) -> i32 {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %zero = arith.constant 0 : i32
  memref.store %zero, %a[] : memref<i32>
  %either = scf.if %c -> memref<i32> {
    scf.yield %a : memref<i32>
  } else {
    scf.yield %b : memref<i32>
  }
  memref.store %x, %either[] : memref<i32>
  %y = memref.load %a[] : memref<i32>
  return %y : i32
}

// CHECK-LABEL: func @carried_round_a_loop
// CHECK-NEXT: arith.constant
// CHECK: %[[FIRST:.*]] = bufferization.clone %arg0
// CHECK-NEXT: %[[LAST:.*]] = scf.for {{.*}} iter_args(%[[OLD:.*]] = %[[FIRST]])
// CHECK-NEXT: memref.load %[[OLD]]
// CHECK-NEXT: memref.dealloc %[[OLD]]
// CHECK: %[[NEW:.*]] = memref.alloc()
// CHECK: %[[NEXT:.*]] = bufferization.clone %[[NEW]]
// CHECK-NEXT: memref.dealloc %[[NEW]]
// CHECK-NEXT: scf.yield %[[NEXT]]
// CHECK: memref.load %[[LAST]]
// CHECK-NEXT: memref.dealloc %[[LAST]]
func.func @carried_round_a_loop(%start: memref<i32>, %count: i2) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.index_castui %count : i2 to index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %start) -> memref<i32> {
    %x = memref.load %old[] : memref<i32>
    %y = arith.muli %x, %x : i32
    %new = memref.alloc() : memref<i32>
    memref.store %y, %new[] : memref<i32>
    scf.yield %new : memref<i32>
  }
  %result = memref.load %last[] : memref<i32>
  return %result : i32
}

// CHECK-LABEL: func @one_side_needs_it
// CHECK: cf.cond_br %arg0, ^[[USE:.*]], ^[[EDGE:.*]]{{$}}
// CHECK: ^[[EDGE]]:
// CHECK-NEXT: memref.dealloc
// CHECK: ^[[USE]]:
// CHECK-NEXT: memref.load
// CHECK-NEXT: memref.dealloc
func.func @one_side_needs_it(%c: i1, %x: i32) -> i32 {
  %a = memref.alloc() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  cf.cond_br %c, ^use, ^join(%x : i32)
^use:
  %y = memref.load %a[] : memref<i32>
  cf.br ^join(%y : i32)
^join(%result: i32):
  return %result : i32
}

// The copy is made only on the edge that needs it.
// CHECK-LABEL: func @block_argument
// CHECK: cf.cond_br %arg0, ^{{bb.}}, ^[[EDGE:bb.]]{{$}}
// CHECK: ^[[EDGE]]:
// CHECK-NEXT: bufferization.clone %arg1
// CHECK: ^{{bb.}}(%[[MERGE:.*]]: memref<i32>):
// CHECK-NEXT: memref.load %[[MERGE]]
// CHECK-NEXT: memref.dealloc %[[MERGE]]
func.func @block_argument(%c: i1, %in: memref<i32>, %x: i32) -> i32 {
  cf.cond_br %c, ^new, ^join(%in : memref<i32>)
^new:
  %a = memref.alloc() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  cf.br ^join(%a : memref<i32>)
^join(%either: memref<i32>):
  %y = memref.load %either[] : memref<i32>
  return %y : i32
}

// CHECK-LABEL: func @frees_what_a_callee_gives
// CHECK-NEXT: %[[NEW:.*]] = call @either_of_two
// CHECK-NEXT: %[[SAME:.*]] = call @identity
// CHECK-NEXT: memref.load %[[SAME]]
// CHECK-NEXT: memref.dealloc %[[NEW]]
// CHECK-NEXT: return
func.func @frees_what_a_callee_gives(%c: i1, %x: i32) -> i32 {
  %new = call @either_of_two(%c, %x) : (i1, i32) -> memref<i32>
  %same = call @identity(%new) : (memref<i32>) -> memref<i32>
  %y = memref.load %same[] : memref<i32>
  return %y : i32
}

// CHECK-LABEL: func @either_of_two
// CHECK: %[[COPY:.*]] = bufferization.clone
// CHECK-COUNT-2: memref.dealloc
// CHECK-NEXT: return %[[COPY]]
func.func @either_of_two(%c: i1, %x: i32) -> memref<i32> {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %one = arith.constant 1 : i32
  memref.store %x, %a[] : memref<i32>
  memref.store %one, %b[] : memref<i32>
  %either = arith.select %c, %a, %b : memref<i32>
  return %either : memref<i32>
}

func.func @identity(%a: memref<i32>) -> memref<i32> {
  return %a : memref<i32>
}

// CHECK-LABEL: func @given_to_a_callee_that_frees
// CHECK-NOT: dealloc
// CHECK: return
func.func @given_to_a_callee_that_frees() {
  %a = memref.alloc() : memref<i32>
  call @consume(%a) : (memref<i32>) -> ()
  return
}

func.func @consume(%a: memref<i32>) {
  memref.dealloc %a : memref<i32>
  return
}

// CHECK-LABEL: func @through_the_framework
// CHECK: memref.load
// CHECK-NEXT: tf_framework.dealloc(%arg0,
func.func @through_the_framework(%ctx: !tf_framework.op_kernel_context, %x: f64) -> f64 {
  %a = tf_framework.alloc(%ctx) : memref<f64>
  memref.store %x, %a[] : memref<f64>
  %y = memref.load %a[] : memref<f64>
  return %y : f64
}

// CHECK-LABEL: func @out_of_sight
// CHECK-NOT: dealloc
func.func @out_of_sight(%box: memref<memref<i32>>) {
  %a = memref.alloc() : memref<i32>
  memref.store %a, %box[] : memref<memref<i32>>
  return
}
