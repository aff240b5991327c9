// RUN: opt-tool %s --tf-tpu-dynamic-layout-pass | FileCheck %s

// What an iterator gives is copied in the layout that the program wants.

// CHECK-LABEL: func.func @main(
// CHECK: %0:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %compilation_status, %program = "tf._TPUCompileMlir"() <{metadata = "\0A\04\08\01H\01\0A\02\08\01\18\01 \01", mlir_module = ""}>
// CHECK: tf_device.return %compilation_status, %program
// CHECK: %1 = "tf.TPUGetLayoutOp"(%0#1) <{index = 0 : i64, is_output = false}>
// CHECK: %2 = "tf.IteratorGetNext"(%arg0) {device = "/job:w/replica:0/task:0/device:CPU:0"}
// CHECK: %3 = "tf.TPUCopyWithLayout"(%2, %1) {device = "/job:w/replica:0/task:0/device:TPU:0"}
// CHECK: "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:TPU:0"}> ({
// CHECK: "tf.TPUExecute"(%3, %arg1, %0#1)
// CHECK: tf_device.return
// CHECK: return
!v = tensor<4xf32>
!s = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>

func.func @main(%it: tensor<*x!tf_type.resource> {tf.device = "/job:w/replica:0/task:0/device:CPU:0"}, %x: !v) {
  %k:2 = "tf_device.launch"() ({
    %made:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01\0A\02\08\01\18\01 \01", mlir_module = ""}
        : () -> (!s, !key)
    tf_device.return %made#0, %made#1 : !s, !key
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (!s, !key)
  %next = "tf.IteratorGetNext"(%it) {device = "/job:w/replica:0/task:0/device:CPU:0"}
      : (tensor<*x!tf_type.resource>) -> !v
  "tf_device.launch"() ({
    "tf.TPUExecute"(%next, %x, %k#1) : (!v, !v, !key) -> ()
    tf_device.return
  }) {device = "/job:w/replica:0/task:0/device:TPU:0"} : () -> ()
  return
}
