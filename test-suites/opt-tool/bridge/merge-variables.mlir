// RUN: opt-tool %s --tf-tpu-merge-variables-with-execute | FileCheck %s
// RUN: opt-tool %s --tf-tpu-merge-variables-with-execute --verify-results -o /dev/null

// A program updates a variable in place, but not one that is written between the read and the program.

// CHECK-LABEL: func.func @main(
// CHECK: %compilation_status, %program = "tf._TPUCompileMlir"() <{metadata = "", mlir_module = "func.func @main(%x{{.*}}, %y{{.*}}) -> tensor<4xf32> { return %y
// CHECK: %0 = "tf.ReadVariableOp"(%arg1)
// CHECK: "tf.AssignAddVariableOp"(%arg1, %arg2)
// CHECK: "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:TPU:0"}> ({
// CHECK: "tf.TPUExecuteAndUpdateVariables"(%arg0, %0, %program) <{device_var_reads_indices = [0], device_var_updates_indices = [0]}>
// CHECK: tf_device.return
// CHECK: return
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>
!s = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>

func.func @main(%p: !r {tf.device = "/job:w/replica:0/task:0/device:TPU:0"}, %q: !r {tf.device = "/job:w/replica:0/task:0/device:TPU:0"}, %x: !v) {
  %c:2 = "tf._TPUCompileMlir"() {metadata = "",
      mlir_module = "func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> { return %y : tensor<4xf32> }"}
      : () -> (!s, !key)
  %a = "tf.ReadVariableOp"(%p) : (!r) -> !v
  %b = "tf.ReadVariableOp"(%q) : (!r) -> !v
  "tf.AssignAddVariableOp"(%q, %x) : (!r, tensor<4xf32>) -> ()
  %e = "tf_device.launch"() ({
    %run = "tf.TPUExecute"(%a, %b, %c#1) : (!v, !v, !key) -> !v
    tf_device.return %run : !v
  }) {device = "/job:w/replica:0/task:0/device:TPU:0"} : () -> !v
  "tf.AssignVariableOp"(%p, %e) : (!r, !v) -> ()
  return
}
