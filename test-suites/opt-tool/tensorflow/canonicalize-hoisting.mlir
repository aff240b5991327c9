// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

!v = tensor<3xf32>
!m = tensor<2x3xf32>
!s = tensor<f32>
!column = tensor<2x1xf32>

// CHECK-LABEL: @same_op_on_parts(
// CHECK-NEXT: %[[V0:.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: %[[V1:.*]]:2 = "tf.Unpack"(%[[V0]]) <{axis = 0 : i64}>
// CHECK-NEXT: return %[[V1]]#1, %[[V1]]#0 :
func.func @same_op_on_parts(%x: !m) -> (!v, !v) {
  %parts:2 = "tf.Unpack"(%x) {axis = 0} : (!m) -> (!v, !v)
  %0 = "tf.Neg"(%parts#1) : (!v) -> !v
  %1 = "tf.Neg"(%parts#0) : (!v) -> !v
  return %0, %1 : !v, !v
}

// CHECK-LABEL: @one_part_as_it_is(
// CHECK-NEXT: %[[V0:.*]]:2 = "tf.Unpack"(%arg0) <{axis = 0 : i64}>
// CHECK-NEXT: %[[V1:.*]] = "tf.Neg"(%[[V0]]#0)
// CHECK-NEXT: return %[[V1]], %[[V0]]#1 :
func.func @one_part_as_it_is(%x: !m) -> (!v, !v) {
  %parts:2 = "tf.Unpack"(%x) {axis = 0} : (!m) -> (!v, !v)
  %0 = "tf.Neg"(%parts#0) : (!v) -> !v
  return %0, %parts#1 : !v, !v
}

// The column that is not scaled gets the factor 1.
// CHECK-LABEL: @scaled_columns(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.ConcatV2"(%arg0, %arg1, %arg2, %[[CST_0]])
// CHECK-NEXT: %[[V1:.*]] = "tf.Pack"(%arg3, %[[CST]], %arg4) <{axis = 0 : i64}>
// CHECK-NEXT: %[[V2:.*]] = "tf.Mul"(%[[V0]], %[[V1]])
// CHECK-NEXT: return %[[V2]] :
func.func @scaled_columns(%a: !column, %b: !column, %c: !column, %s: !s, %t: !s) -> !m {
  %axis = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Mul"(%a, %s) : (!column, !s) -> !column
  %1 = "tf.Mul"(%c, %t) : (!column, !s) -> !column
  %2 = "tf.ConcatV2"(%0, %b, %1, %axis) : (!column, !column, !column, tensor<i32>) -> !m
  return %2 : !m
}

// No scalar on the left of a difference leaves the column as it is.
// CHECK-LABEL: @subtracted_columns(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Sub"(%arg3, %arg0)
// CHECK-NEXT: %[[V1:.*]] = "tf.Sub"(%arg4, %arg2)
// CHECK-NEXT: %[[V2:.*]] = "tf.ConcatV2"(%[[V0]], %arg1, %[[V1]], %[[CST]])
// CHECK-NEXT: return %[[V2]] :
func.func @subtracted_columns(%a: !column, %b: !column, %c: !column, %s: !s, %t: !s) -> !m {
  %axis = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Sub"(%s, %a) : (!s, !column) -> !column
  %1 = "tf.Sub"(%t, %c) : (!s, !column) -> !column
  %2 = "tf.ConcatV2"(%0, %b, %1, %axis) : (!column, !column, !column, tensor<i32>) -> !m
  return %2 : !m
}
