// RUN: opt-tool %s --tf-extract-head-tail-outside-compilation | FileCheck %s
// RUN: opt-tool %s --tf-extract-head-tail-outside-compilation --verify-results -o /dev/null

// The host's ops at the ends of a cluster move before and behind it. One in the middle stays.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %3 = "tf.Sin"(%arg0)
// CHECK: tf_device.return %3
// CHECK: %1 = "tf_device.cluster"() ({
// CHECK: %3 = "tf.Cos"(%0)
// CHECK: %4 = "tf.Neg"(%3) {_xla_outside_compilation = "0"}
// CHECK: %5 = "tf.Tanh"(%4)
// CHECK: tf_device.return %5
// CHECK: }) {device_assignment = [], num_cores_per_replica = 1 : i64, topology = ""}
// CHECK: %2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %3 = "tf.Mul"(%1, %0)
// CHECK: tf_device.return %3
// CHECK: return %2
!v = tensor<4xf32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main(%x: !v) -> !v {
    %c = "tf_device.cluster"() ({
      %a = "tf.Sin"(%x) {_xla_outside_compilation = "0"} : (!v) -> !v
      %b = "tf.Cos"(%a) : (!v) -> !v
      %d = "tf.Neg"(%b) {_xla_outside_compilation = "0"} : (!v) -> !v
      %e = "tf.Tanh"(%d) : (!v) -> !v
      %f = "tf.Mul"(%e, %a) {_xla_outside_compilation = "0"} : (!v, !v) -> !v
      tf_device.return %f : !v
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> !v
    return %c : !v
  }
}
