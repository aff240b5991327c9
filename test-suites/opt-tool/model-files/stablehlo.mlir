// stablehlo ops are written with all that they imply, and are read back as they were, or else as vhlo ops.
// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite | FileCheck %s
// RUN: opt-tool %t.tflite --disable-vhlo-to-stablehlo | FileCheck %s --check-prefix=VHLO
// RUN: opt-tool %t.tflite --disable-vhlo-to-stablehlo -o %t.vhlo.tflite
// RUN: opt-tool %t.tflite --diff-with %t.vhlo.tflite
// RUN: not opt-tool %s --emit-stablehlo-ops=false -o %t.tflite 2>&1 | FileCheck %s --check-prefix=REFUSED

// REFUSED: 'stablehlo.convolution' op is a StableHLO op but their emission is not enabled
module attributes {tfl.metadata = {keep_stablehlo_constant = "true"}} {
  func.func @main(%x: tensor<1x4x4x2xf32>, %k: tensor<1x1x2x2xf32>, %m: tensor<2x2xf32>, %i: tensor<1xi32>) {
    // CHECK: stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} :
    // VHLO:      "vhlo.convolution_v1"
    // VHLO-SAME:   kernel_input_feature_dimension = #vhlo.integer_v1<2 : i64>
    // VHLO-SAME:   lhs_dilation = #vhlo.tensor_v1<dense<1> : tensor<2xi64>>
    // VHLO-SAME:   padding = #vhlo.tensor_v1<dense<0> : tensor<2x2xi64>>
    // VHLO-SAME:   window_reversal = #vhlo.tensor_v1<dense<false> : tensor<2xi1>>
    %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2]}
      {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x4x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x2x2x2xf32>
    // CHECK: window = {pad = {{\[}}[1, 0], [0, 0]], reverse = [true, false]}
    %1 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {pad = [[1, 0], [0, 0]], reverse = [true, false]}
      {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x4x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x5x4x2xf32>
    // CHECK: stablehlo.dot_general %arg2, %arg2, contracting_dims = [1] x [0], precision = [DEFAULT, HIGHEST] :
    %2 = stablehlo.dot_general %m, %m, contracting_dims = [1] x [0], precision = [DEFAULT, HIGHEST]
      : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    // CHECK: <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}>
    %3 = "stablehlo.gather"(%m, %i) {
      dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
      slice_sizes = array<i64: 1, 2>
    } : (tensor<2x2xf32>, tensor<1xi32>) -> tensor<1x2xf32>
    // CHECK: %[[ZERO:.*]] = stablehlo.constant dense<0.0
    // CHECK: stablehlo.reduce(%arg2 init: %[[ZERO]]) applies stablehlo.add across dimensions = [0] :
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %4 = stablehlo.reduce(%m init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
    // CHECK: "stablehlo.sort"(%{{.*}}) ({
    // CHECK:   stablehlo.compare LT, %{{.*}}, TOTALORDER :
    // VHLO:  "vhlo.sort_v1"(%{{.*}}) <{dimension = #vhlo.integer_v1<-1 : i64>
    %5 = "stablehlo.sort"(%4) ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %less = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %less : tensor<i1>
    }) : (tensor<2xf32>) -> tensor<2xf32>
    // CHECK: stablehlo.custom_call @mine(%{{.*}}) {api_version = 2 : i32, called_computations = [@twice], size = 3 : i64} :
    %6 = stablehlo.custom_call @mine(%5) {api_version = 2 : i32, called_computations = [@twice], size = 3} : (tensor<2xf32>) -> tensor<2xf32>
    // CHECK: stablehlo.custom_call @plain(%{{.*}}) :
    %7 = stablehlo.custom_call @plain(%6) : (tensor<2xf32>) -> tensor<2xf32>
    // CHECK: stablehlo.composite "my.twice" %{{[0-9]+}} {decomposition = @twice} :
    %8 = stablehlo.composite "my.twice" %7 {decomposition = @twice} : (tensor<2xf32>) -> tensor<2xf32>
    return
  }

  func.func private @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.add %x, %x : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
