// RUN: opt-tool --tfl-optimize %s | FileCheck %s

// CHECK-LABEL: @powers(
// CHECK-NEXT: %0 = tfl.mul %arg0, %arg0 {fused_activation_function = "NONE"}
// CHECK-NEXT: return %arg0, %0
func.func @powers(%x: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %0 = arith.constant dense<1.0> : tensor<f32>
  %1 = "tfl.pow"(%x, %0) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = arith.constant dense<2.0> : tensor<f32>
  %3 = "tfl.pow"(%x, %2) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %1, %3 : tensor<2x4xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: @times_one(
// CHECK-NEXT: return %arg0
func.func @times_one(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<1.0> : tensor<4xf32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @ones_that_broadcast(
// CHECK-NEXT: dense<1.000000e+00> : tensor<2x4xf32>
// CHECK-NEXT: %0 = tfl.mul(%arg0, %cst)
// CHECK-NEXT: return %0
func.func @ones_that_broadcast(%x: tensor<4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<1.0> : tensor<2x4xf32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @neutral_booleans(
// CHECK-NEXT: return %arg0
func.func @neutral_booleans(%x: tensor<2x4xi1>) -> tensor<2x4xi1> {
  %0 = arith.constant dense<true> : tensor<i1>
  %1 = "tfl.logical_and"(%0, %x) : (tensor<i1>, tensor<2x4xi1>) -> tensor<2x4xi1>
  %2 = arith.constant dense<false> : tensor<2x4xi1>
  %3 = "tfl.logical_or"(%1, %2) : (tensor<2x4xi1>, tensor<2x4xi1>) -> tensor<2x4xi1>
  return %3 : tensor<2x4xi1>
}

// CHECK-LABEL: @two_terms(
// CHECK-NEXT: dense<3.500000e+00> : tensor<f32>
// CHECK-NEXT: %0 = tfl.add(%arg0, %cst) <{fused_activation_function = "RELU"}>
// CHECK-NEXT: return %0
func.func @two_terms(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<1.5> : tensor<f32>
  %1 = "tfl.add"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = arith.constant dense<2.0> : tensor<f32>
  %3 = "tfl.add"(%1, %2) {fused_activation_function = "RELU"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %3 : tensor<2x4xf32>
}

// CHECK-LABEL: @constant_divisor(
// CHECK-NEXT: dense<2.500000e-01> : tensor<f32>
// CHECK-NEXT: %0 = tfl.mul(%arg0, %cst) <{fused_activation_function = "RELU"}>
// CHECK-NEXT: return %0
func.func @constant_divisor(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<4.0> : tensor<f32>
  %1 = "tfl.div"(%x, %0) {fused_activation_function = "RELU"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// Its reciprocal is infinite.
// CHECK-LABEL: @tiny_divisor(
// CHECK-NEXT: arith.constant
// CHECK-NEXT: %0 = tfl.div(%arg0, %cst)
// CHECK-NEXT: return %0
func.func @tiny_divisor(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<1.0e-42> : tensor<f32>
  %1 = "tfl.div"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @negated_condition(
// CHECK-NEXT: %0 = "tfl.select"(%arg2, %arg1, %arg0)
// CHECK-NEXT: return %0
func.func @negated_condition(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>, %c: tensor<2x4xi1>) -> tensor<2x4xf32> {
  %0 = "tfl.logical_not"(%c) : (tensor<2x4xi1>) -> tensor<2x4xi1>
  %1 = "tfl.select"(%0, %x, %y) : (tensor<2x4xi1>, tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @nested_choices(
// CHECK-NEXT: %0 = "tfl.select_v2"(%arg3, %arg0, %arg2)
// CHECK-NEXT: %1 = "tfl.select_v2"(%arg3, %arg2, %arg1)
// CHECK-NEXT: return %0, %1
func.func @nested_choices(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>, %z: tensor<2x4xf32>, %c: tensor<2x4xi1>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %0 = "tfl.select_v2"(%c, %x, %y) : (tensor<2x4xi1>, tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "tfl.select_v2"(%c, %0, %z) : (tensor<2x4xi1>, tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = "tfl.select_v2"(%c, %z, %0) : (tensor<2x4xi1>, tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1, %2 : tensor<2x4xf32>, tensor<2x4xf32>
}
