// RUN: opt-tool %s --empty-tensor-to-alloc-tensor --computeop-and-func-bufferize --verify-results -o %t.half
// RUN: FileCheck %s --check-prefix=HALF < %t.half
// RUN: opt-tool %t.half --canonicalize --kernelgen-final-bufferize --verify-results -o %t.out
// RUN: opt-tool %s --kernelgen-final-bufferize --buffer-deallocation --verify-results 2> %t \
// RUN:   | FileCheck %s --implicit-check-not=tensor
// RUN: FileCheck %s --check-prefix=VERIFIED < %t
// VERIFIED: checked 12 of 12 changed functions: no difference

// One global serves equal constants.
// CHECK: memref.global "private" constant @__constant_2xi32_0 : memref<2xi32> = dense<[5, 6]>
// CHECK-NEXT: memref.global "private" constant @__constant_2xi32 : memref<2xi32> = dense<[3, 4]>
// CHECK-NEXT: func @constants
func.func @constants(%c: i1, %x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %a = arith.constant dense<[3, 4]> : tensor<2xi32>
  %b = arith.constant dense<[5, 6]> : tensor<2xi32>
  %again = arith.constant dense<[3, 4]> : tensor<2xi32>
  %either = arith.select %c, %a, %b : tensor<2xi32>
  %c1 = arith.constant 1 : index
  %changed = tensor.insert %x into %again[%c1] : tensor<2xi32>
  return %either, %changed : tensor<2xi32>, tensor<2xi32>
}

// The total is read, so it is copied. The doubles are not.
// HALF-LABEL: func @generic(%arg0: memref<?x3xi32>, %arg1: memref<3xi32>)
// HALF: bufferization.to_tensor %arg0 restrict
// HALF: tensor.dim
// HALF: memref.copy %arg1
// HALF-NOT: memref.copy
// HALF: linalg.generic {{.*}} ins(%arg0 : memref<?x3xi32>)
func.func @generic(%in: tensor<?x3xi32>, %start: tensor<3xi32>) -> (tensor<3xi32>, tensor<?x3xi32>, tensor<3xi32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %in, %c0 : tensor<?x3xi32>
  %empty = tensor.empty(%n) : tensor<?x3xi32>
  %both:2 = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["reduction", "parallel"]
  } ins(%in : tensor<?x3xi32>) outs(%start, %empty : tensor<3xi32>, tensor<?x3xi32>) {
  ^bb0(%x: i32, %total: i32, %out: i32):
    %sum = arith.addi %x, %total : i32
    %twice = arith.addi %x, %x : i32
    linalg.yield %sum, %twice : i32, i32
  } -> (tensor<3xi32>, tensor<?x3xi32>)
  return %both#0, %both#1, %start : tensor<3xi32>, tensor<?x3xi32>, tensor<3xi32>
}

// CHECK-LABEL: func @made
// CHECK: linalg.index 1
func.func @made(%x: index, %count: i2) -> (tensor<2x1xindex>, tensor<?xindex>, tensor<2x?xindex>) {
  %n = arith.index_castui %count : i2 to index
  %listed = tensor.from_elements %x, %n : tensor<2x1xindex>
  %splat = tensor.splat %x[%n] : tensor<?xindex>
  %generated = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %element = tensor.extract %splat[%j] : tensor<?xindex>
    %sum = arith.addi %element, %i : index
    tensor.yield %sum : index
  } : tensor<2x?xindex>
  return %listed, %splat, %generated : tensor<2x1xindex>, tensor<?xindex>, tensor<2x?xindex>
}

// CHECK-LABEL: func @slices
// CHECK: memref.subview %arg0[1, %{{.*}}] [1, 2] [1, 2] : memref<3x5xf32> to memref<2xf32, strided<[2], offset: ?>>
func.func @slices(%in: tensor<3x5xf32>, %which: i1) -> (tensor<2xf32>, tensor<3x5xf32>) {
  %at = arith.index_castui %which : i1 to index
  %part = tensor.extract_slice %in[1, %at] [1, 2] [1, 2] : tensor<3x5xf32> to tensor<2xf32>
  %whole = tensor.insert_slice %part into %in[0, 4] [2, 1] [2, 1] : tensor<2xf32> into tensor<3x5xf32>
  return %part, %whole : tensor<2xf32>, tensor<3x5xf32>
}

// CHECK-LABEL: func @views
// CHECK-NEXT: memref.collapse_shape
// CHECK-NEXT: memref.expand_shape
// CHECK: memref.reshape
// CHECK: memref.cast
// CHECK: memref.rank
func.func @views(%in: tensor<2x3xi8>, %any: tensor<*xi8>) -> (tensor<*xi8>, index) {
  %flat = tensor.collapse_shape %in [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %deep = tensor.expand_shape %flat [[0, 1, 2]] output_shape [3, 1, 2] : tensor<6xi8> into tensor<3x1x2xi8>
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %sizes = tensor.from_elements %c1, %c6 : tensor<2xindex>
  %row = tensor.reshape %deep(%sizes) : (tensor<3x1x2xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  %cast = tensor.cast %row : tensor<?x?xi8> to tensor<*xi8>
  %rank = tensor.rank %any : tensor<*xi8>
  return %cast, %rank : tensor<*xi8>, index
}

// HALF-LABEL: func @control_flow
// HALF: scf.for {{.*}} -> (memref<2xi32>)
// HALF: ^bb1(%{{.*}}: memref<2xi32>)
func.func @control_flow(%in: tensor<2xi32>, %c: i1, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %filled = scf.for %i = %c0 to %c2 step %c1 iter_args(%so_far = %in) -> tensor<2xi32> {
    %next = scf.if %c -> tensor<2xi32> {
      %both:2 = func.call @constants(%c, %x) : (i1, i32) -> (tensor<2xi32>, tensor<2xi32>)
      scf.yield %both#1 : tensor<2xi32>
    } else {
      %changed = tensor.insert %x into %so_far[%i] : tensor<2xi32>
      scf.yield %changed : tensor<2xi32>
    }
    scf.yield %next : tensor<2xi32>
  }
  cf.br ^end(%filled : tensor<2xi32>)
^end(%result: tensor<2xi32>):
  return %result : tensor<2xi32>
}

// The callee writes no argument, so what the loop carries can be copied.
// CHECK-LABEL: func @carried_through_a_call
// CHECK: bufferization.clone %arg0
func.func @carried_through_a_call(%in: tensor<2xi32>, %c: i1, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %c1 step %c1 iter_args(%so_far = %in) -> tensor<2xi32> {
    %next = func.call @control_flow(%so_far, %c, %x) : (tensor<2xi32>, i1, i32) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %last : tensor<2xi32>
}

// Without `restrict` and `read_only`, either side may be written, so each gets a copy.
// CHECK-LABEL: func @written_on_both_sides
// CHECK-COUNT-3: memref.copy
func.func @written_on_both_sides(%buffer: memref<i8>, %in: tensor<i8>, %x: i8) -> (tensor<i8>, tensor<i8>) {
  %before = bufferization.to_tensor %buffer : memref<i8> to tensor<i8>
  memref.store %x, %buffer[] : memref<i8>
  %scratch = bufferization.to_buffer %in : tensor<i8> to memref<i8>
  memref.store %x, %scratch[] : memref<i8>
  %same = bufferization.alloc_tensor() copy(%in) : tensor<i8>
  return %before, %same : tensor<i8>, tensor<i8>
}
