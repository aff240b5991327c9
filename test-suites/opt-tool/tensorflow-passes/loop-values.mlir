// RUN: opt-tool %s -tf-hoist-loop-invariant | FileCheck %s --check-prefix=HOIST
// RUN: opt-tool %s -tf-remove-unused-while-results | FileCheck %s --check-prefix=UNUSED
// RUN: opt-tool %s -tf-drop-while-shape-invariant | FileCheck %s --check-prefix=DROP
// RUN: opt-tool %s -tf-drop-while-shape-invariant-in-device-cluster | FileCheck %s --check-prefix=KEEP

// HOIST:      %[[RATE:.*]] = "tf.VarHandleOp"{{.*}}"rate"
// HOIST:      %[[TOTAL:.*]] = "tf.VarHandleOp"{{.*}}"total"
// HOIST-NEXT: "tf.ReadVariableOp"(%[[RATE]])
// HOIST-NEXT: "tf.Sqrt"
// HOIST-NEXT: "tf.WhileRegion"
// HOIST:        "tf.ReadVariableOp"(%[[TOTAL]])

// UNUSED:     "tf.WhileRegion"(%arg0)
// UNUSED-NOT: "tf.Cos"

// DROP: "tf.WhileRegion"(%arg0, %arg1) <{is_stateless = false}>
// KEEP: "tf.WhileRegion"(%arg0, %arg1) <{is_stateless = false, shape_invariant}>

!handle = tensor<!tf_type.resource<tensor<f32>>>

func.func @decay(%start: tensor<f32>, %spare: tensor<f32>) -> tensor<f32> {
  %rate = "tf.VarHandleOp"() {container = "", shared_name = "rate"} : () -> !handle
  %total = "tf.VarHandleOp"() {container = "", shared_name = "total"} : () -> !handle
  %0:2 = "tf.WhileRegion"(%start, %spare) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %goes_on = "tf.ToBool"(%x) : (tensor<f32>) -> tensor<i1>
    "tf.Yield"(%goes_on) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = "tf.ReadVariableOp"(%rate) : (!handle) -> tensor<f32>
    %root = "tf.Sqrt"(%r) : (tensor<f32>) -> tensor<f32>
    %t = "tf.ReadVariableOp"(%total) : (!handle) -> tensor<f32>
    %next = "tf.Mul"(%t, %root) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tf.AssignVariableOp"(%total, %x) : (!handle, tensor<f32>) -> ()
    %unread = "tf.Cos"(%y) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%next, %unread) : (tensor<f32>, tensor<f32>) -> ()
  }) {is_stateless = false, shape_invariant} : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return %0#0 : tensor<f32>
}
