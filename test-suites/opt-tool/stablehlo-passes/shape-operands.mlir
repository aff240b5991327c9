// RUN: opt-tool --stablehlo-refine-shapes --stablehlo-canonicalize-dynamism --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @custom_call(
// CHECK-NEXT: @scan(%arg0) {output_operand_aliases = [{{.*}} operand_index = 0, {{.*}} -> tensor<4xf32>
func.func @custom_call(%x: tensor<4xf32>) -> tensor<?xf32> {
  %shape = stablehlo.constant dense<4> : tensor<1xi32>
  %0 = stablehlo.custom_call @scan(%shape, %x) {indices_of_shape_operands = dense<0> : tensor<1xi64>,
    output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>]}
    : (tensor<1xi32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = stablehlo.convert %0 : (tensor<4xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @another_dialect_keeps_its_operand(
// CHECK-NEXT: stablehlo.abs %arg0 : (tensor<4xf32>) -> tensor<?xf32>
func.func @another_dialect_keeps_its_operand(%x: tensor<4xf32>) -> tensor<?xf32> {
  %0 = stablehlo.abs %x : (tensor<4xf32>) -> tensor<?xf32>
  %1 = arith.negf %0 : tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

func.func @contradiction() -> tensor<3xf32> {
  %shape = stablehlo.constant dense<4> : tensor<1xi32>
  // expected-error @+1 {{refinement #0 ([4]) must be compatible with operation result #0}}
  %0 = stablehlo.custom_call @make(%shape) {indices_of_shape_operands = dense<0> : tensor<1xi64>} : (tensor<1xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// expected-error @+1 {{Function main is being refined recursively}}
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @main(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
