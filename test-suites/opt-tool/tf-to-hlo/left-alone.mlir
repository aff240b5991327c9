// RUN: opt-tool --xla-legalize-tf %s | FileCheck %s

// HLO needs ranks.
// CHECK-LABEL: @unranked(
// CHECK: tf.AddV2
func.func @unranked(%a: tensor<*xf32>, %b: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.AddV2"(%a, %b) : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// HLO would round.
// CHECK-LABEL: @truncation(
// CHECK: tf.Cast
func.func @truncation(%a: tensor<2xf32>) -> tensor<2xbf16> {
  %0 = "tf.Cast"(%a) {Truncate = true} : (tensor<2xf32>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

// Shapes that do not broadcast give one bool.
// CHECK-LABEL: @lenient(
// CHECK: tf.Equal
func.func @lenient(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xi1> {
  %0 = "tf.Equal"(%a, %b) {incompatible_shape_error = false} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xi1>
  return %0 : tensor<?xi1>
}

// The padding depends on the size.
// CHECK-LABEL: @same_padding(
// CHECK: tf.MaxPool
func.func @same_padding(%a: tensor<1x?x4x1xf32>) -> tensor<1x?x2x1xf32> {
  %0 = "tf.MaxPool"(%a) {ksize = [1, 3, 2, 1], strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<1x?x4x1xf32>) -> tensor<1x?x2x1xf32>
  return %0 : tensor<1x?x2x1xf32>
}

// The bounds would be clamped to the size.
// CHECK-LABEL: @part_of_dynamic(
// CHECK: tf.StridedSlice
func.func @part_of_dynamic(%a: tensor<?x5xf32>) -> tensor<?x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[-5, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c2 = "tf.Const"() {value = dense<[-2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%a, %c0, %c1, %c2) : (tensor<?x5xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// Any size may be 1.
// CHECK-LABEL: @squeeze(
// CHECK: tf.Squeeze
func.func @squeeze(%a: tensor<?x1xf32>) -> tensor<?xf32> {
  %0 = "tf.Squeeze"(%a) : (tensor<?x1xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Bad indices give zeros, where HLO clamps them.
// CHECK-LABEL: @ignored(
// CHECK: tf.GatherNd
func.func @ignored(%a: tensor<3xf32>, %b: tensor<2x1xi32>) -> tensor<2xf32> {
  %0 = "tf.GatherNd"(%a, %b) {bad_indices_policy = "IGNORE"} : (tensor<3xf32>, tensor<2x1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// A seed asks for TensorFlow's own sequence.
// CHECK-LABEL: @seeded(
// CHECK: tf.RandomUniform
func.func @seeded() -> tensor<2xf32> {
  %c0 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.RandomUniform"(%c0) {seed = 1, seed2 = 2} : (tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
