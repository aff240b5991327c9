// RUN: opt-tool %s | FileCheck %s
// RUN: opt-tool %s --mlir-print-op-generic | opt-tool | opt-tool | FileCheck %s

#rows = #sparse_tensor.encoding<{map = (row, column) -> (row : dense, column : compressed), posWidth = 32, crdWidth = 0}>
#pairs = #sparse_tensor.encoding<{
  map = (i : #sparse_tensor<slice(1, 4, ?)>, j : #sparse_tensor<slice(0, 2, 1)>)
    -> (j : loose_compressed(nonordered, nonunique), i : singleton(soa)),
  explicitVal = 1.0 : f32
}>
#blocks = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])}>
func.func private @encoded(tensor<8x8xf32, #rows>, tensor<4x2xf32, #pairs>, tensor<8x8xf16, #blocks>)

// CHECK: #sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed), posWidth = 32 }>
// CHECK-NEXT: #sparse1 = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(1, 4, ?)>, d1 : #sparse_tensor<slice(0, 2, 1)>) -> (d1 : loose_compressed(nonunique, nonordered), d0 : singleton(soa)), explicitVal = 1.000000e+00 : f32 }>
// CHECK-NEXT: #sparse2 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 floordiv 4 : dense, d1 mod 4 : structured[2, 4]) }>
// CHECK-NEXT: module {
// CHECK-NEXT: func.func private @encoded(tensor<8x8xf32, #sparse>, tensor<4x2xf32, #sparse1>, tensor<8x8xf16, #sparse2>)
