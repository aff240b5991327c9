// Ops of chlo, and the custom calls that stand for kernels.
// RUN: opt-tool %s --tfl-legalize-chlo --tfl-legalize-hlo --verify-results | FileCheck %s --check-prefixes=CHECK,TFL
// RUN: opt-tool %s --tf-legalize-hlo --verify-results | FileCheck %s --check-prefixes=CHECK,TF
// RUN: opt-tool %s --tf-legalize-hlo --upstream-faults | FileCheck %s --check-prefix=FAULTY

!t = tensor<6xf32>

// CHECK-LABEL: @gelu(
// TFL: %[[GELU:.*]] = "tfl.gelu"(%arg0)
// TFL: %[[OTHER:.*]] = stablehlo.multiply %{{[0-9]+}}, %{{[0-9]+}}
// TFL: return %[[GELU]], %[[OTHER]]
func.func @gelu(%x: !t, %y: !t) -> (!t, !t) {
  %half = stablehlo.constant dense<0.5> : !t
  %one = stablehlo.constant dense<1.0> : !t
  %scale = stablehlo.constant dense<0.70710678> : !t
  %scaled = stablehlo.multiply %scale, %x : !t
  %erf = chlo.erf %scaled : !t -> !t
  %gate = stablehlo.add %one, %erf : !t
  %own = stablehlo.multiply %half, %x : !t
  %other = stablehlo.multiply %half, %y : !t
  %0 = stablehlo.multiply %gate, %own : !t
  %1 = stablehlo.multiply %gate, %other : !t
  return %0, %1 : !t, !t
}

// CHECK-LABEL: @top(
// TFL: tfl.topk_v2
func.func @top(%x: tensor<6xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %0:2 = chlo.top_k(%x, k = 2) : tensor<6xi32> -> (tensor<2xi32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @broadcasting(
// TF: "tf.FloorDiv"(%arg0, %arg1)
// TF: "tf.Less"(%arg1, %arg0)
// TF: chlo.broadcast_subtract
func.func @broadcasting(%x: tensor<6x6xf32>, %y: !t) -> (tensor<6x6xf32>, tensor<6x6xi1>, tensor<6x6xf32>) {
  %ratio = chlo.broadcast_divide %x, %y : (tensor<6x6xf32>, !t) -> tensor<6x6xf32>
  %0 = mhlo.floor %ratio : tensor<6x6xf32>
  %1 = chlo.broadcast_compare %y, %x {comparison_direction = #chlo<comparison_direction LT>} : (!t, tensor<6x6xf32>) -> tensor<6x6xi1>
  %2 = chlo.broadcast_subtract %x, %y {broadcast_dimensions = array<i64: 0>} : (tensor<6x6xf32>, !t) -> tensor<6x6xf32>
  return %0, %1, %2 : tensor<6x6xf32>, tensor<6x6xi1>, tensor<6x6xf32>
}

// CHECK-LABEL: @custom(
// TFL: "tfl.custom"(%arg0) <{custom_code = "custom_call.blur", custom_option = #tfl<const_bytes : "0x723D32">}>
// CHECK: mhlo.custom_call @sharpen
func.func @custom(%x: !t) -> !t {
  %0 = mhlo.custom_call @custom_call.blur(%x) {backend_config = "r=2"} : (!t) -> !t
  %1 = mhlo.custom_call @sharpen(%0) : (!t) -> !t
  return %1 : !t
}

// Only positions can go with the keys. The fault approximate-top-k overlooks that.
// FAULTY-COUNT-2: tf.ApproxTopK
// CHECK-LABEL: @approximate(
// TF: "tf.ApproxTopK"(%arg0) <{aggregate_to_topk = true, is_max_k = false, k = 2 : i64
// TF: mhlo.custom_call @ApproxTopK(%arg0, %arg1
func.func @approximate(%x: !t, %ids: tensor<6xi32>, %start: tensor<f32>, %first: tensor<i32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %at = "mhlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<6xi32>
  %0:2 = mhlo.custom_call @ApproxTopK(%x, %at, %start, %first) {api_version = 4 : i32, called_computations = [@less],
      backend_config = {aggregate_to_topk = true, recall_target = 0.9 : f32, reduction_dim = 0, reduction_input_size_override = -1, top_k = 2}}
      : (!t, tensor<6xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
  %1:2 = mhlo.custom_call @ApproxTopK(%x, %ids, %start, %first) {api_version = 4 : i32, called_computations = [@less],
      backend_config = {aggregate_to_topk = true, recall_target = 0.9 : f32, reduction_dim = 0, reduction_input_size_override = -1, top_k = 2}}
      : (!t, tensor<6xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %0#1, %1#1 : tensor<2xi32>, tensor<2xi32>
}

func.func private @less(%a: tensor<f32>, %b: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>) -> tensor<i1> {
  %0 = mhlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return %0 : tensor<i1>
}
