// The kernel of a depthwise convolution of 16 bits takes its bias in 64.
// RUN: opt-tool %s --mlir-to-tflite-flatbuffer | opt-tool | FileCheck %s
// CHECK: value = dense<-2> : tensor<1xi32>}> {tfl.file = {outputs = [{type = "INT64"}]}}
!x = tensor<1x1x1x1x!quant.uniform<i16:f32, 0.5>>
!w = tensor<1x1x1x1x!quant.uniform<i8:f32, 0.5>>
!b = tensor<1x!quant.uniform<i32:f32, 0.25>>
func.func @main(%x: !x, %w: !w) -> !x {
  %b = "tfl.pseudo_qconst"() {qtype = !b, value = dense<-2> : tensor<1xi32>} : () -> !b
  %0 = "tfl.depthwise_conv_2d"(%x, %w, %b) {depth_multiplier = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32,
    fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (!x, !w, !b) -> !x
  return %0 : !x
}
