// RUN: opt-tool --stablehlo-aggressive-simplification --verify-results %s | FileCheck %s --check-prefixes=CHECK,SIMPLER
// RUN: opt-tool --stablehlo-canonicalize-dynamism --verify-results %s | FileCheck %s --check-prefixes=CHECK,STATIC

!v = tensor<6xf32>
!one = tensor<1xi64>

// CHECK-LABEL: @constant_operands(
// CHECK-DAG: stablehlo.slice %arg0 [1:5:2]
// CHECK-DAG: stablehlo.pad %arg0, %arg1, low = [1], high = [2], interior = [1]
// CHECK-DAG: "stablehlo.gather"{{.*}} slice_sizes = array<i64: 2>
// CHECK-DAG: stablehlo.dynamic_slice %arg0, {{.*}} sizes = [2]
func.func @constant_operands(%x: !v, %fill: tensor<f32>, %at: !one) -> (tensor<2xf32>, tensor<14xf32>, tensor<2xf32>, tensor<2xf32>) {
  %one = stablehlo.constant dense<1> : !one
  %two = stablehlo.constant dense<2> : !one
  %five = stablehlo.constant dense<5> : !one
  %0 = stablehlo.real_dynamic_slice %x, %one, %five, %two : (!v, !one, !one, !one) -> tensor<2xf32>
  %1 = stablehlo.dynamic_pad %x, %fill, %one, %two, %one : (!v, tensor<f32>, !one, !one, !one) -> tensor<14xf32>
  %2 = "stablehlo.dynamic_gather"(%x, %at, %two) {dimension_numbers = #stablehlo.gather<offset_dims = [0], start_index_map = [0]>}
    : (!v, !one, !one) -> tensor<2xf32>
  %end = stablehlo.add %at, %two : !one
  %3 = stablehlo.real_dynamic_slice %x, %at, %end, %one : (!v, !one, !one, !one) -> tensor<2xf32>
  return %0, %1, %2, %3 : tensor<2xf32>, tensor<14xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @constant_padding(
// STATIC: stablehlo.convolution{{.*}}pad = {{\[\[}}1, 0]]
func.func @constant_padding(%x: tensor<1x4x1xf32>, %w: tensor<2x1x1xf32>) -> tensor<1x4x1xf32> {
  %sides = stablehlo.constant dense<[[1, 0]]> : tensor<1x2xi64>
  %0 = "stablehlo.dynamic_conv"(%x, %w, %sides) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>,
    batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x1xf32>, tensor<2x1x1xf32>, tensor<1x2xi64>) -> tensor<1x4x1xf32>
  return %0 : tensor<1x4x1xf32>
}

!m = tensor<?x?xf32>
!sizes = tensor<2xi32>

// CHECK-LABEL: @one_shape(
// SIMPLER: stablehlo.dynamic_reshape
// SIMPLER-NOT: stablehlo.dynamic_reshape
// SIMPLER: stablehlo.dynamic_iota {{.*}} -> tensor<?xf32>
// SIMPLER-COUNT-2: stablehlo.dynamic_broadcast_in_dim
// SIMPLER-NEXT: return
func.func @one_shape(%x: !m, %scalar: tensor<f32>) -> (!m, !m, !m, !m) {
  %rows = stablehlo.get_dimension_size %x, dim = 0 : (!m) -> tensor<i32>
  %columns = stablehlo.get_dimension_size %x, dim = 1 : (!m) -> tensor<i32>
  %r = stablehlo.reshape %rows : (tensor<i32>) -> tensor<1xi32>
  %c = stablehlo.reshape %columns : (tensor<i32>) -> tensor<1xi32>
  %turned = stablehlo.concatenate %c, %r, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> !sizes
  %0 = stablehlo.dynamic_reshape %x, %turned : (!m, !sizes) -> !m
  %1 = stablehlo.negate %0 : !m
  %2 = stablehlo.dynamic_reshape %1, %turned : (!m, !sizes) -> !m
  %3 = stablehlo.dynamic_broadcast_in_dim %1, %turned, dims = [0, 1] {known_nonexpanding_dimensions = array<i64: 0, 1>} : (!m, !sizes) -> !m
  %4 = stablehlo.dynamic_iota %turned, dim = 1 : (!sizes) -> !m
  %5 = stablehlo.dynamic_broadcast_in_dim %scalar, %r, dims = [] : (tensor<f32>, tensor<1xi32>) -> tensor<?xf32>
  %6 = stablehlo.dynamic_broadcast_in_dim %5, %turned, dims = [1] : (tensor<?xf32>, !sizes) -> !m
  return %2, %3, %4, %6 : !m, !m, !m, !m
}

// CHECK-LABEL: @idle(
// SIMPLER: %[[SUM:.+]] = stablehlo.add %arg0, %cst
// SIMPLER-NEXT: %[[ROW:.+]] = stablehlo.reshape %[[SUM]]
// SIMPLER-NEXT: return %[[ROW]], %arg1
func.func @idle(%x: !v, %pair: tuple<!v, !v>) -> (tensor<1x6xf32>, tuple<!v, !v>) {
  %half = stablehlo.constant dense<0.5> : !v
  %0 = stablehlo.add %half, %x : !v
  %1 = stablehlo.concatenate %0, dim = 0 : (!v) -> !v
  %2 = stablehlo.broadcast_in_dim %1, dims = [1] : (!v) -> tensor<1x6xf32>
  %a = stablehlo.get_tuple_element %pair[0] : (tuple<!v, !v>) -> !v
  %b = stablehlo.get_tuple_element %pair[1] : (tuple<!v, !v>) -> !v
  %3 = stablehlo.tuple %a, %b : tuple<!v, !v>
  return %2, %3 : tensor<1x6xf32>, tuple<!v, !v>
}
