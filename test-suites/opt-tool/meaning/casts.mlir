// RUN: opt-tool %s --canonicalize | FileCheck %s

// A pair of casts stays if its middle type loses something.

// CHECK-LABEL: @narrow_index(
// CHECK: index to i8
// CHECK: i8 to index
// CHECK: return %{{[0-9]+}}, %arg1
func.func @narrow_index(%i: index, %j: i8) -> (index, i8) {
  %0 = arith.index_cast %i : index to i8
  %1 = arith.index_cast %0 : i8 to index
  %2 = arith.index_cast %j : i8 to index
  %3 = arith.index_cast %2 : index to i8
  return %1, %3 : index, i8
}

// 65,537 is infinite as an `f16`, and only the second cast says how to round.
// CHECK-LABEL: @range_and_rounding(
// CHECK: sitofp %arg0 : i32 to f16
// CHECK: truncf %{{.*}} downward
func.func @range_and_rounding(%x: i32) -> (f8E8M0FNU, f32) {
  %0 = arith.sitofp %x : i32 to f16
  %1 = arith.truncf %0 : f16 to f8E8M0FNU
  %2 = arith.sitofp %x : i32 to f64
  %3 = arith.truncf %2 downward : f64 to f32
  return %1, %3 : f8E8M0FNU, f32
}

// CHECK-LABEL: @hlo_sign_and_range(
// CHECK: -> tensor<ui16>
// CHECK: -> tensor<f16>
// CHECK: mhlo.convert %arg0 : (tensor<i8>) -> tensor<i64>
func.func @hlo_sign_and_range(%x: tensor<i8>, %y: tensor<f8E8M0FNU>) -> (tensor<i32>, tensor<f32>, tensor<i64>) {
  %0 = mhlo.convert %x : (tensor<i8>) -> tensor<ui16>
  %1 = mhlo.convert %0 : (tensor<ui16>) -> tensor<i32>
  %2 = mhlo.convert %y : (tensor<f8E8M0FNU>) -> tensor<f16>
  %3 = mhlo.convert %2 : (tensor<f16>) -> tensor<f32>
  %4 = mhlo.convert %x : (tensor<i8>) -> tensor<i16>
  %5 = mhlo.convert %4 : (tensor<i16>) -> tensor<i64>
  return %1, %3, %5 : tensor<i32>, tensor<f32>, tensor<i64>
}

// Each step down adds an axis.
// CHECK-LABEL: @three_widths(
// CHECK-COUNT-2: tf.Bitcast
func.func @three_widths(%x: tensor<3xi32>) -> tensor<3x2x2xi8> {
  %0 = "tf.Bitcast"(%x) : (tensor<3xi32>) -> tensor<3x2xi16>
  %1 = "tf.Bitcast"(%0) : (tensor<3x2xi16>) -> tensor<3x2x2xi8>
  return %1 : tensor<3x2x2xi8>
}

// CHECK-LABEL: @through_integers(
// CHECK: tensor<2xi32>
func.func @through_integers(%x: tensor<2xf32>) -> !tfr.tensor {
  %0 = "tfr.cast"(%x) : (tensor<2xf32>) -> !tfr.tensor
  %1 = "tfr.cast"(%0) : (!tfr.tensor) -> tensor<2xi32>
  %2 = "tfr.cast"(%1) : (tensor<2xi32>) -> !tfr.tensor
  return %2 : !tfr.tensor
}
