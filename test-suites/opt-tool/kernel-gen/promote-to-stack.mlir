// RUN: opt-tool %s --promote-buffers-to-stack=max-alloc-size-in-bytes=32 --verify-results | FileCheck %s

// CHECK-LABEL: func @by_size
// CHECK-NEXT: memref.alloca() {alignment = 8 : i64} : memref<4xf64>
// CHECK-NEXT: memref.alloc() : memref<5xf64>
// CHECK-NEXT: memref.alloc(%arg1)
// CHECK-NEXT: memref.rank
// CHECK-NEXT: memref.alloca(%{{.*}}) : memref<?xindex>
func.func @by_size(%any: memref<*xf32>, %n: index) {
  %small = memref.alloc() {alignment = 8} : memref<4xf64>
  %large = memref.alloc() : memref<5xf64>
  %unknown = memref.alloc(%n) : memref<?xi8>
  %rank = memref.rank %any : memref<*xf32>
  %sizes = memref.alloc(%rank) : memref<?xindex>
  return
}

// CHECK-LABEL: func @by_lifetime
// CHECK-NEXT: memref.alloc() : memref<i1>
// CHECK: memref.alloc() : memref<i8>
// CHECK: scf.if
// CHECK-NEXT: memref.alloca() : memref<i16>
// CHECK: scf.for
// CHECK-NEXT: memref.alloca() : memref<i32>
// CHECK-NEXT: memref.alloc() : memref<i64>
// CHECK: scf.while
// CHECK-NEXT: memref.alloc() : memref<f32>
func.func @by_lifetime(%c: i1, %start: memref<i64>) -> memref<*xi8> {
  %freed = memref.alloc() : memref<i1>
  memref.dealloc %freed : memref<i1>
  %returned = memref.alloc() : memref<i8>
  %cast = memref.cast %returned : memref<i8> to memref<*xi8>
  scf.if %c {
    %inner = memref.alloc() : memref<i16>
  }
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %last = scf.for %i = %c1 to %c3 step %c1 iter_args(%old = %start) -> memref<i64> {
    %local = memref.alloc() : memref<i32>
    %carried = memref.alloc() : memref<i64>
    scf.yield %carried : memref<i64>
  }
  %false = arith.constant false
  scf.while : () -> () {
    %repeated = memref.alloc() : memref<f32>
    scf.condition(%false)
  } do {
    scf.yield
  }
  return %cast : memref<*xi8>
}

// CHECK-LABEL: func @in_a_cycle_of_blocks
// CHECK-NOT: alloca
func.func @in_a_cycle_of_blocks(%c: i1) {
  cf.br ^loop
^loop:
  %a = memref.alloc() : memref<i8>
  cf.cond_br %c, ^loop, ^exit
^exit:
  return
}
