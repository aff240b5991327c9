// RUN: split-file %s %t
// RUN: opt-tool %t/sums.mlir --optimize-int-graph --verify-results | FileCheck %s --check-prefix=SUMS
// RUN: opt-tool %t/halves.mlir --tf-stablehlo-remove-sharding-custom-call --tf-stablehlo-convert-func-to-bfloat16 \
// RUN:   | FileCheck %s --check-prefix=HALVES
// RUN: opt-tool %t/norm.mlir --tf-stablehlo-unfuse-mhlo-batch-norm --verify-results | FileCheck %s --check-prefix=NORM
// RUN: opt-tool %t/shapes.mlir --tf-stablehlo-convert-shape-to-stablehlo-with-constraints | FileCheck %s --check-prefix=SHAPES
// RUN: opt-tool %t/tf.mlir --stablehlo-test-tf-to-stablehlo | FileCheck %s --check-prefix=CONVERT

//--- sums.mlir
// SUMS: %[[DOT:.*]] = "mhlo.dot_general"
// SUMS-NEXT: %[[REST:.*]] = chlo.broadcast_subtract %arg1, %arg2
// SUMS-NEXT: chlo.broadcast_subtract %[[DOT]], %[[REST]]
!i = tensor<2xi32>
func.func @sums(%x: tensor<2x2xi32>, %a: !i, %b: !i) -> !i {
  %0 = "mhlo.dot_general"(%x, %a) {dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>} : (tensor<2x2xi32>, !i) -> !i
  %1 = chlo.broadcast_subtract %0, %a : (!i, !i) -> !i
  %2 = chlo.broadcast_add %1, %b : (!i, !i) -> !i
  return %2 : !i
}

//--- halves.mlir
// HALVES: func @halves(%arg0: tensor<bf16>) -> tensor<i32>
// HALVES-NEXT: stablehlo.constant dense<1.500000e+00> : tensor<bf16>
// HALVES-NEXT: stablehlo.add %arg0,
// HALVES-NEXT: stablehlo.convert {{.*}} -> tensor<f32>
// HALVES-NEXT: stablehlo.bitcast_convert
func.func @halves(%x: tensor<f32>) -> tensor<i32> {
  %c = stablehlo.constant dense<1.5> : tensor<f32>
  %0 = stablehlo.custom_call @Sharding(%x) : (tensor<f32>) -> tensor<f32>
  %1 = stablehlo.add %0, %c : tensor<f32>
  %2 = stablehlo.bitcast_convert %1 : (tensor<f32>) -> tensor<i32>
  return %2 : tensor<i32>
}

//--- norm.mlir
// NORM: mhlo.sqrt
// NORM: mhlo.subtract
// NORM-NEXT: mhlo.multiply
// NORM-NEXT: mhlo.divide
// NORM-NEXT: mhlo.add
!v = tensor<2xf32>
func.func @norm(%x: tensor<3x2xf32>, %a: !v, %b: !v, %c: !v, %d: !v) -> tensor<3x2xf32> {
  %0 = "mhlo.batch_norm_inference"(%x, %a, %b, %c, %d) {epsilon = 0.5 : f32, feature_index = 1 : i64} : (tensor<3x2xf32>, !v, !v, !v, !v) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

//--- shapes.mlir
// SHAPES: stablehlo.concatenate
// SHAPES: stablehlo.custom_call @shape_assertion
// SHAPES-NEXT: shape.const_witness true
func.func @shapes(%a: tensor<2xindex>, %b: tensor<1xindex>) -> !shape.witness {
  %0 = shape.cstr_broadcastable %a, %b : tensor<2xindex>, tensor<1xindex>
  return %0 : !shape.witness
}

//--- tf.mlir
// CONVERT: func @main
// CONVERT: stablehlo.maximum
func.func @model(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Relu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
