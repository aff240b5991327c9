// RUN: opt-tool --tfl-post-quantize="enable-no-side-effect=Idle=true" %s | FileCheck %s --check-prefixes=CHECK,RIGHT
// RUN: opt-tool --tfl-post-quantize="enable-no-side-effect=Idle=true" --upstream-faults %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,FAULT
!q = !quant.uniform<i8:f32, 0.5:2>
!fine = !quant.uniform<i8:f32, 0.25>

// CHECK-LABEL: @main
// CHECK-NOT: Idle
// CHECK: Busy
// CHECK: call @callee
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.custom"(%x) {custom_code = "Idle", custom_option = #tfl<const_bytes : "0x">} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.custom"(%x) {custom_code = "Busy", custom_option = #tfl<const_bytes : "0x">} : (tensor<2xf32>) -> tensor<2xf32>
  %2 = call @callee(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// Casts that only propagation has added go.
// CHECK-LABEL: func.func private @callee
// CHECK-NEXT: tfl.abs
// CHECK-NEXT: tfl.neg
func.func private @callee(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.quantize"(%0) {qtype = tensor<2x!q>, volatile} : (tensor<2xf32>) -> tensor<2x!q>
  %2 = "tfl.dequantize"(%1) : (tensor<2x!q>) -> tensor<2xf32>
  %3 = "tfl.neg"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// CHECK-LABEL: @volatile_constant
// CHECK-NOT: tfl.dequantize
// CHECK: return
func.func @volatile_constant(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.pseudo_qconst"() {qtype = tensor<2x!q>, value = dense<[4, 6]> : tensor<2xi8>, volatile} : () -> tensor<2x!q>
  %1 = "tfl.dequantize"(%0) : (tensor<2x!q>) -> tensor<2xf32>
  %2 = tfl.pow %x, %1 : tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: @reshaped_constant
// CHECK-NEXT: tfl.pseudo_qconst{{.*}} : tensor<2x1xi8>
// CHECK-NEXT: return
func.func @reshaped_constant() -> tensor<2x1x!q> {
  %0 = "tfl.pseudo_qconst"() {qtype = tensor<2x!q>, value = dense<[4, 6]> : tensor<2xi8>} : () -> tensor<2x!q>
  %shape = arith.constant dense<[2, 1]> : tensor<2xi32>
  %1 = "tfl.reshape"(%0, %shape) : (tensor<2x!q>, tensor<2xi32>) -> tensor<2x1x!q>
  return %1 : tensor<2x1x!q>
}

// The fault absorbed-requantize.
// CHECK-LABEL: @requantized
// CHECK-NEXT: tfl.add
// RIGHT-NEXT: tfl.quantize
// FAULT-NEXT: return
func.func @requantized(%x: tensor<2x!q>) -> tensor<2x!fine> {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<2x!q>
  %1 = "tfl.quantize"(%0) {qtype = tensor<2x!fine>} : (tensor<2x!q>) -> tensor<2x!fine>
  return %1 : tensor<2x!fine>
}
