// RUN: opt-tool --uniform-quantized-stablehlo-to-tfl %s 2>&1 | FileCheck %s --implicit-check-not=warning:

!in = !quant.uniform<i8:f32, 0.5:2>
!out = !quant.uniform<i8:f32, 0.75:-1>
!columns = !quant.uniform<i8:f32:1, {0.25, 0.125}>
!sums = !quant.uniform<i32:f32:1, {0.125, 0.0625}>
!kernel = !quant.uniform<i8:f32:3, {0.25}>

// CHECK-LABEL: @layer_with_bias
// CHECK: %[[W:.*]] = "tfl.pseudo_qconst"{{.*}}i8<-127:127>:f32:0{{.*}}dense<{{\[}}[1, 3, 5], [2, 4, 6]]>
// CHECK: %[[B:.*]] = "tfl.pseudo_qconst"{{.*}}i32:f32:0, {1.250000e-01,6.250000e-02}{{.*}}dense<{{\[}}[7, 8]]>
// CHECK: %[[R:.*]] = "tfl.fully_connected"(%arg0, %[[W]], %[[B]]){{.*}}7.500000e-01:-1
// CHECK-NEXT: return %[[R]]
func.func @layer_with_bias(%x: tensor<1x3x!in>) -> tensor<1x2x!out> {
  %w = stablehlo.constant() {value = dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>} : () -> tensor<3x2x!columns>
  %b = stablehlo.constant() {value = dense<[[7, 8]]> : tensor<1x2xi32>} : () -> tensor<1x2x!sums>
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<1x3x!in>, tensor<3x2x!columns>) -> tensor<1x2x!sums>
  %1 = stablehlo.add %0, %b : tensor<1x2x!sums>
  %2 = stablehlo.uniform_quantize %1 : (tensor<1x2x!sums>) -> tensor<1x2x!out>
  return %2 : tensor<1x2x!out>
}

// CHECK-LABEL: @dilated_kernel
// CHECK: "tfl.conv_2d"{{.*}}dilation_h_factor = 2 : i32, dilation_w_factor = 1 : i32{{.*}}padding = "VALID"
func.func @dilated_kernel(%x: tensor<1x5x5x1x!in>) -> tensor<1x3x4x1x!out> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x1xi8>} : () -> tensor<2x2x1x1x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {rhs_dilate = [2, 1]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x5x5x1x!in>, tensor<2x2x1x1x!kernel>) -> tensor<1x3x4x1x!out>
  return %0 : tensor<1x3x4x1x!out>
}

// CHECK-LABEL: @exchanging_broadcast
// CHECK: "tfl.transpose"{{.*}} -> tensor<3x2x
// CHECK: "tfl.expand_dims"{{.*}} -> tensor<3x1x2x
// CHECK: "tfl.broadcast_to"
func.func @exchanging_broadcast(%x: tensor<2x3x!in>) -> tensor<3x5x2x!in> {
  %0 = stablehlo.broadcast_in_dim %x, dims = [2, 0] : (tensor<2x3x!in>) -> tensor<3x5x2x!in>
  return %0 : tensor<3x5x2x!in>
}

// CHECK-LABEL: @same_padding
// CHECK: "tfl.conv_2d"(%arg0{{.*}}padding = "SAME"
func.func @same_padding(%x: tensor<1x5x5x1x!in>) -> tensor<1x5x5x1x!out> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x1xi8>} : () -> tensor<2x2x1x1x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[0, 1], [0, 1]]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x5x5x1x!in>, tensor<2x2x1x1x!kernel>) -> tensor<1x5x5x1x!out>
  return %0 : tensor<1x5x5x1x!out>
}

// CHECK-LABEL: @strided_from_the_start
// CHECK: "tfl.strided_slice"
func.func @strided_from_the_start(%x: tensor<6x!in>) -> tensor<3x!in> {
  %0 = stablehlo.slice %x [0:6:2] : (tensor<6x!in>) -> tensor<3x!in>
  return %0 : tensor<3x!in>
}

// CHECK-LABEL: @input_dilated_along_one_axis
// CHECK: "tfl.transpose_conv"{{.*}}stride_h = 1 : i32, stride_w = 2
func.func @input_dilated_along_one_axis(%x: tensor<1x3x3x1x!in>) -> tensor<1x2x4x1x!out> {
  %w = stablehlo.constant() {value = dense<9> : tensor<2x2x1x1xi8>} : () -> tensor<2x2x1x1x!kernel>
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {lhs_dilate = [1, 2]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x3x3x1x!in>, tensor<2x2x1x1x!kernel>) -> tensor<1x2x4x1x!out>
  return %0 : tensor<1x2x4x1x!out>
}

// CHECK-LABEL: @broadcast_that_adds_scales
// CHECK-NEXT: stablehlo.broadcast_in_dim
!two = !quant.uniform<i8:f32:3, {0.25, 0.25}>
func.func @broadcast_that_adds_scales(%x: tensor<1x1x1x1x!kernel>) -> tensor<1x1x1x2x!two> {
  %0 = stablehlo.broadcast_in_dim %x, dims = [0, 1, 2, 3] : (tensor<1x1x1x1x!kernel>) -> tensor<1x1x1x2x!two>
  return %0 : tensor<1x1x1x2x!two>
}

// CHECK-LABEL: @broadcast_that_is_no_bias
// CHECK: "tfl.broadcast_to"
!wide = !quant.uniform<i32:f32, 0.5>
func.func @broadcast_that_is_no_bias(%x: tensor<2x!wide>, %y: tensor<1x!wide>) -> tensor<2x!wide> {
  %0 = stablehlo.broadcast_in_dim %y, dims = [0] : (tensor<1x!wide>) -> tensor<2x!wide>
  %1 = stablehlo.add %x, %0 : tensor<2x!wide>
  return %1 : tensor<2x!wide>
}
