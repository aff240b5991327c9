// RUN: opt-tool --tfl-default-quant %s | FileCheck %s

// The bias of an LSTM gets the casts of all its biases, here four, with scales in single precision.

!f = tensor<1x1xf32>
!v = tensor<1xf32>

// CHECK-COUNT-4: "tfl.quantize"({{.*}} -> tensor<1x!quant.uniform<i32:f32, 6.15148019278422E-5>>
// CHECK-NOT: -> tensor<1x!quant.uniform<i32
func.func @lstm(%x: !f, %b: !v) -> !f {
  %n = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.lstm"(%x, %x, %x, %x, %x, %x, %x, %x, %x, %n, %n, %n, %b, %b, %b, %b, %n, %n, %x, %x, %n, %n, %n, %n) ({})
    {fused_activation_function = "NONE", kernel_type = #tfl<lstm_kernel_type_attr FULL>}
    : (!f, !f, !f, !f, !f, !f, !f, !f, !f, none, none, none, !v, !v, !v, !v, none, none, !f, !f, none, none, none, none) -> !f
  return %0 : !f
}
