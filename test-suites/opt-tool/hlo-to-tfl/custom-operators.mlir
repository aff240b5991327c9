// RUN: opt-tool --tfl-parse-stablehlo-ops --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @read(
// CHECK-NEXT: stablehlo.tanh %arg0
// CHECK-NEXT: stablehlo.reverse %0, dims = [0]
// CHECK-NEXT: custom_code = "mine"
func.func @read(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.custom"(%a) <{custom_code = "stablehlo.tanh", custom_option = #tfl<const_bytes : "0x">}> : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.custom"(%0) <{custom_code = "stablehlo.reverse", custom_option = #tfl<const_bytes : "0x64696D656E73696F6E73000100010E010101062C022401">}> : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tfl.custom"(%1) <{custom_code = "mine", custom_option = #tfl<const_bytes : "0x">}> : (tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// -----

func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{names no op: 'stablehlo.nothing'}}
  %0 = "tfl.custom"(%a) <{custom_code = "stablehlo.nothing", custom_option = #tfl<const_bytes : "0x">}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{its attributes are corrupt}}
  %0 = "tfl.custom"(%a) <{custom_code = "stablehlo.tanh", custom_option = #tfl<const_bytes : "0xFFFF">}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
