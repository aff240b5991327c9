// Rewrites that would change what a model computes are left out.
// RUN: split-file %s %t
// RUN: opt-tool --tfl-optimize-op-order %t/order.mlir | FileCheck %t/order.mlir
// RUN: opt-tool --tfl-quantize-variables %t/variables.mlir | FileCheck %t/variables.mlir
// RUN: opt-tool --tfl-modify-io-nodes=test-io-types=int8,int8 %t/signs.mlir | FileCheck %t/signs.mlir
// RUN: opt-tool --tfl-decompose-hybrid-quantization %t/bias.mlir | FileCheck %t/bias.mlir
// RUN: opt-tool --tfl-fold-constants-to-subgraph %t/public.mlir | FileCheck %t/public.mlir
// RUN: opt-tool --tfl-target-annotation=device-specs=GPU --tfl-get-op-cost %t/words.mlir | FileCheck %t/words.mlir
// RUN: opt-tool --tfl-get-alternative-subgraph %t/clipping.mlir | FileCheck %t/clipping.mlir

//--- order.mlir
// An average of integers would be rounded.
// CHECK: "tfl.dequantize"
// CHECK-NEXT: "tfl.average_pool_2d"
!q = tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5>>
func.func @main(%x: !q) -> tensor<1x1x1x1xf32> {
  %0 = "tfl.dequantize"(%x) : (!q) -> tensor<1x2x2x1xf32>
  %1 = "tfl.average_pool_2d"(%0) {filter_height = 2 : i32, filter_width = 2 : i32, stride_h = 2 : i32, stride_w = 2 : i32,
    padding = "VALID", fused_activation_function = "NONE"} : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %1 : tensor<1x1x1x1xf32>
}

//--- variables.mlir
// One name in two containers is two variables.
// CHECK: "tfl.read_variable"{{.*}} -> tensor<2x!quant
// CHECK: "tfl.read_variable"{{.*}} -> tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
!r = tensor<!tf_type.resource>
func.func @main() -> (!q, tensor<2xf32>) {
  %a = "tfl.var_handle"() {container = "a", shared_name = "v"} : () -> !r
  %b = "tfl.var_handle"() {container = "b", shared_name = "v"} : () -> !r
  %0 = "tfl.read_variable"(%a) : (!r) -> tensor<2xf32>
  %1 = "tfl.quantize"(%0) {qtype = !q} : (tensor<2xf32>) -> !q
  %2 = "tfl.read_variable"(%b) : (!r) -> tensor<2xf32>
  return %1, %2 : !q, tensor<2xf32>
}

//--- signs.mlir
// CHECK: @main(%arg0: tensor<2x!quant.uniform<i8:f32, 5.000000e-01:-128>>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:-128>>
!q = tensor<2x!quant.uniform<u8:f32, 0.5>>
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.quantize"(%x) {qtype = !q} : (tensor<2xf32>) -> !q
  %1 = "tfl.dequantize"(%0) : (!q) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

//--- bias.mlir
// No kernel dequantizes 32 bits.
// CHECK: dense<[5.000000e-01, 1.000000e+00]> : tensor<2xf32>
!f = tensor<2x2xf32>
!b = tensor<2x!quant.uniform<i32:f32, 0.5>>
func.func @main(%x: !f) -> !f {
  %b = "tfl.pseudo_qconst"() {qtype = !b, value = dense<[1, 2]> : tensor<2xi32>} : () -> !b
  %0 = "tfl.fully_connected"(%x, %x, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!f, !f, !b) -> !f
  return %0 : !f
}

//--- public.mlir
// CHECK-LABEL: func.func @open(
// CHECK-NEXT: return %arg0
func.func @main() -> tensor<i32> {
  %c = arith.constant dense<1> : tensor<i32>
  %0 = call @open(%c) : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
func.func @open(%x: tensor<i32>) -> tensor<i32> {
  return %x : tensor<i32>
}

//--- words.mlir
// The GPU has no kernels for 16 bits. A difference costs what a sum does.
// CHECK: tfl.add {{.*}}tac.cost = 2.0{{.*}}tac.device = "CPU"
// CHECK: tfl.sub {{.*}}tac.cost = 2.0
!q = tensor<2x!quant.uniform<i16:f32, 0.5>>
func.func @main(%x: !q) -> !q {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !q
  %1 = tfl.sub %0, %x {fused_activation_function = "NONE"} : !q
  return %1 : !q
}

//--- clipping.mlir
// CHECK-LABEL: @f_CPU_FLOAT(
// CHECK: tfl.add
// CHECK-NEXT: "tfl.quantize"
// CHECK: tfl.mul
!q = tensor<2x!quant.uniform<i8:f32, 0.5:-128>>
func.func private @f(%x: !q) -> !q attributes {tac.device = "CPU", tac.inference_type = "QUANTIZED_INT8", tac.interface_name = "f"} {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !q
  %1 = tfl.mul %0, %0 {fused_activation_function = "NONE"} : !q
  return %1 : !q
}
