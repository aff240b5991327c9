// RUN: opt-tool --tfl-lower-static-tensor-list --verify-results %s | FileCheck %s
!list = tensor<!tf_type.variant<tensor<2xf32>>>

// CHECK-LABEL: func.func @written_and_read(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<i32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ExpandDims"(%[[CST_0]], %[[CST_1]]) : (tensor<i32>, tensor<i32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Concat"(%[[CST_2]], %[[V0]], %[[CST]]) : (tensor<i32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
// CHECK-NEXT:    %[[CST_3:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Fill"(%[[V1]], %[[CST_3]]) : (tensor<2xi32>, tensor<f32>) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[CST_4:[^ ,]+]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Rank"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<i32>
// CHECK-NEXT:    %[[CST_5:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[CST_6:[^ ,]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.Add"(%[[CST_4]], %[[CST_6]]) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.ExpandDims"(%[[V3]], %[[CST_5]]) : (tensor<i32>, tensor<i32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[CST_7:[^ ,]+]] = arith.constant dense<-1> : tensor<i32>
// CHECK-NEXT:    %[[CST_8:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = "tf.Fill"(%[[V5]], %[[CST_8]]) : (tensor<1xi32>, tensor<i32>) -> tensor<?xi32>
// CHECK-NEXT:    %[[CST_9:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = "tf.ExpandDims"(%[[CST_5]], %[[CST_9]]) : (tensor<i32>, tensor<i32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = "tf.Concat"(%[[CST_9]], %[[V7]], %[[V6]]) : (tensor<i32>, tensor<1xi32>, tensor<?xi32>) -> tensor<?xi32>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = "tf.ExpandDims"(%[[CST_4]], %[[CST_9]]) : (tensor<i32>, tensor<i32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[CST_10:[^ ,]+]] = arith.constant dense<-1> : tensor<i32>
// CHECK-NEXT:    %[[V10:[^ ,]+]] = "tf.Fill"(%[[V5]], %[[CST_10]]) : (tensor<1xi32>, tensor<i32>) -> tensor<?xi32>
// CHECK-NEXT:    %[[V11:[^ ,]+]] = "tf.Concat"(%[[CST_9]], %[[V9]], %[[V10]]) : (tensor<i32>, tensor<1xi32>, tensor<?xi32>) -> tensor<?xi32>
// CHECK-NEXT:    %[[V12:[^ ,]+]] = "tf.Slice"(%[[V2]], %[[V8]], %[[V11]]) : (tensor<3x2xf32>, tensor<?xi32>, tensor<?xi32>) -> tensor<*xf32>
// CHECK-NEXT:    %[[CST_11:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V13:[^ ,]+]] = "tf.Fill"(%[[V5]], %[[CST_11]]) : (tensor<1xi32>, tensor<i32>) -> tensor<?xi32>
// CHECK-NEXT:    %[[CST_12:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V14:[^ ,]+]] = "tf.ExpandDims"(%[[V4]], %[[CST_12]]) : (tensor<i32>, tensor<i32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V15:[^ ,]+]] = "tf.Concat"(%[[CST_12]], %[[V14]], %[[V13]]) : (tensor<i32>, tensor<1xi32>, tensor<?xi32>) -> tensor<?xi32>
// CHECK-NEXT:    %[[V16:[^ ,]+]] = "tf.ExpandDims"(%[[CST_7]], %[[CST_12]]) : (tensor<i32>, tensor<i32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[CST_13:[^ ,]+]] = arith.constant dense<-1> : tensor<i32>
// CHECK-NEXT:    %[[V17:[^ ,]+]] = "tf.Fill"(%[[V5]], %[[CST_13]]) : (tensor<1xi32>, tensor<i32>) -> tensor<?xi32>
// CHECK-NEXT:    %[[V18:[^ ,]+]] = "tf.Concat"(%[[CST_12]], %[[V16]], %[[V17]]) : (tensor<i32>, tensor<1xi32>, tensor<?xi32>) -> tensor<?xi32>
// CHECK-NEXT:    %[[V19:[^ ,]+]] = "tf.Slice"(%[[V2]], %[[V15]], %[[V18]]) : (tensor<3x2xf32>, tensor<?xi32>, tensor<?xi32>) -> tensor<*xf32>
// CHECK-NEXT:    %[[V20:[^ ,]+]] = "tf.ExpandDims"(%[[ARG0]], %[[CST_5]]) : (tensor<2xf32>, tensor<i32>) -> tensor<*xf32>
// CHECK-NEXT:    %[[V21:[^ ,]+]] = "tf.Concat"(%[[CST_5]], %[[V12]], %[[V20]], %[[V19]]) : (tensor<i32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[V22:[^ ,]+]] = "tf.Gather"(%[[V21]], %[[CST_4]]) <{validate_indices = true}> : (tensor<3x2xf32>, tensor<i32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V23:[^ ,]+]] = "tf.Shape"(%[[V21]]) : (tensor<3x2xf32>) -> tensor<2xi32>
// CHECK-NEXT:    %[[CST_14:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V24:[^ ,]+]] = "tf.Gather"(%[[V23]], %[[CST_14]]) <{validate_indices = true}> : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    return %[[V22]], %[[V24]] : tensor<2xf32>, tensor<i32>
// CHECK-NEXT:  }
func.func @written_and_read(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<i32>) {
  %0 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.TensorListReserve"(%0, %1) : (tensor<1xi32>, tensor<i32>) -> !list
  %3 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %4 = "tf.TensorListSetItem"(%2, %3, %x) : (!list, tensor<i32>, tensor<2xf32>) -> !list
  %5 = "tf.TensorListGetItem"(%4, %3, %0) : (!list, tensor<i32>, tensor<1xi32>) -> tensor<2xf32>
  %6 = "tf.TensorListLength"(%4) : (!list) -> tensor<i32>
  return %5, %6 : tensor<2xf32>, tensor<i32>
}

// CHECK-LABEL: func.func @stacked_and_used(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<3x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @stacked_and_used(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.TensorListFromTensor"(%x, %0) : (tensor<3x2xf32>, tensor<1xi32>) -> !list
  %2 = "tf.TensorListStack"(%1, %0) : (!list, tensor<1xi32>) -> tensor<3x2xf32>
  %3 = "tf.Abs"(%2) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @pushed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<?x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<0> : tensor<1xi32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Concat"(%[[CST_2]], %[[CST_1]], %[[CST]]) : (tensor<i32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
// CHECK-NEXT:    %[[CST_3:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Fill"(%[[V0]], %[[CST_3]]) : (tensor<2xi32>, tensor<f32>) -> tensor<0x2xf32>
// CHECK-NEXT:    %[[CST_4:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.ExpandDims"(%[[ARG0]], %[[CST_4]]) : (tensor<2xf32>, tensor<i32>) -> tensor<1x2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Concat"(%[[CST_4]], %[[V1]], %[[V2]]) : (tensor<i32>, tensor<0x2xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT:    return %[[V3]] : tensor<?x2xf32>
// CHECK-NEXT:  }
func.func @pushed(%x: tensor<2xf32>) -> tensor<?x2xf32> {
  %0 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.EmptyTensorList"(%0, %1) : (tensor<1xi32>, tensor<i32>) -> !list
  %3 = "tf.TensorListPushBack"(%2, %x) : (!list, tensor<2xf32>) -> !list
  %4 = "tf.TensorListStack"(%3, %0) : (!list, tensor<1xi32>) -> tensor<?x2xf32>
  return %4 : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @gathered(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> tensor<2x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<[2, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Gather"(%[[ARG0]], %[[CST_0]]) <{validate_indices = true}> : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @gathered(%x: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %0 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.TensorListFromTensor"(%x, %0) : (tensor<3x2xf32>, tensor<1xi32>) -> !list
  %2 = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %3 = "tf.TensorListGather"(%1, %2, %0) : (!list, tensor<2xi32>, tensor<1xi32>) -> tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}
