// RUN: opt-tool --stablehlo-compatibility-expander=target=1.0.0 --stablehlo-legalize-deprecated-ops --verify-results %s | FileCheck %s
// RUN: opt-tool --stablehlo-compatibility-expander=target=1.0.0 --serialize --target=1.0.0 %s -o %t
// RUN: opt-tool --stablehlo-compatibility-expander=target=1.4.0 --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s --check-prefix=NEWER
// RUN: not opt-tool --stablehlo-compatibility-expander %s 2>&1 | FileCheck %s --check-prefix=NONE
// NEWER: stablehlo.tan {{.*}} loc("f"("a.py":1:2))
// NEWER: operand_batching_dims
// NONE: No target version specified

// CHECK-LABEL: @tangent(
// CHECK-NEXT: %[[SINE:.+]] = stablehlo.sine %arg0
// CHECK-NEXT: %[[COSINE:.+]] = stablehlo.cosine %arg0
// CHECK-NEXT: stablehlo.divide %[[SINE]], %[[COSINE]]
func.func @tangent(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.tan %x : tensor<2xf32> loc("f"("a.py":1:2 to :9))
  return %0 : tensor<2xf32>
}

// The position along a batching axis becomes one more index.
// CHECK-LABEL: @batched(
// CHECK: %[[ROWS:.+]] = stablehlo.iota dim = 0 : tensor<3x2x1xi8>
// CHECK: stablehlo.concatenate %[[ROWS]], %{{.+}}, dim = 2
// CHECK: #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 2>
// CHECK: #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 2>
func.func @batched(%table: tensor<3x5xi32>, %indices: tensor<3x2xi8>) -> tensor<3x5xi32> {
  %0 = "stablehlo.gather"(%table, %indices) {slice_sizes = array<i64: 1, 1>, dimension_numbers = #stablehlo.gather<
    collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
    : (tensor<3x5xi32>, tensor<3x2xi8>) -> tensor<3x2xi32>
  %1 = "stablehlo.scatter"(%table, %indices, %0) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0],
    scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>}
    : (tensor<3x5xi32>, tensor<3x2xi8>, tensor<3x2xi32>) -> tensor<3x5xi32>
  return %1 : tensor<3x5xi32>
}

// CHECK-LABEL: @deprecated(
// CHECK: stablehlo.broadcast_in_dim %arg0, dims = [1]
// CHECK: stablehlo.dot_general {{.*}} contracting_dims = [1] x [0]
// CHECK: stablehlo.einsum {{.*}} config = ",a->"
// CHECK: stablehlo.all_reduce
// CHECK: stablehlo.after_all
func.func @deprecated(%x: tensor<3xf32>) -> (tensor<f32>, !stablehlo.token) {
  %0 = stablehlo.broadcast %x, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.dot %0, %x : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  %2 = stablehlo.unary_einsum %1, config = "a->" : (tensor<2xf32>) -> tensor<f32>
  %3 = "stablehlo.cross-replica-sum"(%2) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<f32>) -> tensor<f32>
  %token = stablehlo.create_token : !stablehlo.token
  return %3, %token : tensor<f32>, !stablehlo.token
}
