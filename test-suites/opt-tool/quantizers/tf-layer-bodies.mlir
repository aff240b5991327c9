// A layer is replaced only if its function does what the library's does. Marks from training keep their clipping.
// RUN: opt-tool %s --quant-insert-quantized-functions --quant-quantize-composite-functions --verify-results | FileCheck %s
// RUN: opt-tool %s --quant-quantize --verify-each=false | FileCheck %s --check-prefix=TYPES
// RUN: not opt-tool %s --quant-insert-quantized-functions='quantization-method=weight_only target-opset=UNIFORM_QUANTIZED' \
// RUN:   2>&1 | FileCheck %s --check-prefix=REFUSED

// REFUSED: error: the method weight_only has no functions in UNIFORM_QUANTIZED

!t = tensor<2x2xf32>
!q = tensor<2x2x!quant.uniform<u8:f32, 0.05:100>>

// CHECK-LABEL: func @misnamed
// CHECK: @quantize_i8
// CHECK: @dequantize_i8
// CHECK: @composite_matmul_fn_1
// CHECK: @quantize_i8
// TYPES: f = @composite_matmul_fn_1{{.*}} -> tensor<2x2x!quant.uniform<u8:f32, 5.000000e-02:100>>
func.func @misnamed(%x: !t) -> !t {
  %0 = "quantization.qcast"(%x) : (!t) -> !q
  %1 = "quantization.dcast"(%0) : (!q) -> !t
  %2 = "tf.PartitionedCall"(%1, %1) {f = @composite_matmul_fn_1, _tfl_quant_trait = "fully_quantizable"} : (!t, !t) -> !t
  %3 = "quantization.qcast"(%2) : (!t) -> !q
  %4 = "quantization.dcast"(%3) : (!q) -> !t
  return %4 : !t
}

func.func private @composite_matmul_fn_1(%x: !t, %y: !t) -> !t attributes {tf_quant.composite_function} {
  %0 = "tf.MatMul"(%x, %y) : (!t, !t) -> !t
  %1 = "tf.Neg"(%0) : (!t) -> !t
  return %1 : !t
}
