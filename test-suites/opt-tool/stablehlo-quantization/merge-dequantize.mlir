// RUN: opt-tool --tf-stablehlo-merge-fusion-with-dequantize %s | FileCheck %s

!f = tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
!sums = tensor<2x!quant.uniform<i32:f32, 0.125>>

// A function that has a second call must go on yielding integers.
// CHECK-LABEL: @model(
// CHECK-NEXT: %0 = call @quantized_relu6_fn(%arg0) : {{.*}} -> tensor<2xf32>
// CHECK-NEXT: %1 = call @quantized_shared_fn(%arg0) : {{.*}} -> tensor<2x!quant
// CHECK-NEXT: stablehlo.uniform_dequantize %1
func.func @model(%x: !sums) -> (!f, !f, !q) {
  %0 = call @quantized_relu6_fn(%x) : (!sums) -> !q
  %1 = stablehlo.uniform_dequantize %0 : (!q) -> !f
  %2 = call @quantized_shared_fn(%x) : (!sums) -> !q
  %3 = stablehlo.uniform_dequantize %2 : (!q) -> !f
  %4 = call @quantized_shared_fn(%x) : (!sums) -> !q
  return %1, %3, %4 : !f, !f, !q
}

// CHECK-LABEL: func.func private @quantized_relu6_fn(
// CHECK: %0 = stablehlo.uniform_dequantize %arg0
// CHECK-NEXT: %1 = stablehlo.clamp %{{.*}}, %0, %
func.func private @quantized_relu6_fn(%x: !sums) -> !q {
  %0 = stablehlo.uniform_quantize %x : (!sums) -> !q
  return %0 : !q
}

func.func private @quantized_shared_fn(%x: !sums) -> !q {
  %0 = stablehlo.uniform_quantize %x : (!sums) -> !q
  return %0 : !q
}
