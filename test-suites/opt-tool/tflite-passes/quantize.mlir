// RUN: opt-tool --tfl-quantize %s | FileCheck %s
// RUN: opt-tool --tfl-quantize=ops-blocklist=tfl.abs %s | FileCheck %s --check-prefix=BLOCKED
// RUN: opt-tool --tfl-quantize="numeric-verify=true error-tolerance=2" %s | FileCheck %s --check-prefix=VERIFY
// RUN: opt-tool --tfl-quantize=enable-dynamic-range-quantization=true %s | FileCheck %s --check-prefix=DYNAMIC
// RUN: opt-tool --tfl-quantize=qdq-conversion-mode=Dynamic %s | FileCheck %s --check-prefix=DYNAMIC
// RUN: not opt-tool --tfl-quantize=qdq-conversion-mode=Loose %s 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not opt-tool --tfl-quantize=whole-model-verify %s 2>&1 | FileCheck %s --check-prefix=IDLE
// RUN: not opt-tool --tfl-quantize=enable-weight-only-quantization %s 2>&1 | FileCheck %s --check-prefix=IDLE
// RUN: not opt-tool --tfl-quantize="qdq-conversion-mode=Strict ops-blocklist=tfl.abs" %s 2>&1 | FileCheck %s --check-prefix=IDLE
// RUN: not opt-tool --tfl-prepare-quantize=activation-number-of-bits=16 %s 2>&1 | FileCheck %s --check-prefix=IDLE
// IDLE: error: the option {{.*}} has no effect
// BAD: 'Loose' is not one of NoQDQ, Static, Dynamic, Strict

!f = tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5:1>>

// CHECK-LABEL: @between_casts(
// CHECK-NEXT: %0 = "tfl.abs"(%arg0)
// CHECK-NEXT: return %0
// BLOCKED-LABEL: @between_casts(
// BLOCKED: "tfl.abs"(%0) : (tensor<2xf32>)
// VERIFY-LABEL: @between_casts(
// VERIFY: %[[FLOAT:.*]] = "tfl.abs"(%0)
// VERIFY-NEXT: %[[INTEGER:.*]] = "tfl.abs"(%arg0)
// VERIFY-NEXT: "tfl.NumericVerify"(%[[INTEGER]], %[[FLOAT]]) <{log_if_failed = false, tolerance = 2.0
func.func @between_casts(%x: !q) -> !q {
  %0 = "tfl.dequantize"(%x) : (!q) -> !f
  %1 = "tfl.abs"(%0) : (!f) -> !f
  %2 = "tfl.quantize"(%1) {qtype = !q} : (!f) -> !q
  return %2 : !q
}

// Bytes are rounded after the zero point is added, and wider integers before.
// CHECK-LABEL: @ties(
// CHECK-NEXT: value = dense<[1, 127]> : tensor<2xi8>
// CHECK-NEXT: value = dense<[0, 201]> : tensor<2xi16>
!wide = tensor<2x!quant.uniform<i16:f32, 0.5:1>>
func.func @ties() -> (!q, !wide) {
  %c = arith.constant dense<[-0.25, 100.0]> : !f
  %0 = "tfl.quantize"(%c) {qtype = !q} : (!f) -> !q
  %1 = "tfl.quantize"(%c) {qtype = !wide} : (!f) -> !wide
  return %0, %1 : !q, !wide
}

// A table of 16 bits has no kernel that yields floats.
// CHECK-LABEL: @tables(
// CHECK-NEXT: %0 = "tfl.dequantize"(%arg2)
// CHECK-NEXT: "tfl.embedding_lookup"(%arg0, %arg1)
// CHECK-NEXT: "tfl.embedding_lookup"(%arg0, %0)
!table = tensor<2x2xf32>
!bytes = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
!words = tensor<2x2x!quant.uniform<i16:f32, 0.5>>
func.func @tables(%rows: tensor<2xi32>, %bytes: !bytes, %words: !words) -> (!table, !table) {
  %0 = "tfl.dequantize"(%bytes) : (!bytes) -> !table
  %1 = "tfl.dequantize"(%words) : (!words) -> !table
  %2 = "tfl.embedding_lookup"(%rows, %0) : (tensor<2xi32>, !table) -> !table
  %3 = "tfl.embedding_lookup"(%rows, %1) : (tensor<2xi32>, !table) -> !table
  return %2, %3 : !table, !table
}

// The cast clips a weight, so a float layer must not take the constant as it was.
// CHECK-LABEL: @float_layer(
// CHECK-NEXT: "tfl.pseudo_qconst"
// CHECK-NEXT: "tfl.dequantize"
// DYNAMIC-LABEL: @float_layer(
// DYNAMIC-NEXT: %0 = "tfl.pseudo_qconst"{{.*}}dense<{{.}}[2, 4], [-6, 127]]>
// DYNAMIC-NEXT: "tfl.fully_connected"(%arg0, %0, %arg1)
!matrix = tensor<2x2xf32>
!weights = tensor<2x2x!quant.uniform<i8<-127:127>:f32, 0.5>>
func.func @float_layer(%x: !matrix, %b: !f) -> !matrix {
  %c = arith.constant dense<[[1.0, 2.0], [-3.0, 99.0]]> : !matrix
  %0 = "tfl.quantize"(%c) {qtype = !weights} : (!matrix) -> !weights
  %1 = "tfl.dequantize"(%0) : (!weights) -> !matrix
  %2 = "tfl.fully_connected"(%x, %1, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!matrix, !matrix, !f) -> !matrix
  return %2 : !matrix
}
