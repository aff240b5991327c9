// RUN: opt-tool %s --tf-extract-tpu-copy-with-dynamic-shape-op | FileCheck %s
// RUN: opt-tool %s --tf-extract-tpu-copy-with-dynamic-shape-op --verify-results -o /dev/null

// A copy to the device leaves the host's launch for one on the device.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %2 = "tf.Sin"(%arg0)
// CHECK: tf_device.return %2
// CHECK: %1 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:TPU:0"}> ({
// CHECK: %2 = "tf.TPUCopyWithDynamicShape"(%0, %arg1) <{operandSegmentSizes = array<i32: 1, 1>}>
// CHECK: tf_device.return %2
// CHECK: return %1
!v = tensor<4xf32>
!i = tensor<i32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main(%x: !v, %n: !i) -> !v {
    %l = "tf_device.launch"() ({
      %a = "tf.Sin"(%x) : (!v) -> !v
      %b = "tf.TPUCopyWithDynamicShape"(%a, %n) {operandSegmentSizes = array<i32: 1, 1>} : (!v, !i) -> !v
      tf_device.return %b : !v
    }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> !v
    return %l : !v
  }
}
