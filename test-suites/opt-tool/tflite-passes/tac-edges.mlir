// RUN: opt-tool --tfl-get-alternative-subgraph=device-specs=NNAPI %s | FileCheck %s
// RUN: opt-tool --tfl-device-transform-gpu %s | FileCheck %s --check-prefix=GPU

// GPU-LABEL: @parts_that_do_not_add_up(
// GPU-SAME: %[[X:.*]]: tensor<4xf32>, %[[AXIS:.*]]: tensor<i32>) -> (tensor<3xf32>, tensor<3xf32>) {
// GPU-NEXT: %[[PARTS:.*]]:2 = "tfl.split"(%[[AXIS]], %[[X]]) <{num_splits = 2 : i32}>
// GPU-SAME: : (tensor<i32>, tensor<4xf32>) -> (tensor<3xf32>, tensor<3xf32>)
// GPU-NEXT: return %[[PARTS]]#0, %[[PARTS]]#1 : tensor<3xf32>, tensor<3xf32>
// GPU-NEXT: }
func.func @parts_that_do_not_add_up(%x: tensor<4xf32>, %axis: tensor<i32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0:2 = "tfl.split"(%axis, %x) {num_splits = 2 : i32} : (tensor<i32>, tensor<4xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: @no_float_form(
// CHECK-NOT: _FLOAT
// CHECK: @cast_NNAPI_QUANTIZED_INT8(%[[X:.*]]: [[Q:tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>]]) -> tensor<2xf32>
// CHECK-SAME: {tac.device = "NNAPI", tac.inference_type = "QUANTIZED_INT8", tac.interface_name = "cast"}
// CHECK-NEXT: %[[Y:.*]] = stablehlo.uniform_dequantize %[[X]] {tac.device = "NNAPI", tac.inference_type = "QUANTIZED_INT8"}
// CHECK-SAME: : ([[Q]]) -> tensor<2xf32>
// CHECK-NEXT: return %[[Y]] : tensor<2xf32>
// CHECK-NEXT: }
// CHECK-NOT: _FLOAT
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
func.func private @no_float_form(%x: !q) -> tensor<2xf32>
    attributes {tac.device = "CPU", tac.inference_type = "QUANTIZED_INT8", tac.interface_name = "cast"} {
  %0 = stablehlo.uniform_dequantize %x : (!q) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
