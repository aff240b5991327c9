// RUN: opt-tool --tf-legalize-to-stablehlo --tf-shape-inference --tf-legalize-to-stablehlo --verify-results %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked 15 of 15 changed functions: no difference

// CHECK-LABEL: @sum(
// CHECK: across dimensions = [2] : (tensor<?x3x2xf32>
func.func @sum(%a: tensor<?x3x2xbf16>) -> tensor<?x3x1xbf16> {
  %c0 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Sum"(%a, %c0) {keep_dims = true} : (tensor<?x3x2xbf16>, tensor<2xi32>) -> tensor<?x3x1xbf16>
  return %0 : tensor<?x3x1xbf16>
}

// CHECK-LABEL: @product(
// CHECK: applies stablehlo.multiply
func.func @product(%a: tensor<2x3xi32>) -> tensor<3xi32> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Prod"(%a, %c0) : (tensor<2x3xi32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: @greatest(
// CHECK: applies stablehlo.maximum
func.func @greatest(%a: tensor<2x3xf32>) -> tensor<2xf32> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Max"(%a, %c0) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @least(
// CHECK: applies stablehlo.minimum
func.func @least(%a: tensor<2x3xui8>) -> tensor<ui8> {
  %c0 = "tf.Const"() {value = dense<[0, 1]> : tensor<2xi64>} : () -> tensor<2xi64>
  %0 = "tf.Min"(%a, %c0) : (tensor<2x3xui8>, tensor<2xi64>) -> tensor<ui8>
  return %0 : tensor<ui8>
}

// CHECK-LABEL: @all(
// CHECK: applies stablehlo.and
func.func @all(%a: tensor<2x3xi1>) -> tensor<2xi1> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.All"(%a, %c0) : (tensor<2x3xi1>, tensor<i32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: @any(
// CHECK: applies stablehlo.or
func.func @any(%a: tensor<2x3xi1>) -> tensor<2xi1> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Any"(%a, %c0) : (tensor<2x3xi1>, tensor<i32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: @mean(
// CHECK: stablehlo.get_dimension_size
func.func @mean(%a: tensor<?x3x2xf32>) -> tensor<2xf32> {
  %c0 = "tf.Const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Mean"(%a, %c0) : (tensor<?x3x2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @integer_mean(
// CHECK: tensor<5xi64>
func.func @integer_mean(%a: tensor<5xi8>) -> tensor<i8> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Mean"(%a, %c0) : (tensor<5xi8>, tensor<i32>) -> tensor<i8>
  return %0 : tensor<i8>
}

// CHECK-LABEL: @first_maximum(
// CHECK: stablehlo.iota
func.func @first_maximum(%a: tensor<3x4xf32>) -> tensor<3xi64> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.ArgMax"(%a, %c0) : (tensor<3x4xf32>, tensor<i32>) -> tensor<3xi64>
  return %0 : tensor<3xi64>
}

// CHECK-LABEL: @first_minimum(
// CHECK: stablehlo.dynamic_iota
func.func @first_minimum(%a: tensor<?x4xi32>) -> tensor<?xi32> {
  %c0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.ArgMin"(%a, %c0) : (tensor<?x4xi32>, tensor<i32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: @top(
// CHECK: stablehlo.sort
func.func @top(%a: tensor<2x5xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %c0 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.TopKV2"(%a, %c0) : (tensor<2x5xi32>, tensor<i32>) -> (tensor<2x2xi32>, tensor<2x2xi32>)
  return %0#0, %0#1 : tensor<2x2xi32>, tensor<2x2xi32>
}

// CHECK-LABEL: @running_sum(
// CHECK: stablehlo.reduce_window
func.func @running_sum(%a: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Cumsum"(%a, %c0) {exclusive = true, reverse = true} : (tensor<?x4xf32>, tensor<i32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @running_product(
// CHECK: stablehlo.multiply
func.func @running_product(%a: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Cumprod"(%a, %c0) {exclusive = true} : (tensor<3x2xi32>, tensor<i32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// CHECK-LABEL: @segment_sum(
// CHECK: stablehlo.scatter
func.func @segment_sum(%a: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, -1, 0, 2]> : tensor<4xi32>} : () -> tensor<4xi32>
  %c1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentSum"(%a, %c0, %c1) : (tensor<4x2xf32>, tensor<4xi32>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @segment_product(
// CHECK: stablehlo.multiply
func.func @segment_product(%a: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, -1, 0, 2]> : tensor<4xi32>} : () -> tensor<4xi32>
  %c1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentProd"(%a, %c0, %c1) : (tensor<4x2xf32>, tensor<4xi32>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
