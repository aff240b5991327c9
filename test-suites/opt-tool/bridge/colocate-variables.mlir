// RUN: opt-tool %s --tf-tpu-colocate-composite-resource-ops | FileCheck %s

// The accesses to a packed variable go to the device that uses them.

// CHECK-LABEL: func.func @main(
// CHECK: tf_device.replicate(%arg0 as %arg2{{.*}}) {devices = {TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:0",
// CHECK: %0 = "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({
// CHECK: %1 = "tf.ReadVariableOp"(%arg2)
// CHECK: tf_device.return %1
// CHECK: "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({
// CHECK: "tf.TPUExecute"(%0, %arg1)
// CHECK: tf_device.return
// CHECK: tf_device.return
// CHECK: return
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>
!key = tensor<3x!tf_type.string>

func.func @main(%r: !r, %key: !key) {
  tf_device.replicate(%r as %own: !r) {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]}} {
    %w = "tf.ReadVariableOp"(%own) : (!r) -> !v
    "tf_device.launch"() ({
      "tf.TPUExecute"(%w, %key) : (!v, !key) -> ()
      tf_device.return
    }) {device = "TPU_REPLICATED_CORE_0"} : () -> ()
    tf_device.return
  }
  return
}
