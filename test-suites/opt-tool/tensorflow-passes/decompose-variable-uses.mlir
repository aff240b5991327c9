// RUN: opt-tool %s --tf-device-decompose-resource-ops --verify-results | FileCheck %s

!m = tensor<2x3xf32>
!r = tensor<!tf_type.resource<tensor<2x3xf32>>>
!i = tensor<i32>

// CHECK-LABEL: @assign_sub(
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V1:.*]] = "tf.Sub"(%[[V0]], %arg1)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V1]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @assign_sub(%var: !r, %x: !m) {
  "tf.AssignSubVariableOp"(%var, %x) : (!r, !m) -> ()
  return
}

// The axis is the first one after the batch.
// CHECK-LABEL: @gather(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<1> : tensor<i64>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V1:.*]] = "tf.GatherV2"(%[[V0]], %arg1, %[[CST]]) <{batch_dims = 1 : i64}>
// CHECK-NEXT: return %[[V1]] :
func.func @gather(%var: !r, %indices: tensor<2x1xi32>) -> tensor<2x1xf32> {
  %0 = "tf.ResourceGather"(%var, %indices) {batch_dims = 1} : (!r, tensor<2x1xi32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// A handle that does not say what it holds cannot be read.
// CHECK-LABEL: @shapes(
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V1:.*]] = "tf.Shape"(%[[V0]])
// CHECK-NEXT: %[[V2:.*]] = "tf.VariableShape"(%arg1)
// CHECK-NEXT: return %[[V1]], %[[V2]] :
func.func @shapes(%var: tensor<!tf_type.resource<tensor<?xf32>>>, %vague: tensor<!tf_type.resource>)
    -> (tensor<1xi32>, tensor<?xi32>) {
  %0 = "tf.VariableShape"(%var) : (tensor<!tf_type.resource<tensor<?xf32>>>) -> tensor<1xi32>
  %1 = "tf.VariableShape"(%vague) : (tensor<!tf_type.resource>) -> tensor<?xi32>
  return %0, %1 : tensor<1xi32>, tensor<?xi32>
}

// CHECK-LABEL: @ordering_token(
// CHECK-NEXT: %[[V0:.*]] = "tf.CollectiveReduceV2"(%arg0, %arg1, %arg2, %arg3) <{communication_hint = "auto", final_op = "Id", is_stateless = false, max_subdivs_per_device = -1 : i64, merge_op = "Add", timeout_seconds = 0.000000e+00 : f32}>
// CHECK-NEXT: return %[[V0]] :
func.func @ordering_token(%x: !m, %size: !i, %group: !i, %instance: !i, %token: !r) -> !m {
  %0 = "tf.CollectiveReduceV2"(%x, %size, %group, %instance, %token) {merge_op = "Add", final_op = "Id"}
      : (!m, !i, !i, !i, !r) -> !m
  return %0 : !m
}
