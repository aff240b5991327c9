// With a batch of any size, models compute shapes from those of their tensors.
// RUN: opt-tool --tf-tfl-to-tosa-pipeline --verify-results --trials 20 %s 2>%t | FileCheck %s --implicit-check-not='"tf'
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked [[ALL:[0-9]+]] of [[ALL]] changed functions: no difference

func.func private @with_batch(%a: tensor<?x2x2x1xf32>, %rest: tensor<3xi32>) -> tensor<4xi32> {
  %zero = arith.constant dense<0> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %0 = "tfl.shape"(%a) : (tensor<?x2x2x1xf32>) -> tensor<4xi32>
  %1 = "tfl.slice"(%0, %zero, %one) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %2 = "tfl.concatenation"(%1, %rest) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<1xi32>, tensor<3xi32>) -> tensor<4xi32>
  return %2 : tensor<4xi32>
}

// CHECK-LABEL: @reshape(
// CHECK-SAME: -> tensor<?x4x1x1xf32>
// CHECK: dense<[-1, 4, 1, 1]>
func.func @reshape(%a: tensor<?x2x2x1xf32>) -> tensor<?x?x?x?xf32> {
  %rest = arith.constant dense<[4, 1, 1]> : tensor<3xi32>
  %shape = call @with_batch(%a, %rest) : (tensor<?x2x2x1xf32>, tensor<3xi32>) -> tensor<4xi32>
  %0 = "tfl.reshape"(%a, %shape) : (tensor<?x2x2x1xf32>, tensor<4xi32>) -> tensor<?x?x?x?xf32>
  return %0 : tensor<?x?x?x?xf32>
}

// CHECK-LABEL: @fill(
// CHECK-SAME: -> tensor<?x3x1x2xi32>
func.func @fill(%a: tensor<?x2x2x1xf32>, %value: tensor<i32>) -> tensor<*xi32> {
  %rest = arith.constant dense<[3, 1, 2]> : tensor<3xi32>
  %shape = call @with_batch(%a, %rest) : (tensor<?x2x2x1xf32>, tensor<3xi32>) -> tensor<4xi32>
  %0 = "tfl.fill"(%shape, %value) : (tensor<4xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @broadcast(
func.func @broadcast(%a: tensor<?x3x?xf32>, %b: tensor<3x1xf32>) -> tensor<*xf32> {
  %shape = "tf.Shape"(%a) : (tensor<?x3x?xf32>) -> tensor<3xi32>
  %0 = "tf.BroadcastTo"(%b, %shape) : (tensor<3x1xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @transposed(
// CHECK: tosa.transpose_conv2d
func.func @transposed(%a: tensor<?x2x2x1xf32>, %w: tensor<2x3x3x1xf32>) -> tensor<?x4x4x2xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %rest = arith.constant dense<[4, 4, 2]> : tensor<3xi32>
  %shape = call @with_batch(%a, %rest) : (tensor<?x2x2x1xf32>, tensor<3xi32>) -> tensor<4xi32>
  %0 = "tfl.transpose_conv"(%shape, %w, %a, %none) {fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<2x3x3x1xf32>, tensor<?x2x2x1xf32>, none) -> tensor<?x4x4x2xf32>
  return %0 : tensor<?x4x4x2xf32>
}

// CHECK-LABEL: @tensordot(
// CHECK: dense<[-1, 4]>
func.func @tensordot(%a: tensor<?x3x4xf32>) -> tensor<?x?xf32> {
  %outer = arith.constant dense<[0, 1]> : tensor<2xi32>
  %inner = arith.constant dense<2> : tensor<1xi32>
  %axis = arith.constant dense<0> : tensor<1xi32>
  %0 = "tfl.shape"(%a) : (tensor<?x3x4xf32>) -> tensor<3xi32>
  %1 = "tfl.gather"(%0, %outer) {axis = 0 : i32} : (tensor<3xi32>, tensor<2xi32>) -> tensor<2xi32>
  %2 = "tfl.reduce_prod"(%1, %axis) {keep_dims = true} : (tensor<2xi32>, tensor<1xi32>) -> tensor<1xi32>
  %3 = "tfl.gather"(%0, %inner) {axis = 0 : i32} : (tensor<3xi32>, tensor<1xi32>) -> tensor<1xi32>
  %4 = "tfl.reduce_prod"(%3, %axis) {keep_dims = true} : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %5 = "tfl.concatenation"(%2, %4) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %6 = "tfl.reshape"(%a, %5) : (tensor<?x3x4xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %6 : tensor<?x?xf32>
}
