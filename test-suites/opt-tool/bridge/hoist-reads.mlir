// RUN: opt-tool %s --tf-hoist-broadcast-read | FileCheck %s
// RUN: opt-tool %s --tf-hoist-broadcast-read --verify-results -o /dev/null

// A read of a shared variable leaves the replicate, unless a write comes before it.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.ReadVariableOp"(%arg0)
// CHECK: %1:2 = tf_device.replicate {n = 2 : i32} {
// CHECK: %2 = "tf_device.cluster"() ({
// CHECK: %3 = "tf.Sin"(%0)
// CHECK: tf_device.return %3
// CHECK: tf_device.return %2
// CHECK: return %1#1
// CHECK-LABEL: func.func @written(
// CHECK: tf_device.replicate {n = 2 : i32} {
// CHECK: "tf.AssignVariableOp"(%arg0, %arg1)
// CHECK: %0 = "tf.ReadVariableOp"(%arg0)
// CHECK: %1 = "tf_device.cluster"() ({
// CHECK: %2 = "tf.Sin"(%0)
// CHECK: tf_device.return %2
// CHECK: tf_device.return
// CHECK: return
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @main(%p: !r {tf.device = "/job:w/replica:0/task:0/device:CPU:0"}) -> !v {
  %all:2 = tf_device.replicate {n = 2 : i32} {
    %w = "tf.ReadVariableOp"(%p) : (!r) -> !v
    %c = "tf_device.cluster"() ({
      %a = "tf.Sin"(%w) : (!v) -> !v
      tf_device.return %a : !v
    }) : () -> !v
    tf_device.return %c : !v
  }
  return %all#1 : !v
}
func.func @written(%p: !r {tf.device = "/job:w/replica:0/task:0/device:CPU:0"}, %x: !v) {
  tf_device.replicate {n = 2 : i32} {
    "tf.AssignVariableOp"(%p, %x) : (!r, !v) -> ()
    %w = "tf.ReadVariableOp"(%p) : (!r) -> !v
    %c = "tf_device.cluster"() ({
      %a = "tf.Sin"(%w) : (!v) -> !v
      tf_device.return %a : !v
    }) : () -> !v
    tf_device.return
  }
  return
}
