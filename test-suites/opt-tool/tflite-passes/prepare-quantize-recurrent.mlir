// A fused LSTM, from one model file to another.
// RUN: opt-tool %s -o %t.tflite
// DEFINE: %{finish} = --tfl-post-quantize --mlir-to-tflite-flatbuffer | opt-tool | FileCheck %s
// RUN: opt-tool %t.tflite --tfl-prepare-quantize="post-training-quantize quantize-signed" --tfl-quantize %{finish}

// The cell state was calibrated as zeros, and gets the finest scale that the kernel has.
// CHECK: %[[H:[0-9]+]] = "tfl.pseudo_qconst"{{.*}}tensor<1x2x!quant.uniform<[[BYTES:i8:f32, [^>]*]]>>{{.*}}tfl.is_variable
// CHECK: %[[C:[0-9]+]] = "tfl.pseudo_qconst"{{.*}}i16:f32, 3.0517578125E-5>{{.*}}tfl.is_variable
// CHECK: "tfl.unidirectional_sequence_lstm"(%arg0, {{.*}}, %[[H]], %[[C]],
// CHECK-SAME: effective_hidden_scale_intermediate = tensor<0x!quant.uniform<[[BYTES]]>>
// CHECK-NOT: lstm

// There is no kernel for unsigned bytes. No cast stands between the float op and its states.
// RUN: opt-tool %t.tflite --tfl-prepare-quantize=post-training-quantize --tfl-quantize %{finish} --check-prefix=FLOAT
// RUN: opt-tool %t.tflite --tfl-prepare-quantize-dynamic-range=min-elements-for-weights=4 \
// RUN:   --tfl-quantize=enable-dynamic-range-quantization %{finish} --check-prefix=FLOAT
// FLOAT: %[[H:[0-9]+]] = "tfl.pseudo_const"{{.*}}tfl.is_variable
// FLOAT: %[[C:[0-9]+]] = "tfl.pseudo_const"{{.*}}tfl.is_variable
// FLOAT: "tfl.unidirectional_sequence_lstm"({{.*}}, %[[H]], %[[C]],{{.*}} -> tensor<1x2x2xf32>
// FLOAT-NOT: lstm

// RUN: sed 's/c, %%n, %%n, %%n, %%n)$/c0, %%n, %%n, %%n, %%n)/' %s | not opt-tool --tfl-prepare-quantize="post-training-quantize quantize-signed" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: {{.*}} cannot be quantized: the state in operand 19 has no range

!s = tensor<1x2xf32>
!m = tensor<2x2xf32>
!v = tensor<2xf32>
!x = tensor<1x2x2xf32>
func.func @main(%in: !x) -> !x {
  %x = "quantfork.stats"(%in) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!x) -> !x
  %w = "tfl.pseudo_const"() {value = dense<[[0.4, 0.1], [-0.1, 0.6]]> : !m} : () -> !m
  %b = "tfl.pseudo_const"() {value = dense<[0.3, 0.4]> : !v} : () -> !v
  %n = "tfl.no_value"() {value} : () -> none
  %h0 = "tfl.pseudo_const"() {value = dense<0.0> : !s, tfl.is_variable} : () -> !s
  %c0 = "tfl.pseudo_const"() {value = dense<1.0> : !s, tfl.is_variable} : () -> !s
  %h = "quantfork.stats"(%h0) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!s) -> !s
  %c = "quantfork.stats"(%c0) {layerStats = dense<[0.0, 0.0]> : tensor<2xf32>} : (!s) -> !s
  %y = "tfl.unidirectional_sequence_lstm"(%x, %w, %w, %w, %w, %w, %w, %w, %w, %n, %n, %n, %b, %b, %b, %b, %n, %n, %h, %c, %n, %n, %n, %n)
    {fused_activation_function = "TANH", time_major = false}
    : (!x, !m, !m, !m, !m, !m, !m, !m, !m, none, none, none, !v, !v, !v, !v, none, none, !s, !s, none, none, none, none) -> !x
  %out = "quantfork.stats"(%y) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (!x) -> !x
  return %out : !x
}
