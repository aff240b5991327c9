// RUN: opt-tool %s -tf-unroll-batch-matmul | FileCheck %s --check-prefixes=CHECK,UNROLL
// RUN: opt-tool %s -tf-batch-matmul-to-tf-einsum | FileCheck %s --check-prefixes=CHECK,EINSUM

// CHECK-LABEL: @shared_right_side
// UNROLL: %[[PIECES:.*]]:2 = "tf.Split"(%{{.*}}, %arg0)
// UNROLL: %[[FIRST:.*]] = "tf.Reshape"(%[[PIECES]]#0
// UNROLL: %[[SECOND:.*]] = "tf.Reshape"(%[[PIECES]]#1
// UNROLL: %[[A:.*]] = "tf.MatMul"(%[[FIRST]], %arg1) {{.*}}transpose_a = true, transpose_b = false
// UNROLL: %[[B:.*]] = "tf.MatMul"(%[[SECOND]], %arg1)
// UNROLL: "tf.Pack"(%[[A]], %[[B]]) {{.*}} -> tensor<2x3x9xf64>
// EINSUM: "tf.Einsum"(%arg0, %arg1) <{equation = "...km,...kn->...mn"}>
func.func @shared_right_side(%x: tensor<2x7x3xf64>, %y: tensor<7x9xf64>) -> tensor<2x3x9xf64> {
  %0 = "tf.BatchMatMulV2"(%x, %y) {adj_x = true} : (tensor<2x7x3xf64>, tensor<7x9xf64>) -> tensor<2x3x9xf64>
  return %0 : tensor<2x3x9xf64>
}

// CHECK-LABEL: @unknown_batch
// UNROLL-NEXT: "tf.BatchMatMulV2"
// EINSUM-NEXT: "tf.Einsum"
func.func @unknown_batch(%x: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %x) : (tensor<?x2x2xf32>, tensor<?x2x2xf32>) -> tensor<?x2x2xf32>
  return %0 : tensor<?x2x2xf32>
}

// An adjoint also conjugates, which neither replacement would.
// CHECK-LABEL: @complex_adjoint
// CHECK-NEXT: "tf.BatchMatMulV2"
!complex = tensor<2x2x2xcomplex<f32>>
func.func @complex_adjoint(%x: !complex) -> !complex {
  %0 = "tf.BatchMatMulV2"(%x, %x) {adj_y = true} : (!complex, !complex) -> !complex
  return %0 : !complex
}

// A user in TensorFlow's dialect sees the shape that unrolling finds.
// CHECK-LABEL: @open_result
// UNROLL: "tf.Neg"(%{{.*}}) : (tensor<2x4xf32>) -> tensor<*xf32>
func.func @open_result(%x: tensor<2x3xf32>, %y: tensor<3x4xf32>) -> tensor<*xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %y) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  %1 = "tf.Neg"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
