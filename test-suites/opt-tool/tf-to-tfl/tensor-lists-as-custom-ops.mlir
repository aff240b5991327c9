// RUN: opt-tool --tfl-legalize-tensorlist %s | FileCheck %s
!list = tensor<!tf_type.variant<tensor<2xf32>>>

// CHECK-LABEL: func.func @written_and_read(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<3x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.custom"(%[[CST]], %[[CST_0]]) <{custom_code = "TensorListReserve", custom_option = #tfl<const_bytes : "0x00">}> : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.custom"(%[[V0]], %[[CST_1]], %[[ARG0]]) <{custom_code = "TensorListSetItem", custom_option = #tfl<const_bytes : "0x">}> : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>, tensor<2xf32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.custom"(%[[V1]], %[[CST_1]], %[[CST]]) <{custom_code = "TensorListGetItem", custom_option = #tfl<const_bytes : "0x">}> : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>, tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.custom"(%[[V1]], %[[CST]]) <{custom_code = "TensorListStack", custom_option = #tfl<const_bytes : "0x">}> : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<1xi32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V2]], %[[V3]] : tensor<2xf32>, tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @written_and_read(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<3x2xf32>) {
  %0 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.TensorListReserve"(%0, %1) : (tensor<1xi32>, tensor<i32>) -> !list
  %3 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %4 = "tf.TensorListSetItem"(%2, %3, %x) : (!list, tensor<i32>, tensor<2xf32>) -> !list
  %5 = "tf.TensorListGetItem"(%4, %3, %0) : (!list, tensor<i32>, tensor<1xi32>) -> tensor<2xf32>
  %6 = "tf.TensorListStack"(%4, %0) : (!list, tensor<1xi32>) -> tensor<3x2xf32>
  return %5, %6 : tensor<2xf32>, tensor<3x2xf32>
}
