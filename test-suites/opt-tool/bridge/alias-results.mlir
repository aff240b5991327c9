// RUN: opt-tool %s --tf-device-mark-input-output-aliases | FileCheck %s
// RUN: opt-tool %s --tf-device-mark-input-output-aliases --verify-results -o /dev/null

// A result that goes back to the variable of an argument may use its memory.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.ReadVariableOp"(%arg0)
// CHECK: %1 = "tf.ReadVariableOp"(%arg1)
// CHECK: %2 = "tf_device.cluster_func"(%0, %1) <{func = @program}>
// CHECK: "tf.AssignVariableOp"(%arg1, %2)
// CHECK: return
// CHECK-LABEL: func.func private @program(
// CHECK-SAME: {tf.aliasing_output = 0 : i64}
// CHECK: %0 = "tf.Mul"(%arg0, %arg1)
// CHECK: return %0
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%p: !r, %q: !r) {
  %a = "tf.ReadVariableOp"(%p) : (!r) -> !v
  %b = "tf.ReadVariableOp"(%q) : (!r) -> !v
  %c = "tf_device.cluster_func"(%a, %b) {func = @program} : (!v, !v) -> !v
  "tf.AssignVariableOp"(%q, %c) : (!r, !v) -> ()
  return
}
func.func private @program(%x: !v, %y: !v) -> !v {
  %a = "tf.Mul"(%x, %y) : (!v, !v) -> !v
  return %a : !v
}
