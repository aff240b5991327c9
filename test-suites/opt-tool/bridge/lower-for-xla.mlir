// RUN: opt-tool %s --tf-xla-rewrite | FileCheck %s
// RUN: opt-tool %s --tf-xla-rewrite --verify-results -o /dev/null

// An outlined cluster becomes a launch, which takes its variables last.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.XlaLaunch"(%arg1, %arg0) <{function = @scale, operandSegmentSizes = array<i32: 0, 1, 1>}>
// CHECK: return %0
// CHECK-LABEL: func.func private @scale(
// CHECK: %0 = "tf.ReadVariableOp"(%arg1)
// CHECK: %1 = "tf.Mul"(%0, %arg0)
// CHECK: return %1
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%r: !r, %x: !v) -> !v {
  %a = "tf_device.cluster_func"(%r, %x) {func = @scale} : (!r, !v) -> !v
  return %a : !v
}
func.func private @scale(%r: !r, %x: !v) -> !v {
  %w = "tf.ReadVariableOp"(%r) : (!r) -> !v
  %a = "tf.Mul"(%w, %x) : (!v, !v) -> !v
  return %a : !v
}
