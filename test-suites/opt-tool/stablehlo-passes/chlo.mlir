// RUN: opt-tool --chlo-legalize-to-stablehlo --verify-results --trials 12 %s 2>%t | FileCheck %s --implicit-check-not=chlo.
// RUN: FileCheck %s --check-prefix=SAME < %t
// RUN: opt-tool --chlo-pre-serialization-pipeline %s | FileCheck %s --implicit-check-not=chlo. --implicit-check-not='= shape.' --implicit-check-not=unrealized

// Each formula is held to the op's own kernel.
// SAME: checked 19 of 19 changed functions: no difference

// CHECK-LABEL: @inverse_circular(
func.func @inverse_circular(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = chlo.acos %x : tensor<4xf32> -> tensor<4xf32>
  %1 = chlo.asin %x : tensor<4xf32> -> tensor<4xf32>
  %2 = chlo.atan %x : tensor<4xf32> -> tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @inverse_hyperbolic(
func.func @inverse_hyperbolic(%x: tensor<4xf64>) -> (tensor<4xf64>, tensor<4xf64>, tensor<4xf64>) {
  %0 = chlo.acosh %x : tensor<4xf64> -> tensor<4xf64>
  %1 = chlo.asinh %x : tensor<4xf64> -> tensor<4xf64>
  %2 = chlo.atanh %x : tensor<4xf64> -> tensor<4xf64>
  return %0, %1, %2 : tensor<4xf64>, tensor<4xf64>, tensor<4xf64>
}

// CHECK-LABEL: @hyperbolic(
func.func @hyperbolic(%x: tensor<4xf16>) -> (tensor<4xf16>, tensor<4xf16>) {
  %0 = chlo.cosh %x : tensor<4xf16> -> tensor<4xf16>
  %1 = chlo.sinh %x : tensor<4xf16> -> tensor<4xf16>
  return %0, %1 : tensor<4xf16>, tensor<4xf16>
}

// CHECK-LABEL: @of_any_size(
func.func @of_any_size(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %0 = chlo.square %x : tensor<?xf32> -> tensor<?xf32>
  %1 = chlo.tan %x : tensor<?xf32> -> tensor<?xf32>
  %2 = chlo.conj %x : tensor<?xf32> -> tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @error_functions(
func.func @error_functions(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = chlo.erf %x : tensor<4xf32> -> tensor<4xf32>
  %1 = chlo.erfc %x : tensor<4xf32> -> tensor<4xf32>
  %2 = chlo.erf_inv %x : tensor<4xf32> -> tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @wide_error_functions(
func.func @wide_error_functions(%x: tensor<4xf64>) -> (tensor<4xf64>, tensor<4xf64>, tensor<4xf64>) {
  %0 = chlo.erf %x : tensor<4xf64> -> tensor<4xf64>
  %1 = chlo.erfc %x : tensor<4xf64> -> tensor<4xf64>
  %2 = chlo.erf_inv %x : tensor<4xf64> -> tensor<4xf64>
  return %0, %1, %2 : tensor<4xf64>, tensor<4xf64>, tensor<4xf64>
}

// CHECK-LABEL: @gammas(
func.func @gammas(%x: tensor<4xf64>) -> (tensor<4xf64>, tensor<4xf64>) {
  %0 = chlo.lgamma %x : tensor<4xf64> -> tensor<4xf64>
  %1 = chlo.digamma %x : tensor<4xf64> -> tensor<4xf64>
  return %0, %1 : tensor<4xf64>, tensor<4xf64>
}

// CHECK-LABEL: @bessel(
func.func @bessel(%x: tensor<4xf32>) -> (tensor<4xf32>) {
  %0 = chlo.bessel_i1e %x : tensor<4xf32> -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @wide_bessel(
func.func @wide_bessel(%x: tensor<4xf64>) -> (tensor<4xf64>) {
  %0 = chlo.bessel_i1e %x : tensor<4xf64> -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

// CHECK-LABEL: @infinities(
func.func @infinities(%x: tensor<4xf32>, %finite: tensor<4xf8E4M3FN>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %0 = chlo.is_inf %x : tensor<4xf32> -> tensor<4xi1>
  %1 = chlo.is_pos_inf %x : tensor<4xf32> -> tensor<4xi1>
  %2 = chlo.is_neg_inf %x : tensor<4xf32> -> tensor<4xi1>
  %3 = chlo.is_inf %finite : tensor<4xf8E4M3FN> -> tensor<4xi1>
  return %0, %1, %2, %3 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: @neighbour(
func.func @neighbour(%x: tensor<4xbf16>, %to: tensor<bf16>) -> tensor<4xi16> {
  %0 = chlo.broadcast_next_after %x, %to : (tensor<4xbf16>, tensor<bf16>) -> tensor<4xbf16>
  %2 = stablehlo.compare GT, %0, %x : (tensor<4xbf16>, tensor<4xbf16>) -> tensor<4xi1>
  %3 = stablehlo.convert %2 : (tensor<4xi1>) -> tensor<4xi16>
  return %3 : tensor<4xi16>
}

// CHECK-LABEL: @narrow_high_product(
func.func @narrow_high_product(%a: tensor<8xi8>, %b: tensor<8xi8>) -> tensor<8xi8> {
  %0 = chlo.mulhi %a, %b : tensor<8xi8>, tensor<8xi8> -> tensor<8xi8>
  return %0 : tensor<8xi8>
}

// CHECK-LABEL: @signed_high_product(
func.func @signed_high_product(%a: tensor<8xi64>, %b: tensor<8xi64>) -> tensor<8xi64> {
  %0 = chlo.mulhi %a, %b : tensor<8xi64>, tensor<8xi64> -> tensor<8xi64>
  return %0 : tensor<8xi64>
}

// CHECK-LABEL: @unsigned_high_product(
func.func @unsigned_high_product(%a: tensor<8xui64>, %b: tensor<8xui64>) -> tensor<8xui64> {
  %0 = chlo.mulhi %a, %b : tensor<8xui64>, tensor<8xui64> -> tensor<8xui64>
  return %0 : tensor<8xui64>
}

// CHECK-LABEL: @unknown_sizes(
// CHECK: stablehlo.dynamic_broadcast_in_dim {{.*}} dims = [1]
func.func @unknown_sizes(%a: tensor<?x?xi32>, %b: tensor<?xi32>) -> tensor<?x?xi32> {
  %0 = chlo.broadcast_compare %a, %b {comparison_direction = #chlo<comparison_direction LT>} : (tensor<?x?xi32>, tensor<?xi32>) -> tensor<?x?xi1>
  %1 = "chlo.constant_like"(%a) {value = 7 : i32} : (tensor<?x?xi32>) -> tensor<?x?xi32>
  %2 = "chlo.broadcast_select"(%0, %1, %b) : (tensor<?x?xi1>, tensor<?x?xi32>, tensor<?xi32>) -> tensor<?x?xi32>
  return %2 : tensor<?x?xi32>
}

// CHECK-LABEL: @leading_axis(
// CHECK: stablehlo.broadcast_in_dim %arg1, dims = [0]
func.func @leading_axis(%a: tensor<2x3xf32>, %b: tensor<2xf32>) -> tensor<2x3xf32> {
  %0 = chlo.broadcast_subtract %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @largest(
// CHECK: stablehlo.slice
// CHECK: stablehlo.real_dynamic_slice
func.func @largest(%a: tensor<2x5xf32>, %b: tensor<?x5xi32>) -> (tensor<2x2xf32>, tensor<2x2xi32>, tensor<?x3xi32>) {
  %0:2 = chlo.top_k(%a, k = 2) : tensor<2x5xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
  %1:2 = chlo.top_k(%b, k = 3) : tensor<?x5xi32> -> (tensor<?x3xi32>, tensor<?x3xi32>)
  return %0#0, %0#1, %1#1 : tensor<2x2xf32>, tensor<2x2xi32>, tensor<?x3xi32>
}

// CHECK-LABEL: @groups_of_rows(
// CHECK-COUNT-2: stablehlo.dot_general
func.func @groups_of_rows(%a: tensor<2x4x3xf32>, %b: tensor<2x2x3x2xf32>) -> tensor<2x4x2xf32> {
  %sizes = chlo.constant dense<[[1, 2], [4, 0]]> : tensor<2x2xi32>
  %0 = "chlo.ragged_dot"(%a, %b, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
    lhs_batching_dimensions = [0], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [2],
    rhs_contracting_dimensions = [2], lhs_ragged_dimensions = [1], rhs_group_dimensions = [0]>}
    : (tensor<2x4x3xf32>, tensor<2x2x3x2xf32>, tensor<2x2xi32>) -> tensor<2x4x2xf32>
  return %0 : tensor<2x4x2xf32>
}

// CHECK-LABEL: @groups_of_terms(
// CHECK: stablehlo.concatenate
func.func @groups_of_terms(%a: tensor<2x5xf32>, %b: tensor<5x3xf32>) -> tensor<2x2x3xf32> {
  %sizes = chlo.constant dense<[3, 2]> : tensor<2xi32>
  %0 = "chlo.ragged_dot"(%a, %b, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
    lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}
    : (tensor<2x5xf32>, tensor<5x3xf32>, tensor<2xi32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}
