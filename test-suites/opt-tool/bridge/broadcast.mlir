// RUN: opt-tool %s --tf-xla-broadcast | FileCheck %s

// The first replica hands a shared value to the others.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.TPUDummyInput"() <{shape = #tf_type.shape<4>}> {_ici_weight_distribution_mlir_bridge_marker = true}
// CHECK: tf_device.replicate([%arg0, %0] as %arg2{{.*}}) {n = 2 : i32} {
// CHECK: %1 = "tf_device.launch"() <{device = "TPU_REPLICATED_HOST_0"}> ({
// CHECK: %2 = "tf.Identity"(%arg2) {_ici_weight_distribution_mlir_bridge_marker = true}
// CHECK: tf_device.return %2
// CHECK: }) {_ici_weight_distribution_mlir_bridge_marker = true}
// CHECK: "tf_device.cluster"() ({
// CHECK: %cst = "tf.Const"() <{value = dense<[{{.*}}0, 1]]>
// CHECK: %2 = "tf.XlaAllReduce"(%1, %cst) <{mode = "CrossReplica", reduce_op = "Add"}>
// CHECK: %3 = "tf.Sin"(%2)
// CHECK: %4 = "tf.Neg"(%arg1)
// CHECK: tf_device.return
// CHECK: }) {device_assignment = [], num_cores_per_replica = 1 : i64, topology = ""}
// CHECK: tf_device.return
// CHECK: return
!v = tensor<4xf32>
!i = tensor<i32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main(%x: !v, %n: !i) {
    tf_device.replicate {n = 2 : i32} {
      "tf_device.cluster"() ({
        %a = "tf.Sin"(%x) : (!v) -> !v
        %b = "tf.Neg"(%n) : (!i) -> !i
        tf_device.return
      }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
      tf_device.return
    }
    return
  }
}
