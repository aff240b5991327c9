// RUN: opt-tool %s --quant-quantize-weights --verify-results | FileCheck %s --check-prefixes=CHECK,EARLY
// RUN: opt-tool %s --quant-quantize-weights --quant-propagate-quantize-type --verify-results | FileCheck %s --check-prefixes=CHECK,LATE

!w = tensor<32x32xf32>
!x = tensor<1x32xf32>

// CHECK-LABEL: func @product
// CHECK: dense<127> : tensor<32x32xi8>
// EARLY: @composite_dequantize_uniform}
// EARLY: "tf.XlaDotV2"
// LATE: "tf.XlaDotV2"{{.*}}tensor<32x32xi8>
// LATE: @composite_dequantize_uniform_0}
func.func @product(%x: !x) -> !x {
  %w = "tf.Const"() {value = dense<0.5> : !w} : () -> !w
  %0 = "tf.XlaDotV2"(%x, %w) {dimension_numbers = "\0A\01\01\12\01\00", precision_config = ""} : (!x, !w) -> !x
  %1 = "tf.Neg"(%0) : (!x) -> !x
  return %1 : !x
}

// CHECK-LABEL: func @no_weights
// CHECK-NOT: i8
// CHECK: return
func.func @no_weights(%x: !w) -> !w {
  %w = "tf.Const"() {value = dense<0.5> : !w} : () -> !w
  %0 = "tf.AddV2"(%x, %w) : (!w, !w) -> !w
  return %0 : !w
}
