// RUN: opt-tool %s --quant-insert-main-function --split-input-file --verify-diagnostics

// expected-error @+1 {{is not a SavedModel}}
module {}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{is exported as 'main', but is not a signature}}
  func.func @f() attributes {tf_saved_model.exported_names = ["main"]} {
    return
  }
}
