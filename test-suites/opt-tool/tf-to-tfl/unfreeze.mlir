// RUN: opt-tool --unfreeze-mutable-global-tensors %s | FileCheck %s
// CHECK: func.func @[[INIT:[A-Za-z_]+]]()
// CHECK-DAG: %[[V:.*]] = "tf.VarHandleOp"() <{container = "", shared_name = "total"}>
// CHECK-DAG: %[[C:.*]] = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]>
// CHECK: "tf.AssignVariableOp"(%[[V]], %[[C]])
// CHECK-LABEL: func.func @read() ->
// CHECK-NEXT: %[[V:.*]] = "tf.VarHandleOp"() <{container = "", shared_name = "total"}>
// CHECK-NEXT: "tf.ReadVariableOp"(%[[V]])
!r = tensor<!tf_type.resource<tensor<2xf32>>>

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "total", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> ()
  func.func @read(%v: !r {tf_saved_model.bound_input = @total}) -> (tensor<2xf32> {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["read"]} {
    %0 = "tf.ReadVariableOp"(%v) : (!r) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
