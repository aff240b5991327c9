// RUN: opt-tool %s --copy-cleanup --verify-results 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=VERIFIED < %t
// VERIFIED: checked 3 of 3 changed functions: no difference

#same = affine_map<(i, j) -> (i, j)>
#turned = affine_map<(i, j) -> (j, i)>

// CHECK-LABEL: func @chain_of_copies
// CHECK-NEXT: memref.load %arg0[]
// CHECK-NEXT: memref.store
// CHECK-NEXT: return
func.func @chain_of_copies(%in: memref<i8>, %x: i8) -> i8 {
  %a = memref.alloc() : memref<i8>
  %b = memref.alloc() : memref<i8>
  memref.copy %in, %a : memref<i8> to memref<i8>
  memref.copy %a, %b : memref<i8> to memref<i8>
  %y = memref.load %b[] : memref<i8>
  memref.store %x, %in[] : memref<i8>
  memref.dealloc %a : memref<i8>
  memref.dealloc %b : memref<i8>
  return %y : i8
}

// CHECK-LABEL: func @source_changes_later_in_a_loop
// CHECK: memref.copy
func.func @source_changes_later_in_a_loop(%in: memref<i8>, %n: index) {
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<i8>
  memref.copy %in, %a : memref<i8> to memref<i8>
  scf.for %i = %c1 to %n step %c1 {
    %x = memref.load %a[] : memref<i8>
    %y = arith.addi %x, %x : i8
    memref.store %y, %in[] : memref<i8>
  }
  return
}

// CHECK-LABEL: func @source_is_freed
// CHECK: memref.copy
func.func @source_is_freed(%x: i8) -> i8 {
  %a = memref.alloc() : memref<i8>
  %b = memref.alloc() : memref<i8>
  memref.store %x, %a[] : memref<i8>
  memref.copy %a, %b : memref<i8> to memref<i8>
  memref.dealloc %a : memref<i8>
  %y = memref.load %b[] : memref<i8>
  return %y : i8
}

func.func private @unknown()

// CHECK-LABEL: func @a_call_may_write_the_source
// CHECK: memref.copy
func.func @a_call_may_write_the_source(%in: memref<i8>) -> i8 {
  %a = memref.alloc() : memref<i8>
  memref.copy %in, %a : memref<i8> to memref<i8>
  call @unknown() : () -> ()
  %y = memref.load %a[] : memref<i8>
  return %y : i8
}

// CHECK-LABEL: func @negate_in_place
// CHECK-NEXT: linalg.generic {{.*}} ins(%arg0 : memref<2x2xf32>) outs(%arg0 : memref<2x2xf32>)
// CHECK-NOT: memref.
func.func @negate_in_place(%io: memref<2x2xf32>) {
  %a = memref.alloc() : memref<2x2xf32>
  linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%io : memref<2x2xf32>) outs(%a : memref<2x2xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  }
  memref.copy %a, %io : memref<2x2xf32> to memref<2x2xf32>
  memref.dealloc %a : memref<2x2xf32>
  return
}

// CHECK-LABEL: func @no_transpose_in_place
// CHECK: memref.copy
func.func @no_transpose_in_place(%io: memref<2x2xf32>) {
  %a = memref.alloc() : memref<2x2xf32>
  linalg.generic {indexing_maps = [#turned, #same], iterator_types = ["parallel", "parallel"]}
      ins(%io : memref<2x2xf32>) outs(%a : memref<2x2xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  }
  memref.copy %a, %io : memref<2x2xf32> to memref<2x2xf32>
  return
}

// CHECK-LABEL: func @transpose_into_a_new_buffer
// CHECK-NEXT: %[[RESULT:.*]] = memref.alloc
// CHECK-NEXT: linalg.generic {{.*}} outs(%[[RESULT]] :
// CHECK-NOT: memref.
func.func @transpose_into_a_new_buffer(%in: memref<2x2xf32>) -> memref<2x2xf32> {
  %a = memref.alloc() : memref<2x2xf32>
  %result = memref.alloc() : memref<2x2xf32>
  linalg.generic {indexing_maps = [#turned, #same], iterator_types = ["parallel", "parallel"]}
      ins(%in : memref<2x2xf32>) outs(%a : memref<2x2xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  }
  memref.copy %a, %result : memref<2x2xf32> to memref<2x2xf32>
  return %result : memref<2x2xf32>
}
