// RUN: opt-tool %s --tf-device-decompose-resource-ops --verify-diagnostics | FileCheck %s

// Booleans cannot be added.

// CHECK: "tf.AssignSubVariableOp"
func.func @f(%flag: tensor<!tf_type.resource<tensor<i1>>>, %x: tensor<i1>) {
  "tf.AssignSubVariableOp"(%flag, %x) : (tensor<!tf_type.resource<tensor<i1>>>, tensor<i1>) -> ()
  return
}
