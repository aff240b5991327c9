// Subgraphs, signatures and their tensors keep their order. The first subgraph need not have a signature.
// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite | opt-tool --mlir-to-tflite-flatbuffer | opt-tool --tflite-flatbuffer-to-string | FileCheck %s

// CHECK: name: "first"
// CHECK: name: "helper"
// CHECK: name: "main"
// CHECK: name: "last"
// CHECK: signature_defs:
// CHECK: signature_key: "b",
// CHECK-NEXT: deprecated_tag: "serve",
// CHECK: name: "y",
// CHECK: name: "x"
// CHECK: signature_key: "a",
module attributes {tf_saved_model.semantics, tfl.file = {signatures = [
  {signature_key = "b", deprecated_tag = "serve"}, {signature_key = "a", inputs = [{name = "y"}, {name = "x"}]}
]}} {
  func.func private @first() attributes {tf.entry_function = {}, tfl.file = {index = 0}} {
    return
  }
  func.func private @helper() attributes {tfl.file = {index = 1}} {
    return
  }
  func.func @main(%x: tensor<f32> {tf_saved_model.index_path = ["x"]}, %y: tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "p,q"}, tf_saved_model.exported_names = ["a"], tfl.file = {index = 2}} {
    return
  }
  func.func @last() attributes {tf.entry_function = {}, tf_saved_model.exported_names = ["b"], tfl.file = {index = 3}} {
    return
  }
}
