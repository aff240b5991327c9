// RUN: opt-tool %s --tf-strip-saved-module-metadata --split-input-file --verify-diagnostics | FileCheck %s
// RUN: opt-tool %s --tf-strip-tf-attributes --split-input-file --verify-diagnostics | FileCheck %s

// An initializer cannot do without its exported name, but a global tensor can.

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{needs the attributes that this pass would strip}}
  "tf_saved_model.session_initializer"() {initializers = [@set_up]} : () -> ()
  func.func @set_up() attributes {tf_saved_model.exported_names = ["start"]} {
    return
  }
}

// -----

// CHECK: tf_saved_model.global_tensor
// CHECK-NOT: exported_names
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "g", tf_saved_model.exported_names = ["g"], type = tensor<i8>, value = dense<1> : tensor<i8>} : () -> ()
}
