// RUN: opt-tool %s | FileCheck %s
// RUN: opt-tool --mlir-print-op-generic %s | opt-tool | FileCheck %s --check-prefix=AGAIN
// AGAIN: tfl.mul %arg0, %arg0

// CHECK-LABEL: @one_type(
// CHECK-NEXT: %0 = tfl.mul %arg0, %arg0 {fused_activation_function = "NONE"} : tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @one_type(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = "tfl.mul"(%x, %x) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @several_types(
// CHECK-NEXT: %0 = tfl.greater(%arg0, %arg0) {note} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
// CHECK-NEXT: return %0 : tensor<3xi1>
func.func @several_types(%x: tensor<3xf32>) -> tensor<3xi1> {
  %r = tfl.greater(%x, %x) {note} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// CHECK-LABEL: @defaults(
// CHECK-NEXT: %0 = "tfl.var_handle"() <{container = "", shared_name = ""}> : () -> tensor<!tf_type.resource>
// CHECK-NEXT: return %0 : tensor<!tf_type.resource>
func.func @defaults() -> tensor<!tf_type.resource> {
  %r = "tfl.var_handle"() : () -> tensor<!tf_type.resource>
  return %r : tensor<!tf_type.resource>
}

// CHECK-LABEL: @named_results(
// CHECK-NEXT: %values, %indices = "tfl.topk_v2"(%arg0, %arg1) : (tensor<3xf32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
// CHECK-NEXT: %0 = "tfl.neg"(%values) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: return %values : tensor<?xf32>
func.func @named_results(%x: tensor<3xf32>, %k: tensor<i32>) -> tensor<?xf32> {
  %r, %i = "tfl.topk_v2"(%x, %k) : (tensor<3xf32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
  %e = "tfl.neg"(%r) : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @bytes(
// CHECK-NEXT: %0 = "tfl.custom"(%arg0) <{custom_code = "Mine", custom_option = #tfl<const_bytes : "0x6869">}> : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @bytes(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = "tfl.custom"(%x) {custom_code = "Mine", custom_option = #tfl<const_bytes : "hi">} : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @enum(
// CHECK-NEXT: %0 = "tfl.mirror_pad"(%arg0, %arg1) <{mode = #tfl<mirror_pad_attr SYMMETRIC>}> : (tensor<3xf32>, tensor<1x2xi32>) -> tensor<?xf32>
// CHECK-NEXT: return %0 : tensor<?xf32>
func.func @enum(%x: tensor<3xf32>, %p: tensor<1x2xi32>) -> tensor<?xf32> {
  %r = "tfl.mirror_pad"(%x, %p) {mode = #tfl<mirror_pad_attr SYMMETRIC>} : (tensor<3xf32>, tensor<1x2xi32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @sparsity(
// CHECK-NEXT: %0 = "tfl.pseudo_sparse_const"() <{compressed_data = dense<7.000000e+00> : tensor<1xf32>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <format =  SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [2]>>, value = dense<0.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @sparsity() -> tensor<3xf32> {
  %r = "tfl.pseudo_sparse_const"() {compressed_data = dense<7.0> : tensor<1xf32>, value = dense<0.0> : tensor<3xf32>, s_param = #tfl.sparsity_parameter<block_map = [], traversal_order = [0], dim_metadata = #tfl.dimension_metadata<format = SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [2]>>} : () -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @control_nodes(
// CHECK-NEXT: %outputs, %control = tfl.control_node controls "tfl.sin"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: %outputs_0, %control_1 = tfl.control_node(%control) {
// CHECK-NEXT: "tfl.yield"(%outputs) : (tensor<3xf32>) -> ()
// CHECK-NEXT: } {note}
// CHECK-NEXT: %0 = tfl.pow %outputs, %outputs_0 : tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @control_nodes(%x: tensor<3xf32>) -> tensor<3xf32> {
  %a, %first = tfl.control_node controls "tfl.sin"(%x) : (tensor<3xf32>) -> tensor<3xf32> loc("sine")
  %b, %second = tfl.control_node(%first) {
    "tfl.yield"(%a) : (tensor<3xf32>) -> ()
  } {note}
  %r = tfl.pow %a, %b : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @quantized_axis_follows_reshape(
// CHECK-NEXT: %cst = arith.constant dense<2> : tensor<3xi32>
// CHECK-NEXT: %0 = "tfl.reshape"(%arg0, %cst) : (tensor<4x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>, tensor<3xi32>) -> tensor<2x2x2x!quant.uniform<i8:f32:2, {5.000000e-01,2.500000e-01}>>
// CHECK-NEXT: return %0 : tensor<2x2x2x!quant.uniform<i8:f32:2, {5.000000e-01,2.500000e-01}>>
func.func @quantized_axis_follows_reshape(%x: tensor<4x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) -> tensor<2x2x2x!quant.uniform<i8:f32:2, {0.5, 0.25}>> {
  %s = arith.constant dense<[2, 2, 2]> : tensor<3xi32>
  %r = "tfl.reshape"(%x, %s) : (tensor<4x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>, tensor<3xi32>) -> tensor<2x2x2x!quant.uniform<i8:f32:2, {0.5, 0.25}>>
  return %r : tensor<2x2x2x!quant.uniform<i8:f32:2, {0.5, 0.25}>>
}

// CHECK-LABEL: @unsigned_concatenation_rescales(
// CHECK-NEXT: %0 = "tfl.concatenation"(%arg0, %arg1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1x!quant.uniform<u8:f32, 5.000000e-01>>, tensor<1x!quant.uniform<u8:f32, 2.000000e+00>>) -> tensor<2x!quant.uniform<u8:f32, 2.000000e+00>>
// CHECK-NEXT: return %0 : tensor<2x!quant.uniform<u8:f32, 2.000000e+00>>
func.func @unsigned_concatenation_rescales(%x: tensor<1x!quant.uniform<u8:f32, 0.5>>, %y: tensor<1x!quant.uniform<u8:f32, 2.0>>) -> tensor<2x!quant.uniform<u8:f32, 2.0>> {
  %r = "tfl.concatenation"(%x, %y) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<1x!quant.uniform<u8:f32, 0.5>>, tensor<1x!quant.uniform<u8:f32, 2.0>>) -> tensor<2x!quant.uniform<u8:f32, 2.0>>
  return %r : tensor<2x!quant.uniform<u8:f32, 2.0>>
}

// CHECK-LABEL: @statistics(
// CHECK-NEXT: %0 = "quantfork.stats"(%arg0) <{layerStats = dense<[0.000000e+00, 6.000000e+00]> : tensor<2xf32>}> : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: %1 = "quantization.qcast"(%0) : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: return %1 : tensor<3x!quant.uniform<i8:f32, 5.000000e-01>>
func.func @statistics(%x: tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 0.5>> {
  %s = "quantfork.stats"(%x) {layerStats = dense<[0.0, 6.0]> : tensor<2xf32>} : (tensor<3xf32>) -> tensor<3xf32>
  %r = "quantization.qcast"(%s) : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<3x!quant.uniform<i8:f32, 0.5>>
}
