// RUN: opt-tool %s --tf-saved-model-add-functions-for-exported-names --verify-diagnostics | FileCheck %s

// An initializer stays exported itself.

// CHECK: module attributes {tf_saved_model.semantics} {
// CHECK-NEXT: "tf_saved_model.session_initializer"() <{initializers = [@set_up]}>
// CHECK-NEXT: func @set_up() attributes {tf_saved_model.exported_names = ["start"]}
// CHECK-NEXT: return
// CHECK-NEXT: }
// CHECK-NEXT: }
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@set_up]} : () -> ()
  func.func @set_up() attributes {tf_saved_model.exported_names = ["start"]} {
    return
  }
}
