// RUN: opt-tool --tf-lower-to-mlprogram-and-hlo %s | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: opt-tool --tf-lower-to-mlprogram-and-hlo --upstream-faults %s | FileCheck %s --check-prefix=FAULT

!counter = tensor<!tf_type.resource<tensor<i32>>>
!text = tensor<!tf_type.string>

// CHECK: ml_program.global public mutable @vars.count(dense<0> : tensor<i32>)
// CHECK-LABEL: @count(
// CHECK: %[[OLD:.+]] = ml_program.global_load @vars.count
// CHECK: %[[NEW:.+]] = stablehlo.add
// CHECK-SAME: %[[OLD]]
// CHECK: ml_program.global_store @vars.count = %[[NEW]]
func.func @count(%step: tensor<i32>) {
  %0 = "tf.VarHandleOp"() {container = "", shared_name = "count"} : () -> !counter
  "tf.AssignAddVariableOp"(%0, %step) : (!counter, tensor<i32>) -> ()
  return
}

// Strings have no zero to start from. The fault is global-of-no-tensor.
// KEPT: tf.ReadVariableOp
// FAULT: @vars.name([])
func.func @name() -> !text {
  %0 = "tf.VarHandleOp"() {container = "", shared_name = "name"} : () -> tensor<!tf_type.resource<!text>>
  %1 = "tf.ReadVariableOp"(%0) : (tensor<!tf_type.resource<!text>>) -> !text
  return %1 : !text
}
