// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

!v = tensor<3xf32>
!s = tensor<f32>

// CHECK-LABEL: @negated_subtrahend(
// CHECK-NEXT: %[[V0:.*]] = "tf.AddV2"(%arg0, %arg1)
// CHECK-NEXT: return %[[V0]] :
func.func @negated_subtrahend(%x: !v, %y: !v) -> !v {
  %0 = "tf.Neg"(%y) : (!v) -> !v
  %1 = "tf.Sub"(%x, %0) : (!v, !v) -> !v
  return %1 : !v
}

// The reciprocal of the second divisor is subnormal, so that division stays.
// CHECK-LABEL: @constant_divisor(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<3.000000e+38> : tensor<f32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<2.500000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Mul"(%arg0, %[[CST_0]])
// CHECK-NEXT: %[[V1:.*]] = "tf.RealDiv"(%arg0, %[[CST]])
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @constant_divisor(%x: !v) -> (!v, !v) {
  %four = "tf.Const"() {value = dense<4.0> : !s} : () -> !s
  %huge = "tf.Const"() {value = dense<3.0e38> : !s} : () -> !s
  %0 = "tf.RealDiv"(%x, %four) : (!v, !s) -> !v
  %1 = "tf.RealDiv"(%x, %huge) : (!v, !s) -> !v
  return %0, %1 : !v, !v
}

// Only a sum with 1 is a successor. The numbers are whole, as `tf.Log1p` keeps digits of tiny ones that the sum loses.
// CHECK-LABEL: @log_of_successor(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Cast"(%arg0) : (tensor<3xi32>) -> tensor<3xf32>
// CHECK-NEXT: %[[V1:.*]] = "tf.Log1p"(%[[V0]])
// CHECK-NEXT: %[[V2:.*]] = "tf.AddV2"(%[[V0]], %[[CST]])
// CHECK-NEXT: %[[V3:.*]] = "tf.Log"(%[[V2]])
// CHECK-NEXT: return %[[V1]], %[[V3]] :
func.func @log_of_successor(%counts: tensor<3xi32>) -> (!v, !v) {
  %x = "tf.Cast"(%counts) : (tensor<3xi32>) -> !v
  %one = "tf.Const"() {value = dense<1.0> : !s} : () -> !s
  %two = "tf.Const"() {value = dense<2.0> : !s} : () -> !s
  %0 = "tf.AddV2"(%x, %one) : (!v, !s) -> !v
  %1 = "tf.Log"(%0) : (!v) -> !v
  %2 = "tf.AddV2"(%x, %two) : (!v, !s) -> !v
  %3 = "tf.Log"(%2) : (!v) -> !v
  return %1, %3 : !v, !v
}

// Zeros that make the result larger stay.
// CHECK-LABEL: @maximum_with_zero(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<3xf32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Relu"(%arg0)
// CHECK-NEXT: %[[V1:.*]] = "tf.Maximum"(%arg1, %[[CST]])
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @maximum_with_zero(%x: !v, %scalar: !s) -> (!v, !v) {
  %zeros = "tf.Const"() {value = dense<0.0> : !v} : () -> !v
  %0 = "tf.Maximum"(%x, %zeros) : (!v, !v) -> !v
  %1 = "tf.Maximum"(%scalar, %zeros) : (!s, !v) -> !v
  return %0, %1 : !v, !v
}

// So do sixes.
// CHECK-LABEL: @capped_relu(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<6.000000e+00> : tensor<3xf32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Relu6"(%arg0)
// CHECK-NEXT: %[[V1:.*]] = "tf.Minimum"(%arg1, %[[CST]])
// CHECK-NEXT: %[[V2:.*]] = "tf.Relu"(%[[V1]])
// CHECK-NEXT: return %[[V0]], %[[V2]] :
func.func @capped_relu(%x: !v, %scalar: !s) -> (!v, !v) {
  %sixes = "tf.Const"() {value = dense<6.0> : !v} : () -> !v
  %0 = "tf.Minimum"(%x, %sixes) : (!v, !v) -> !v
  %1 = "tf.Relu"(%0) : (!v) -> !v
  %2 = "tf.Minimum"(%scalar, %sixes) : (!s, !v) -> !v
  %3 = "tf.Relu"(%2) : (!v) -> !v
  return %1, %3 : !v, !v
}

// CHECK-LABEL: @squared_difference(
// CHECK-NEXT: %[[V0:.*]] = "tf.SquaredDifference"(%arg0, %arg1)
// CHECK-NEXT: return %[[V0]] :
func.func @squared_difference(%x: !v, %y: !s) -> !v {
  %0 = "tf.Sub"(%x, %y) : (!v, !s) -> !v
  %1 = "tf.Square"(%0) : (!v) -> !v
  return %1 : !v
}

// A constant with no zero needs no guard, one of zeros is the result, and a mixed one keeps the guard.
// CHECK-LABEL: @guarded_by_constants(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<3xf32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<[2.000000e+00, -3.000000e+00, 5.000000e+00]> : tensor<3xf32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<[2.000000e+00, 0.000000e+00, 5.000000e+00]> : tensor<3xf32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Div"(%arg0, %[[CST_0]])
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%arg0, %[[CST_0]])
// CHECK-NEXT: %[[V2:.*]] = "tf.DivNoNan"(%arg0, %[[CST_1]])
// CHECK-NEXT: %[[V3:.*]] = "tf.MulNoNan"(%arg0, %[[CST_1]])
// CHECK-NEXT: return %[[V0]], %[[V1]], %[[CST]], %[[V2]], %[[V3]] :
func.func @guarded_by_constants(%x: !v) -> (!v, !v, !v, !v, !v) {
  %none = "tf.Const"() {value = dense<[2.0, -3.0, 5.0]> : !v} : () -> !v
  %all = "tf.Const"() {value = dense<0.0> : !s} : () -> !s
  %some = "tf.Const"() {value = dense<[2.0, 0.0, 5.0]> : !v} : () -> !v
  %0 = "tf.DivNoNan"(%x, %none) : (!v, !v) -> !v
  %1 = "tf.MulNoNan"(%x, %none) : (!v, !v) -> !v
  %2 = "tf.DivNoNan"(%x, %all) : (!v, !s) -> !v
  %3 = "tf.DivNoNan"(%x, %some) : (!v, !v) -> !v
  %4 = "tf.MulNoNan"(%x, %some) : (!v, !v) -> !v
  return %0, %1, %2, %3, %4 : !v, !v, !v, !v, !v
}

// The second comparison may meet shapes that do not broadcast, so it stays lenient.
// CHECK-LABEL: @lenient_equality(
// CHECK-NEXT: %[[V0:.*]] = "tf.Equal"(%arg0, %arg1) <{incompatible_shape_error = true}>
// CHECK-NEXT: %[[V1:.*]] = "tf.NotEqual"(%arg0, %arg2) <{incompatible_shape_error = false}>
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @lenient_equality(%x: !v, %y: !s, %any: tensor<?xf32>) -> (tensor<3xi1>, tensor<*xi1>) {
  %0 = "tf.Equal"(%x, %y) {incompatible_shape_error = false} : (!v, !s) -> tensor<3xi1>
  %1 = "tf.NotEqual"(%x, %any) {incompatible_shape_error = false} : (!v, tensor<?xf32>) -> tensor<*xi1>
  return %0, %1 : tensor<3xi1>, tensor<*xi1>
}

// A scalar is true unless it is zero, and a tensor unless it is empty, which an unknown size leaves open.
// CHECK-LABEL: @truth(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<false> : tensor<i1>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<true> : tensor<i1>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.NotEqual"(%arg0, %[[CST_1]]) <{incompatible_shape_error = true}>
// CHECK-NEXT: %[[V1:.*]] = "tf.ToBool"(%arg3)
// CHECK-NEXT: return %[[V0]], %[[CST_0]], %[[CST]], %[[V1]] :
func.func @truth(%scalar: !s, %full: !v, %empty: tensor<2x0xf32>, %any: tensor<?xf32>)
    -> (tensor<i1>, tensor<i1>, tensor<i1>, tensor<i1>) {
  %0 = "tf.ToBool"(%scalar) : (!s) -> tensor<i1>
  %1 = "tf.ToBool"(%full) : (!v) -> tensor<i1>
  %2 = "tf.ToBool"(%empty) : (tensor<2x0xf32>) -> tensor<i1>
  %3 = "tf.ToBool"(%any) : (tensor<?xf32>) -> tensor<i1>
  return %0, %1, %2, %3 : tensor<i1>, tensor<i1>, tensor<i1>, tensor<i1>
}
