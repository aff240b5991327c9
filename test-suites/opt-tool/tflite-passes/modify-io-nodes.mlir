// RUN: opt-tool --tfl-modify-io-nodes=test-io-types=int8,uint8 %s | FileCheck %s
// RUN: not opt-tool --tfl-modify-io-nodes=test-io-types=int8 %s 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: test-io-types takes two of int8, uint8, int16 and float32

!f = tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5:1>>

// CHECK: @main(%arg0: tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01:129>>
// CHECK-NEXT: %0 = "tfl.abs"(%arg0)
// CHECK-NEXT: %1 = "tfl.quantize"(%0)
// CHECK-NEXT: return %1
func.func @main(%x: !f) -> !f {
  %0 = "tfl.quantize"(%x) {qtype = !q} : (!f) -> !q
  %1 = "tfl.abs"(%0) : (!q) -> !q
  %2 = "tfl.dequantize"(%1) : (!q) -> !f
  return %2 : !f
}

// CHECK: @inner(%arg0: tensor<2xf32>) -> tensor<2xf32>
func.func @inner(%x: !f) -> !f {
  %0 = "tfl.quantize"(%x) {qtype = !q} : (!f) -> !q
  %1 = "tfl.abs"(%0) : (!q) -> !q
  %2 = "tfl.dequantize"(%1) : (!q) -> !f
  return %2 : !f
}

// CHECK-LABEL: @output_with_another_use(
// CHECK-NEXT: %0 = "tfl.dequantize"(%arg0)
// CHECK-NEXT: %1 = "tfl.sin"(%0)
// CHECK-NEXT: %2 = "tfl.quantize"(%arg0)
// CHECK-NEXT: return %2, %1
func.func @output_with_another_use(%x: !q) -> (!f, !f) attributes {tf.entry_function = {inputs = "x", outputs = "y,z"}} {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.sin"(%0) : (!f) -> !f
  return %0, %1 : !f, !f
}
