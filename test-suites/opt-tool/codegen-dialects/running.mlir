// RUN: opt-tool %s --run --entry indices | FileCheck %s --check-prefix=INDICES
// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s --check-prefix=FOLDED
// RUN: opt-tool %s --run --entry numbers | FileCheck %s --check-prefix=NUMBERS
// RUN: opt-tool %s --run --entry product | FileCheck %s --check-prefix=PRODUCT
// RUN: opt-tool %s --run --entry overlapping | FileCheck %s --check-prefix=OVERLAP
// RUN: not opt-tool %s --run --entry disagreeing 2>&1 | FileCheck %s --check-prefix=SIZES
// RUN: opt-tool %s --run --entry compiled | FileCheck %s --check-prefix=COMPILED

// INDICES: -4
// INDICES-NEXT: -7
// INDICES-NEXT: 2
// FOLDED-LABEL: func @indices
// FOLDED-NOT: affine.
// FOLDED: return
func.func @indices() -> (index, index, index) {
  %i = arith.constant -7 : index
  %0 = affine.apply affine_map<(d) -> (d floordiv 2)>(%i)
  %1 = affine.min affine_map<(d)[s] -> (d, s)>(%i)[%0]
  %2 = affine.max affine_map<(d) -> (d, d mod 3)>(%i)
  return %0, %1, %2 : index, index, index
}

// NUMBERS: -7.0
// NUMBERS-NEXT: 25.0
// NUMBERS-NEXT: true
func.func @numbers() -> (f32, f32, i1) {
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %square = complex.mul %z, %z : complex<f32>
  %real = complex.re %square : complex<f32>
  %size = complex.abs %square : complex<f32>
  %differ = complex.neq %z, %square : complex<f32>
  return %real, %size, %differ : f32, f32, i1
}

// PRODUCT: [18, 40]
func.func @product() -> tensor<2xi32> {
  %matrix = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %vector = arith.constant dense<[5, 6]> : tensor<2xi32>
  %ones = arith.constant dense<1> : tensor<2xi32>
  %0 = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%matrix, %vector : tensor<2x2xi32>, tensor<2xi32>) outs(%ones : tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32, %total: i32):
    %term = arith.muli %a, %b : i32
    %sum = arith.addi %total, %term : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// Reversing in place reads what has already been written.
// OVERLAP: [3, 2, 3]
func.func @overlapping() -> tensor<3xi8> {
  %numbers = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %buffer = bufferization.to_buffer %numbers : tensor<3xi8> to memref<3xi8>
  linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%buffer : memref<3xi8>) outs(%buffer : memref<3xi8>) {
  ^bb0(%x: i8, %out: i8):
    linalg.yield %x : i8
  }
  %0 = bufferization.to_tensor %buffer : memref<3xi8> to tensor<3xi8>
  return %0 : tensor<3xi8>
}

// SIZES: 'linalg.generic' op has undefined behavior: the sizes of its operands disagree
func.func @disagreeing(%in: memref<?xi8>, %out: memref<2xi8>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%in : memref<?xi8>) outs(%out : memref<2xi8>) {
  ^bb0(%x: i8, %old: i8):
    linalg.yield %x : i8
  }
  return
}

// COMPILED: 42
func.func @compiled() -> tensor<i32> {
  %double = tf_framework.jit_compile {
  ^bb0(%x: tensor<i32>):
    %sum = arith.addi %x, %x : tensor<i32>
    tf_framework.jit_compile_yield %sum : tensor<i32>
  }
  %x = arith.constant dense<21> : tensor<i32>
  %0 = tf_framework.jit_execute %double(%x) : tensor<i32> -> tensor<i32>
  return %0 : tensor<i32>
}

// The two indices are of different loops.
// RUN: opt-tool %s --cse --run --entry nested | FileCheck %s --check-prefix=NESTED
// NESTED: [1, 3, 5]
func.func @nested() -> tensor<3xindex> {
  %outer = tensor.empty() : tensor<3xindex>
  %inner = tensor.empty() : tensor<2xindex>
  %c1 = arith.constant 1 : index
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%outer : tensor<3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %1 = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%inner : tensor<2xindex>) {
    ^bb0(%old: index):
      %j = linalg.index 0 : index
      %sum = arith.addi %i, %j : index
      linalg.yield %sum : index
    } -> tensor<2xindex>
    %last = tensor.extract %1[%c1] : tensor<2xindex>
    %both = arith.addi %last, %i : index
    linalg.yield %both : index
  } -> tensor<3xindex>
  return %0 : tensor<3xindex>
}
