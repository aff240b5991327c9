// A program comes back from an artifact as it was, for the oldest release and for the newest.

// RUN: opt-tool %s > %t.text
// RUN: opt-tool %s --serialize --target=0.9.0 -o %t.old && opt-tool %t.old --deserialize | diff - %t.text
// RUN: opt-tool %s --serialize --target=current -o %t.new && opt-tool %t.new --deserialize | diff - %t.text
// RUN: opt-tool %t.new --vhlo-to-version=target=0.9.0 --vhlo-to-version=target=1.5.0 --vhlo-legalize-to-stablehlo | diff - %t.text

// By itself it prints as it is stored.
// RUN: opt-tool %t.old --print-stablehlo-version | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: opt-tool %t.new | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: opt-tool %s --stablehlo-legalize-to-vhlo | FileCheck %s --check-prefixes=CHECK,NEW
// OLD: // Reading portable artifact with StableHLO version: 0.9.0

// Runs, diffs and passes see stablehlo.
// RUN: opt-tool %t.old --diff-with %s
// RUN: opt-tool %t.old --diff-with %t.new --verify-results
// RUN: opt-tool %t.new --cse | FileCheck %s --check-prefix=PASS
// RUN: opt-tool %t.old --run --args='[dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>]' | FileCheck %s --check-prefix=RUN-RESULT
// PASS: stablehlo.exponential
// RUN-RESULT: 3.0, 5.0, 7.0

// CHECK-LABEL: vhlo.func_v1 @main
func.func @main(%x: tensor<4xf32> {jax.arg_info = "x"}) -> tensor<3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  // CHECK: "vhlo.reduce_window_v1"
  // CHECK-SAME: padding = #vhlo.tensor_v1<dense<0> : tensor<1x2xi64>>
  // CHECK-SAME: window_strides = #vhlo.tensor_v1<dense<1> : tensor<1xi64>>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>
  return %sums : tensor<3xf32>
}

// CHECK-LABEL: vhlo.func_v1 @changed_between_releases
func.func private @changed_between_releases(%x: tensor<4x4xf32>, %at: tensor<2x1xi32>) -> tensor<2x4xf32> {
  // OLD: "vhlo.exponential_v1"(%arg0) :
  // NEW: "vhlo.exponential_v2"(%arg0) <{result_accuracy =
  %0 = stablehlo.exponential %x : tensor<4x4xf32>
  // OLD: "vhlo.dot_general_v1"{{.*}} <{lhs_batching_dimensions
  // NEW: "vhlo.dot_general_v2"{{.*}} <{accumulation_type = #vhlo.type_v1<!vhlo.none_v1>
  %1 = stablehlo.dot_general %0, %x, contracting_dims = [1] x [0], precision = [HIGH, DEFAULT] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  // OLD: "vhlo.gather_v1"
  // NEW: "vhlo.gather_v2"{{.*}} operand_batching_dims = #vhlo.tensor_v1<dense<> : tensor<0xi64>>
  %2 = "stablehlo.gather"(%1, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<4x4xf32>, tensor<2x1xi32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: vhlo.func_v1 @types_and_symbols
// CHECK-SAME: !vhlo.tensor_v1<?x!vhlo.quant_v1<!vhlo.i8_v1:!vhlo.f32_v1, 5.000000e-01:3, 0:255, 0>, #vhlo.type_extensions_v1<bounds = [8]>>
func.func private @types_and_symbols(%q: tensor<?x!quant.uniform<u8:f32, 0.5:3>, #stablehlo.bounds<8>>, %token: !stablehlo.token, %x: tensor<4xf32>) {
  // CHECK: callee = #vhlo.string_v1<"main">
  %0 = call @main(%x) : (tensor<4xf32>) -> tensor<3xf32>
  // CHECK: api_version = #vhlo<api_version_v1 API_VERSION_STATUS_RETURNING>
  // CHECK-SAME: note = #vhlo.dict_v1<{#vhlo.string_v1<"rate"> = #vhlo.float_v1<1.000000e-03 : !vhlo.f32_v1>}>
  %1 = stablehlo.custom_call @outside(%x) {api_version = 2 : i32, called_computations = [@main], note = {rate = 1.0e-3 : f32}} : (tensor<4xf32>) -> tuple<tensor<complex<f32>>>
  // CHECK: channel_id = #vhlo.integer_v1<5 : i64>, channel_type = #vhlo.integer_v1<2 : i64>
  %2 = "stablehlo.send"(%x, %token) <{channel_handle = #stablehlo.channel_handle<handle = 5, type = 2>, is_host_transfer = true}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  return
}
