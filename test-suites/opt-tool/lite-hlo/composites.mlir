// RUN: opt-tool --build-stablehlo-composite --stablehlo-custom-call-legalize-composite %s | FileCheck %s

// CHECK-LABEL: func.func @two_outputs(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>, %[[ARG2:[^ ,]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = stablehlo.composite "demo.mix" %[[ARG1]], %[[ARG0]], %[[ARG2]] {composite_attributes = {bools = dense<true> : tensor<1xi1>, f = 5.000000e-01 : f32, floats = dense<[1.000000e+00, 2.500000e+00]> : tensor<2xf32>, ints = dense<[1, 2]> : tensor<2xi64>, n = 2 : i64, names = ["a"], on = true, s = "x"}, decomposition = @demo.mix.impl} : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT:    return %[[V0]]#1, %[[V0]]#0 : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @two_outputs(%a: tensor<2xf32>, %b: tensor<2xf32>, %unmarked: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = stablehlo.custom_call @mark_tensor(%a) {backend_config = "{\"name\": \"demo.mix\", \"id\": \"1\", \"pos\": 1, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = stablehlo.negate %0 : tensor<2xf32>
  %2 = stablehlo.custom_call @mark_tensor(%1) {backend_config = "{\"name\": \"demo.mix\", \"id\": \"1\", \"pos\": 1, \"is_input\": false, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  %3 = stablehlo.custom_call @mark_tensor(%b) {backend_config = "{\"name\": \"demo.mix\", \"id\": \"1\", \"pos\": 0, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  %4 = stablehlo.subtract %2, %3 : tensor<2xf32>
  %5 = stablehlo.add %4, %unmarked : tensor<2xf32>
  %6 = stablehlo.custom_call @mark_tensor(%5) {backend_config = "{\"name\": \"demo.mix\", \"id\": \"1\", \"pos\": 0, \"is_input\": false, \"attr\": {\"n\": 2, \"f\": 0.5, \"s\": \"x\", \"on\": true, \"ints\": [1, 2], \"floats\": [1, 2.5], \"bools\": [true], \"names\": [\"a\"]}}"} : (tensor<2xf32>) -> tensor<2xf32>
  return %2, %6 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @nested_and_repeated(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.composite "demo.outer" %[[ARG0]] {decomposition = @demo.outer.impl} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @nested_and_repeated(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @mark_tensor(%a) {backend_config = "{\"name\": \"demo.outer\", \"id\": \"1\", \"pos\": 0, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = stablehlo.custom_call @mark_tensor(%0) {backend_config = "{\"name\": \"demo.step\", \"id\": \"1\", \"pos\": 0, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  %2 = stablehlo.abs %1 : tensor<2xf32>
  %3 = stablehlo.custom_call @mark_tensor(%2) {backend_config = "{\"name\": \"demo.step\", \"id\": \"1\", \"pos\": 0, \"is_input\": false, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  %4 = stablehlo.custom_call @mark_tensor(%3) {backend_config = "{\"name\": \"demo.step\", \"id\": \"2\", \"pos\": 0, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  %5 = stablehlo.sqrt %4 : tensor<2xf32>
  %6 = stablehlo.custom_call @mark_tensor(%5) {backend_config = "{\"name\": \"demo.step\", \"id\": \"2\", \"pos\": 0, \"is_input\": false, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  %7 = stablehlo.custom_call @mark_tensor(%6) {backend_config = "{\"name\": \"demo.outer\", \"id\": \"1\", \"pos\": 0, \"is_input\": false, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  return %7 : tensor<2xf32>
}

// CHECK-LABEL: func.func @custom_call(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.composite "demo.old" %[[ARG0]] {composite_attributes = {n = 1 : i64}, decomposition = @nested_and_repeated} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.custom_call @other(%[[V0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @demo.mix.impl(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>, %[[ARG2:[^ ,]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.negate %[[ARG1]] : tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.subtract %[[V0]], %[[ARG0]] : tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.add %[[V1]], %[[ARG2]] : tensor<2xf32>
// CHECK-NEXT:    return %[[V2]], %[[V0]] : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @demo.step.impl(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.abs %[[ARG0]] : tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @demo.step.impl_0(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.sqrt %[[ARG0]] : tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func private @demo.outer.impl(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.composite "demo.step" %[[ARG0]] {decomposition = @demo.step.impl} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.composite "demo.step" %[[V0]] {decomposition = @demo.step.impl_0} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @custom_call(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @stablehlo.composite(%a) {called_computations = [@nested_and_repeated], composite.backend_config = {attributes = {n = 1}, name = "demo.old"}} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = stablehlo.custom_call @other(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
