// RUN: opt-tool --tfl-get-alternative-subgraph=device-specs=GPU %s | FileCheck %s --implicit-check-not=floors_GPU

!q = !quant.uniform<i8:f32, 0.5>
!bias = !quant.uniform<i32:f32:0, {0.5, 0.25}>

func.func private @floors(%x: tensor<4xf32>) -> tensor<4xf32> attributes {tac.device = "CPU", tac.inference_type = "FLOAT", tac.interface_name = "floors"} {
  %0 = "tfl.floor"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func private @layer_GPU_FLOAT
// CHECK: dense<[1.500000e+00, -2.000000e+00]> : tensor<2xf32>
// CHECK-COUNT-2: tfl.dequantize
// CHECK: tfl.conv_2d{{.*}}tac.device = "GPU"{{.*}} -> tensor<1x1x1x2xf32>
// CHECK: tfl.quantize
// CHECK-LABEL: func private @layer_CPU_FLOAT
// CHECK: tfl.fully_connected{{.*}} -> tensor<1x2xf32>
func.func private @layer(%x: tensor<1x3x!q>, %w: tensor<2x3x!q>) -> tensor<1x2x!q> attributes {tac.device = "CPU", tac.inference_type = "QUANTIZED_INT8", tac.interface_name = "layer"} {
  %b = "tfl.pseudo_qconst"() {qtype = tensor<2x!bias>, value = dense<[3, -8]> : tensor<2xi32>} : () -> tensor<2x!bias>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x3x!q>, tensor<2x3x!q>, tensor<2x!bias>) -> tensor<1x2x!q>
  return %0 : tensor<1x2x!q>
}
