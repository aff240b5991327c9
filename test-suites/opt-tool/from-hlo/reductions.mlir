// Reductions, searches, rankings and products.
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --prepare-hlo --tfl-legalize-hlo --verify-results \
// RUN:   | FileCheck %s --check-prefixes=CHECK,TFL
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --tf-legalize-hlo --verify-results | FileCheck %s --check-prefixes=CHECK,TF

// CHECK-LABEL: @sum(
// TFL: tfl.sum
// TFL-NOT: tfl.add
// TF: tf.Sum
// TF-NOT: tf.Add
func.func @sum(%x: tensor<2x3x4xf32>) -> tensor<3xf32> {
  %start = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%x init: %start) applies stablehlo.add across dimensions = [0, 2] : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: @product_from_any(
// TFL: tfl.reduce_prod
// TFL: tfl.mul
// TF: tf.Prod
// TF: tf.Mul
func.func @product_from_any(%x: tensor<2x3xi32>, %start: tensor<i32>) -> tensor<2xi32> {
  %0 = stablehlo.reduce(%x init: %start) applies stablehlo.multiply across dimensions = [1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @maximum_from_zero(
// TFL: tfl.reduce_max
// TFL: tfl.maximum
// TF: tf.Max"
// TF: tf.Maximum
func.func @maximum_from_zero(%x: tensor<?x3xf32>) -> tensor<?xf32> {
  %start = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%x init: %start) applies stablehlo.maximum across dimensions = [1] : (tensor<?x3xf32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @minimum_of_bools(
// TFL: tfl.reduce_all
// TF: tf.All
func.func @minimum_of_bools(%x: tensor<2x3xi1>) -> tensor<3xi1> {
  %start = stablehlo.constant dense<true> : tensor<i1>
  %0 = stablehlo.reduce(%x init: %start) applies stablehlo.minimum across dimensions = [0] : (tensor<2x3xi1>, tensor<i1>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: @bitwise_or(
// TFL: applies mhlo.or
// TF: applies mhlo.or
func.func @bitwise_or(%x: tensor<2x3xi32>) -> tensor<3xi32> {
  %start = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.reduce(%x init: %start) applies stablehlo.or across dimensions = [0] : (tensor<2x3xi32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: @argmax(
// TFL: tfl.arg_max
// TFL: tfl.reduce_any
// TFL: tfl.select
// TF: tf.ArgMax
// TF: tf.Any
// TF: tf.Select
func.func @argmax(%x: tensor<3x4xf32>) -> (tensor<3xf32>, tensor<3xi32>) {
  %start = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %at = stablehlo.iota dim = 1 : tensor<3x4xi32>
  %0:2 = stablehlo.reduce(%x init: %start), (%at init: %zero) across dimensions = [1]
      : (tensor<3x4xf32>, tensor<3x4xi32>, tensor<f32>, tensor<i32>) -> (tensor<3xf32>, tensor<3xi32>)
   reducer(%a: tensor<f32>, %b: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %better = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %nan = stablehlo.compare NE, %a, %a : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %wins = stablehlo.or %nan, %better : tensor<i1>
    %tie = stablehlo.compare EQ, %b, %a : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %first = stablehlo.compare LT, %i, %j : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %early = stablehlo.and %first, %tie : tensor<i1>
    %takes = stablehlo.or %early, %wins : tensor<i1>
    %value = stablehlo.select %wins, %a, %b : tensor<i1>, tensor<f32>
    %place = stablehlo.select %takes, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %value, %place : tensor<f32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<3xf32>, tensor<3xi32>
}

// CHECK-LABEL: @argmin(
// TFL: tfl.arg_min
// TFL-NOT: tfl.select
// TF: tf.ArgMin
// TF-NOT: tf.Select
func.func @argmin(%x: tensor<3x4xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %start = stablehlo.constant dense<2147483647> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %at = stablehlo.iota dim = 1 : tensor<3x4xi32>
  %0:2 = stablehlo.reduce(%x init: %start), (%at init: %zero) across dimensions = [1]
      : (tensor<3x4xi32>, tensor<3x4xi32>, tensor<i32>, tensor<i32>) -> (tensor<3xi32>, tensor<3xi32>)
   reducer(%a: tensor<i32>, %b: tensor<i32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %wins = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %tie = stablehlo.compare EQ, %b, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %first = stablehlo.compare LT, %i, %j : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %early = stablehlo.and %first, %tie : tensor<i1>
    %takes = stablehlo.or %early, %wins : tensor<i1>
    %value = stablehlo.select %wins, %a, %b : tensor<i1>, tensor<i32>
    %place = stablehlo.select %takes, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %value, %place : tensor<i32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<3xi32>, tensor<3xi32>
}

// CHECK-LABEL: @last_of_the_least(
// TFL: mhlo.reduce
// TFL: mhlo.compare
// TF: mhlo.reduce
// TF: mhlo.compare
func.func @last_of_the_least(%x: tensor<3x4xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %start = stablehlo.constant dense<2147483647> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %at = stablehlo.iota dim = 1 : tensor<3x4xi32>
  %0:2 = stablehlo.reduce(%x init: %start), (%at init: %zero) across dimensions = [1]
      : (tensor<3x4xi32>, tensor<3x4xi32>, tensor<i32>, tensor<i32>) -> (tensor<3xi32>, tensor<3xi32>)
   reducer(%a: tensor<i32>, %b: tensor<i32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %wins = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %tie = stablehlo.compare EQ, %b, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %first = stablehlo.compare GT, %i, %j : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %early = stablehlo.and %first, %tie : tensor<i1>
    %takes = stablehlo.or %early, %wins : tensor<i1>
    %value = stablehlo.select %wins, %a, %b : tensor<i1>, tensor<i32>
    %place = stablehlo.select %takes, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %value, %place : tensor<i32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<3xi32>, tensor<3xi32>
}

// CHECK-LABEL: @positions_along_another_axis(
// TFL: mhlo.reduce
// TF: mhlo.reduce
func.func @positions_along_another_axis(%x: tensor<3x4xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %start = stablehlo.constant dense<2147483647> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %at = stablehlo.iota dim = 0 : tensor<3x4xi32>
  %0:2 = stablehlo.reduce(%x init: %start), (%at init: %zero) across dimensions = [1]
      : (tensor<3x4xi32>, tensor<3x4xi32>, tensor<i32>, tensor<i32>) -> (tensor<3xi32>, tensor<3xi32>)
   reducer(%a: tensor<i32>, %b: tensor<i32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %wins = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %tie = stablehlo.compare EQ, %b, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %first = stablehlo.compare LT, %i, %j : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %early = stablehlo.and %first, %tie : tensor<i1>
    %takes = stablehlo.or %early, %wins : tensor<i1>
    %value = stablehlo.select %wins, %a, %b : tensor<i1>, tensor<i32>
    %place = stablehlo.select %takes, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %value, %place : tensor<i32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<3xi32>, tensor<3xi32>
}

// CHECK-LABEL: @descending(
// TFL: tfl.topk_v2
// TF: tf.TopKV2
func.func @descending(%x: tensor<2x5xi32>) -> (tensor<2x5xi32>, tensor<2x5xi32>) {
  %at = stablehlo.iota dim = 1 : tensor<2x5xi32>
  %0:2 = "stablehlo.sort"(%x, %at) <{dimension = 1 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %i: tensor<i32>, %j: tensor<i32>):
    %r = stablehlo.compare GT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) : (tensor<2x5xi32>, tensor<2x5xi32>) -> (tensor<2x5xi32>, tensor<2x5xi32>)
  return %0#0, %0#1 : tensor<2x5xi32>, tensor<2x5xi32>
}

// CHECK-LABEL: @ascending(
// TFL: mhlo.sort
// TF: mhlo.sort
func.func @ascending(%x: tensor<2x5xi32>) -> (tensor<2x5xi32>, tensor<2x5xi32>) {
  %at = stablehlo.iota dim = 1 : tensor<2x5xi32>
  %0:2 = "stablehlo.sort"(%x, %at) <{dimension = 1 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %i: tensor<i32>, %j: tensor<i32>):
    %r = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) : (tensor<2x5xi32>, tensor<2x5xi32>) -> (tensor<2x5xi32>, tensor<2x5xi32>)
  return %0#0, %0#1 : tensor<2x5xi32>, tensor<2x5xi32>
}

// CHECK-LABEL: @vectors(
// TFL: tfl.batch_matmul
// TF: tf.BatchMatMulV3
func.func @vectors(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<f32> {
  %0 = stablehlo.dot %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: @shuffled(
// TFL: tfl.batch_matmul
// TF: tf.BatchMatMulV3
func.func @shuffled(%a: tensor<3x2x4x5xf32>, %b: tensor<5x6x2x3xf32>) -> tensor<2x4x6xf32> {
  %0 = stablehlo.dot_general %a, %b, batching_dims = [1] x [2], contracting_dims = [3, 0] x [0, 3]
      : (tensor<3x2x4x5xf32>, tensor<5x6x2x3xf32>) -> tensor<2x4x6xf32>
  return %0 : tensor<2x4x6xf32>
}

// CHECK-LABEL: @outer(
// TFL: tfl.batch_matmul
// TF: tf.BatchMatMulV3
func.func @outer(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [] x [] : (tensor<2xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @bytes(
// TFL: tfl.batch_matmul
// TF: tf.BatchMatMulV3
func.func @bytes(%a: tensor<2x3xi8>, %b: tensor<3x2xi8>) -> tensor<2x2xi32> {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<2x3xi8>, tensor<3x2xi8>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// CHECK-LABEL: @layer(
// TFL-NOT: tfl.shape
// TFL: tfl.batch_matmul
// TF-NOT: tf.Shape
// TF: tf.BatchMatMulV3
func.func @layer(%a: tensor<?x?x3xf32>, %b: tensor<4x3xf32>) -> tensor<?x?x4xf32> {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [2] x [1] : (tensor<?x?x3xf32>, tensor<4x3xf32>) -> tensor<?x?x4xf32>
  return %0 : tensor<?x?x4xf32>
}

// CHECK-LABEL: @dynamic(
// TFL: tfl.unsorted_segment_prod
// TFL: tfl.batch_matmul
// TF: tf.UnsortedSegmentProd
// TF: tf.BatchMatMulV3
func.func @dynamic(%a: tensor<?x2x3x4xf32>, %b: tensor<?x4xf32>) -> tensor<?x2x3xf32> {
  %0 = stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [3] x [1]
      : (tensor<?x2x3x4xf32>, tensor<?x4xf32>) -> tensor<?x2x3xf32>
  return %0 : tensor<?x2x3xf32>
}
