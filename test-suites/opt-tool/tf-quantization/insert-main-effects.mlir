// RUN: opt-tool %s --quant-insert-main-function --canonicalize | FileCheck %s

// A signature with effects is called even if it has no outputs. One without them is not.

// CHECK-LABEL: func.func @main(
// CHECK-NEXT:    "tf.StatefulPartitionedCall"({{.*}} f = @store}
// CHECK-NEXT:    "tf.StatefulPartitionedCall"({{.*}} f = @store_in_graph}
// CHECK-NEXT:    [[Y:%.*]] = "tf.PartitionedCall"({{.*}} f = @pure_graph}
// CHECK-NEXT:    "tf.Identity"([[Y]])
// CHECK-NEXT:    return

!s = tensor<f32>
!r = tensor<!tf_type.resource<!s>>

module attributes {tf_saved_model.semantics} {
  func.func @store(%x: !s {tf_saved_model.index_path = ["x"]})
      attributes {tf.entry_function = {inputs = "a:0", outputs = ""}, tf_saved_model.exported_names = ["store"]} {
    %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> !r
    "tf.AssignVariableOp"(%v, %x) : (!r, !s) -> ()
    return
  }
  func.func @store_in_graph(%x: !s {tf_saved_model.index_path = ["x"]})
      attributes {tf.entry_function = {inputs = "b:0", outputs = ""}, tf_saved_model.exported_names = ["store_in_graph"]} {
    tf_executor.graph {
      %v, %made = tf_executor.island wraps "tf.VarHandleOp"() {shared_name = "v"} : () -> !r
      %stored = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (!r, !s) -> ()
      tf_executor.fetch %stored : !tf_executor.control
    }
    return
  }
  func.func @idle(%x: !s {tf_saved_model.index_path = ["x"]})
      attributes {tf.entry_function = {inputs = "c:0", outputs = ""}, tf_saved_model.exported_names = ["idle"]} {
    return
  }
  func.func @pure_graph(%x: !s {tf_saved_model.index_path = ["x"]}) -> (!s {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "d:0", outputs = "y:0"}, tf_saved_model.exported_names = ["pure_graph"]} {
    %y = tf_executor.graph {
      %negated, %done = tf_executor.island wraps "tf.Neg"(%x) : (!s) -> !s
      tf_executor.fetch %negated : !s
    }
    return %y : !s
  }
}
