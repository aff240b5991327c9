// The float version of a subgraph clips between its ops as their types do, but for the fault tac-float-unclipped.
// RUN: opt-tool --tfl-get-alternative-subgraph=device-specs=CPU %s | FileCheck %s --check-prefixes=CHECK,RIGHT
// RUN: opt-tool --tfl-get-alternative-subgraph=device-specs=CPU --upstream-faults %s | FileCheck %s --check-prefixes=CHECK,FAULT
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>

// CHECK-LABEL: @twice_CPU_FLOAT
// CHECK: tfl.add
// RIGHT-NEXT: tfl.quantize
// FAULT-NEXT: tfl.mul
func.func private @twice(%x: !q) -> !q
    attributes {tac.device = "CPU", tac.inference_type = "QUANTIZED_INT8", tac.interface_name = "twice"} {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !q
  %1 = tfl.mul %0, %0 {fused_activation_function = "NONE"} : !q
  return %1 : !q
}
