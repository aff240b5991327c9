// Three samples for model.mlir and saved_model.
func.func @main() -> tensor<3x4xf32> {
  %0 = arith.constant dense<[[0.0, 0.5, 1.0, 2.0], [-1.0, 0.25, 0.75, 1.5], [-2.0, -0.5, 0.1, 0.3]]> : tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}
