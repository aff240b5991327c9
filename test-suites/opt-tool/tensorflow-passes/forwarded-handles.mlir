// RUN: opt-tool %s --tf-saved-model-optimize-global-tensors | FileCheck %s

// A handle that a loop's condition forwards is followed into the body.

!v = tensor<f32>
!r = tensor<!tf_type.resource<!v>>

module attributes {tf_saved_model.semantics} {
  // CHECK: <{sym_name = "read"
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "read", type = !v, value = dense<1.0> : !v} : () -> ()
  // CHECK: <{is_mutable, sym_name = "written"
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "written", type = !v, value = dense<1.0> : !v} : () -> ()

  func.func @f(%read: !r {tf_saved_model.bound_input = @read}, %written: !r {tf_saved_model.bound_input = @written})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %0:2 = "tf.WhileRegion"(%read, %written) ({
    ^bb0(%a: !r, %b: !r):
      %more = "tf.Test"() : () -> tensor<i1>
      "tf.Yield"(%more, %a, %b) : (tensor<i1>, !r, !r) -> ()
    }, {
    ^bb0(%a: !r, %b: !r):
      %x = "tf.ReadVariableOp"(%a) : (!r) -> !v
      "tf.AssignVariableOp"(%b, %x) : (!r, !v) -> ()
      "tf.Yield"(%a, %b) : (!r, !r) -> ()
    }) {is_stateless = false} : (!r, !r) -> (!r, !r)
    return
  }
}
