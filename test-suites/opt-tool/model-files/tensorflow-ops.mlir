// RUN: opt-tool %s --mlir-to-tflite-flatbuffer --emit-select-tf-ops --emit-custom-ops | opt-tool | FileCheck %s

// A failed export leaves the output as it was.
// RUN: echo old > %t.tflite
// RUN: not opt-tool %s --mlir-to-tflite-flatbuffer --emit-select-tf-ops -o %t.tflite 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: FileCheck %s --check-prefix=KEPT < %t.tflite
// RUN: not opt-tool --tflite-flatbuffer-to-mlir %t.tflite 2>&1 | FileCheck %s --check-prefix=NO-MODEL

// CHECK: custom_code = "FlexErf"
// CHECK: custom_code = "Mine", custom_option = #tfl<const_bytes : "0x6B0001030101010704022401">
// The kernels of custom ops read lists as typed vectors: 2C is one of integers.
// CHECK: custom_code = "Lists", custom_option = #tfl<const_bytes : "0x6B00020102010601010107
// CHECK-SAME: 2C022401">
// REFUSED-NOT: 'tf.Erf'
// REFUSED: tensorflow-ops.mlir:[[@LINE+6]]:8: error: 'tf.Mine' op is neither a custom op nor a flex op
// REFUSED: -emit-custom-ops
// KEPT: old
// NO-MODEL: error: not a TensorFlow Lite model
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Erf"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Mine"(%0) {k = 7} : (tensor<2xf32>) -> tensor<2xf32>
  "tf.Lists"() {k = [1, 2]} : () -> ()
  return %1 : tensor<2xf32>
}
