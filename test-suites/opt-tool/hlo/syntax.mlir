// RUN: opt-tool --split-input-file %s | FileCheck %s
// RUN: opt-tool --split-input-file %s | opt-tool --split-input-file | FileCheck %s
// RUN: opt-tool --split-input-file --mlir-print-op-generic %s | opt-tool --split-input-file | FileCheck %s

// CHECK-LABEL: @elementwise(
// CHECK-NEXT: %cst = stablehlo.constant() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: %c = stablehlo.constant dense<1> : tensor<i8>
// CHECK-NEXT: %0 = stablehlo.add %arg0, %arg2 : (tensor<2xf32>, tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<2xf32>
// CHECK-NEXT: %1 = stablehlo.select %arg1, %arg0, %arg0 : tensor<i1>, tensor<2xf32>
// CHECK-NEXT: %2 = stablehlo.complex %arg0, %arg0 : tensor<2xcomplex<f32>>
// CHECK-NEXT: %3 = mhlo.compare  LT, %arg0, %arg0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
// CHECK-NEXT: %4 = mhlo.reduce_precision %arg0, format = e5m2 : tensor<2xf32>
// CHECK-NEXT: %5 = stablehlo.tanh %arg0 {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2xf32>
// CHECK-NEXT: %values, %indices = chlo.top_k(%arg0, k = 1) : tensor<2xf32> -> (tensor<1xf32>, tensor<1xi32>)
// CHECK-NEXT: return
func.func @elementwise(%a: tensor<2xf32>, %p: tensor<i1>, %b: tensor<?xf32, #stablehlo.type_extensions<bounds = [4]>>) {
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<2xi8>} : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %1 = "stablehlo.constant"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>
  %2 = "stablehlo.add"(%a, %b) : (tensor<2xf32>, tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<2xf32>
  %3 = "stablehlo.select"(%p, %a, %a) : (tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %4 = "stablehlo.complex"(%a, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xcomplex<f32>>
  %5 = "mhlo.compare"(%a, %a) {comparison_direction = #mhlo<comparison_direction LT>} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %6 = "mhlo.reduce_precision"(%a) {exponent_bits = 5 : i32, mantissa_bits = 2 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  %7 = "stablehlo.tanh"(%a) {result_accuracy = #stablehlo.result_accuracy<atol = 0.0, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<2xf32>) -> tensor<2xf32>
  %8:2 = "chlo.top_k"(%a) {k = 1} : (tensor<2xf32>) -> (tensor<1xf32>, tensor<1xi32>)
  return
}

// -----

// CHECK-LABEL: @products(
// CHECK-NEXT{LITERAL}: %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {stride = [2], pad = [[1, 0]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x9x4xf32>, tensor<3x4x2xf32>) -> tensor<1x2x4xf32>
// CHECK-NEXT: %1 = mhlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {rhs_dilate = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x9x4xf32>, tensor<3x4x2xf32>) -> tensor<1x5x2xf32>
// CHECK-NEXT: %2 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [2] x [1], precision = [HIGH] : (tensor<1x9x4xf32>, tensor<3x4x2xf32>) -> tensor<1x9x3x2xf32>
// CHECK-NEXT: %3 = stablehlo.slice %arg0 [0:1, 1:8:3, 0:4] : (tensor<1x9x4xf32>) -> tensor<1x3x4xf32>
// CHECK-NEXT: return
func.func @products(%x: tensor<1x9x4xf32>, %k: tensor<3x4x2xf32>) {
  %0 = "stablehlo.convolution"(%x, %k) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, f, 0]>, window_strides = array<i64: 2>, padding = dense<[[1, 0]]> : tensor<1x2xi64>, window_reversal = array<i1: true>, batch_group_count = 1, feature_group_count = 1} : (tensor<1x9x4xf32>, tensor<3x4x2xf32>) -> tensor<1x2x4xf32>
  %1 = "mhlo.convolution"(%x, %k) {dimension_numbers = #mhlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, rhs_dilation = dense<2> : tensor<1xi64>, batch_group_count = 1, feature_group_count = 1} : (tensor<1x9x4xf32>, tensor<3x4x2xf32>) -> tensor<1x5x2xf32>
  %2 = "stablehlo.dot_general"(%x, %k) {dot_dimension_numbers = #stablehlo.dot<rhs_contracting_dimensions = [1], lhs_contracting_dimensions = [2]>, precision_config = [#stablehlo<precision HIGH>]} : (tensor<1x9x4xf32>, tensor<3x4x2xf32>) -> tensor<1x9x3x2xf32>
  %3 = "stablehlo.slice"(%x) {start_indices = array<i64: 0, 1, 0>, limit_indices = array<i64: 1, 8, 4>, strides = array<i64: 1, 3, 1>} : (tensor<1x9x4xf32>) -> tensor<1x3x4xf32>
  return
}

// -----

// CHECK-LABEL: @regions(
// CHECK-NEXT: %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.maximum across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT: %1 = mhlo.reduce(%arg0 init: %arg1) across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT: reducer(%arg3: tensor<i32>, %arg4: tensor<i32>)  {
// CHECK-NEXT: mhlo.return %arg4 : tensor<i32>
// CHECK-NEXT: }
// CHECK-NEXT: %2 = stablehlo.while(%iterArg = %arg1) : tensor<i32>
// CHECK-NEXT: cond {
// CHECK-NEXT: stablehlo.return %arg2 : tensor<i1>
// CHECK-NEXT: } do {
// CHECK-NEXT: stablehlo.return %iterArg : tensor<i32>
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @regions(%x: tensor<4xi32>, %s: tensor<i32>, %p: tensor<i1>) {
  %0 = "stablehlo.reduce"(%x, %s) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %1 = stablehlo.maximum %a, %b : tensor<i32>
    stablehlo.return %1 : tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  %2 = "mhlo.reduce"(%x, %s) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    mhlo.return %b : tensor<i32>
  }) {dimensions = dense<0> : tensor<1xi64>} : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  %3 = "stablehlo.while"(%s) ({
  ^bb0(%a: tensor<i32>):
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%a: tensor<i32>):
    stablehlo.return %a : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return
}

// -----

// CHECK-LABEL: @versioned(
// CHECK-SAME: %arg0: !vhlo.tensor_v1<?x!vhlo.quant_v1<!vhlo.i8_v1:!vhlo.f32_v1, 5.000000e-01:3, -128:127, 1>, #vhlo.type_extensions_v1<bounds = [8]>>, %arg1: !vhlo.quant_per_axis_v1<!vhlo.i8_v1:!vhlo.f32_v1, 0, [5.000000e-01, 2.000000e+00], [0, 1], -128:127, 1>) attributes {a = #vhlo.dict_v1<{#vhlo.string_v1<"key"> = #vhlo.array_v1<[#vhlo.integer_v1<1 : i32>, #vhlo.bool_v1<true>]>}>, b = #vhlo.float_v1<2.500000e-01 : !vhlo.f32_v1>, c = #vhlo.tensor_v1<dense<[1, 2]> : tensor<2xi8>>, d = #vhlo<precision_v1 HIGH>, e = #vhlo.output_operand_alias_v1<outputTupleIndices = [], operandIndex = 0, operandTupleIndices = [1]>} {
// CHECK-NEXT: return
// CHECK-NEXT: }
// CHECK-NEXT: vhlo.func_v1 @twice(%arg0: !vhlo.tensor_v1<!vhlo.f32_v1>) -> (!vhlo.tensor_v1<!vhlo.f32_v1>) {
// CHECK-NEXT: %0 = "vhlo.add_v1"(%arg0, %arg0) : (!vhlo.tensor_v1<!vhlo.f32_v1>, !vhlo.tensor_v1<!vhlo.f32_v1>) -> !vhlo.tensor_v1<!vhlo.f32_v1>
// CHECK-NEXT: "vhlo.return_v1"(%0) : (!vhlo.tensor_v1<!vhlo.f32_v1>) -> ()
func.func @versioned(%x: !vhlo.tensor_v1<?x!vhlo.quant_v1<!vhlo.i8_v1:!vhlo.f32_v1, 0.5:3, -128:127, 1>, #vhlo.type_extensions_v1<bounds = [8]>>,
    %y: !vhlo.quant_per_axis_v1<!vhlo.i8_v1:!vhlo.f32_v1, 0, [0.5, 2.0], [0, 1], -128:127, 1>) attributes {
  a = #vhlo.dict_v1<{#vhlo.string_v1<"key"> = #vhlo.array_v1<[#vhlo.integer_v1<1 : i32>, #vhlo.bool_v1<true>]>}>,
  b = #vhlo.float_v1<0.25 : !vhlo.f32_v1>, c = #vhlo.tensor_v1<dense<[1, 2]> : tensor<2xi8>>, d = #vhlo<precision_v1 HIGH>,
  e = #vhlo.output_operand_alias_v1<outputTupleIndices = [], operandIndex = 0, operandTupleIndices = [1]>
} {
  return
}
vhlo.func_v1 @twice(%x: !vhlo.tensor_v1<!vhlo.f32_v1>) -> (!vhlo.tensor_v1<!vhlo.f32_v1>) {
  %0 = "vhlo.add_v1"(%x, %x) : (!vhlo.tensor_v1<!vhlo.f32_v1>, !vhlo.tensor_v1<!vhlo.f32_v1>) -> !vhlo.tensor_v1<!vhlo.f32_v1>
  "vhlo.return_v1"(%0) : (!vhlo.tensor_v1<!vhlo.f32_v1>) -> ()
} {arg_attrs = #vhlo.array_v1<[]>, res_attrs = #vhlo.array_v1<[]>, sym_visibility = #vhlo.string_v1<"">}
