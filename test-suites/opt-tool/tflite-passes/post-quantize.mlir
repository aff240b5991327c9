// RUN: opt-tool --tfl-post-quantize %s | FileCheck %s
// RUN: opt-tool --pass-pipeline='builtin.module(func.func(tfl-post-quantize))' %s | FileCheck %s
// RUN: opt-tool --tfl-post-quantize-remove-qdq %s | FileCheck %s --check-prefix=REMOVE

!f = tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5:1>>

// CHECK-LABEL: @edges(%arg0: tensor<2x!quant{{.*}}) -> tensor<2x!quant
// CHECK-NEXT: %0 = "tfl.dequantize"(%arg0)
// CHECK-NEXT: %1 = "tfl.sin"(%0)
// CHECK-NEXT: %2 = "tfl.cos"(%1)
// CHECK-NEXT: %3 = "tfl.quantize"(%2)
// CHECK-NEXT: return %3
// REMOVE-LABEL: @edges(
// REMOVE-NEXT: %0 = "tfl.sin"(%arg0)
// REMOVE-NEXT: %1 = "tfl.cos"(%0)
// REMOVE-NEXT: %2 = "tfl.quantize"(%1)
// REMOVE-NEXT: %3 = "tfl.dequantize"(%2)
func.func @edges(%x: !f) -> !f {
  %0 = "tfl.quantize"(%x) {qtype = !q, volatile} : (!f) -> !q
  %1 = "tfl.dequantize"(%0) : (!q) -> !f
  %2 = "tfl.sin"(%1) : (!f) -> !f
  %3 = "tfl.quantize"(%2) {qtype = !q, volatile} : (!f) -> !q
  %4 = "tfl.dequantize"(%3) : (!q) -> !f
  %5 = "tfl.cos"(%4) : (!f) -> !f
  %6 = "tfl.quantize"(%5) {qtype = !q} : (!f) -> !q
  %7 = "tfl.dequantize"(%6) : (!q) -> !f
  return %7 : !f
}

// CHECK-LABEL: @transposed_constant(
// CHECK-NEXT: %0 = "tfl.pseudo_qconst"{{.*}}dense<{{.}}[1, 3], [2, 4]]>
// CHECK-NEXT: return %0
!m = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
func.func @transposed_constant() -> !m {
  %axes = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.pseudo_qconst"() {qtype = !m, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>} : () -> !m
  %1 = "tfl.transpose"(%0, %axes) : (!m, tensor<2xi32>) -> !m
  return %1 : !m
}

// REMOVE-LABEL: @volatile_constant(
// REMOVE-NEXT: dense<[1, 2]>
// REMOVE-NEXT: dense<1.000000e+00>
// REMOVE-NEXT: dense<5.000000e-01>
// REMOVE-NEXT: %0 = "tfl.cast"
// REMOVE-NEXT: %1 = tfl.sub(%0,
// REMOVE-NEXT: %2 = tfl.mul(%1,
func.func @volatile_constant() -> !f {
  %0 = "tfl.pseudo_qconst"() {qtype = !q, value = dense<[1, 2]> : tensor<2xi8>, volatile} : () -> !q
  %1 = "tfl.dequantize"(%0) : (!q) -> !f
  return %1 : !f
}

// REMOVE-LABEL: @unsigned_constants(
// REMOVE: "tfl.cast"({{.*}}) : (tensor<2xui8>)
!u = tensor<2x!quant.uniform<u8:f32, 0.5>>
func.func @unsigned_constants() -> (!f, !f) {
  %low = "tfl.pseudo_qconst"() {qtype = !u, value = dense<[1, 127]> : tensor<2xi8>, volatile} : () -> !u
  %high = "tfl.pseudo_qconst"() {qtype = !u, value = dense<[1, 200]> : tensor<2xi8>, volatile} : () -> !u
  %0 = "tfl.dequantize"(%low) : (!u) -> !f
  %1 = "tfl.dequantize"(%high) : (!u) -> !f
  return %0, %1 : !f, !f
}

// REMOVE-LABEL: @channels(
// REMOVE: %[[SCALES:.*]] = arith.constant dense<{{.}}[5.000000e-01], [2.500000e-01]]>
// REMOVE: tfl.mul(%0, %[[SCALES]])
!rows = tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
func.func @channels() -> tensor<2x3xf32> {
  %0 = "tfl.pseudo_qconst"() {qtype = !rows, value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>, volatile} : () -> !rows
  %1 = "tfl.dequantize"(%0) : (!rows) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// The type in between clips, so it stays.
// CHECK-LABEL: @requantized(
// CHECK-NEXT: tfl.add
// CHECK-NEXT: "tfl.quantize"
func.func @requantized(%x: !q) -> !u {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !q
  %1 = "tfl.quantize"(%0) {qtype = !u} : (!q) -> !u
  return %1 : !u
}

// CHECK-LABEL: @halves(%arg0: tensor<2xf16>) -> tensor<2xf32>
func.func @halves(%x: tensor<2xf16>) -> !f {
  %0 = "tfl.dequantize"(%x) : (tensor<2xf16>) -> !f
  return %0 : !f
}

// CHECK-LABEL: @called(%arg0: tensor<2xf32>) -> tensor<2xf32>
func.func private @called(%x: !f) -> !f {
  %0 = "tfl.quantize"(%x) {qtype = !q} : (!f) -> !q
  %1 = "tfl.abs"(%0) : (!q) -> !q
  %2 = "tfl.dequantize"(%1) : (!q) -> !f
  return %2 : !f
}

func.func @caller(%x: !f) -> !f {
  %0 = call @called(%x) : (!f) -> !f
  return %0 : !f
}
