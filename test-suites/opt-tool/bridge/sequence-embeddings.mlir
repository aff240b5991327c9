// RUN: opt-tool %s --tf-embedding-sequencing | FileCheck %s
// RUN: opt-tool %s --tf-embedding-sequencing --verify-results -o /dev/null

// Each stage of a step gets a function and a cluster.

// CHECK-LABEL: func.func @main(
// CHECK: %cst = "tf.Const"() <{value = dense<4>
// CHECK: %0:2 = "tf.While"(%cst, %arg0) <{body = @step, cond = @more, is_stateless = false}>
// CHECK: return %0#1
// CHECK-LABEL: func.func private @more(
// CHECK: %cst = "tf.Const"() <{value = dense<0>
// CHECK: %0 = "tf.Greater"(%arg0, %cst)
// CHECK: return %0
// CHECK-LABEL: func.func private @step(
// CHECK: %0 = "tf.StatefulPartitionedCall"(%arg0) <{{.*}}, f = @_func_non_tpu}>
// CHECK: %1 = "tf.StatefulPartitionedCall"(%arg0) <{{.*}}, f = @_func_sc_forward}>
// CHECK: %2:2 = "tf.StatefulPartitionedCall"(%1, %arg1) <{{.*}}, f = @_func_core_tpu}>
// CHECK: "tf.StatefulPartitionedCall"(%2#0) <{{.*}}, f = @_func_sc_backward}>
// CHECK: return %0, %2#1
// CHECK-LABEL: func.func private @_func_non_tpu(
// CHECK: %cst = "tf.Const"() <{value = dense<1>
// CHECK: %0 = "tf.Sub"(%arg0, %cst)
// CHECK: return %0
// CHECK-LABEL: func.func private @_func_sc_forward(
// CHECK: "tf.TPUReplicateMetadata"() <{num_replicas = 1 : i64}> {_replication_info = "c_func_sc_forward"}
// CHECK: %0 = "tf.TPUCompilationResult"() {_tpu_compilation_status = "c_func_sc_forward"}
// CHECK: %1 = "tf.Cast"(%arg0)
// CHECK: %2 = "tf.Sin"(%1) {_replication_info = "c_func_sc_forward"}
// CHECK: %3 = "tf.TPUReplicatedOutput"(%2) {device = ""}
// CHECK: return %3
// CHECK-LABEL: func.func private @_func_core_tpu(
// CHECK: "tf.TPUReplicateMetadata"() <{num_replicas = 1 : i64}> {_replication_info = "c_func_core_tpu"}
// CHECK: %0 = "tf.TPUCompilationResult"() {_tpu_compilation_status = "c_func_core_tpu"}
// CHECK: %1 = "tf.TPUReplicatedInput"(%arg0) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""}
// CHECK: %2 = "tf.Mul"(%1, %arg1) {_replication_info = "c_func_core_tpu"}
// CHECK: %3 = "tf.TPUReplicatedOutput"(%2) {device = ""}
// CHECK: %4 = "tf.TPUReplicatedOutput"(%2)
// CHECK: return %3, %4
// CHECK-LABEL: func.func private @_func_sc_backward(
// CHECK: "tf.TPUReplicateMetadata"() <{num_replicas = 1 : i64}> {_replication_info = "c_func_sc_backward"}
// CHECK: %0 = "tf.TPUCompilationResult"() {_tpu_compilation_status = "c_func_sc_backward"}
// CHECK: %1 = "tf.TPUReplicatedInput"(%arg0) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""}
// CHECK: %2 = "tf.Neg"(%1) {_replication_info = "c_func_sc_backward"}
// CHECK: return
!v = tensor<4xf32>
!b = tensor<i1>
!i = tensor<i32>
!s = tensor<!tf_type.string>

func.func @main(%x: !v) -> !v {
  %four = "tf.Const"() {value = dense<4> : !i} : () -> !i
  %w:2 = "tf.While"(%four, %x) {cond = @more, body = @step, is_stateless = false} : (!i, !v) -> (!i, !v)
  return %w#1 : !v
}
func.func private @more(%n: !i, %x: !v) -> !b {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %more = "tf.Greater"(%n, %zero) : (!i, !i) -> !b
  return %more : !b
}
func.func private @step(%n: !i, %x: !v) -> (!i, !v) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", num_replicas = 1} : () -> ()
  %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "c"} : () -> !s
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %less = "tf.Sub"(%n, %one) : (!i, !i) -> !i
  %ids = "tf.Cast"(%n) : (!i) -> tensor<f32>
  %look = "tf.Sin"(%ids) {_embedding_pipelining = "forward", _replication_info = "c"} : (tensor<f32>) -> tensor<f32>
  %core = "tf.Mul"(%look, %x) {_replication_info = "c"} : (tensor<f32>, !v) -> !v
  %back = "tf.Neg"(%core) {_embedding_pipelining = "backward", _replication_info = "c"} : (!v) -> !v
  %out = "tf.TPUReplicatedOutput"(%core) : (!v) -> !v
  return %less, %out : !i, !v
}
