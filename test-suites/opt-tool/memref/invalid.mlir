// RUN: opt-tool %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error@+1 {{symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %0 = memref.alloc() : memref<3xi8, strided<[?]>>
  return
}

// -----

func.func @f(%m: memref<3xi8>) {
  // expected-error@+1 {{incorrect number of indices for load, expected 1 but got 0}}
  %0 = memref.load %m[] : memref<3xi8>
  return
}

// -----

func.func @f(%m: memref<9xi8>) {
  // expected-error@+1 {{expected result type to be 'memref<2xi8, strided<[3], offset: 1>>' or a rank-reduced version. (mismatch of result layout)}}
  %0 = memref.subview %m[1] [2] [3] : memref<9xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<9xi8>) {
  // expected-error@+1 {{expected result type with stride = 4 instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [4] : memref<9xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8, strided<[8, 1]>>) {
  // expected-error@+1 {{collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xi8, strided<[8, 1]>> into memref<6xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error@+1 {{is not equivalent to the canonical transposed input type}}
  %0 = memref.transpose %m (a, b) -> (b, a) : memref<2x3xi8> to memref<3x2xi8>
  return
}

// -----

func.func @f(%m: memref<i8>, %x: i8) {
  // expected-error@+1 {{with kind 'mulf' expects a floating-point type}}
  %0 = memref.atomic_rmw mulf %x, %m[] : (i8, memref<i8>) -> i8
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{'nothing' does not reference a valid global memref}}
  %0 = memref.get_global @nothing : memref<i8>
  return
}

// -----

// expected-error@+1 {{requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<i8>
