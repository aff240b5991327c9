// RUN: opt-tool --test-tf-lower-tf --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @stitched(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x2xf32>, %[[ARG1:[^ ,]+]]: tensor<1x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64>
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = "tf.Unpack"(%[[ARG0]]) <{axis = 0 : i64}> : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Unpack"(%[[ARG1]]) <{axis = 0 : i64}> : (tensor<1x2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.ExpandDims"(%[[V0]]#1, %[[CST]]) : (tensor<2xf32>, tensor<i64>) -> tensor<1x2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.ExpandDims"(%[[V1]], %[[CST]]) : (tensor<2xf32>, tensor<i64>) -> tensor<1x2xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.ExpandDims"(%[[V0]]#0, %[[CST]]) : (tensor<2xf32>, tensor<i64>) -> tensor<1x2xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.ConcatV2"(%[[V2]], %[[V3]], %[[V4]], %[[CST]]) : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>, tensor<i64>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V5]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @stitched(%x: tensor<2x2xf32>, %y: tensor<1x2xf32>) -> tensor<3x2xf32> {
  %0 = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %2 = "tf.DynamicStitch"(%0, %1, %x, %y) : (tensor<2xi32>, tensor<1xi32>, tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @made(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<f32>) -> (tensor<2x3xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.BroadcastTo"(%[[ARG0]], %[[CST_0]]) : (tensor<f32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]], %[[CST]] : tensor<2x3xf32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @made(%n: tensor<f32>) -> (tensor<2x3xf32>, tensor<2xf32>) {
  %0 = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Fill"(%0, %n) : (tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  %2 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %3 = "tf.Empty"(%2) {init = true} : (tensor<1xi32>) -> tensor<2xf32>
  return %1, %3 : tensor<2x3xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @inverse(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> (tensor<3xi32>, tensor<i32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[2, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    return %[[CST]], %[[CST_0]] : tensor<3xi32>, tensor<i32>
// CHECK-NEXT:  }
func.func @inverse(%x: tensor<2x3xf32>) -> (tensor<3xi32>, tensor<i32>) {
  %0 = "tf.Const"() {value = dense<[1, 2, 0]> : tensor<3xi32>} : () -> tensor<3xi32>
  %1 = "tf.InvertPermutation"(%0) : (tensor<3xi32>) -> tensor<3xi32>
  %2 = "tf.Size"(%x) : (tensor<2x3xf32>) -> tensor<i32>
  return %1, %2 : tensor<3xi32>, tensor<i32>
}

// CHECK-LABEL: func.func @packed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ExpandDims"(%[[ARG0]], %[[CST]]) : (tensor<2xf32>, tensor<i64>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.ExpandDims"(%[[ARG1]], %[[CST]]) : (tensor<2xf32>, tensor<i64>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.ConcatV2"(%[[V0]], %[[V1]], %[[CST]]) : (tensor<2x1xf32>, tensor<2x1xf32>, tensor<i64>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @packed(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2x2xf32> {
  %0 = "tf.Pack"(%x, %y) {axis = 1} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @sums(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.AddV2"(%[[ARG0]], %[[ARG1]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Tanh"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Tanh"(%[[ARG1]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Sigmoid"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.AddV2"(%[[V1]], %[[V2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.AddV2"(%[[V4]], %[[V3]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = "tf.Sub"(%[[ARG0]], %[[ARG1]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = "tf.Mul"(%[[V6]], %[[V6]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[ARG0]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]], %[[V5]], %[[V7]], %[[V8]] : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @sums(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0 = "tf.Add"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Tanh"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tf.Tanh"(%y) : (tensor<2xf32>) -> tensor<2xf32>
  %3 = "tf.Sigmoid"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %4 = "tf.AddN"(%1, %2, %3) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %5 = "tf.SquaredDifference"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %6 = "tf.Square"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %4, %5, %6 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @quotients(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Equal"(%[[ARG1]], %[[CST_0]]) <{incompatible_shape_error = true}> : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Div"(%[[ARG0]], %[[ARG1]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.SelectV2"(%[[V0]], %[[CST_0]], %[[V1]]) : (tensor<2xi1>, tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Div"(%[[CST]], %[[ARG0]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.Equal"(%[[ARG0]], %[[CST_0]]) <{incompatible_shape_error = true}> : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.Div"(%[[ARG0]], %[[ARG1]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = "tf.SelectV2"(%[[V4]], %[[ARG0]], %[[V5]]) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = "tf.Div"(%[[ARG0]], %[[ARG1]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = "tf.Less"(%[[V7]], %[[CST_0]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = "tf.Ceil"(%[[V7]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V10:[^ ,]+]] = "tf.Floor"(%[[V7]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V11:[^ ,]+]] = "tf.SelectV2"(%[[V8]], %[[V9]], %[[V10]]) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V2]], %[[V3]], %[[V6]], %[[V11]] : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @quotients(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0 = "tf.DivNoNan"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Reciprocal"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tf.Xdivy"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %3 = "tf.TruncateDiv"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1, %2, %3 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @logarithms(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xi1>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Equal"(%[[ARG0]], %[[CST]]) <{incompatible_shape_error = true}> : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Log"(%[[ARG1]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[V1]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.SelectV2"(%[[V0]], %[[ARG0]], %[[V2]]) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.Equal"(%[[ARG0]], %[[CST]]) <{incompatible_shape_error = true}> : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.Log1p"(%[[ARG1]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = "tf.Mul"(%[[ARG0]], %[[V5]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = "tf.SelectV2"(%[[V4]], %[[ARG0]], %[[V6]]) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = "tf.NotEqual"(%[[ARG0]], %[[ARG0]]) <{incompatible_shape_error = true}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
// CHECK-NEXT:    return %[[V3]], %[[V7]], %[[V8]] : tensor<2xf32>, tensor<2xf32>, tensor<2xi1>
// CHECK-NEXT:  }
func.func @logarithms(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xi1>) {
  %0 = "tf.Xlogy"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Xlog1py"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = "tf.IsNan"(%x) : (tensor<2xf32>) -> tensor<2xi1>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<2xi1>
}

// CHECK-LABEL: func.func @gradients(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<f32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi64>}> : () -> tensor<2xi64>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi64>}> : () -> tensor<1xi64>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CST_3:[^ ,]+]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Sigmoid"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Cos"(%[[ARG1]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Mul"(%[[V1]], %[[CST_3]]) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Div"(%[[V2]], %[[V0]]) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.Tanh"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.Mul"(%[[V4]], %[[V4]]) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = "tf.Sub"(%[[CST_2]], %[[V5]]) : (tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = "tf.Mul"(%[[V1]], %[[V6]]) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = "tf.Sum"(%[[ARG0]], %[[CST_1]]) <{keep_dims = false}> : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = "tf.Mul"(%[[ARG1]], %[[ARG1]]) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V10:[^ ,]+]] = "tf.Sum"(%[[V9]], %[[CST_0]]) <{keep_dims = false}> : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<f32>
// CHECK-NEXT:    %[[V11:[^ ,]+]] = "tf.Div"(%[[V10]], %[[CST]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %[[V3]], %[[V7]], %[[V8]], %[[V11]] : tensor<2x3xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<f32>
// CHECK-NEXT:  }
func.func @gradients(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<f32>) {
  %0 = "tf.Sigmoid"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tf.Cos"(%y) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "tf.SqrtGrad"(%0, %1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = "tf.Tanh"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = "tf.TanhGrad"(%3, %1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = "tf.BiasAddGrad"(%x) : (tensor<2x3xf32>) -> tensor<3xf32>
  %6 = "tf.L2Loss"(%y) : (tensor<2x3xf32>) -> tensor<f32>
  return %2, %4, %5, %6 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<f32>
}

// CHECK-LABEL: func.func @resized(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[1, 4, 4, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = "tf.Const"() <{value = dense<[0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]> : tensor<16xi32>}> : () -> tensor<16xi32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = "tf.Const"() <{value = dense<[1, 4, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Reshape"(%[[ARG0]], %[[CST_2]]) : (tensor<1x2x2x1xf32>, tensor<3xi32>) -> tensor<1x4x1xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.GatherV2"(%[[V0]], %[[CST_1]], %[[CST_0]]) <{batch_dims = 0 : i64}> : (tensor<1x4x1xf32>, tensor<16xi32>, tensor<i32>) -> tensor<1x16x1xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Reshape"(%[[V1]], %[[CST]]) : (tensor<1x16x1xf32>, tensor<4xi32>) -> tensor<1x4x4x1xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<1x4x4x1xf32>
// CHECK-NEXT:  }
func.func @resized(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32> {
  %0 = "tf.Const"() {value = dense<[4, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.ResizeNearestNeighbor"(%x, %0) : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<1x4x4x1xf32>
  return %1 : tensor<1x4x4x1xf32>
}
