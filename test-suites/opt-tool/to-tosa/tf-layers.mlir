// TensorFlow's convolutions, products, pools and resizing.
// RUN: opt-tool --tf-to-tosa-pipeline --verify-results --trials 20 %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='tf.'
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked [[ALL:[0-9]+]] of [[ALL]] changed functions: no difference

// CHECK-LABEL: @conv(
func.func @conv(%a: tensor<?x7x8x2xf32>, %b: tensor<3x2x2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 2, 3, 1], padding = "SAME"} : (tensor<?x7x8x2xf32>, tensor<3x2x2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @conv_cropped(
// CHECK: tosa.slice
// CHECK: tosa.conv2d
func.func @conv_cropped(%a: tensor<1x8x9x2xf32>, %b: tensor<2x2x2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 2, 3, 1], dilations = [1, 2, 1, 1], padding = "VALID"} : (tensor<1x8x9x2xf32>, tensor<2x2x2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @conv_explicit(
// CHECK: pad = array<i64: 1, 0, 0, 2>
func.func @conv_explicit(%a: tensor<1x2x6x5xf32>, %b: tensor<3x3x2x2xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 2, 2], padding = "EXPLICIT", explicit_paddings = [0, 0, 0, 0, 1, 1, 0, 3], data_format = "NCHW"} : (tensor<1x2x6x5xf32>, tensor<3x3x2x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @conv_of_any_size(
func.func @conv_of_any_size(%a: tensor<1x?x?x2xf32>, %b: tensor<3x2x2x2xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "SAME"} : (tensor<1x?x?x2xf32>, tensor<3x2x2x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @conv_in_groups(
// CHECK: tosa.concat
func.func @conv_in_groups(%a: tensor<1x4x4x6xf32>, %b: tensor<2x2x2x6xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "VALID"} : (tensor<1x4x4x6xf32>, tensor<2x2x2x6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @conv_of_halves(
func.func @conv_of_halves(%a: tensor<1x4x4x2xf16>, %b: tensor<2x2x2x2xf16>) -> tensor<*xf16> {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "SAME"} : (tensor<1x4x4x2xf16>, tensor<2x2x2x2xf16>) -> tensor<*xf16>
  return %0 : tensor<*xf16>
}

// CHECK-LABEL: @conv_3d(
// CHECK: tosa.conv3d
// CHECK: tosa.conv3d
func.func @conv_3d(%a: tensor<1x3x4x5x4xf32>, %b: tensor<2x2x2x2x2xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv3D"(%a, %b) {strides = [1, 1, 2, 2, 1], padding = "VALID"} : (tensor<1x3x4x5x4xf32>, tensor<2x2x2x2x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @depthwise(
func.func @depthwise(%a: tensor<1x6x6x2xf32>, %b: tensor<3x3x2x2xf32>) -> tensor<*xf32> {
  %0 = "tf.DepthwiseConv2dNative"(%a, %b) {strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<1x6x6x2xf32>, tensor<3x3x2x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @transposed(
func.func @transposed(%a: tensor<3x4x2x3xf32>, %b: tensor<1x4x2x3xf32>) -> tensor<*xf32> {
  %c0 = arith.constant dense<[1, 7, 6, 2]> : tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%c0, %a, %b) {strides = [1, 2, 3, 1], padding = "SAME"} : (tensor<4xi32>, tensor<3x4x2x3xf32>, tensor<1x4x2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @transposed_valid(
func.func @transposed_valid(%a: tensor<3x2x2x3xf32>, %b: tensor<1x3x3x2xf32>) -> tensor<*xf32> {
  %c0 = arith.constant dense<[1, 2, 8, 6]> : tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%c0, %a, %b) {strides = [1, 1, 2, 3], padding = "VALID", data_format = "NCHW"} : (tensor<4xi32>, tensor<3x2x2x3xf32>, tensor<1x3x3x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @bias(
func.func @bias(%a: tensor<2x3x2x2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.BiasAdd"(%a, %b) {data_format = "NCHW"} : (tensor<2x3x2x2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @average(
func.func @average(%a: tensor<1x7x6x2xf32>) -> tensor<*xf32> {
  %0 = "tf.AvgPool"(%a) {ksize = [1, 3, 2, 1], strides = [1, 2, 4, 1], padding = "SAME"} : (tensor<1x7x6x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @max(
func.func @max(%a: tensor<?x2x6x7xf32>) -> tensor<*xf32> {
  %0 = "tf.MaxPool"(%a) {ksize = [1, 1, 3, 2], strides = [1, 1, 2, 2], padding = "VALID", data_format = "NCHW"} : (tensor<?x2x6x7xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @matmul(
func.func @matmul(%a: tensor<3x?xf32>, %b: tensor<4x3xf32>) -> tensor<*xf32> {
  %0 = "tf.MatMul"(%a, %b) {transpose_a = true, transpose_b = true} : (tensor<3x?xf32>, tensor<4x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @batch_matmul(
func.func @batch_matmul(%a: tensor<2x1x3x4xf32>, %b: tensor<3x2x4xf32>) -> tensor<*xf32> {
  %0 = "tf.BatchMatMulV2"(%a, %b) {adj_y = true} : (tensor<2x1x3x4xf32>, tensor<3x2x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @batch_of_any_size(
func.func @batch_of_any_size(%a: tensor<?x2x3x4xf32>, %b: tensor<?x1x4x2xf32>) -> tensor<*xf32> {
  %0 = "tf.BatchMatMulV2"(%a, %b) : (tensor<?x2x3x4xf32>, tensor<?x1x4x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @einsum(
func.func @einsum(%a: tensor<2x3x4xf32>, %b: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %0 = "tf.Einsum"(%a, %b) {equation = "abc,cd->abd"} : (tensor<2x3x4xf32>, tensor<4x5xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: @bilinear(
func.func @bilinear(%a: tensor<1x3x5x2xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[7, 2]> : tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%a, %c1) : (tensor<1x3x5x2xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @bilinear_centers(
func.func @bilinear_centers(%a: tensor<?x3x1x2xi8>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[8, 3]> : tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%a, %c1) {half_pixel_centers = true} : (tensor<?x3x1x2xi8>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @bilinear_corners(
func.func @bilinear_corners(%a: tensor<1x4x3x1xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[1, 7]> : tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%a, %c1) {align_corners = true} : (tensor<1x4x3x1xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @nearest(
// CHECK: tosa.resize
func.func @nearest(%a: tensor<1x3x8x1xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<[12, 3]> : tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%a, %c1) : (tensor<1x3x8x1xi32>, tensor<2xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @nearest_centers(
func.func @nearest_centers(%a: tensor<1x3x5x1xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[7, 2]> : tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%a, %c1) {half_pixel_centers = true} : (tensor<1x3x5x1xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @nearest_corners(
func.func @nearest_corners(%a: tensor<1x3x6x1xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[5, 3]> : tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%a, %c1) {align_corners = true} : (tensor<1x3x6x1xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @nearest_as_in_f32(
// CHECK: tosa.gather
func.func @nearest_as_in_f32(%a: tensor<1x2x2x1xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[82, 2]> : tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%a, %c1) : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
