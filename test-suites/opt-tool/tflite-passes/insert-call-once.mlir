// RUN: opt-tool --tfl-insert-call-once-op %s | FileCheck %s

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@tables, @variables]} : () -> ()
  // CHECK-NOT: call_once
  func.func @tables() attributes {tf_saved_model.exported_names = ["tables"]} { return }
  func.func @variables() attributes {tf_saved_model.exported_names = ["variables"]} { return }
  // CHECK: func @serve
  // CHECK-NEXT: "tfl.call_once"() <{session_init_function = "variables"}>
  // CHECK-NEXT: "tfl.call_once"() <{session_init_function = "tables"}>
  // CHECK-NEXT: return
  func.func @serve() attributes {tf.entry_function = {}, tf_saved_model.exported_names = ["serve"]} { return }
}
