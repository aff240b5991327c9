// At the first operand that cannot have its kernel's type, the others are left to the general rules.
// RUN: opt-tool --tfl-prepare-quantize="post-training-quantize quantize-signed" --verify-diagnostics %s | FileCheck %s

!f = tensor<2x2xf32>
!v = tensor<2xf32>

// CHECK-LABEL: @input_without_statistics(
// CHECK-NOT: i16
func.func @input_without_statistics(%x: !f, %b: !v, %state: !f) -> !f {
  %w = arith.constant dense<[[0.5, 1.0], [2.0, -1.0]]> : !f
  %0 = "tfl.sin"(%x) : (!f) -> !f
  // expected-warning@+1 {{operand 0 has no statistics}}
  %1 = "tfl.svdf"(%0, %x, %w, %b, %state) {fused_activation_function = "RELU", rank = 1 : i32} : (!f, !f, !f, !v, !f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @weights_of_zero(
// CHECK-NOT: i16
func.func @weights_of_zero(%x: !f, %b: !v, %state: !f) -> !f {
  %w = arith.constant dense<0.0> : !f
  // expected-warning@+1 {{operand 2 has a range that gives no scale}}
  %0 = "tfl.svdf"(%x, %x, %w, %b, %state) {fused_activation_function = "RELU", rank = 1 : i32} : (!f, !f, !f, !v, !f) -> !f
  return %0 : !f
}

// CHECK-LABEL: @shared_state(
// CHECK-NOT: i16
func.func @shared_state(%x: !f, %b: !v, %state: !f) -> (!f, !f) {
  %0 = "quantfork.stats"(%state) {layerStats = dense<[-1.0, 1.0]> : !v} : (!f) -> !f
  // expected-warning@+1 {{operand 4 is a state that other ops use too}}
  %1 = "tfl.svdf"(%x, %x, %x, %b, %0) {fused_activation_function = "RELU", rank = 1 : i32} : (!f, !f, !f, !v, !f) -> !f
  return %0, %1 : !f, !f
}

// CHECK-LABEL: @projection_without_range(
// CHECK-NOT: i8<-127:127>
func.func @projection_without_range(%x: !f, %b: !v) -> !f {
  %n = "tfl.no_value"() {value} : () -> none
  %w = arith.constant dense<[[0.5, 1.0], [2.0, -1.0]]> : !f
  // expected-warning@+1 {{effective_hidden_scale_intermediate has no range}}
  %0 = "tfl.lstm"(%x, %x, %x, %x, %x, %x, %x, %x, %x, %n, %n, %n, %b, %b, %b, %b, %w, %n, %x, %x, %n, %n, %n, %n) ({})
    {fused_activation_function = "NONE", kernel_type = #tfl<lstm_kernel_type_attr FULL>}
    : (!f, !f, !f, !f, !f, !f, !f, !f, !f, none, none, none, !v, !v, !v, !v, !f, none, !f, !f, none, none, none, none) -> !f
  return %0 : !f
}
