// What TOSA cannot do, or could not do right, stays as it is.
// RUN: opt-tool --tosa-legalize-tf %s | FileCheck %s

// CHECK-LABEL: @unranked(
// CHECK: "tf.AddV2"
func.func @unranked(%a: tensor<*xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.AddV2"(%a, %b) : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @empty(
// CHECK: "tf.Abs"
func.func @empty(%a: tensor<0x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Abs"(%a) : (tensor<0x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @strings(
// CHECK: "tf.Reshape"
func.func @strings(%a: tensor<4x!tf_type.string>) -> tensor<*x!tf_type.string> {
  %c1 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %0 = "tf.Reshape"(%a, %c1) : (tensor<4x!tf_type.string>, tensor<2xi32>) -> tensor<*x!tf_type.string>
  return %0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: @complex(
// CHECK: "tf.Mul"
func.func @complex(%a: tensor<3xcomplex<f32>>, %b: tensor<3xcomplex<f32>>) -> tensor<*xcomplex<f32>> {
  %0 = "tf.Mul"(%a, %b) : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> tensor<*xcomplex<f32>>
  return %0 : tensor<*xcomplex<f32>>
}

// CHECK-LABEL: @unsigned(
// CHECK: "tf.Maximum"
func.func @unsigned(%a: tensor<3xui32>, %b: tensor<3xui32>) -> tensor<*xui32> {
  %0 = "tf.Maximum"(%a, %b) : (tensor<3xui32>, tensor<3xui32>) -> tensor<*xui32>
  return %0 : tensor<*xui32>
}

// CHECK-LABEL: @tiny_divisor(
// CHECK: "tf.RealDiv"
func.func @tiny_divisor(%a: tensor<3xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<1.0e-40> : tensor<f32>
  %0 = "tf.RealDiv"(%a, %c1) : (tensor<3xf32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @float_remainder(
// CHECK: "tf.FloorMod"
func.func @float_remainder(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.FloorMod"(%a, %b) : (tensor<3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @axes_at_run_time(
// CHECK: "tf.Sum"
func.func @axes_at_run_time(%a: tensor<2x3xf32>, %b: tensor<1xi32>) -> tensor<*xf32> {
  %0 = "tf.Sum"(%a, %b) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @mean_of_any_size(
// CHECK: "tf.Mean"
func.func @mean_of_any_size(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<0> : tensor<i32>
  %0 = "tf.Mean"(%a, %c1) : (tensor<?x3xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @stride_over_any_size(
// CHECK: "tf.Conv2D"
func.func @stride_over_any_size(%a: tensor<1x?x8x2xf32>, %b: tensor<3x3x2x2xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 2, 2, 1], padding = "VALID"} : (tensor<1x?x8x2xf32>, tensor<3x3x2x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @pool_of_channels(
// CHECK: "tf.MaxPool"
func.func @pool_of_channels(%a: tensor<1x4x4x4xf32>) -> tensor<*xf32> {
  %0 = "tf.MaxPool"(%a) {ksize = [1, 1, 1, 2], strides = [1, 1, 1, 2], padding = "VALID"} : (tensor<1x4x4x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @bound_past_any_size(
// CHECK: "tf.StridedSlice"
func.func @bound_past_any_size(%a: tensor<?xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[0]> : tensor<1xi32>
  %c2 = arith.constant dense<[3]> : tensor<1xi32>
  %c3 = arith.constant dense<[1]> : tensor<1xi32>
  %0 = "tf.StridedSlice"(%a, %c1, %c2, %c3) {begin_mask = 0, end_mask = 0, ellipsis_mask = 0, new_axis_mask = 0, shrink_axis_mask = 0} : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
