// RUN: opt-tool --tosa-infer-shapes --verify-results %s | FileCheck %s

// Only TOSA's ops see the new types.
// CHECK-LABEL: @chain(
// CHECK-SAME: -> tensor<*xf32>
// CHECK-NEXT: tosa.transpose {{.*}} -> tensor<3x?xf32>
// CHECK-NEXT: tosa.concat {{.*}} -> tensor<6x4xf32>
// CHECK-NEXT: tensor.cast %1 : tensor<6x4xf32> to tensor<*xf32>
func.func @chain(%a: tensor<?x3xf32>, %b: tensor<3x4xf32>) -> tensor<*xf32> {
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<?x3xf32>) -> tensor<*xf32>
  %1 = tosa.concat %0, %b {axis = 0 : i32} : (tensor<*xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @declared(
// CHECK-NEXT: tosa.abs {{.*}} -> tensor<2x3xf32>
// CHECK-NEXT: tensor.cast
func.func @declared(%a: tensor<?x3xf32>) -> tensor<2x?xf32> {
  %0 = tosa.abs %a : (tensor<?x3xf32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: @unknown(
// CHECK-NEXT: tosa.abs {{.*}} -> tensor<*xf32>
// CHECK-NEXT: return
func.func @unknown(%a: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
