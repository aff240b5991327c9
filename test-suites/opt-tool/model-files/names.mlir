// The names of tensors, and the locations in debug metadata, outlast reading and writing.
// RUN: opt-tool %s --mlir-to-tflite-flatbuffer | opt-tool --mlir-print-debuginfo | opt-tool --mlir-to-tflite-flatbuffer \
// RUN:   | opt-tool --tflite-flatbuffer-to-string | FileCheck %s
// RUN: opt-tool %s --serialize-debug-metadata --mlir-to-tflite-flatbuffer | opt-tool --mlir-to-tflite-flatbuffer > %t.tflite
// RUN: opt-tool %t.tflite --tflite-flatbuffer-to-string | FileCheck %s
// RUN: opt-tool %t.tflite --mlir-print-debuginfo | FileCheck %s --check-prefix=LOCATED

// CHECK: name: "in",
// CHECK: name: "a@b:",
// CHECK: name: "",
// CHECK-COUNT-2: name: "twin",
// CHECK: name: "out",
// LOCATED: loc("net.py":7:3)
func.func @main(%x: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {inputs = "in", outputs = "out"}} {
  %0 = "tfl.neg"(%x) : (tensor<f32>) -> tensor<f32> loc("a@b:"("old.tflite":0:0))
  %1 = "tfl.neg"(%0) : (tensor<f32>) -> tensor<f32> loc(""("old.tflite":0:0))
  %2 = "tfl.neg"(%1) : (tensor<f32>) -> tensor<f32> loc("twin"("net.py":7:3))
  %3 = "tfl.neg"(%2) {tfl.file = {outputs = [{name = "twin"}]}} : (tensor<f32>) -> tensor<f32>
  %4 = "tfl.neg"(%3) : (tensor<f32>) -> tensor<f32>
  %5 = "quantfork.stats"(%4) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (tensor<f32>) -> tensor<f32>
  return %5 : tensor<f32>
}
