// RUN: opt-tool %s --tf-device-decompose-resource-ops --split-input-file --verify-diagnostics | FileCheck %s

// Updates become reads, arithmetic and writes.

!v = tensor<4xf32>
!s = tensor<f32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @descent(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>, %[[ARG1:[^ ,]+]]: tensor<f32>, %[[ARG2:[^ ,]+]]: tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Mul"(%[[ARG1]], %[[ARG2]]) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Sub"(%[[V0]], %[[V1]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG0]], %[[V2]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @descent(%w: !r, %rate: !s, %g: !v) {
  "tf.ResourceApplyGradientDescent"(%w, %rate, %g) : (!r, !s, !v) -> ()
  return
}

// -----

!v = tensor<4xf32>
!s = tensor<f32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @ftrl(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>, %[[ARG1:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>, %[[ARG2:[^ ,]+]]: tensor<!tf_type.resource<tensor<4xf32>>>, %[[ARG3:[^ ,]+]]: tensor<4xf32>, %[[ARG4:[^ ,]+]]: tensor<f32>, %[[ARG5:[^ ,]+]]: tensor<f32>, %[[ARG6:[^ ,]+]]: tensor<f32>, %[[ARG7:[^ ,]+]]: tensor<f32>, %[[ARG8:[^ ,]+]]: tensor<f32>) {
// CHECK-NEXT:    %[[ZERO:[^ ,]+]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Mul"(%[[ARG7]], %[[V0]]) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Mul"(%[[V1]], %[[CST]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.AddV2"(%[[ARG3]], %[[V2]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.Square"(%[[ARG3]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = "tf.AddV2"(%[[V4]], %[[V5]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = "tf.Mul"(%[[V3]], %[[ARG4]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = "tf.Neg"(%[[ARG8]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = "tf.Pow"(%[[V6]], %[[V8]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V10:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V11:[^ ,]+]] = "tf.Neg"(%[[ARG8]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V12:[^ ,]+]] = "tf.Pow"(%[[V10]], %[[V11]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V13:[^ ,]+]] = "tf.Sub"(%[[V9]], %[[V12]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V14:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V15:[^ ,]+]] = "tf.Mul"(%[[V13]], %[[V14]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V16:[^ ,]+]] = "tf.Sub"(%[[V7]], %[[V15]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V17:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG2]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V18:[^ ,]+]] = "tf.AddV2"(%[[V17]], %[[V16]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG2]], %[[V18]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    %[[V19:[^ ,]+]] = "tf.Neg"(%[[ARG8]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V20:[^ ,]+]] = "tf.Pow"(%[[V6]], %[[V19]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V21:[^ ,]+]] = "tf.Mul"(%[[ARG6]], %[[CST]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V22:[^ ,]+]] = "tf.Mul"(%[[V21]], %[[ARG4]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V23:[^ ,]+]] = "tf.AddV2"(%[[V20]], %[[V22]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V24:[^ ,]+]] = "tf.Mul"(%[[ARG5]], %[[ARG4]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V25:[^ ,]+]] = "tf.Neg"(%[[V24]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V26:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG2]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V27:[^ ,]+]] = "tf.Mul"(%[[ARG5]], %[[ARG4]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V28:[^ ,]+]] = "tf.ClipByValue"(%[[V26]], %[[V25]], %[[V27]]) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V29:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG2]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V30:[^ ,]+]] = "tf.Sub"(%[[V28]], %[[V29]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V31:[^ ,]+]] = "tf.Div"(%[[V30]], %[[V23]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V32:[^ ,]+]] = "tf.Equal"(%[[V30]], %[[ZERO]]) <{incompatible_shape_error = true}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xi1>
// CHECK-NEXT:    %[[V33:[^ ,]+]] = "tf.SelectV2"(%[[V32]], %[[V30]], %[[V31]]) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG0]], %[[V33]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG1]], %[[V6]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<4xf32>>>, tensor<4xf32>) -> ()
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @ftrl(%w: !r, %sum: !r, %linear: !r, %g: !v, %rate: !s, %l1: !s, %l2: !s, %shrink: !s, %power: !s) {
  "tf.ResourceApplyFtrlV2"(%w, %sum, %linear, %g, %rate, %l1, %l2, %shrink, %power) {multiply_linear_by_lr = true}
    : (!r, !r, !r, !v, !s, !s, !s, !s, !s) -> ()
  return
}

// -----

!i = tensor<i32>

// CHECK-LABEL: func.func @three_fry(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource<tensor<2xi64>>>, %[[ARG1:[^ ,]+]]: tensor<ui64>) -> tensor<3xi64> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[}}0, 1]]> : tensor<1x2xi64>}> : () -> tensor<1x2xi64>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<256> : tensor<ui64>}> : () -> tensor<ui64>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xi64>>>) -> tensor<2xi64>
// CHECK-NEXT:    %[[V1:[^ ,]+]]:2 = "tf.Unpack"(%[[V0]]) <{axis = 0 : i64}> : (tensor<2xi64>) -> (tensor<i64>, tensor<i64>)
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Mul"(%[[ARG1]], %[[CST_0]]) : (tensor<ui64>, tensor<ui64>) -> tensor<ui64>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Cast"(%[[V1]]#0) <{Truncate = false}> : (tensor<i64>) -> tensor<ui64>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.AddV2"(%[[V3]], %[[V2]]) : (tensor<ui64>, tensor<ui64>) -> tensor<ui64>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.Cast"(%[[V4]]) <{Truncate = false}> : (tensor<ui64>) -> tensor<i64>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = "tf.Pack"(%[[V5]], %[[V1]]#1) <{axis = 0 : i64}> : (tensor<i64>, tensor<i64>) -> tensor<2xi64>
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG0]], %[[V6]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xi64>>>, tensor<2xi64>) -> ()
// CHECK-NEXT:    %[[V7:[^ ,]+]] = "tf.Pad"(%[[V0]], %[[CST]]) : (tensor<2xi64>, tensor<1x2xi64>) -> tensor<3xi64>
// CHECK-NEXT:    return %[[V7]] : tensor<3xi64>
// CHECK-NEXT:  }
func.func @three_fry(%state: tensor<!tf_type.resource<tensor<2xi64>>>, %count: tensor<ui64>) -> tensor<3xi64> {
  %algorithm = "tf.Const"() {value = dense<2> : !i} : () -> !i
  %0 = "tf.RngReadAndSkip"(%state, %algorithm, %count)
    : (tensor<!tf_type.resource<tensor<2xi64>>>, !i, tensor<ui64>) -> tensor<3xi64>
  return %0 : tensor<3xi64>
}
