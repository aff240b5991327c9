// `--to=tosa` leaves nothing of TensorFlow, and its output computes what the model does.
// RUN: rm -rf %t && split-file %s %t && cd %t

// RUN: opt-tool layer.mlir -o layer.tflite
// RUN: opt-tool layer.tflite --to=tosa --verify-results | tee layer.tosa.mlir \
// RUN:   | FileCheck layer.mlir --implicit-check-not=tf --implicit-check-not=quant
// RUN: opt-tool layer.tflite --run --args '[dense<[[0.3, -1.7, 9.0]]> : tensor<1x3xf32>]' > before
// RUN: opt-tool layer.tosa.mlir --run --args '[dense<[[0.3, -1.7, 9.0]]> : tensor<1x3xf32>]' | diff before -

// RUN: opt-tool layer.tflite --to=tosa --round-like=reference | FileCheck %s --check-prefix=TWICE
// TWICE: rounding_mode = DOUBLE_ROUND
// RUN: not opt-tool layer.tflite --round-like=reference 2>&1 | FileCheck %s --check-prefix=NO-TARGET
// NO-TARGET: --round-like has no effect without --to=tosa

// RUN: opt-tool layer.tflite --tfl-to-tosa-pipeline=target-compilation-backend | FileCheck %s --check-prefix=BACKEND
// BACKEND: @main(%arg0: tensor<1x3xf32> {ml_program.identifier = "pixels"})
// BACKEND-NOT: quant

// RUN: opt-tool spectrum.mlir --to=tosa --verify-results | FileCheck spectrum.mlir --implicit-check-not=complex
// RUN: opt-tool graph.mlir --to=tosa --verify-results | FileCheck graph.mlir --implicit-check-not=tf
// RUN: not opt-tool beyond.mlir --to=tosa 2>&1 | FileCheck beyond.mlir --implicit-check-not=error:

//--- layer.mlir
!x = !quant.uniform<i8:f32, 0.03125:5>
!w = !quant.uniform<i8<-127:127>:f32:0, {0.011, 0.0047}>
!y = !quant.uniform<i8:f32, 0.07:-20>
// CHECK: @main(%arg0: tensor<1x3xf32> {ml_program.identifier = "pixels"}) -> (tensor<1x2xf32> {ml_program.identifier = "scores"})
// CHECK: dense<{{.*}}> : tensor<2x1x1x3xi8>
// CHECK: tosa.conv2d
// CHECK-NEXT: tosa.rescale {{.*}} per_channel = true, rounding_mode = SINGLE_ROUND
func.func @main(%a: tensor<1x3xf32>) -> tensor<1x2xf32> attributes {tf.entry_function = {inputs = "pixels", outputs = "scores"}} {
  %none = "tfl.no_value"() {value} : () -> none
  %w = "tfl.pseudo_qconst"() {qtype = tensor<2x3x!w>, value = dense<[[100, -31, 7], [-90, 2, 127]]> : tensor<2x3xi8>} : () -> tensor<2x3x!w>
  %0 = "tfl.quantize"(%a) {qtype = tensor<1x3x!x>} : (tensor<1x3xf32>) -> tensor<1x3x!x>
  %1 = "tfl.fully_connected"(%0, %w, %none) {fused_activation_function = "RELU", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x3x!x>, tensor<2x3x!w>, none) -> tensor<1x2x!y>
  %2 = "tfl.dequantize"(%1) : (tensor<1x2x!y>) -> tensor<1x2xf32>
  return %2 : tensor<1x2xf32>
}

//--- spectrum.mlir
// CHECK: tosa.rfft2d
func.func @main(%a: tensor<5x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>) {
  %lengths = arith.constant dense<4> : tensor<2xi32>
  %0 = "tfl.rfft2d"(%a, %lengths) : (tensor<5x3xf32>, tensor<2xi32>) -> tensor<4x3xcomplex<f32>>
  %1 = "tfl.real"(%0) : (tensor<4x3xcomplex<f32>>) -> tensor<4x3xf32>
  %2 = "tfl.imag"(%0) : (tensor<4x3xcomplex<f32>>) -> tensor<4x3xf32>
  return %1, %2 : tensor<4x3xf32>, tensor<4x3xf32>
}

//--- graph.mlir
// CHECK: tosa.sigmoid
module attributes {tf.versions = {producer = 1 : i32}} {
  func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
    %0 = tf_executor.graph {
      %1:2 = tf_executor.island wraps "tf.Sigmoid"(%a) : (tensor<2xf32>) -> tensor<2xf32>
      tf_executor.fetch %1#0 : tensor<2xf32>
    }
    return %0 : tensor<2xf32>
  }
}

//--- beyond.mlir
!q = !quant.uniform<i8:f32, 0.5>
// CHECK: beyond.mlir:[[#@LINE+3]]:{{.*}} error: cannot convert tfl.topk_v2
func.func @main(%a: tensor<4x!q>) -> tensor<2x!q> {
  %k = arith.constant dense<2> : tensor<i32>
  %0:2 = "tfl.topk_v2"(%a, %k) : (tensor<4x!q>, tensor<i32>) -> (tensor<2x!q>, tensor<2xi32>)
  return %0#0 : tensor<2x!q>
}
