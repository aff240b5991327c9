// RUN: opt-tool %s --tf-resource-op-lifting --verify-results | FileCheck %s
// RUN: opt-tool %s --tf-resource-op-lifting-for-main-function --verify-results | FileCheck %s --check-prefix=MAIN

!v = tensor<2xf32>
!r = tensor<!tf_type.resource<tensor<2xf32>>>

// One variable is written with the value of another, in a branch, in a cluster.
// CHECK-LABEL: func.func @swap(
// CHECK-COUNT-2: "tf.ReadVariableOp"
// CHECK-NEXT:    %[[NEW:.*]]:2 = "tf_device.cluster"
// CHECK-NEXT:      "tf.If"
// CHECK-NEXT:      tf_device.return
// CHECK:         "tf.AssignVariableOp"(%arg1, %[[NEW]]#0)
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg2, %[[NEW]]#1)
func.func @swap(%p: tensor<i1>, %a: !r, %b: !r) {
  "tf_device.cluster"() ({
    "tf.If"(%p, %a, %b) {then_branch = @exchange, else_branch = @keep, is_stateless = false} : (tensor<i1>, !r, !r) -> ()
    tf_device.return
  }) : () -> ()
  return
}
// CHECK-LABEL: func.func private @exchange(
// CHECK-NEXT:    return %arg1, %arg0
func.func private @exchange(%a: !r, %b: !r) {
  %0 = "tf.ReadVariableOp"(%a) : (!r) -> !v
  %1 = "tf.ReadVariableOp"(%b) : (!r) -> !v
  "tf.AssignVariableOp"(%a, %1) : (!r, !v) -> ()
  "tf.AssignVariableOp"(%b, %0) : (!r, !v) -> ()
  return
}
func.func private @keep(%a: !r, %b: !r) {
  return
}

// Two handles of one name are one variable: the read sees the write.
// CHECK-LABEL: func.func @two_handles(
// CHECK-NOT:     tf.ReadVariableOp
// CHECK:         tf_device.return %arg0, %arg0
func.func @two_handles(%x: !v) -> !v {
  %a = "tf.VarHandleOp"() {shared_name = "v"} : () -> !r
  %b = "tf.VarHandleOp"() {shared_name = "v"} : () -> !r
  %0 = "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%a, %x) : (!r, !v) -> ()
    %1 = "tf.ReadVariableOp"(%b) : (!r) -> !v
    tf_device.return %1 : !v
  }) : () -> !v
  return %0 : !v
}

// A variable with any other use stays in the cluster.
// CHECK-LABEL: func.func @other_use(
// CHECK-NEXT:    "tf_device.cluster"
// CHECK-NEXT:      "tf.VarIsInitializedOp"
// CHECK-NEXT:      "tf.AssignVariableOp"
func.func @other_use(%x: !v, %a: !r) -> tensor<i1> {
  %0 = "tf_device.cluster"() ({
    %1 = "tf.VarIsInitializedOp"(%a) : (!r) -> tensor<i1>
    "tf.AssignVariableOp"(%a, %x) : (!r, !v) -> ()
    tf_device.return %1 : tensor<i1>
  }) : () -> tensor<i1>
  return %0 : tensor<i1>
}

// MAIN-LABEL: func.func @main(
// MAIN-NEXT:    %[[OLD:.*]] = "tf.ReadVariableOp"(%arg1)
// MAIN-NEXT:    %[[NEW:.*]] = "tf.IfRegion"
// MAIN:         "tf.Yield"(%[[OLD]])
// MAIN:         "tf.AssignVariableOp"(%arg1, %[[NEW]])
func.func @main(%p: tensor<i1>, %a: !r, %x: !v) {
  "tf.IfRegion"(%p) ({
    "tf.AssignVariableOp"(%a, %x) : (!r, !v) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i1>) -> ()
  return
}
