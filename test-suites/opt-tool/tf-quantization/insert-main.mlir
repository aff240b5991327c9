// RUN: opt-tool %s --quant-insert-main-function --split-input-file --verify-diagnostics | FileCheck %s

// The inputs share a name and so get prefixes. The outputs do not.

!v = tensor<4xf32>
!s = tensor<f32>

module attributes {tf_saved_model.semantics} {
  // CHECK:       module attributes {tf_saved_model.semantics} {
  // CHECK-LABEL: func.func private @encode(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x:0", outputs = "code:0"}} {
  // CHECK-NEXT:    return %[[ARG0]] : tensor<4xf32>
  // CHECK-NEXT:  }
  func.func @encode(%x: !v {tf_saved_model.index_path = ["x"]}) -> (!v {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "x:0", outputs = "code:0"}, tf_saved_model.exported_names = ["encode"]} {
    return %x : !v
  }
  // CHECK-LABEL: func.func private @decode(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {inputs = "x:0", outputs = "text:0,text:1"}} {
  // CHECK-NEXT:    return %[[ARG0]], %[[ARG0]] : tensor<f32>, tensor<f32>
  // CHECK-NEXT:  }
  // CHECK-LABEL: func.func @main(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32> {tf_saved_model.index_path = ["encode_x:0"]}, %[[ARG1:[^ ,]+]]: tensor<f32> {tf_saved_model.index_path = ["decode_x:0"]}) -> (tensor<4xf32> {tf_saved_model.index_path = ["code:0"]}, tensor<f32> {tf_saved_model.index_path = ["text:0"]}, tensor<f32> {tf_saved_model.index_path = ["text:1"]}) attributes {tf.entry_function = {inputs = "encode_x:0,decode_x:0", outputs = "code:0,text:0,text:1"}, tf_saved_model.exported_names = ["main"]} {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.PartitionedCall"(%[[ARG0]]) <{config = "", config_proto = "", executor_type = "", f = @encode}> : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK-NEXT:    %[[V1:[^ ,]+]]:2 = "tf.PartitionedCall"(%[[ARG1]]) <{config = "", config_proto = "", executor_type = "", f = @decode}> : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  // CHECK-NEXT:    %[[V3:[^ ,]+]]:2 = "tf.IdentityN"(%[[V1]]#0, %[[V1]]#1) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  // CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Identity"(%[[V0]]) : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK-NEXT:    return %[[V2]], %[[V3]]#0, %[[V3]]#1 : tensor<4xf32>, tensor<f32>, tensor<f32>
  // CHECK-NEXT:  }
  func.func @decode(%x: !s {tf_saved_model.index_path = ["x"]})
      -> (!s {tf_saved_model.index_path = ["a"]}, !s {tf_saved_model.index_path = ["b"]})
      attributes {tf.entry_function = {inputs = "x:0", outputs = "text:0,text:1"}, tf_saved_model.exported_names = ["decode"]} {
    return %x, %x : !s, !s
  }
}
