// RUN: opt-tool %s | opt-tool | FileCheck %s
// RUN: opt-tool %s --mlir-print-op-generic | opt-tool | FileCheck %s
// RUN: opt-tool %s --emit-bytecode | opt-tool | FileCheck %s
// RUN: opt-tool %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC
// RUN: opt-tool %s --upstream-faults | tee %t | FileCheck %s --check-prefix=QUOTED
// RUN: opt-tool %t | FileCheck %s

// CHECK: #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [int16]>
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [int16]>} {

// CHECK: tosa.variable @ones = dense<1.000000e+00> : tensor<2xf32>
// CHECK: tosa.variable @open : tensor<2x?xi8>
// GENERIC: "tosa.variable"() <{sym_name = "open", type = i8, var_shape = dense<[2, -1]> : tensor<2xindex>}>
tosa.variable @ones = dense<1.0> : tensor<2xf32>
tosa.variable @open : tensor<2x?xi8>

// CHECK-LABEL: @variables(
// CHECK: tosa.variable_read @ones : tensor<2xf32>
// CHECK: tosa.variable_write @ones, %0 : tensor<2xf32>
func.func @variables() {
  %0 = tosa.variable_read @ones : tensor<2xf32>
  tosa.variable_write @ones, %0 : tensor<2xf32>
  return
}

// CHECK-LABEL: @enums(
// CHECK: tosa.maximum %arg0, %arg0 : (
// CHECK: tosa.minimum %arg0, %arg0 {nan_mode = IGNORE, note = 1 : i64} : (
// CHECK: tosa.apply_scale %arg1, %arg1, %arg2 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
// CHECK: tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : (
// GENERIC: "tosa.maximum"{{.*}} <{nan_mode = #tosa.nan_mode<PROPAGATE>}>
// QUOTED: {rounding_mode = "DOUBLE_ROUND"}
func.func @enums(%a: tensor<32xf32>, %i: i32, %s: i8) {
  %0 = tosa.maximum %a, %a {nan_mode = PROPAGATE} : (tensor<32xf32>, tensor<32xf32>) -> tensor<32xf32>
  %1 = tosa.minimum %a, %a {nan_mode = #tosa.nan_mode<IGNORE>, note = 1} : (tensor<32xf32>, tensor<32xf32>) -> tensor<32xf32>
  %2 = tosa.apply_scale %i, %i, %s {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  %3:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<32xf32>) -> (tensor<32x!tosa.mxint8>, tensor<1xf8E8M0FNU>)
  return
}

// CHECK-LABEL: @defaults(
// CHECK: tosa.rfft2d %arg0 : (
// CHECK: tosa.rfft2d %arg0 {local_bound = true} : (
// CHECK: tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
// CHECK: tosa.custom %arg0 {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<1x2x2xf32>) -> ()
func.func @defaults(%a: tensor<1x2x2xf32>) {
  %0:2 = tosa.rfft2d %a {local_bound = false} : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  %1:2 = tosa.rfft2d %a {local_bound = true} : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  %2 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  tosa.custom %a {operator_name = "o", domain_name = "d", implementation_attrs = ""} : (tensor<1x2x2xf32>) -> ()
  return
}

// CHECK-LABEL: @regions(
// CHECK: tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT: ^bb0(%arg2: tensor<2xf32>):
// CHECK: } {note}
// CHECK: tosa.cond_if %arg0 : tensor<i1> -> tensor<2xf32> {
// CHECK: tosa.cond_if %arg0 : tensor<i1> -> () {
// CHECK: tosa.while_loop (%arg2 = %arg1) : (tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT: tosa.yield %arg0 : tensor<i1>
// CHECK: } attributes {note}
func.func @regions(%c: tensor<i1>, %a: tensor<2xf32>) {
  %0 = tosa.cond_if %c (%x = %a) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  } else {
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %a : tensor<2xf32>
  } {note}
  %1 = tosa.cond_if %c : tensor<i1> -> tensor<2xf32> {
    tosa.yield %a : tensor<2xf32>
  } else {
    tosa.yield %0 : tensor<2xf32>
  }
  "tosa.cond_if"(%c) ({ "tosa.yield"() : () -> () }, { "tosa.yield"() : () -> () }) : (tensor<i1>) -> ()
  %2 = tosa.while_loop (%x = %a) : (tensor<2xf32>) -> tensor<2xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  } attributes {note}
  return
}
}
