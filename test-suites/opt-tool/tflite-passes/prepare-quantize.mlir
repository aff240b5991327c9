// RUN: opt-tool --tfl-prepare-quantize="post-training-quantize=true quantize-signed=true" %s | FileCheck %s
// RUN: opt-tool --tfl-prepare-quantize="post-training-quantize=true quantize-signed=true activation-number-of-bits=16" %s | FileCheck %s --check-prefix=WIDE
// RUN: opt-tool --tfl-prepare-quantize="post-training-quantize=true quantize-signed=true legacy-float-scale=true" %s | FileCheck %s --check-prefix=SINGLE
// RUN: opt-tool --tfl-prepare-quantize="input-ranges=-1|50" %s | FileCheck %s --check-prefix=RANGE
// RUN: not opt-tool --tfl-prepare-quantize="input-ranges=low" %s 2>&1 | FileCheck %s --check-prefix=BAD

!f = tensor<2x2xf32>
!v = tensor<2xf32>

// RANGE-LABEL: @main(
// RANGE-NEXT: "tfl.quantize"(%arg0){{.*}}<u8:f32, 2.000000e-01:5>
// BAD: error: each input range must be MIN|MAX
func.func @main(%x: !f) -> !f {
  return %x : !f
}

// CHECK-LABEL: @layer(
// CHECK-DAG: "tfl.quantize"{{.*}}<i32:f32:0, {1.250000e-01,2.500000e-01}>
// CHECK-DAG: "tfl.quantize"{{.*}}<i8<-127:127>:f32:0, {4.000000e+00,8.000000e+00}>
// CHECK-DAG: "tfl.quantize"(%arg0){{.*}}<i8:f32, 3.125000e-02:-96>>}> {volatile}
// CHECK: %[[TANH:.*]] = "tfl.tanh"
// CHECK-NEXT: "tfl.quantize"(%[[TANH]]){{.*}}<i8:f32, 7.812500e-03>
// WIDE-LABEL: @layer(
// WIDE: %[[TANH:.*]] = "tfl.tanh"
// WIDE-NEXT: "tfl.quantize"(%[[TANH]]){{.*}}<i16:f32, 3.0517578125E-5>
func.func @layer(%x: !f) -> !f {
  %w = arith.constant dense<[[508.0, -3.0], [5.0, -1016.0]]> : !f
  %b = arith.constant dense<[1.0, 2.0]> : !v
  %0 = "quantfork.stats"(%x) {layerStats = dense<[-1.0, 6.96875]> : tensor<2xf32>} : (!f) -> !f
  %1 = "tfl.fully_connected"(%0, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !f, !v) -> !f
  %2 = "tfl.tanh"(%1) : (!f) -> !f
  %3 = "quantfork.stats"(%2) {layerStats = dense<[-0.5, 0.5]> : tensor<2xf32>} : (!f) -> !f
  return %3 : !f
}

// The bias takes half of its 32 bits, and the weights follow.
// CHECK-LABEL: @large_bias(
// CHECK-DAG: "tfl.quantize"{{.*}}<i32:f32:0, {1.250000e-01,4.0000000037252903}>
// CHECK-DAG: "tfl.quantize"{{.*}}<i8<-127:127>:f32:0, {4.000000e+00,128.00000011920929}>
func.func @large_bias(%x: !f) -> !f {
  %w = arith.constant dense<[[508.0, -3.0], [5.0, -1016.0]]> : !f
  %b = arith.constant dense<[1.0, 4294967296.0]> : !v
  %0 = "quantfork.stats"(%x) {layerStats = dense<[-1.0, 6.96875]> : tensor<2xf32>} : (!f) -> !f
  %1 = "tfl.fully_connected"(%0, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !f, !v) -> !f
  return %1 : !f
}

// CHECK-LABEL: @requantized(
// CHECK: %[[Y:.*]] = "tfl.quantize"(%arg1){{.*}}<i8:f32, 2.500000e-01>
// CHECK-NEXT: "tfl.quantize"(%[[Y]]){{.*}}<i8:f32, 5.000000e-01>
// CHECK: %[[MAX:.*]] = "tfl.maximum"
// CHECK-NEXT: "tfl.quantize"(%[[MAX]]){{.*}}<i8:f32, 5.000000e-01>
!half = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
!quarter = tensor<2x2x!quant.uniform<u8:f32, 0.25:128>>
func.func @requantized(%x: !half, %y: !f) -> !f {
  %0 = "tfl.dequantize"(%x) : (!half) -> !f
  %1 = "tfl.quantize"(%y) {qtype = !quarter} : (!f) -> !quarter
  %2 = "tfl.dequantize"(%1) : (!quarter) -> !f
  %3 = "tfl.maximum"(%0, %2) : (!f, !f) -> !f
  return %3 : !f
}

// CHECK-LABEL: @recurrent(
// CHECK-DAG: "tfl.quantize"{{.*}}<i8<-127:127>:f32, 4.000000e+00>
// CHECK-DAG: "tfl.quantize"{{.*}}<i16<-512:512>:f32, 2.500000e-01>
// CHECK-DAG: "tfl.quantize"{{.*}}<i16<-32767:32767>:f32, 2.000000e+00>
// CHECK-DAG: "tfl.quantize"{{.*}}<i32:f32, 5.000000e-01>
// CHECK: "tfl.svdf"
func.func @recurrent(%x: !f, %state: !f) -> !f {
  %features = arith.constant dense<508.0> : !f
  %times = arith.constant dense<128.0> : !f
  %b = arith.constant dense<1.0> : !v
  %0 = "quantfork.stats"(%state) {layerStats = dense<[-3.0, 65534.0]> : tensor<2xf32>} : (!f) -> !f
  %1 = "tfl.svdf"(%x, %features, %times, %b, %0) {fused_activation_function = "RELU", rank = 1 : i32} : (!f, !f, !f, !v, !f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @precision(
// CHECK: <i8:f32, 0.0039215686274509803:-128>
// SINGLE-LABEL: @precision(
// SINGLE: <i8:f32, 0.0039215688593685627:-128>
func.func @precision(%x: !f) -> !f {
  %0 = "quantfork.stats"(%x) {layerStats = dense<[0.5, 1.0]> : tensor<2xf32>} : (!f) -> !f
  return %0 : !f
}
