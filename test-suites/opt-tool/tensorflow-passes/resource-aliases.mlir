// RUN: opt-tool %s --tf-test-resource-alias-analysis --verify-diagnostics

!r = tensor<!tf_type.resource<tensor<f32>>>

// A name or an identity makes two handles one. An unknown op may give any handle.
func.func @handles() {
  // expected-remark @below {{Result #0, ID 0 : 0, 1, 2, 4}}
  %0 = "tf.VarHandleOp"() {container = "", shared_name = "a"} : () -> !r
  // expected-remark @below {{Result #0, ID 1 : 0, 1, 2, 4}}
  %1 = "tf.VarHandleOp"() {container = "", shared_name = "a"} : () -> !r
  // expected-remark @below {{Result #0, ID 2 : 0, 1, 2, 4}}
  %2 = "tf.Identity"(%1) : (!r) -> !r
  // expected-remark @below {{Result #0, ID 3 : 3, 4}}
  %3 = "tf.VarHandleOp"() {container = "", shared_name = "b"} : () -> !r
  // expected-remark @below {{Result #0, ID 4 : Unknown}}
  %4 = "tf.Mystery"() : () -> !r
  return
}
