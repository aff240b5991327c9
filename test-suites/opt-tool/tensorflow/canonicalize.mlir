// RUN: opt-tool %s --canonicalize | FileCheck %s

// CHECK-LABEL: @keeps_device
// CHECK-NEXT: "tf.Sub"(%arg1, %arg0) {_mark, device = "d"} :
func.func @keeps_device(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Neg"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Add"(%0, %y) {device = "d", _mark, other} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @hoisted
// CHECK: %[[JOINED:.*]] = "tf.ConcatV2"(%arg0, %arg0, %arg1)
// CHECK-NEXT: "tf.Neg"(%[[JOINED]])
func.func @hoisted(%x: tensor<3xf32>, %axis: tensor<i32>) -> tensor<6xf32> {
  %0 = "tf.Neg"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.ConcatV2"(%0, %0, %axis) : (tensor<3xf32>, tensor<3xf32>, tensor<i32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: @invariant_variable
// CHECK-NEXT: "tf.WhileRegion"(%arg0)
// CHECK: "tf.Less"(%arg2, %arg1)
// CHECK: return %0, %arg1
func.func @invariant_variable(%start: tensor<i32>, %limit: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %0:2 = "tf.WhileRegion"(%start, %limit) ({
  ^bb0(%i: tensor<i32>, %n: tensor<i32>):
    %go = "tf.Less"(%i, %n) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %n: tensor<i32>):
    %next = "tf.Square"(%i) : (tensor<i32>) -> tensor<i32>
    "tf.Yield"(%next, %n) : (tensor<i32>, tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %0#0, %0#1 : tensor<i32>, tensor<i32>
}

// CHECK-LABEL: @one_island
// CHECK-NEXT: %0 = "tf.Exp"(%arg0)
// CHECK-NEXT: return %0
func.func @one_island(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %idle = tf_executor.ControlTrigger {}
    %1:2 = tf_executor.island(%idle) wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %1#0 : tensor<f32>
  }
  return %0 : tensor<f32>
}

// An adjoint conjugates, which `tf.MatMul` cannot.
// CHECK-LABEL: @complex_adjoint
// CHECK-NEXT: "tf.BatchMatMulV2"
func.func @complex_adjoint(%x: tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>> {
  %0 = "tf.BatchMatMulV2"(%x, %x) {adj_x = true} : (tensor<2x2xcomplex<f32>>, tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>>
  return %0 : tensor<2x2xcomplex<f32>>
}

// The zeros make the result larger than the operand, so they must stay.
// CHECK-LABEL: @broadcasting_maximum
// CHECK: "tf.Maximum"
func.func @broadcasting_maximum(%x: tensor<1xf32>) -> tensor<4xf32> {
  %zeros = "tf.Const"() {value = dense<0.0> : tensor<4xf32>} : () -> tensor<4xf32>
  %0 = "tf.Maximum"(%x, %zeros) : (tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
