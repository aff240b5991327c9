// RUN: opt-tool %s --tf-tpu-cluster-formation --split-input-file --verify-diagnostics | FileCheck %s
// RUN: sed '/^\/\/ -----/,$d' %s | opt-tool --tf-tpu-cluster-formation --verify-results -o /dev/null

// Marked ops become a cluster in a replicate. What uses one of them moves behind it.

// CHECK-LABEL: func.func @two_replicas(
// CHECK: %0:2 = tf_device.replicate([%arg0, %arg1] as %arg4{{.*}}, [%arg2, %arg3] as %arg5{{.*}}) {n = 2 : i32} {
// CHECK: %2 = "tf_device.cluster"() ({
// CHECK: %3 = "tf.Sin"(%arg4)
// CHECK: %4 = "tf.ReadVariableOp"(%arg5)
// CHECK: %5 = "tf.Mul"(%3, %4)
// CHECK: "tf.AssignVariableOp"(%arg5, %5)
// CHECK: tf_device.return %3
// CHECK: }) {_replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK: tf_device.return %2
// CHECK: %1 = "tf.Neg"(%0#1)
// CHECK: return %0#0, %0#1, %1
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @two_replicas(%x: !v, %y: !v, %p: !r, %q: !r) -> (!v, !v, !v) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  %in = "tf.TPUReplicatedInput"(%x, %y) : (!v, !v) -> !v
  %own = "tf.TPUReplicatedInput"(%p, %q) : (!r, !r) -> !r
  %a = "tf.Sin"(%in) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v) -> !v
  %out:2 = "tf.TPUReplicatedOutput"(%a) : (!v) -> (!v, !v)
  %host = "tf.Neg"(%out#1) : (!v) -> !v
  %old = "tf.ReadVariableOp"(%own) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!r) -> !v
  %b = "tf.Mul"(%a, %old) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v, !v) -> !v
  "tf.AssignVariableOp"(%own, %b) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!r, !v) -> ()
  return %out#0, %out#1, %host : !v, !v, !v
}

// -----

!v = tensor<4xf32>

func.func @cycle(%x: !v) -> !v {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 1} : () -> ()
  %a = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v) -> !v
  // expected-error @below {{Op has cyclic dependency with a compilation cluster: it must come both after and}}
  %host = "tf.Neg"(%a) : (!v) -> !v
  %b = "tf.Cos"(%host) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v) -> !v
  return %b : !v
}

// -----

!v = tensor<4xf32>

func.func @too_few_inputs(%x: !v) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 3} : () -> ()
  // expected-error @below {{requires 3 operands}}
  %in = "tf.TPUReplicatedInput"(%x, %x) : (!v, !v) -> !v
  %a = "tf.Sin"(%in) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v) -> !v
  return
}

// -----

!v = tensor<4xf32>

func.func @no_replicas(%x: !v) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 0} : () -> ()
  // expected-error @below {{requires 'num_replicas' int attribute to be at least 1}}
  %a = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v) -> !v
  return
}
