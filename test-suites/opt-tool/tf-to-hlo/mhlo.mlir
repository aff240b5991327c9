// RUN: opt-tool --xla-legalize-tf --verify-results %s | FileCheck %s --implicit-check-not=stablehlo --implicit-check-not='"tf.'
// RUN: opt-tool --xla-legalize-tf=legalize-chlo=false %s | FileCheck %s --check-prefix=CHLO

// CHECK-LABEL: @batches(
// CHECK: shape.broadcast
// CHECK: "mhlo.dot_general"
// CHECK: mhlo.erf
// CHLO: chlo.erf
func.func @batches(%a: tensor<?x2x3xf32>, %b: tensor<2x1x4x3xf32>) -> tensor<2x?x2x4xf32> {
  %0 = "tf.BatchMatMulV2"(%a, %b) {adj_y = true} : (tensor<?x2x3xf32>, tensor<2x1x4x3xf32>) -> tensor<2x?x2x4xf32>
  %1 = "tf.Erf"(%0) : (tensor<2x?x2x4xf32>) -> tensor<2x?x2x4xf32>
  return %1 : tensor<2x?x2x4xf32>
}

// CHECK-LABEL: @scatter(
// CHECK: #mhlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
// CHECK: func.call @second
func.func @scatter(%x: tensor<4xf32>, %at: tensor<1x1xi32>, %new: tensor<1xf32>) -> tensor<4xf32> {
  %0 = "tf.XlaScatter"(%x, %at, %new) {dimension_numbers = "\12\01\00\1A\01\00\20\01", indices_are_sorted = false,
    update_computation = @second} : (tensor<4xf32>, tensor<1x1xi32>, tensor<1xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func private @second(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  return %b : tensor<f32>
}
