// RUN: opt-tool --tfl-quantize --verify-results %s | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: opt-tool --tfl-quantize=qdq-conversion-mode=Strict %s | FileCheck %s
// RUN: opt-tool --tfl-device-transform-nnapi %s | FileCheck %s --check-prefix=NNAPI
!q = !quant.uniform<i8:f32, 0.5:2>
!fine = !quant.uniform<i8:f32, 0.25>
!weights = !quant.uniform<i8<-127:127>:f32, 0.25>

// CHECK-LABEL: @round_trip
// CHECK-NEXT: return %arg0
func.func @round_trip(%x: tensor<2x!q>) -> tensor<2x!q> {
  %0 = "tfl.dequantize"(%x) : (tensor<2x!q>) -> tensor<2xf32>
  %1 = "tfl.quantize"(%0) {qtype = tensor<2x!q>} : (tensor<2xf32>) -> tensor<2x!q>
  return %1 : tensor<2x!q>
}

// The kernel takes quantized weights beside floats.
// CHECK-LABEL: @transposed_convolution
// PLAIN-NOT: tfl.dequantize
// CHECK: tfl.transpose_conv
func.func @transposed_convolution(%x: tensor<1x1x1x1xf32>) -> tensor<1x2x1x1xf32> {
  %shape = arith.constant dense<[1, 2, 1, 1]> : tensor<4xi32>
  %none = "tfl.no_value"() {value} : () -> none
  %stored = "tfl.pseudo_qconst"() {qtype = tensor<1x2x1x1x!weights>, value = dense<[[[[4]], [[-6]]]]> : tensor<1x2x1x1xi8>}
      : () -> tensor<1x2x1x1x!weights>
  %weights = "tfl.dequantize"(%stored) : (tensor<1x2x1x1x!weights>) -> tensor<1x2x1x1xf32>
  %0 = "tfl.transpose_conv"(%shape, %weights, %x, %none) {fused_activation_function = "NONE", padding = "VALID",
      stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<4xi32>, tensor<1x2x1x1xf32>, tensor<1x1x1x1xf32>, none) -> tensor<1x2x1x1xf32>
  return %0 : tensor<1x2x1x1xf32>
}

// NNAPI's mean keeps the scale of its input.
// NNAPI-LABEL: @mean
// NNAPI: "tfl.mean"{{.*}} -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:2>>
// NNAPI-NEXT: tfl.quantize
func.func @mean(%x: tensor<2x3x!q>) -> tensor<2x!fine> {
  %axis = arith.constant dense<1> : tensor<1xi32>
  %0 = "tfl.mean"(%x, %axis) {keep_dims = false} : (tensor<2x3x!q>, tensor<1xi32>) -> tensor<2x!fine>
  return %0 : tensor<2x!fine>
}
