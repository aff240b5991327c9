// The fault narrowed-operand: only weights may have 4 bits.
// RUN: opt-tool --tfl-reduce-type-precision --verify-results %s | FileCheck %s
// RUN: opt-tool --tfl-reduce-type-precision --upstream-faults --verify-each=false %s | FileCheck %s --check-prefix=FAULT

// CHECK: arith.constant dense<[1, -2]> : tensor<2xi8>
// FAULT: dense<[1, -2]> : tensor<2xi4>
func.func @addend(%x: tensor<2xi8>) -> tensor<2xi8> {
  %0 = arith.constant dense<[1, -2]> : tensor<2xi8>
  %1 = tfl.add %x, %0 {fused_activation_function = "NONE"} : tensor<2xi8>
  return %1 : tensor<2xi8>
}
