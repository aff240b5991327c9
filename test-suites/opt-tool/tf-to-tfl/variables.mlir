// RUN: opt-tool --tfl-analyze-variables-pass --tfl-legalize-variables-tf %s | FileCheck %s

// CHECK:       module attributes {tfl._legalize_tfl_variables = true} {
// CHECK-LABEL: func.func @counter(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.var_handle"() <{container = "", shared_name = "total"}> : () -> tensor<!tf_type.resource<tensor<2xf32>>>
// CHECK-NEXT:    "tfl.assign_variable"(%[[V0]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.read_variable"(%[[V0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @counter(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.VarHandleOp"() {container = "", shared_name = "total"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  "tf.AssignVariableOp"(%0, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %1 = "tf.ReadVariableOp"(%0) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
