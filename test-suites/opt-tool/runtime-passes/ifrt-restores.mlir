// RUN: opt-tool --tf-restore-splitting %s | FileCheck --check-prefix=SPLIT %s
// RUN: opt-tool --tf-restore-splitting --tf-restore-pruning --tf-restore-merging --canonicalize %s | FileCheck %s

!s = tensor<!tf_type.string>
!one = tensor<1x!tf_type.string>
!three = tensor<3x!tf_type.string>
!r = tensor<!tf_type.resource<tensor<f32>>>

// The unused tensor goes, and those of one checkpoint come together, past a write to a variable.
// SPLIT-LABEL: func @trimmed
// SPLIT-COUNT-5: "tf.RestoreV2"
// CHECK-LABEL: func @trimmed
// CHECK-DAG: %[[NAMES:.*]] = "tf.Const"() <{value = dense<["a", "c", "d"]>
// CHECK-DAG: %[[SLICES:.*]] = "tf.Const"() <{value = dense<["", "4 0,2", ""]>
// CHECK: %[[R:.*]]:3 = "tf.RestoreV2"(%arg0, %[[NAMES]], %[[SLICES]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg2, %[[R]]#0)
// CHECK-NEXT: %[[OTHER:.*]] = "tf.RestoreV2"(%arg1,
// CHECK-NEXT: return %[[R]]#1, %[[OTHER]], %[[R]]#2
func.func @trimmed(%path: !s, %other: !s, %v: !r) -> (tensor<2xi64>, tensor<i8>, tensor<i8>) {
  %names = "tf.Const"() {value = dense<["a", "b", "c"]> : !three} : () -> !three
  %slices = "tf.Const"() {value = dense<["", "", "4 0,2"]> : !three} : () -> !three
  %0:3 = "tf.RestoreV2"(%path, %names, %slices) : (!s, !three, !three) -> (tensor<f32>, tensor<f32>, tensor<2xi64>)
  "tf.AssignVariableOp"(%v, %0#0) : (!r, tensor<f32>) -> ()
  %d = "tf.Const"() {value = dense<"d"> : !one} : () -> !one
  %all = "tf.Const"() {value = dense<""> : !one} : () -> !one
  %1 = "tf.RestoreV2"(%other, %d, %all) : (!s, !one, !one) -> tensor<i8>
  %2 = "tf.RestoreV2"(%path, %d, %all) : (!s, !one, !one) -> tensor<i8>
  return %0#2, %1, %2 : tensor<2xi64>, tensor<i8>, tensor<i8>
}

// A save parts two restores, and names that are not constants are left.
// CHECK-LABEL: func @left_alone
// CHECK: = "tf.RestoreV2"
// CHECK-NEXT: "tf.SaveV2"
// CHECK-NEXT: = "tf.RestoreV2"
// CHECK-NEXT: :3 = "tf.RestoreV2"(%arg0, %arg1, %arg1)
func.func @left_alone(%path: !s, %names: !three) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.Const"() {value = dense<"a"> : !one} : () -> !one
  %all = "tf.Const"() {value = dense<""> : !one} : () -> !one
  %0 = "tf.RestoreV2"(%path, %a, %all) : (!s, !one, !one) -> tensor<f32>
  "tf.SaveV2"(%path, %a, %all, %0) : (!s, !one, !one, tensor<f32>) -> ()
  %1 = "tf.RestoreV2"(%path, %a, %all) : (!s, !one, !one) -> tensor<f32>
  %2:3 = "tf.RestoreV2"(%path, %names, %names) : (!s, !three, !three) -> (tensor<f32>, tensor<f32>, tensor<f32>)
  return %1, %2#1 : tensor<f32>, tensor<f32>
}
