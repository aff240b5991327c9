// RUN: opt-tool --uniform-quantized-stablehlo-to-tfl %s | FileCheck %s

!q = !quant.uniform<i8:f32, 0.5:2>
!r = !quant.uniform<i8:f32, 0.25>

// CHECK-LABEL: @requantized_product(
// CHECK-NEXT: %0 = "tfl.batch_matmul"
// CHECK-SAME: -> tensor<1x2x2x!quant.uniform<i8:f32, 5.000000e-01:2>>
// CHECK-NEXT: stablehlo.uniform_quantize %0
func.func @requantized_product(%x: tensor<1x2x2x!q>, %y: tensor<1x2x2x!r>) -> tensor<1x2x2x!r> {
  %0 = stablehlo.dot_general %x, %y, batching_dims = [0] x [0], contracting_dims = [2] x [1]
    : (tensor<1x2x2x!q>, tensor<1x2x2x!r>) -> tensor<1x2x2x!q>
  %1 = stablehlo.uniform_quantize %0 : (tensor<1x2x2x!q>) -> tensor<1x2x2x!r>
  return %1 : tensor<1x2x2x!r>
}

// CHECK-LABEL: @bias_of_a_product_that_stays(
// CHECK: stablehlo.dot_general
// CHECK-NEXT: "tfl.broadcast_to"
!columns = !quant.uniform<i8:f32:1, {0.25, 0.125}>
!sums = !quant.uniform<i32:f32:1, {0.125, 0.0625}>
func.func @bias_of_a_product_that_stays(%x: tensor<2x2x!q>, %w: tensor<2x2x!columns>, %b: tensor<1x2x!sums>) -> tensor<2x2x!sums> {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<2x2x!q>, tensor<2x2x!columns>) -> tensor<2x2x!sums>
  %1 = stablehlo.broadcast_in_dim %b, dims = [0, 1] : (tensor<1x2x!sums>) -> tensor<2x2x!sums>
  %2 = stablehlo.add %0, %1 : tensor<2x2x!sums>
  return %2 : tensor<2x2x!sums>
}

// CHECK-LABEL: @one_narrow_index(
// CHECK: "tfl.cast"(%arg1) : (tensor<i32>) -> tensor<i64>
// CHECK-NOT: tfl.concatenation
// CHECK: "tfl.slice"
func.func @one_narrow_index(%x: tensor<4x!q>, %i: tensor<i32>) -> tensor<2x!q> {
  %0 = stablehlo.dynamic_slice %x, %i, sizes = [2] : (tensor<4x!q>, tensor<i32>) -> tensor<2x!q>
  return %0 : tensor<2x!q>
}
