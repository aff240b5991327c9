// RUN: opt-tool %s --quant-insert-main-function --split-input-file --verify-diagnostics | FileCheck %s

// The inputs share a name and so get prefixes. The outputs do not.

!v = tensor<4xf32>
!s = tensor<f32>

module attributes {tf_saved_model.semantics} {
  func.func @encode(%x: !v {tf_saved_model.index_path = ["x"]}) -> (!v {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "x:0", outputs = "code:0"}, tf_saved_model.exported_names = ["encode"]} {
    return %x : !v
  }
  func.func @decode(%x: !s {tf_saved_model.index_path = ["x"]})
      -> (!s {tf_saved_model.index_path = ["a"]}, !s {tf_saved_model.index_path = ["b"]})
      attributes {tf.entry_function = {inputs = "x:0", outputs = "text:0,text:1"}, tf_saved_model.exported_names = ["decode"]} {
    return %x, %x : !s, !s
  }
}
