// RUN: opt-tool %s --canonicalize | FileCheck %s
// RUN: opt-tool %s --canonicalize --upstream-faults | FileCheck %s --check-prefix=FAULT

// Rules that fail for NaN, infinity, subnormals, complex numbers or truncation are not applied.

!f = tensor<2xf32>
!b = tensor<2xi1>

// CHECK-LABEL: @negated_order(
// CHECK: tf.LogicalNot
// CHECK: "tf.GreaterEqual"(%arg1, %arg1)
// FAULT: "tf.GreaterEqual"(%arg0, %arg0)
func.func @negated_order(%x: !f, %i: tensor<2xi32>) -> (!b, !b) {
  %0 = "tf.Less"(%x, %x) : (!f, !f) -> !b
  %1 = "tf.LogicalNot"(%0) : (!b) -> !b
  %2 = "tf.Less"(%i, %i) : (tensor<2xi32>, tensor<2xi32>) -> !b
  %3 = "tf.LogicalNot"(%2) : (!b) -> !b
  return %1, %3 : !b, !b
}

// CHECK-LABEL: @chains(
// CHECK-COUNT-2: tf.Reciprocal
// CHECK: "tf.Log"
// CHECK: tf.TruncateDiv
// FAULT-NOT: tf.Reciprocal
// FAULT: tf.LogSoftmax
// FAULT: tf.Rsqrt
func.func @chains(%x: !f) -> (!f, !f, !f) {
  %0 = "tf.Reciprocal"(%x) : (!f) -> !f
  %1 = "tf.Reciprocal"(%0) : (!f) -> !f
  %2 = "tf.Softmax"(%x) : (!f) -> !f
  %3 = "tf.Log"(%2) : (!f) -> !f
  %4 = "tf.Sqrt"(%x) : (!f) -> !f
  %5 = "tf.TruncateDiv"(%x, %4) : (!f, !f) -> !f
  return %1, %3, %5 : !f, !f, !f
}

// CHECK-LABEL: @tiny_divisor(
// CHECK: tf.RealDiv
func.func @tiny_divisor(%x: !f) -> !f {
  %tiny = "tf.Const"() {value = dense<1.0e-40> : !f} : () -> !f
  %0 = "tf.RealDiv"(%x, %tiny) : (!f, !f) -> !f
  return %0 : !f
}

!c = tensor<2xcomplex<f32>>

// CHECK-LABEL: @complex_square(
// CHECK: "tf.Square"
func.func @complex_square(%x: !c, %y: !c) -> !c {
  %0 = "tf.Sub"(%x, %y) : (!c, !c) -> !c
  %1 = "tf.Square"(%0) : (!c) -> !c
  return %1 : !c
}

// CHECK-LABEL: @tflite_constants(
// CHECK: tfl.mul
// CHECK: tfl.minimum
// FAULT-LABEL: @tflite_constants(
// FAULT: return %cst, %arg0
func.func @tflite_constants(%x: !f) -> (!f, !f) {
  %zero = arith.constant dense<0.0> : !f
  %largest = arith.constant dense<3.40282347E+38> : !f
  %0 = "tfl.mul"(%x, %zero) {fused_activation_function = "NONE"} : (!f, !f) -> !f
  %1 = "tfl.minimum"(%x, %largest) : (!f, !f) -> !f
  return %0, %1 : !f, !f
}

// CHECK-LABEL: @tflite_folds(
// CHECK-DAG: dense<[0x7FC00000, 0.000000e+00]>
// CHECK-DAG: dense<0x7F800000> : tensor<1x1xf32>
func.func @tflite_folds() -> (!f, tensor<1x1xf32>) {
  %x = arith.constant dense<[0x7FC00000, -1.0]> : !f
  %0 = "tfl.relu"(%x) : (!f) -> !f
  %row = arith.constant dense<[[0x7F800000, 1.0]]> : tensor<1x2xf32>
  %weights = arith.constant dense<1.0> : tensor<1x2xf32>
  %bias = arith.constant dense<1.0> : tensor<1xf32>
  %1 = "tfl.fully_connected"(%row, %weights, %bias) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}
    : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  return %0, %1 : !f, tensor<1x1xf32>
}

// CHECK-LABEL: @angle_of_zero(
// CHECK: arith.constant 0.000000e+00
func.func @angle_of_zero() -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = math.atan2 %zero, %zero : f32
  return %0 : f32
}

// In the total order, -0 is less than 0.
// CHECK-LABEL: @total_order(
// CHECK: mhlo.compare
func.func @total_order() -> tensor<i1> {
  %minus = mhlo.constant dense<-0.0> : tensor<f32>
  %plus = mhlo.constant dense<0.0> : tensor<f32>
  %0 = mhlo.compare LT, %minus, %plus, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return %0 : tensor<i1>
}

// CHECK-LABEL: @initial_value_counts(
// CHECK: mhlo.reduce
func.func @initial_value_counts(%x: !f, %start: tensor<f32>) -> !f {
  %0 = mhlo.reduce(%x init: %start) applies mhlo.add across dimensions = [] : (!f, tensor<f32>) -> !f
  return %0 : !f
}

// CHECK-LABEL: @parity(
// CHECK: mhlo.xor
func.func @parity() -> tensor<i1> {
  %true = mhlo.constant dense<true> : !b
  %false = mhlo.constant dense<false> : tensor<i1>
  %0 = mhlo.reduce(%true init: %false) applies mhlo.xor across dimensions = [0] : (!b, tensor<i1>) -> tensor<i1>
  return %0 : tensor<i1>
}
