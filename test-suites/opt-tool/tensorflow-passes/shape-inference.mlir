// RUN: opt-tool %s -tf-shape-inference -split-input-file | FileCheck %s

!any = tensor<*xf32>
!ints = tensor<*xi32>
!list = tensor<!tf_type.variant<!any>>

module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func @layers
  // CHECK-SAME: -> tensor<?x10xf32>
  // CHECK: "tf.Pad"{{.*}} -> tensor<?x30x30x3xf32>
  // CHECK: "tf.MaxPool"{{.*}} -> tensor<?x14x14x3xf32>
  // CHECK: "tf.Mean"{{.*}} -> tensor<?x3xf32>
  func.func @layers(%image: tensor<?x28x28x3xf32>, %weights: tensor<10x3xf32>) -> !any {
    %margins = "tf.Const"() {value = dense<[[0, 0], [1, 1], [2, 0], [0, 0]]> : tensor<4x2xi32>} : () -> !ints
    %axes = "tf.Const"() {value = dense<[1, -2]> : tensor<2xi32>} : () -> !ints
    %0 = "tf.Pad"(%image, %margins) : (tensor<?x28x28x3xf32>, !ints) -> !any
    %1 = "tf.MaxPool"(%0) {ksize = [1, 3, 3, 1], strides = [1, 2, 2, 1], padding = "VALID"} : (!any) -> !any
    %2 = "tf.Mean"(%1, %axes) {keep_dims = false} : (!any, !ints) -> !any
    %3 = "tf.MatMul"(%2, %weights) {transpose_a = false, transpose_b = true} : (!any, tensor<10x3xf32>) -> !any
    return %3 : !any
  }

  // A shape that is only partly known still says something.
  // CHECK-LABEL: func @computed_shape
  // CHECK-SAME: -> tensor<?x6x5xf32>
  func.func @computed_shape(%like: tensor<?x6xf32>, %fill: tensor<f32>) -> !any {
    %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %five = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
    %0 = "tf.Shape"(%like) : (tensor<?x6xf32>) -> !ints
    %1 = "tf.ConcatV2"(%0, %five, %zero) : (!ints, tensor<1xi32>, tensor<i32>) -> !ints
    %2 = "tf.Fill"(%1, %fill) : (!ints, tensor<f32>) -> !any
    return %2 : !any
  }

  // Types and constants go into a callee, and its results come back. A call that needs the old type gets a cast.
  // CHECK-LABEL: func @caller
  // CHECK: %[[RESULT:.*]] = "tf.PartitionedCall"{{.*}} -> tensor<3x4xf32>
  // CHECK-NEXT: %[[OLD:.*]] = "tf.Cast"(%[[RESULT]])
  // CHECK-NEXT: call @sink(%[[OLD]])
  // CHECK: func private @reshape(%arg0: tensor<12xf32>, %arg1: tensor<2xi32>) -> tensor<3x4xf32>
  func.func @caller(%x: tensor<12xf32>) {
    %shape = "tf.Const"() {value = dense<[3, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
    %0 = "tf.PartitionedCall"(%x, %shape) {f = @reshape} : (tensor<12xf32>, tensor<2xi32>) -> !any
    call @sink(%0) : (!any) -> ()
    return
  }
  func.func private @reshape(%x: !any, %shape: !ints) -> !any {
    %0 = "tf.Reshape"(%x, %shape) : (!any, !ints) -> !any
    return %0 : !any
  }
  func.func private @sink(!any)

  // CHECK-LABEL: func @list
  // CHECK-SAME: -> tensor<2x7xf32>
  func.func @list(%open: tensor<i32>, %index: tensor<i32>, %item: tensor<2x7xf32>) -> !any {
    %0 = "tf.EmptyTensorList"(%open, %index) : (tensor<i32>, tensor<i32>) -> !list
    %1 = "tf.TensorListPushBack"(%0, %item) : (!list, tensor<2x7xf32>) -> !list
    %2 = "tf.TensorListGetItem"(%1, %index, %open) : (!list, tensor<i32>, tensor<i32>) -> !any
    return %2 : !any
  }

  // Each level of a recursion may have another shape.
  // CHECK-LABEL: func @grow(%arg0: tensor<?xf32>)
  func.func @grow(%x: tensor<?xf32>) {
    %0 = "tf.Pack"(%x, %x) {axis = 0} : (tensor<?xf32>, tensor<?xf32>) -> !any
    "tf.StatefulPartitionedCall"(%0) {f = @grow, config = "", config_proto = "", executor_type = ""} : (!any) -> ()
    return
  }
}

// -----

// A graph without a version is left alone.
// CHECK-LABEL: func @unversioned
// CHECK-SAME: -> tensor<*xf32>
func.func @unversioned(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
