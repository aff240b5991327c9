// RUN: opt-tool --build-stablehlo-composite --stablehlo-custom-call-legalize-composite --rename-entrypoint-to-main --split-input-file --verify-diagnostics %s

func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{has no JSON as its backend_config}}
  %0 = stablehlo.custom_call @mark_tensor(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{has no valid 'pos'}}
  %0 = stablehlo.custom_call @mark_tensor(%a) {backend_config = "{\"name\": \"x\", \"id\": \"1\", \"pos\": 0.5, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @mark_tensor(%a) {backend_config = "{\"name\": \"x\", \"id\": \"1\", \"pos\": 0, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error @+1 {{marks position 0 of 'x' again}}
  %1 = stablehlo.custom_call @mark_tensor(%a) {backend_config = "{\"name\": \"x\", \"id\": \"1\", \"pos\": 0, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @mark_tensor(%a) {backend_config = "{\"name\": \"x\", \"id\": \"1\", \"pos\": 0, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error @+1 {{has effects, so it cannot move into the composite 'x'}}
  %1 = stablehlo.custom_call @log(%0) {has_side_effect = true} : (tensor<2xf32>) -> tensor<2xf32>
  %2 = stablehlo.custom_call @mark_tensor(%1) {backend_config = "{\"name\": \"x\", \"id\": \"1\", \"pos\": 0, \"is_input\": false, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// -----

func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @mark_tensor(%a) {backend_config = "{\"name\": \"x\", \"id\": \"1\", \"pos\": 0, \"is_input\": false, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error @+1 {{uses an output of 'x' before all its inputs are known}}
  %1 = stablehlo.abs %0 : tensor<2xf32>
  %2 = stablehlo.custom_call @mark_tensor(%1) {backend_config = "{\"name\": \"x\", \"id\": \"1\", \"pos\": 0, \"is_input\": true, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  %3 = stablehlo.custom_call @mark_tensor(%2) {backend_config = "{\"name\": \"x\", \"id\": \"1\", \"pos\": 1, \"is_input\": false, \"attr\": null}"} : (tensor<2xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// -----

func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{needs 'composite.backend_config'}}
  %0 = stablehlo.custom_call @stablehlo.composite(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// expected-error @+1 {{of 2 public functions, none is @main or @serving_default}}
module {
  func.func @first() { return }
  func.func @second() { return }
}

// -----

func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @mark_tensor(%a) {backend_config = "{\"name\": \"x\", \"pos\": 0, \"is_input\": true}"} : (tensor<2xf32>) -> tensor<2xf32>
  cf.br ^next
^next:
  // expected-error @+1 {{must be in one block with all marks of 'x'}}
  %1 = stablehlo.custom_call @mark_tensor(%0) {backend_config = "{\"name\": \"x\", \"pos\": 0, \"is_input\": false}"} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
