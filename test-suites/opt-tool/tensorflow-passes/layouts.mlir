// RUN: opt-tool %s --tf-layout-assignment=force-data-format=NCHW --verify-results | FileCheck %s --check-prefix=ASSIGNED
// RUN: opt-tool %s --tf-layout-optimization=force-data-format=NHWC --canonicalize --verify-results | FileCheck %s --check-prefix=OPTIMIZED
// RUN: opt-tool %s --tf-move-transposes=direction=begin --verify-results | FileCheck %s --check-prefix=BEGIN
// RUN: opt-tool %s --tf-move-transposes=direction=end --verify-results | FileCheck %s --check-prefix=END
// RUN: opt-tool %s --tf-layout-assignment | FileCheck %s --check-prefix=UNCHANGED

!order = tensor<4xi32>

// The attributes that have an entry for each axis are permuted. The filter is not.
// ASSIGNED-LABEL:  func.func @channels_last(
// ASSIGNED:          "tf.Conv2D"(%{{.*}}, %arg1) <{data_format = "NCHW", {{.*}}explicit_paddings = [0, 0, 0, 0, 1, 0, 0, 2], {{.*}}strides = [1, 1, 2, 1]
// UNCHANGED-LABEL: func.func @channels_last(
// UNCHANGED-NEXT:    "tf.Conv2D"(%arg0, %arg1)
func.func @channels_last(%x: tensor<1x5x4x2xf32>, %w: tensor<2x2x2x3xf32>) -> tensor<1x3x5x3xf32> {
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 2, 1, 1], padding = "EXPLICIT", explicit_paddings = [0, 0, 1, 0, 0, 2, 0, 0]} : (tensor<1x5x4x2xf32>, tensor<2x2x2x3xf32>) -> tensor<1x3x5x3xf32>
  return %0 : tensor<1x3x5x3xf32>
}

// The transposes between layers cancel, and the mean takes in the last.
// OPTIMIZED-LABEL: func.func @channels_first(
// OPTIMIZED:         "tf.Transpose"(%arg0,
// OPTIMIZED-NOT:     "tf.Transpose"
// OPTIMIZED:         "tf.Conv2D"{{.*}}data_format = "NHWC"
// OPTIMIZED-NOT:     "tf.Transpose"
// OPTIMIZED:         return
func.func @channels_first(%x: tensor<1x2x6x4xf32>, %w: tensor<1x1x2x3xf32>, %b: tensor<3xf32>) -> tensor<1x3xf32> {
  %pads = "tf.Const"() {value = dense<[[0, 0], [0, 0], [1, 1], [0, 2]]> : tensor<4x2xi32>} : () -> tensor<4x2xi32>
  %axes = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME", data_format = "NCHW"} : (tensor<1x2x6x4xf32>, tensor<1x1x2x3xf32>) -> tensor<1x3x6x4xf32>
  %1 = "tf.BiasAdd"(%0, %b) {data_format = "NCHW"} : (tensor<1x3x6x4xf32>, tensor<3xf32>) -> tensor<1x3x6x4xf32>
  %2 = "tf.Relu"(%1) : (tensor<1x3x6x4xf32>) -> tensor<1x3x6x4xf32>
  %3 = "tf.Pad"(%2, %pads) : (tensor<1x3x6x4xf32>, tensor<4x2xi32>) -> tensor<1x3x8x6xf32>
  %4 = "tf.MaxPool"(%3) {ksize = [1, 1, 2, 3], strides = [1, 1, 2, 3], padding = "VALID", data_format = "NCHW"} : (tensor<1x3x8x6xf32>) -> tensor<1x3x4x2xf32>
  %5 = "tf.Mean"(%4, %axes) : (tensor<1x3x4x2xf32>, tensor<2xi32>) -> tensor<1x3xf32>
  return %5 : tensor<1x3xf32>
}

// BEGIN-LABEL: func.func @late(
// BEGIN:         "tf.Transpose"(%arg0,
// BEGIN-NEXT:    "tf.Tanh"
func.func @late(%x: tensor<1x2x3x4xf32>) -> tensor<1x4x2x3xf32> {
  %order = "tf.Const"() {value = dense<[0, 3, 1, 2]> : !order} : () -> !order
  %0 = "tf.Tanh"(%x) : (tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  %1 = "tf.Transpose"(%0, %order) : (tensor<1x2x3x4xf32>, !order) -> tensor<1x4x2x3xf32>
  return %1 : tensor<1x4x2x3xf32>
}

// A transpose passes an op on elements, but not one whose other operand it has not transposed.
// END-LABEL: func.func @early(
// END:         "tf.Tanh"(%arg0)
// END-NEXT:    "tf.Transpose"
// END-NEXT:    "tf.AddV2"
func.func @early(%x: tensor<1x2x3x4xf32>, %y: tensor<3xf32>) -> tensor<1x4x2x3xf32> {
  %order = "tf.Const"() {value = dense<[0, 3, 1, 2]> : !order} : () -> !order
  %0 = "tf.Transpose"(%x, %order) : (tensor<1x2x3x4xf32>, !order) -> tensor<1x4x2x3xf32>
  %1 = "tf.Tanh"(%0) : (tensor<1x4x2x3xf32>) -> tensor<1x4x2x3xf32>
  %2 = "tf.AddV2"(%1, %y) : (tensor<1x4x2x3xf32>, tensor<3xf32>) -> tensor<1x4x2x3xf32>
  return %2 : tensor<1x4x2x3xf32>
}
