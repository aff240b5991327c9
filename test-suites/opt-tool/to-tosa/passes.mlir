// The passes around the lowering, one by one.
// RUN: rm -rf %t && split-file %s %t && cd %t

// RUN: opt-tool --tosa-fuse-bias-tf --verify-results bias.mlir | FileCheck bias.mlir
// RUN: opt-tool --tosa-convert-tfl-uint8 --verify-results unsigned.mlir | FileCheck unsigned.mlir
// RUN: opt-tool --tosa-dequantize-tfl-softmax --verify-results softmax.mlir | FileCheck softmax.mlir
// RUN: opt-tool --tosa-legalize-tfl --tosa-refine-signatures --tosa-lower-complex-types called.mlir | FileCheck called.mlir
// RUN: opt-tool --tflite-retain-call-once-funcs --tosa-legalize-tfl-stateful --symbol-dce state.mlir | FileCheck state.mlir
// RUN: opt-tool --tosa-tflite-convert-function-metadata --verify-diagnostics names.mlir
// RUN: opt-tool --tosa-strip-quant-types --verify-diagnostics scales.mlir
// RUN: opt-tool --tosa-tflite-verify-fully-converted --verify-diagnostics left.mlir

// RUN: opt-tool --tosa-legalize-tfl=disable-patterns=TFLTanh chosen.mlir | FileCheck chosen.mlir
// RUN: opt-tool --tosa-legalize-tfl=enable-patterns=TFLExp chosen.mlir | FileCheck chosen.mlir
// RUN: not opt-tool --tosa-legalize-tfl=enable-patterns=TFLNothing chosen.mlir 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: 'TFLNothing' names no op

//--- bias.mlir
// CHECK-LABEL: @only_user(
// CHECK: tosa.depthwise_conv2d %arg0, %arg1, %arg2,
// CHECK-NEXT: return
func.func @only_user(%x: tensor<1x3x3x2xf32>, %w: tensor<2x2x2x1xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.DepthwiseConv2dNative"(%x, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<1x3x3x2xf32>, tensor<2x2x2x1xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: @other_axis(
// CHECK-NOT: tosa
func.func @other_axis(%x: tensor<1x3x3x2xf32>, %w: tensor<2x2x2x2xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.Conv2D"(%x, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) {data_format = "NCHW"} : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

//--- unsigned.mlir
!u = !quant.uniform<u8:f32, 0.5:100>
// A cast reads the stored integers, so it keeps its operand.
// CHECK-LABEL: @bytes(
// CHECK: %[[SIGNED:.*]] = tosa.rescale %arg0
// CHECK: "tfl.pseudo_qconst"{{.*}} dense<[-127, 72]> : tensor<2xi8>
// CHECK: %[[SUM:.*]] = tfl.add %[[SIGNED]], {{.*}}<i8:f32, 5.000000e-01:-28>
// CHECK: %[[BACK:.*]] = tosa.rescale %[[SUM]]
// CHECK: "tfl.cast"(%[[BACK]])
func.func @bytes(%a: tensor<2x!u>) -> (tensor<2x!u>, tensor<2xi32>) {
  %0 = "tfl.pseudo_qconst"() {qtype = tensor<2x!u>, value = dense<[1, 200]> : tensor<2xi8>} : () -> tensor<2x!u>
  %1 = tfl.add %a, %0 {fused_activation_function = "NONE"} : tensor<2x!u>
  %2 = "tfl.cast"(%1) : (tensor<2x!u>) -> tensor<2xi32>
  return %1, %2 : tensor<2x!u>, tensor<2xi32>
}

// CHECK-LABEL: @words(
// CHECK: dense<-32768> : tensor<1xi16>
// CHECK: "tfl.dequantize"{{.*}}<i16:f32, 5.000000e-01:-32668>
func.func @words(%a: tensor<2x!quant.uniform<u16:f32, 0.5:100>>) -> tensor<2xf32> {
  %0 = "tfl.dequantize"(%a) : (tensor<2x!quant.uniform<u16:f32, 0.5:100>>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

//--- softmax.mlir
!q = !quant.uniform<i8:f32, 0.00390625:-128>
// CHECK: tfl.dequantize
// CHECK-NEXT: "tfl.softmax"{{.*}} -> tensor<4xf32>
// CHECK-NEXT: tfl.quantize
func.func @softmax(%a: tensor<4x!q>) -> tensor<4x!q> {
  %0 = "tfl.softmax"(%a) {beta = 8.0 : f32} : (tensor<4x!q>) -> tensor<4x!q>
  return %0 : tensor<4x!q>
}

//--- called.mlir
// CHECK: @callee(%arg0: tensor<2xcomplex<f32>>) -> tensor<*xf32>
func.func @callee(%a: tensor<2xcomplex<f32>>) -> tensor<*xf32> {
  %0 = "tfl.real"(%a) : (tensor<2xcomplex<f32>>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK: @caller(%arg0: tensor<2x2xf32>) -> tensor<2xf32>
func.func @caller(%a: tensor<2xcomplex<f32>>) -> tensor<?xf32> {
  %0 = call @callee(%a) : (tensor<2xcomplex<f32>>) -> tensor<*xf32>
  %1 = "tfl.imag"(%a) : (tensor<2xcomplex<f32>>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

//--- state.mlir
// A first value that is no constant cannot be declared.
// CHECK-NOT: tosa
// CHECK: session_init_function_symbol = @start
// CHECK: private @start
func.func @main() -> tensor<2xf32> {
  "tfl.call_once"() {session_init_function = "start"} : () -> ()
  %0 = "tfl.var_handle"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource>
  %1 = "tfl.read_variable"(%0) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

func.func private @start() {
  %shape = arith.constant dense<2> : tensor<1xi32>
  %0 = "tfl.var_handle"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource>
  %1 = "tfl.random_uniform"(%shape) : (tensor<1xi32>) -> tensor<2xf32>
  "tfl.assign_variable"(%0, %1) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  return
}

//--- names.mlir
// expected-error @below {{has 1 inputs, but its tf.entry_function names 2}}
func.func @main(%a: tensor<2xf32>) attributes {tf.entry_function = {inputs = "a,b"}} {
  return
}

//--- scales.mlir
func.func @main(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{needs its quantized types: lower it to TOSA first}}
  %0 = "tfl.dequantize"(%a) : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>
  return
}

//--- left.mlir
// expected-error @below {{The following illegal operations still remain: tf.Lgamma (count: 1)}}
func.func @main(%a: tensor<2xf32>) {
  // expected-error @below {{illegal op still exists}}
  %0 = "tf.Lgamma"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

//--- chosen.mlir
// CHECK: tosa.exp
// CHECK: tfl.tanh
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.exp"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.tanh"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
