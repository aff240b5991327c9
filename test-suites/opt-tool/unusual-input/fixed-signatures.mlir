// RUN: opt-tool %s --tf-promote-var-handles-to-args --split-input-file --verify-diagnostics
// RUN: opt-tool %s --tf-promote-resources-to-args --split-input-file --verify-diagnostics

// A function gets no arguments that nothing could pass to it.

func.func @main() {
  // expected-error @+1 {{cannot become an argument of 'main', which has callers}}
  %0 = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> tensor<!tf_type.resource<tensor<i8>>>
  return
}

func.func @caller() {
  call @main() : () -> ()
  return
}

// -----

module attributes {tf_saved_model.semantics} {
  func.func @main() attributes {tf_saved_model.exported_names = ["main"]} {
    // expected-error @+1 {{which a finished SavedModel exports}}
    %0 = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> tensor<!tf_type.resource<tensor<i8>>>
    return
  }
}
