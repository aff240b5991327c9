// RUN: opt-tool --tfl-optimize %s | FileCheck %s

// CHECK-LABEL: @fused_activation(
// CHECK-NEXT: %0 = tfl.sub %arg0, %arg1 {fused_activation_function = "RELU6"}
// CHECK-NEXT: return %0
func.func @fused_activation(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = "tfl.sub"(%x, %y) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "tfl.relu6"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @layer_with_two_users(
// CHECK-NEXT: %0 = tfl.add %arg0, %arg1 {fused_activation_function = "NONE"}
// CHECK-NEXT: %1 = "tfl.relu"(%0)
// CHECK-NEXT: return %0, %1
func.func @layer_with_two_users(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "tfl.relu"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0, %1 : tensor<2x4xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: @clamp_to_six(
// CHECK-NEXT: %0 = "tfl.relu6"(%arg0)
// CHECK-NEXT: return %0
func.func @clamp_to_six(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<0.0> : tensor<f32>
  %1 = "tfl.maximum"(%x, %0) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = arith.constant dense<6.0> : tensor<f32>
  %3 = "tfl.minimum"(%1, %2) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %3 : tensor<2x4xf32>
}

// CHECK-LABEL: @cap_then_relu(
// CHECK-NEXT: %0 = "tfl.relu_0_to_1"(%arg0)
// CHECK-NEXT: return %0
func.func @cap_then_relu(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<1.0> : tensor<f32>
  %1 = "tfl.minimum"(%x, %0) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = "tfl.relu"(%1) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: @unit_clamp_from_below(
// CHECK-NEXT: %0 = "tfl.relu_n1_to_1"(%arg0)
// CHECK-NEXT: return %0
func.func @unit_clamp_from_below(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<-1.0> : tensor<f32>
  %1 = "tfl.maximum"(%x, %0) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = arith.constant dense<1.0> : tensor<f32>
  %3 = "tfl.minimum"(%1, %2) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %3 : tensor<2x4xf32>
}

// CHECK-LABEL: @unit_clamp_from_above(
// CHECK-NEXT: %0 = "tfl.relu_n1_to_1"(%arg0)
// CHECK-NEXT: return %0
func.func @unit_clamp_from_above(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<1.0> : tensor<f32>
  %1 = "tfl.minimum"(%x, %0) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = arith.constant dense<-1.0> : tensor<f32>
  %3 = "tfl.maximum"(%1, %2) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %3 : tensor<2x4xf32>
}

// CHECK-LABEL: @zeros_that_broadcast(
// CHECK-NEXT: dense<0.000000e+00> : tensor<3xf32>
// CHECK-NEXT: %0 = "tfl.maximum"(%arg0, %cst)
// CHECK-NEXT: return %0
func.func @zeros_that_broadcast(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.constant dense<0.0> : tensor<3xf32>
  %1 = "tfl.maximum"(%x, %0) : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @relu_of_square(
// CHECK-NEXT: %0 = tfl.squared_difference %arg0, %arg1
// CHECK-NEXT: return %0
func.func @relu_of_square(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = "tfl.squared_difference"(%x, %y) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "tfl.relu"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @leaky(
// CHECK-NEXT: %0 = "tfl.leaky_relu"(%arg0) <{alpha = 2.500000e-01 : f32}>
// CHECK-NEXT: return %0
func.func @leaky(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<0.25> : tensor<f32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = "tfl.maximum"(%x, %1) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: @steep_slope(
// CHECK-NEXT: dense<2.000000e+00>
// CHECK-NEXT: %0 = tfl.mul(%arg0, %cst)
// CHECK-NEXT: %1 = "tfl.maximum"(%0, %arg0)
// CHECK-NEXT: return %1
func.func @steep_slope(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<2.0> : tensor<f32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = "tfl.maximum"(%1, %x) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: @hard_swish_scaled_last(
// CHECK-NEXT: %0 = "tfl.hard_swish"(%arg0)
// CHECK-NEXT: return %0
func.func @hard_swish_scaled_last(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<3.0> : tensor<f32>
  %1 = "tfl.add"(%x, %0) {fused_activation_function = "RELU6"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = "tfl.mul"(%1, %x) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %3 = arith.constant dense<0.166666672> : tensor<f32>
  %4 = "tfl.mul"(%2, %3) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %4 : tensor<2x4xf32>
}

// CHECK-LABEL: @hard_swish_scaled_gate(
// CHECK-NEXT: %0 = "tfl.hard_swish"(%arg0)
// CHECK-NEXT: return %0
func.func @hard_swish_scaled_gate(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<3.0> : tensor<f32>
  %1 = "tfl.add"(%x, %0) {fused_activation_function = "RELU6"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = arith.constant dense<0.166666672> : tensor<f32>
  %3 = "tfl.mul"(%1, %2) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %4 = "tfl.mul"(%x, %3) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %4 : tensor<2x4xf32>
}

// CHECK-LABEL: @hard_swish_scaled_first(
// CHECK-NEXT: %0 = "tfl.hard_swish"(%arg0)
// CHECK-NEXT: return %0
func.func @hard_swish_scaled_first(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<0.166666672> : tensor<f32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = arith.constant dense<3.0> : tensor<f32>
  %3 = "tfl.add"(%x, %2) {fused_activation_function = "RELU6"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %4 = "tfl.mul"(%1, %3) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %4 : tensor<2x4xf32>
}

// CHECK-LABEL: @logistic(
// CHECK-NEXT: %0 = "tfl.logistic"(%arg0)
// CHECK-NEXT: return %0
func.func @logistic(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<1.0> : tensor<f32>
  %1 = "tfl.neg"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = "tfl.exp"(%1) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %3 = "tfl.add"(%2, %0) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %4 = "tfl.div"(%0, %3) {fused_activation_function = "NONE"} : (tensor<f32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %4 : tensor<2x4xf32>
}

// CHECK-LABEL: @softmax(
// CHECK-NEXT: %0 = "tfl.softmax"(%arg0) <{beta = 1.000000e+00 : f32}>
// CHECK-NEXT: return %0
func.func @softmax(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<-1> : tensor<1xi32>
  %1 = "tfl.reduce_max"(%x, %0) {keep_dims = true} : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %2 = "tfl.sub"(%x, %1) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %3 = "tfl.exp"(%2) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %4 = "tfl.sum"(%3, %0) {keep_dims = true} : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %5 = "tfl.div"(%3, %4) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// CHECK-LABEL: @log_softmax(
// CHECK-NEXT: %0 = "tfl.log_softmax"(%arg0)
// CHECK-NEXT: return %0
func.func @log_softmax(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<1> : tensor<1xi32>
  %1 = "tfl.reduce_max"(%x, %0) {keep_dims = true} : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %2 = "tfl.sub"(%x, %1) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %3 = "tfl.exp"(%2) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %4 = "tfl.sum"(%3, %0) {keep_dims = true} : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %5 = "tfl.log"(%4) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %6 = "tfl.sub"(%2, %5) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %6 : tensor<2x4xf32>
}

// CHECK-LABEL: @softmax_of_columns(
// CHECK-NEXT: dense<0>
// CHECK-NEXT: %0 = "tfl.reduce_max"(%arg0, %cst)
// CHECK-NEXT: %1 = tfl.sub(%arg0, %0)
// CHECK-NEXT: %2 = "tfl.exp"(%1)
// CHECK-NEXT: %3 = "tfl.sum"(%2, %cst)
// CHECK-NEXT: %4 = tfl.div(%2, %3)
// CHECK-NEXT: return %4
func.func @softmax_of_columns(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<0> : tensor<1xi32>
  %1 = "tfl.reduce_max"(%x, %0) {keep_dims = true} : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<1x4xf32>
  %2 = "tfl.sub"(%x, %1) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
  %3 = "tfl.exp"(%2) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %4 = "tfl.sum"(%3, %0) {keep_dims = true} : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<1x4xf32>
  %5 = "tfl.div"(%3, %4) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}
