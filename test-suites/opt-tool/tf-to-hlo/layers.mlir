// RUN: opt-tool --tf-legalize-to-stablehlo --tf-shape-inference --tf-legalize-to-stablehlo --verify-results %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked 26 of 26 changed functions: no difference

// CHECK-LABEL: @grouped(
// CHECK: feature_group_count = 2
func.func @grouped(%a: tensor<?x5x4x4xf32>, %b: tensor<2x3x2x6xf32>) -> tensor<?x3x4x6xf32> {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<?x5x4x4xf32>, tensor<2x3x2x6xf32>) -> tensor<?x3x4x6xf32>
  return %0 : tensor<?x3x4x6xf32>
}

// CHECK-LABEL: @channels_first(
// CHECK: [b, f, 0, 1]x[0, 1, i, o]
func.func @channels_first(%a: tensor<1x2x5x5xf32>, %b: tensor<2x2x2x3xf32>) -> tensor<1x3x6x4xf32> {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], dilations = [1, 1, 2, 1], data_format = "NCHW",
    padding = "EXPLICIT", explicit_paddings = [0, 0, 0, 0, 1, 2, 0, 0]} : (tensor<1x2x5x5xf32>, tensor<2x2x2x3xf32>) -> tensor<1x3x6x4xf32>
  return %0 : tensor<1x3x6x4xf32>
}

// CHECK-LABEL: @volume(
// CHECK: stablehlo.convolution
func.func @volume(%a: tensor<1x3x3x3x1xf32>, %b: tensor<2x2x2x1x2xf32>) -> tensor<1x2x2x2x2xf32> {
  %0 = "tf.Conv3D"(%a, %b) {strides = [1, 1, 1, 1, 1], padding = "VALID"} : (tensor<1x3x3x3x1xf32>, tensor<2x2x2x1x2xf32>) -> tensor<1x2x2x2x2xf32>
  return %0 : tensor<1x2x2x2x2xf32>
}

// CHECK-LABEL: @depthwise(
// CHECK: feature_group_count = 3
func.func @depthwise(%a: tensor<1x5x4x3xf32>, %b: tensor<2x2x3x2xf32>) -> tensor<1x3x4x6xf32> {
  %0 = "tf.DepthwiseConv2dNative"(%a, %b) {strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<1x5x4x3xf32>, tensor<2x2x3x2xf32>) -> tensor<1x3x4x6xf32>
  return %0 : tensor<1x3x4x6xf32>
}

// CHECK-LABEL: @transposed(
// CHECK: lhs_dilate = [2, 1]
func.func @transposed(%a: tensor<2x3x2x6xf32>, %b: tensor<1x3x4x6xf32>) -> tensor<1x5x4x4xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 5, 4, 4]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%c0, %a, %b) {strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<4xi32>, tensor<2x3x2x6xf32>, tensor<1x3x4x6xf32>) -> tensor<1x5x4x4xf32>
  return %0 : tensor<1x5x4x4xf32>
}

// CHECK-LABEL: @filter_gradient(
// CHECK: batch_group_count = 2
func.func @filter_gradient(%a: tensor<2x5x4x4xf32>, %b: tensor<2x3x4x6xf32>) -> tensor<2x3x2x6xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 3, 2, 6]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropFilter"(%a, %c0, %b) {strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<2x5x4x4xf32>, tensor<4xi32>, tensor<2x3x4x6xf32>) -> tensor<2x3x2x6xf32>
  return %0 : tensor<2x3x2x6xf32>
}

// CHECK-LABEL: @max_pool(
// CHECK: stablehlo.reduce_window
func.func @max_pool(%a: tensor<?x5x4x2xf32>) -> tensor<?x3x2x2xf32> {
  %0 = "tf.MaxPool"(%a) {ksize = [1, 3, 2, 1], strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<?x5x4x2xf32>) -> tensor<?x3x2x2xf32>
  return %0 : tensor<?x3x2x2xf32>
}

// CHECK-LABEL: @average_pool(
// CHECK: dense<6.000000e+00>
func.func @average_pool(%a: tensor<1x5x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.AvgPool"(%a) {ksize = [1, 3, 2, 1], strides = [1, 2, 2, 1], padding = "VALID"} : (tensor<1x5x4x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// Padding does not count, and halves are summed as floats.
// CHECK-LABEL: @padded_average(
// CHECK: tensor<1x3x2x1xf32>
func.func @padded_average(%a: tensor<?x5x4x2xf16>) -> tensor<?x3x2x2xf16> {
  %0 = "tf.AvgPool"(%a) {ksize = [1, 3, 2, 1], strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<?x5x4x2xf16>) -> tensor<?x3x2x2xf16>
  return %0 : tensor<?x3x2x2xf16>
}

// CHECK-LABEL: @pool_gradient(
// CHECK: stablehlo.select_and_scatter
func.func @pool_gradient(%a: tensor<1x1x2x1xf32>, %b: tensor<1x1x2x1xf32>) -> tensor<1x2x3x1xf32> {
  %c0 = "tf.Const"() {value = dense<[[[[1.0], [3.0], [2.0]], [[3.0], [0.0], [5.0]]]]> : tensor<1x2x3x1xf32>} : () -> tensor<1x2x3x1xf32>
  %0 = "tf.MaxPoolGrad"(%c0, %a, %b) {ksize = [1, 3, 2, 1], strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<1x2x3x1xf32>, tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>) -> tensor<1x2x3x1xf32>
  return %0 : tensor<1x2x3x1xf32>
}

// CHECK-LABEL: @inference(
// CHECK: stablehlo.batch_norm_inference
func.func @inference(%a: tensor<2x2x2x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %c0 = "tf.Const"() {value = dense<[1.0, 0.5, 2.0]> : tensor<3xf32>} : () -> tensor<3xf32>
  %0:5 = "tf.FusedBatchNormV2"(%a, %b, %c, %d, %c0) {is_training = false} : (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
    -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1, %0#2 : tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: @training(
// CHECK: stablehlo.batch_norm_training
func.func @training(%a: tensor<2x2x2x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>, %e: tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %0:5 = "tf.FusedBatchNormV2"(%a, %b, %c, %d, %e) {exponential_avg_factor = 0.25 : f32} : (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4 : tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: @frozen_gradient(
// CHECK: stablehlo.rsqrt
func.func @frozen_gradient(%a: tensor<2x2x2x3xf32>, %b: tensor<2x2x2x3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<0xf32>, tensor<0xf32>) {
  %c0 = "tf.Const"() {value = dense<[1.0, 0.5, 2.0]> : tensor<3xf32>} : () -> tensor<3xf32>
  %0:5 = "tf.FusedBatchNormGrad"(%a, %b, %c, %d, %c0) {is_training = false} : (tensor<2x2x2x3xf32>, tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<0xf32>, tensor<0xf32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4 : tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<0xf32>, tensor<0xf32>
}

// CHECK-LABEL: @training_gradient(
// CHECK: stablehlo.batch_norm_grad
func.func @training_gradient(%a: tensor<2x2x2x3xf32>, %b: tensor<2x2x2x3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<0xf32>, tensor<0xf32>) {
  %c0 = "tf.Const"() {value = dense<[1.0, 0.5, 2.0]> : tensor<3xf32>} : () -> tensor<3xf32>
  %0:5 = "tf.FusedBatchNormGrad"(%a, %b, %c, %d, %c0) {is_training = true} : (tensor<2x2x2x3xf32>, tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<0xf32>, tensor<0xf32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4 : tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<0xf32>, tensor<0xf32>
}

// CHECK-LABEL: @matrices(
// CHECK: stablehlo.dot
func.func @matrices(%a: tensor<3x?xf32>, %b: tensor<4x3xf32>) -> tensor<?x4xf32> {
  %0 = "tf.MatMul"(%a, %b) {transpose_a = true, transpose_b = true} : (tensor<3x?xf32>, tensor<4x3xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @batches(
// CHECK: contracting_dims = [2] x [2]
func.func @batches(%a: tensor<2x1x3x2xcomplex<f32>>, %b: tensor<3x3x4xcomplex<f32>>) -> tensor<2x3x2x4xcomplex<f32>> {
  %0 = "tf.BatchMatMulV2"(%a, %b) {adj_x = true} : (tensor<2x1x3x2xcomplex<f32>>, tensor<3x3x4xcomplex<f32>>) -> tensor<2x3x2x4xcomplex<f32>>
  return %0 : tensor<2x3x2x4xcomplex<f32>>
}

// CHECK-LABEL: @einsum(
// CHECK: stablehlo.einsum
func.func @einsum(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>) -> tensor<4x2xf32> {
  %0 = "tf.XlaEinsum"(%a, %b) {equation = "ab,bc->ca"} : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: @softmax(
// CHECK: stablehlo.exponential
func.func @softmax(%a: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = "tf.Softmax"(%a) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @nearest(
// CHECK: stablehlo.dynamic_gather
func.func @nearest(%a: tensor<?x3x2x2xf32>) -> tensor<?x5x3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[5, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%a, %c0) {half_pixel_centers = true} : (tensor<?x3x2x2xf32>, tensor<2xi32>) -> tensor<?x5x3x2xf32>
  return %0 : tensor<?x5x3x2xf32>
}

// CHECK-LABEL: @bilinear(
// CHECK: stablehlo.gather
func.func @bilinear(%a: tensor<1x3x4x2xui8>) -> tensor<1x5x3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[5, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%a, %c0) {align_corners = true} : (tensor<1x3x4x2xui8>, tensor<2xi32>) -> tensor<1x5x3x2xf32>
  return %0 : tensor<1x5x3x2xf32>
}

// CHECK-LABEL: @to_space(
// CHECK: stablehlo.transpose
func.func @to_space(%a: tensor<1x2x3x8xf32>) -> tensor<1x4x6x2xf32> {
  %0 = "tf.DepthToSpace"(%a) {block_size = 2} : (tensor<1x2x3x8xf32>) -> tensor<1x4x6x2xf32>
  return %0 : tensor<1x4x6x2xf32>
}

// CHECK-LABEL: @to_depth(
// CHECK: stablehlo.transpose
func.func @to_depth(%a: tensor<1x2x4x6xf32>) -> tensor<1x8x2x3xf32> {
  %0 = "tf.SpaceToDepth"(%a) {block_size = 2, data_format = "NCHW"} : (tensor<1x2x4x6xf32>) -> tensor<1x8x2x3xf32>
  return %0 : tensor<1x8x2x3xf32>
}

// CHECK-LABEL: @spectrum(
// CHECK: length = [3, 4]
func.func @spectrum(%a: tensor<2x3x4xcomplex<f32>>) -> tensor<2x3x4xcomplex<f32>> {
  %0 = "tf.FFT2D"(%a) : (tensor<2x3x4xcomplex<f32>>) -> tensor<2x3x4xcomplex<f32>>
  return %0 : tensor<2x3x4xcomplex<f32>>
}

// CHECK-LABEL: @transforms(
func.func @transforms(%a: tensor<2x3x2xcomplex<f32>>)
    -> (tensor<2x3x2xcomplex<f32>>, tensor<2x3x2xcomplex<f32>>, tensor<2x3x2xcomplex<f32>>, tensor<2x3x2xcomplex<f32>>, tensor<2x3x2xcomplex<f32>>) {
  %0 = "tf.FFT"(%a) : (tensor<2x3x2xcomplex<f32>>) -> tensor<2x3x2xcomplex<f32>>
  %1 = "tf.IFFT"(%a) : (tensor<2x3x2xcomplex<f32>>) -> tensor<2x3x2xcomplex<f32>>
  %2 = "tf.IFFT2D"(%a) : (tensor<2x3x2xcomplex<f32>>) -> tensor<2x3x2xcomplex<f32>>
  %3 = "tf.FFT3D"(%a) : (tensor<2x3x2xcomplex<f32>>) -> tensor<2x3x2xcomplex<f32>>
  %4 = "tf.IFFT3D"(%a) : (tensor<2x3x2xcomplex<f32>>) -> tensor<2x3x2xcomplex<f32>>
  return %0, %1, %2, %3, %4
    : tensor<2x3x2xcomplex<f32>>, tensor<2x3x2xcomplex<f32>>, tensor<2x3x2xcomplex<f32>>, tensor<2x3x2xcomplex<f32>>, tensor<2x3x2xcomplex<f32>>
}

// CHECK-LABEL: @real_spectrum(
// CHECK: type = RFFT
func.func @real_spectrum(%a: tensor<3x5xf32>) -> tensor<4x3xcomplex<f32>> {
  %c0 = "tf.Const"() {value = dense<[4, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.RFFT2D"(%a, %c0) : (tensor<3x5xf32>, tensor<2xi32>) -> tensor<4x3xcomplex<f32>>
  return %0 : tensor<4x3xcomplex<f32>>
}

// CHECK-LABEL: @signal(
// CHECK: type = IRFFT
func.func @signal(%a: tensor<2xcomplex<f32>>) -> tensor<6xf32> {
  %c0 = "tf.Const"() {value = dense<[6]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.IRFFT"(%a, %c0) : (tensor<2xcomplex<f32>>, tensor<1xi32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}
