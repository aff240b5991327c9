// RUN: opt-tool %s --buffer-reuse | FileCheck %s

#same = affine_map<(i, j) -> (i, j)>
#turned = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>

// Only the first input is read in step. The context is not counted.
// CHECK-LABEL: func @in_step
// CHECK: memref.alloc() {reuse_input_candidates = [0 : i32], reuse_output = 1 : i32}
func.func @in_step(%ctx: !tf_framework.op_kernel_context, %a: memref<3x3xf16>, %b: memref<3x3xf16>, %c: memref<3x3xf16>, %k: i1)
    -> (i1, memref<3x3xf16>) attributes {tf_entry} {
  %view = memref.transpose %c (i, j) -> (j, i) : memref<3x3xf16> to memref<3x3xf16, strided<[1, 3]>>
  %new = memref.alloc() : memref<3x3xf16>
  linalg.generic {indexing_maps = [#same, #turned, #same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b, %view : memref<3x3xf16>, memref<3x3xf16>, memref<3x3xf16, strided<[1, 3]>>) outs(%new : memref<3x3xf16>) {
  ^bb0(%x: f16, %y: f16, %z: f16, %out: f16):
    %sum = math.fma %x, %y, %z : f16
    linalg.yield %sum : f16
  }
  return %k, %new : i1, memref<3x3xf16>
}

// The row is read again after the total has been written. The matrix has as many elements only if it has one column.
// CHECK-LABEL: func @reduction
// CHECK: {reuse_input_candidates = [1 : i32], reuse_output = -1 : i32}
func.func @reduction(%row: memref<?xf32>, %matrix: memref<?x?xf32>, %n: index) attributes {tf_entry} {
  %new = memref.alloc(%n) : memref<?xf32>
  linalg.generic {indexing_maps = [#row, #same, #row], iterator_types = ["parallel", "reduction"]}
      ins(%row, %matrix : memref<?xf32>, memref<?x?xf32>) outs(%new : memref<?xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %sum = arith.addf %x, %y : f32
    linalg.yield %sum : f32
  }
  return
}

// CHECK-LABEL: func @read_again_by_a_loop
// CHECK: reuse_input_candidates = [1 : i32]
func.func @read_again_by_a_loop(%inside: memref<i8>, %before: memref<i8>, %after: memref<i8>, %n: index) attributes {tf_entry} {
  %c1 = arith.constant 1 : index
  %first = memref.load %before[] : memref<i8>
  scf.for %i = %c1 to %n step %c1 {
    %x = memref.load %inside[] : memref<i8>
    %new = memref.alloc() : memref<i8>
    memref.store %x, %new[] : memref<i8>
  }
  %last = memref.load %after[] : memref<i8>
  return
}

// CHECK-LABEL: func @read_again_by_a_branch
// CHECK: reuse_input_candidates = []
func.func @read_again_by_a_branch(%in: memref<i8>, %c: i1) attributes {tf_entry} {
  cf.br ^loop
^loop:
  %x = memref.load %in[] : memref<i8>
  %new = memref.alloc() : memref<i8>
  memref.store %x, %new[] : memref<i8>
  cf.cond_br %c, ^loop, ^exit
^exit:
  return
}

// CHECK-LABEL: func @no_entry
// CHECK-NOT: reuse
func.func @no_entry(%in: memref<i8>) -> memref<i8> {
  %new = memref.alloc() : memref<i8>
  return %new : memref<i8>
}
