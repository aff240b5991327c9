// RUN: opt-tool %s -tf-einsum | FileCheck %s

// CHECK-LABEL: @sum_then_transpose
// CHECK-DAG: %[[AXES:.*]] = arith.constant dense<0> : tensor<1xi32>
// CHECK-DAG: %[[ORDER:.*]] = arith.constant dense<[1, 0]>
// CHECK: %[[SUM:.*]] = "tf.Sum"(%arg0, %[[AXES]]) {{.*}} -> tensor<3x4xf32>
// CHECK: "tf.Transpose"(%[[SUM]], %[[ORDER]]) {{.*}} -> tensor<4x3xf32>
func.func @sum_then_transpose(%x: tensor<2x3x4xf32>) -> tensor<4x3xf32> {
  %0 = "tf.Einsum"(%x) {equation = "pqr->rq"} : (tensor<2x3x4xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: @outer_product
// CHECK: %[[X:.*]] = "tf.Reshape"(%arg0, {{.*}} -> tensor<2x1xf32>
// CHECK: %[[Y:.*]] = "tf.Reshape"(%arg1, {{.*}} -> tensor<1x12xf32>
// CHECK: %[[PRODUCT:.*]] = "tf.BatchMatMulV2"(%[[X]], %[[Y]]) {{.*}} -> tensor<2x12xf32>
// CHECK: "tf.Reshape"(%[[PRODUCT]], {{.*}} -> tensor<2x3x4xf32>
func.func @outer_product(%x: tensor<2xf32>, %y: tensor<3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = "tf.Einsum"(%x, %y) {equation = "p,qr->pqr"} : (tensor<2xf32>, tensor<3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @sizes_known_at_run_time
// CHECK: %[[SIZES:.*]] = "tf.UnsortedSegmentProd"
// CHECK: "tf.Reshape"(%arg0, %[[SIZES]]) {{.*}} -> tensor<?x?xf32>
// CHECK: "tf.BatchMatMulV2"{{.*}} -> tensor<?x5xf32>
func.func @sizes_known_at_run_time(%x: tensor<?x?x3xf32>, %y: tensor<?x3x5xf32>) -> tensor<?x5xf32> {
  %0 = "tf.Einsum"(%x, %y) {equation = "...qr,qrs->...s"} : (tensor<?x?x3xf32>, tensor<?x3x5xf32>) -> tensor<?x5xf32>
  return %0 : tensor<?x5xf32>
}

// CHECK-LABEL: @diagonal_stays
// CHECK-NEXT: "tf.Einsum"
func.func @diagonal_stays(%x: tensor<3x3xf32>) -> tensor<3xf32> {
  %0 = "tf.Einsum"(%x) {equation = "pp->p"} : (tensor<3x3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
