// RUN: opt-tool %s --run --entry integers --args '[-7 : i8, 2 : i8]' | FileCheck %s --check-prefix=INTEGERS --match-full-lines
// INTEGERS: -3 : i8
// INTEGERS-NEXT: -4 : i8
// INTEGERS-NEXT: 124 : i8
// INTEGERS-NEXT: -1 : i8
// INTEGERS-NEXT: false : i1
// INTEGERS-NEXT: 249 : i32
func.func @integers(%a: i8, %b: i8) -> (i8, i8, i8, i8, i1, i32) {
  %0 = arith.divsi %a, %b : i8
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.divui %a, %b : i8
  %3 = arith.remsi %a, %b : i8
  %4 = arith.cmpi ult, %a, %b : i8
  %5 = arith.extui %a : i8 to i32
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i1, i32
}

// RUN: opt-tool %s --run --entry floats --args '[dense<[4.0, -1.0]> : tensor<2xf16>]' | FileCheck %s --check-prefix=FLOATS
// FLOATS: [2.0, NaN] : tensor<2xf16>
// FLOATS: [4.0, -1.0] : tensor<2xf16>
// FLOATS: [4.0, NaN] : tensor<2xf16>
func.func @floats(%x: tensor<?xf16>) -> (tensor<?xf16>, tensor<?xf16>, tensor<?xf16>) {
  %0 = math.sqrt %x : tensor<?xf16>
  %1 = arith.maxnumf %0, %x : tensor<?xf16>
  %2 = arith.maximumf %0, %x : tensor<?xf16>
  return %0, %1, %2 : tensor<?xf16>, tensor<?xf16>, tensor<?xf16>
}

// Poison does no harm where it is not chosen.
// RUN: opt-tool %s --run --entry poison | FileCheck %s --check-prefix=POISON
// POISON: 127 : i8
// POISON: poison : i8
func.func @poison() -> (i8, i8) {
  %max = arith.constant 127 : i8
  %no = arith.constant false
  %0 = arith.addi %max, %max overflow<nsw> : i8
  %1 = arith.select %no, %0, %max : i8
  %2 = arith.muli %0, %max : i8
  return %1, %2 : i8, i8
}

// RUN: opt-tool %s --run --entry factorial --args '[10]' | FileCheck %s --check-prefix=FACTORIAL
// RUN: opt-tool %s --run --entry @product --args '[10]' | FileCheck %s --check-prefix=FACTORIAL
// RUN: opt-tool %s --run --entry countdown --args '[10]' | FileCheck %s --check-prefix=FACTORIAL
// FACTORIAL: {{^}}3628800 : i64
func.func @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %done = arith.cmpi sle, %n, %one : i64
  %0 = scf.if %done -> i64 {
    scf.yield %one : i64
  } else {
    %less = arith.subi %n, %one : i64
    %rest = func.call @factorial(%less) : (i64) -> i64
    %all = arith.muli %rest, %n : i64
    scf.yield %all : i64
  }
  return %0 : i64
}

func.func @countdown(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  cf.br ^test(%n, %one : i64, i64)
^test(%left: i64, %total: i64):
  %next = arith.muli %total, %left : i64
  %less = arith.subi %left, %one : i64
  cf.switch %left : i64, [default: ^test(%less, %next : i64, i64), 0: ^done]
^done:
  return %total : i64
}

func.func @product(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %0 = scf.for %i = %one to %n step %one iter_args(%total = %n) -> i64 : i64 {
    %next = arith.muli %total, %i : i64
    scf.yield %next : i64
  }
  return %0 : i64
}

// RUN: opt-tool %s --run --entry tensors | FileCheck %s --check-prefix=TENSORS
// TENSORS{LITERAL}: [[0, 1, 2], [3, 4, 5]] : tensor<2x3xindex>
// TENSORS: [3, 5] : tensor<2xindex>
// TENSORS: [0, 3, 5, 3, 4] : tensor<5xindex>
// TENSORS: [5, 3] : tensor<2xindex>
// TENSORS: [2, 3] : tensor<2xindex>
func.func @tensors() -> (tensor<2x3xindex>, tensor<2xindex>, tensor<5xindex>, tensor<2xindex>, tensor<?xindex>) {
  %three = arith.constant 3 : index
  %one = arith.constant 1 : index
  %all = tensor.generate {
  ^bb0(%i: index, %j: index):
    %row = arith.muli %i, %three : index
    %at = arith.addi %row, %j : index
    tensor.yield %at : index
  } : tensor<2x3xindex>
  %ends = tensor.extract_slice %all[1, 0] [1, 2] [1, 2] : tensor<2x3xindex> to tensor<2xindex>
  %padded = tensor.pad %ends low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<5xindex>
  %reversed = scf.forall (%i) in (2) shared_outs(%out = %ends) -> tensor<2xindex> {
    %element = tensor.extract_slice %ends[%i] [1] [1] : tensor<2xindex> to tensor<1xindex>
    %j = arith.subi %one, %i : index
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %element into %out[%j] [1] [1] : tensor<1xindex> into tensor<2xindex>
    }
  }
  %shape = shape.shape_of %all : tensor<2x3xindex> -> tensor<?xindex>
  return %all, %ends, %padded, %reversed, %shape
    : tensor<2x3xindex>, tensor<2xindex>, tensor<5xindex>, tensor<2xindex>, tensor<?xindex>
}

// A view shares its elements.
// RUN: opt-tool %s --run --entry buffers --args '[dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>]' | FileCheck %s --check-prefix=BUFFERS
// BUFFERS{LITERAL}: buffer([[1, 2], [3, 2]])
func.func @buffers(%all: memref<2x2xi32>) -> memref<2x2xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %column = memref.subview %all[0, 1] [2, 1] [1, 1] : memref<2x2xi32> to memref<2xi32, strided<[2], offset: 1>>
  %top = memref.load %column[%zero] : memref<2xi32, strided<[2], offset: 1>>
  memref.store %top, %column[%one] : memref<2xi32, strided<[2], offset: 1>>
  return %all : memref<2x2xi32>
}

// Ties round to even, and the range clamps.
// RUN: opt-tool %s --run --entry quantized | FileCheck %s --check-prefix=QUANTIZED
// QUANTIZED: [1, 3, 127] : tensor<3xi8>
// QUANTIZED: [0.0, 1.0, 63.0] : tensor<3xf32>
!q = tensor<3x!quant.uniform<i8:f32, 0.5:1>>
func.func @quantized() -> (tensor<3xi8>, tensor<3xf32>) {
  %x = arith.constant dense<[0.25, 0.75, 100.0]> : tensor<3xf32>
  %q = quant.qcast %x : tensor<3xf32> to !q
  %stored = quant.scast %q : !q to tensor<3xi8>
  %real = quant.dcast %q : !q to tensor<3xf32>
  return %stored, %real : tensor<3xi8>, tensor<3xf32>
}
