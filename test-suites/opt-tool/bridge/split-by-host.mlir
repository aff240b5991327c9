// RUN: opt-tool %s --cluster-tf-ops-by-host | FileCheck %s
// RUN: opt-tool %s --cluster-tf-ops-by-host --verify-results -o /dev/null

// The ops of another host move to a function that runs there.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.Sin"(%arg0) {device = "/job:localhost/replica:0/task:0/device:CPU:0"}
// CHECK: %1 = tf_device.remote_run "/job:worker/replica:0/task:1" @main__job_worker_replica_0_task_1(%arg1)
// CHECK: return %1
// CHECK-LABEL: func.func @main__job_worker_replica_0_task_1(
// CHECK: %0 = "tf.Cos"(%arg0) {device = "/job:worker/replica:0/task:1/device:CPU:0"}
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v {tf.device = "/job:localhost/replica:0/task:0/device:CPU:0"}, %y: !v {tf.device = "/job:worker/replica:0/task:1/device:CPU:0"}) -> !v {
  %a = "tf.Sin"(%x) {device = "/job:localhost/replica:0/task:0/device:CPU:0"} : (!v) -> !v
  %b = "tf.Cos"(%y) {device = "/job:worker/replica:0/task:1/device:CPU:0"} : (!v) -> !v
  return %b : !v
}
