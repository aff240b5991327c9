// RUN: opt-tool --tfl-legalize-random %s | FileCheck %s

// CHECK-LABEL: func.func @tfl_wrapped_jax_random_normal(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xui32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.custom"(%[[C]]) <{custom_code = "RandomStandardNormal", custom_option = #tfl<const_bytes : "0x">}> : (tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @tfl_wrapped_jax_random_normal(%key: tensor<2xui32>) -> tensor<2x3xf32> {
  %0 = arith.constant dense<0.0> : tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @other(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xui32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<2x3xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @other(%key: tensor<2xui32>) -> tensor<2x3xf32> {
  %0 = arith.constant dense<0.0> : tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
