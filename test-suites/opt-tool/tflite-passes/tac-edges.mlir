// RUN: opt-tool --tfl-get-alternative-subgraph=device-specs=NNAPI %s | FileCheck %s
// RUN: opt-tool --tfl-device-transform-gpu %s | FileCheck %s --check-prefix=GPU

// GPU-LABEL: @parts_that_do_not_add_up(
// GPU: "tfl.split"
func.func @parts_that_do_not_add_up(%x: tensor<4xf32>, %axis: tensor<i32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0:2 = "tfl.split"(%axis, %x) {num_splits = 2 : i32} : (tensor<i32>, tensor<4xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: @no_float_form(
// CHECK-NOT: _FLOAT
// CHECK: @cast_NNAPI_QUANTIZED_INT8(
// CHECK-NOT: _FLOAT
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
func.func private @no_float_form(%x: !q) -> tensor<2xf32>
    attributes {tac.device = "CPU", tac.inference_type = "QUANTIZED_INT8", tac.interface_name = "cast"} {
  %0 = stablehlo.uniform_dequantize %x : (!q) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
