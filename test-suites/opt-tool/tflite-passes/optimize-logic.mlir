// RUN: opt-tool --tfl-optimize --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @times_broadcast_ones(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<?x3xf32>
// CHECK-NEXT:  }
func.func @times_broadcast_ones(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = arith.constant dense<1.0> : tensor<3xf32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @ones_that_broadcast_it(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<2x3xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.mul(%[[ARG0]], %[[CST]]) <{fused_activation_function = "NONE"}> : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @ones_that_broadcast_it(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = arith.constant dense<1.0> : tensor<2x3xf32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @integer_zero(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi32>, %[[ARG1:[^ ,]+]]: tensor<4xi32>) -> tensor<4xi32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<4xi32>
// CHECK-NEXT:  }
func.func @integer_zero(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.sub"(%y, %y) {fused_activation_function = "NONE"} : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %1 = "tfl.add"(%x, %0) {fused_activation_function = "NONE"} : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// The difference is NaN if `y` is infinite.
// CHECK-LABEL: func.func @float_zero(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.sub %[[ARG1]], %[[ARG1]] {fused_activation_function = "NONE"} : tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = tfl.add %[[ARG0]], %[[V0]] {fused_activation_function = "NONE"} : tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @float_zero(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.sub"(%y, %y) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.add"(%x, %0) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @with_itself(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi1>) -> tensor<4xi1> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<4xi1>
// CHECK-NEXT:  }
func.func @with_itself(%p: tensor<4xi1>) -> tensor<4xi1> {
  %0 = "tfl.logical_and"(%p, %p) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @decided(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi1>) -> tensor<4xi1> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<true> : tensor<4xi1>
// CHECK-NEXT:    return %[[CST]] : tensor<4xi1>
// CHECK-NEXT:  }
func.func @decided(%p: tensor<4xi1>) -> tensor<4xi1> {
  %0 = arith.constant dense<true> : tensor<4xi1>
  %1 = "tfl.logical_or"(%p, %0) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @bool_against_zero(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.logical_not"(%[[ARG0]]) : (tensor<4xi1>) -> tensor<4xi1>
// CHECK-NEXT:    return %[[ARG0]], %[[V0]] : tensor<4xi1>, tensor<4xi1>
// CHECK-NEXT:  }
func.func @bool_against_zero(%p: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
  %0 = "tfl.cast"(%p) : (tensor<4xi1>) -> tensor<4xi32>
  %1 = arith.constant dense<0> : tensor<i32>
  %2 = "tfl.greater"(%0, %1) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
  %3 = "tfl.equal"(%0, %1) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
  return %2, %3 : tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func.func @constant_condition(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    return %[[ARG1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @constant_condition(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.constant dense<false> : tensor<4xi1>
  %1 = "tfl.select_v2"(%0, %x, %y) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @condition_itself(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.logical_not"(%[[ARG0]]) : (tensor<4xi1>) -> tensor<4xi1>
// CHECK-NEXT:    return %[[ARG0]], %[[V0]] : tensor<4xi1>, tensor<4xi1>
// CHECK-NEXT:  }
func.func @condition_itself(%p: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
  %0 = arith.constant dense<true> : tensor<4xi1>
  %1 = arith.constant dense<false> : tensor<4xi1>
  %2 = "tfl.select_v2"(%p, %0, %1) : (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %3 = "tfl.select_v2"(%p, %1, %0) : (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %2, %3 : tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func.func @choice_of_rows(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x1xi1>, %[[ARG1:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}-2.500000e-01, -1.250000e+00], [1.250000e+00, 2.500000e-01]]> : tensor<2x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<3x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.fully_connected"(%[[ARG1]], %[[CST]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.select_v2"(%[[ARG0]], %[[V1]], %[[CST_0]]) : (tensor<3x1xi1>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @choice_of_rows(%p: tensor<3x1xi1>, %x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<0.0> : tensor<3x2xf32>
  %1 = "tfl.select_v2"(%p, %x, %0) : (tensor<3x1xi1>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = arith.constant dense<[[-0.25, -1.25], [1.25, 0.25]]> : tensor<2x2xf32>
  %3 = "tfl.no_value"() {value} : () -> none
  %4 = "tfl.fully_connected"(%1, %2, %3) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
  %5 = "tfl.select_v2"(%p, %4, %0) : (tensor<3x1xi1>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %5 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @choice_of_elements(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xi1>, %[[ARG1:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.no_value"() <{value}> : () -> none{{$}}
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<{{\[\[}}-2.500000e-01, -1.250000e+00], [1.250000e+00, 2.500000e-01]]> : tensor<2x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<3x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.select_v2"(%[[ARG0]], %[[ARG1]], %[[CST_0]]) : (tensor<3x2xi1>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.fully_connected"(%[[V1]], %[[CST]], %[[V0]]) <{fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.select_v2"(%[[ARG0]], %[[V2]], %[[CST_0]]) : (tensor<3x2xi1>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V3]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @choice_of_elements(%p: tensor<3x2xi1>, %x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = arith.constant dense<0.0> : tensor<3x2xf32>
  %1 = "tfl.select_v2"(%p, %x, %0) : (tensor<3x2xi1>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = arith.constant dense<[[-0.25, -1.25], [1.25, 0.25]]> : tensor<2x2xf32>
  %3 = "tfl.no_value"() {value} : () -> none
  %4 = "tfl.fully_connected"(%1, %2, %3) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
  %5 = "tfl.select_v2"(%p, %4, %0) : (tensor<3x2xi1>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %5 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @along_axis_of_one(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x1xf32>) -> (tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x1xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.cumsum"(%[[ARG0]], %[[CST]]) <{exclusive = true}> : (tensor<3x1xf32>, tensor<i32>) -> tensor<3x1xf32>
// CHECK-NEXT:    return %[[ARG0]], %[[ARG0]], %[[V0]] : tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x1xf32>
// CHECK-NEXT:  }
func.func @along_axis_of_one(%x: tensor<3x1xf32>) -> (tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x1xf32>) {
  %0 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.reduce_max"(%x, %0) {keep_dims = true} : (tensor<3x1xf32>, tensor<1xi32>) -> tensor<3x1xf32>
  %2 = arith.constant dense<1> : tensor<i32>
  %3 = "tfl.cumsum"(%x, %2) {exclusive = false} : (tensor<3x1xf32>, tensor<i32>) -> tensor<3x1xf32>
  %4 = "tfl.cumsum"(%x, %2) {exclusive = true} : (tensor<3x1xf32>, tensor<i32>) -> tensor<3x1xf32>
  return %1, %3, %4 : tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x1xf32>
}
