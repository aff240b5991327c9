// RUN: opt-tool %s --tf-readonly-references-to-resources --split-input-file --verify-diagnostics | FileCheck %s

// A reference that is only read becomes a resource.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @read() -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.VarHandleOp"() <{container = "", shared_name = "bias"}> {device = ""} : () -> tensor<!tf_type.resource<tensor<4xf32>>>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.ReadVariableOp"(%[[V0]]) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @read() -> !v {
  %0 = "tf.VariableV2"() {container = "", shape = #tf_type.shape<4>, shared_name = "bias"} : () -> tensor<4x!tf_type.f32ref>
  %1 = "tf.Identity"(%0) : (tensor<4x!tf_type.f32ref>) -> !v
  return %1 : !v
}

// -----

// The shared name counts before the node that the variable is placed with.
// CHECK-LABEL: func.func @named_twice(
// CHECK-NEXT:    "tf.VarHandleOp"() <{container = "", shared_name = "own"}>
func.func @named_twice() -> tensor<f32> {
  %0 = "tf.VariableV2"() {container = "", shape = #tf_type.shape<>, shared_name = "own", _class = ["loc:@other"]}
    : () -> tensor<!tf_type.f32ref>
  %1 = "tf.Identity"(%0) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  return %1 : tensor<f32>
}
