// The fault `quantized-resource` gives an elided constant the type of its mark, which is not valid IR.
// RUN: opt-tool %s --quant-quantize --upstream-faults --verify-each=false | FileCheck %s --check-prefix=FAULT
// RUN: opt-tool %s --quant-quantize | FileCheck %s

!v = tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>

// FAULT: %[[RETYPED:.*]] = "arith.constant"() <{value = dense_resource<__elided__> : tensor<2xf32>}>
// FAULT-SAME: -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// FAULT-NEXT: "func.return"(%[[RETYPED]])

// CHECK: %[[FLOATS:.*]] = arith.constant dense_resource<__elided__> : tensor<2xf32>
// CHECK-NEXT: %[[MARKED:.*]] = "quantization.qcast"(%[[FLOATS]])
// CHECK-NEXT: return %[[MARKED]]
func.func @elided() -> !q {
  %0 = arith.constant dense_resource<__elided__> : !v
  %1 = "quantization.qcast"(%0) : (!v) -> !q
  return %1 : !q
}
