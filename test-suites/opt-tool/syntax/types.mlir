// Every builtin type prints as it was read, or in its one canonical spelling.
// RUN: opt-tool --allow-unregistered-dialect %s | FileCheck %s
// RUN: opt-tool --allow-unregistered-dialect --mlir-print-op-generic %s | opt-tool --allow-unregistered-dialect | FileCheck %s

// CHECK: #[[SWAP:.*]] = affine_map<(d0, d1) -> (d1, d0)>

// CHECK: @scalars(i0, i1, si7, ui129, index, none, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN, complex<f16>)
func.func private @scalars(i0, i1, si7, ui129, index, none, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN, complex<f16>)

// CHECK: @tensors(tensor<f32>, tensor<0x?x3xi8>, tensor<*xf32>, tensor<2xf32, "packed">, tensor<0xf32>)
func.func private @tensors(tensor<f32>, tensor<0 x ? x 3 x i8>, tensor<*xf32>, tensor<2xf32, "packed">, tensor<0xf32>)

// CHECK: @vectors(vector<f32>, vector<2x[4]xi1>)
func.func private @vectors(vector<f32>, vector<2x[4]xi1>)

// The identity layout and memory space 0 are dropped.
// CHECK: @memrefs(memref<2x3xf32>, memref<2x3xf32, #[[SWAP]], 4>, memref<?xf32, strided<[2], offset: ?>>, memref<*xi8, "far">)
func.func private @memrefs(memref<2x3xf32, affine_map<(i, j) -> (i, j)>, 0>, memref<2x3xf32, affine_map<(i, j) -> (j, i)>, 4>,
                           memref<?xf32, strided<[2], offset: ?>>, memref<*xi8, "far">)

!pair = tuple<i32, tuple<>>
// CHECK: @aggregates(tuple<i32, tuple<>>, () -> ()) -> ((i1) -> i1)
func.func private @aggregates(!pair, () -> ()) -> ((i1) -> (i1))

// CHECK: @opaque(!shop.cart<"a>b", (x) -> y>, !shop.bag, !shop<two words>)
func.func private @opaque(!shop.cart<"a>b", (x) -> y>, !shop<bag>, !shop<two words>)
