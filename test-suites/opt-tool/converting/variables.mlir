// The variable that is only read becomes a constant. The other is set once, before the first run.
// RUN: opt-tool %s -o %t.tflite --verify-results
// RUN: opt-tool %t.tflite | FileCheck %s --implicit-check-not='shared_name = "step"'
// CHECK: "tfl.call_once"
// CHECK: "tfl.read_variable"
// CHECK: "tfl.assign_variable"
// CHECK: func.func private
// CHECK: "tfl.assign_variable"
!v = tensor<2xf32>
!r = tensor<!tf_type.resource<!v>>

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "total", type = !v, value = dense<[1.0, 2.0]> : !v} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "step", type = !v, value = dense<[3.0, 4.0]> : !v} : () -> ()
  func.func @next(%total: !r {tf_saved_model.bound_input = @total}, %step: !r {tf_saved_model.bound_input = @step})
      -> (!v {tf_saved_model.index_path = ["sum"]})
      attributes {tf.entry_function = {inputs = "", outputs = "sum"}, tf_saved_model.exported_names = ["next"]} {
    %0 = "tf.ReadVariableOp"(%step) : (!r) -> !v
    "tf.AssignAddVariableOp"(%total, %0) : (!r, !v) -> ()
    %1 = "tf.ReadVariableOp"(%total) : (!r) -> !v
    return %1 : !v
  }
}
