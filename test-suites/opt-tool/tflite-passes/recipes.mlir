// The recipes give each op types that its kernel takes, or else leave it in floats.
// DEFINE: %{finish} = --tfl-post-quantize %s | FileCheck %s
// DEFINE: %{calibrated} = post-training-quantize quantize-signed
// RUN: opt-tool --tfl-prepare-quantize="%{calibrated}" --tfl-quantize %{finish}
// RUN: opt-tool --tfl-prepare-quantize="%{calibrated} activation-number-of-bits=16" --tfl-quantize %{finish} --check-prefix=WORDS
// RUN: opt-tool --tfl-prepare-quantize=post-training-quantize --tfl-quantize %{finish} --check-prefix=UNSIGNED
// RUN: opt-tool --tfl-prepare-quantize-dynamic-range=min-elements-for-weights=4 \
// RUN:   --tfl-quantize=enable-dynamic-range-quantization %{finish} --check-prefix=WEIGHTS
// RUN: opt-tool --tfl-prepare-quantize-dynamic-range --tfl-quantize=enable-dynamic-range-quantization %{finish} --check-prefix=SMALL

!f = tensor<1x2xf32>
!m = tensor<2x2xf32>
!v = tensor<2xf32>

// CHECK-LABEL: @stored_as_halves(
// CHECK: dense<[32385, 259080]> : tensor<2xi32>
// WEIGHTS-LABEL: @stored_as_halves(
// WEIGHTS-NOT: tfl.dequantize
// WEIGHTS: "tfl.fully_connected"{{.*}}(tensor<1x2xf32>, tensor<2x2x!quant.uniform<i8{{.*}}, tensor<2xf32>)
// SMALL-LABEL: @stored_as_halves(
// SMALL: "tfl.fully_connected"{{.*}}(tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>)
func.func @stored_as_halves(%in: !f) -> !f {
  %x = "quantfork.stats"(%in) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!f) -> !f
  %w16 = arith.constant dense<[[1.0, 0.5], [0.125, 0.0625]]> : tensor<2x2xf16>
  %b16 = arith.constant dense<1.0> : tensor<2xf16>
  %w = "tfl.dequantize"(%w16) : (tensor<2x2xf16>) -> !m
  %b = "tfl.dequantize"(%b16) : (tensor<2xf16>) -> !v
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !m, !v) -> !f
  %1 = "quantfork.stats"(%0) {layerStats = dense<[0.0, 2.5]> : tensor<2xf32>} : (!f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @not_a_number(
// CHECK: "tfl.fully_connected"{{.*}}(tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>)
func.func @not_a_number(%in: !f) -> !f {
  %x = "quantfork.stats"(%in) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!f) -> !f
  %w = arith.constant dense<[[1.0, 0x7FC00000], [0.5, 0.25]]> : !m
  %b = arith.constant dense<1.0> : !v
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !m, !v) -> !f
  %1 = "quantfork.stats"(%0) {layerStats = dense<[0.0, 2.5]> : tensor<2xf32>} : (!f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @mask_as_bias(
// CHECK: "tfl.fully_connected"{{.*}}(tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>)
func.func @mask_as_bias(%in: !f) -> !f {
  %x = "quantfork.stats"(%in) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (!f) -> !f
  %w = arith.constant dense<0.5> : !m
  %b = arith.constant dense<[0.0, 0xFF800000]> : !v
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !m, !v) -> !f
  %1 = "quantfork.stats"(%0) {layerStats = dense<[0.0, 2.5]> : tensor<2xf32>} : (!f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @elementwise(
// CHECK: "tfl.abs"{{.*}} -> tensor<1x2x!quant
// UNSIGNED-LABEL: @elementwise(
// UNSIGNED: "tfl.abs"{{.*}} -> tensor<1x2xf32>
// WORDS-LABEL: @elementwise(
// WORDS-NOT: i8
// WORDS: tfl.add{{.*}}i16<-32767:32767>:f32, {{[0-9.E-]+}}>>{{$}}
// WORDS: "tfl.logistic"{{.*}} -> tensor<1x2x!quant.uniform<i16:f32, 3.0517578125E-5>>
func.func @elementwise(%in: !f) -> !f {
  %x = "quantfork.stats"(%in) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (!f) -> !f
  %c = arith.constant dense<[0.5, 1.0]> : !v
  %0 = "tfl.add"(%x, %c) {fused_activation_function = "NONE"} : (!f, !v) -> !f
  %1 = "quantfork.stats"(%0) {layerStats = dense<[-0.5, 2.0]> : tensor<2xf32>} : (!f) -> !f
  %2 = "tfl.abs"(%1) : (!f) -> !f
  %3 = "quantfork.stats"(%2) {layerStats = dense<[0.0, 2.0]> : tensor<2xf32>} : (!f) -> !f
  %4 = "tfl.logistic"(%3) : (!f) -> !f
  return %4 : !f
}

// The narrow range of the maximum must not clip the input for its other user.
// CHECK-LABEL: @shared_input(%arg0: tensor<1x2x!quant.uniform<i8:f32, 0.031372549019607843:-1>>)
func.func @shared_input(%in: !f) -> (!f, !f) {
  %x = "quantfork.stats"(%in) {layerStats = dense<[-4.0, 4.0]> : tensor<2xf32>} : (!f) -> !f
  %zero = arith.constant dense<0.0> : !f
  %0 = "tfl.maximum"(%x, %zero) : (!f, !f) -> !f
  %1 = "quantfork.stats"(%0) {layerStats = dense<[0.0, 4.0]> : tensor<2xf32>} : (!f) -> !f
  %2 = "tfl.tanh"(%x) : (!f) -> !f
  return %1, %2 : !f, !f
}

// This kernel only copies, so it cannot go from one scale to another.
// CHECK-LABEL: @copying_kernel(
// CHECK: "tfl.reverse_v2"{{.*}} -> tensor<1x2xf32>
func.func @copying_kernel(%in: !f) -> !f {
  %x = "quantfork.stats"(%in) {layerStats = dense<[-4.0, 4.0]> : tensor<2xf32>} : (!f) -> !f
  %axis = arith.constant dense<1> : tensor<1xi32>
  %0 = "tfl.reverse_v2"(%x, %axis) : (!f, tensor<1xi32>) -> !f
  %1 = "quantfork.stats"(%0) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (!f) -> !f
  return %1 : !f
}
