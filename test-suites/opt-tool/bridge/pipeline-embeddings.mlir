// RUN: opt-tool %s --tf-embedding-pipelining | FileCheck %s
// RUN: opt-tool %s --tf-embedding-pipelining --verify-results -o /dev/null

// The stages of neighbouring steps overlap.

// CHECK-LABEL: func.func @main(
// CHECK: %cst = "tf.Const"() <{value = dense<4>
// CHECK: %0 = "tf.StatefulPartitionedCall"(%cst, %arg0) <{{.*}}, f = @more}>
// CHECK: %1 = "tf.StatefulPartitionedCall"(%cst) <{{.*}}, f = @non_tpu}>
// CHECK: %cst_0 = "tf.Const"() <{value = dense<"{{.*}}">
// CHECK: "tf.Assert"(%0, %cst_0) <{summarize = 3 : i64}>
// CHECK: %2:3 = "tf.StatefulPartitionedCall"(%cst, %arg0) <{{.*}}, f = @start_step_0}>
// CHECK: %3 = "tf.StatefulPartitionedCall"(%1, %2#2) <{{.*}}, f = @more}>
// CHECK: %4 = "tf.StatefulPartitionedCall"(%1) <{{.*}}, f = @non_tpu}>
// CHECK: %cst_1 = "tf.Const"() <{value = dense<"{{.*}}">
// CHECK: "tf.Assert"(%3, %cst_1) <{summarize = 3 : i64}>
// CHECK: %5 = "tf.StatefulPartitionedCall"(%1, %2#2) <{{.*}}, f = @start_step_1}>
// CHECK: %6 = "tf.StatefulPartitionedCall"(%4, %2#2) <{{.*}}, f = @more}>
// CHECK: %7:13 = "tf.While"(%cst, %arg0, %1, %2#2, %4, %2#2, %2#0, %5, %2#1, %2#2, %0, %3, %6) <{body = @new_while_body, cond = @new_while_cond, is_stateless
// CHECK: %cst_2 = "tf.Const"() <{value = dense<"{{.*}}">
// CHECK: "tf.Assert"(%7#10, %cst_2) <{summarize = 3 : i64}>
// CHECK: "tf.StatefulPartitionedCall"(%7#0, %7#1, %7#6, %7#8, %7#9) <{{.*}}, f = @finish_step_nm2}>
// CHECK: %cst_3 = "tf.Const"() <{value = dense<"Auto-pipelining requires at least two steps.">
// CHECK: "tf.Assert"(%7#11, %cst_3) <{summarize = 3 : i64}>
// CHECK: %8:2 = "tf.StatefulPartitionedCall"(%7#2, %7#3, %7#7) <{{.*}}, f = @finish_step_nm1}>
// CHECK: return %8#1
// CHECK-LABEL: func.func private @more(
// CHECK: %cst = "tf.Const"() <{value = dense<0>
// CHECK: %0 = "tf.Greater"(%arg0, %cst)
// CHECK: return %0
// CHECK-LABEL: func.func private @non_tpu(
// CHECK: %cst = "tf.Const"() <{value = dense<1>
// CHECK: %0 = "tf.Sub"(%arg0, %cst)
// CHECK: return %0
// CHECK-LABEL: func.func private @start_step_0(
// CHECK: "tf.TPUReplicateMetadata"() <{num_replicas = 1 : i64}> {_replication_info = "start_step_0_c"}
// CHECK: %0 = "tf.TPUCompilationResult"() {_tpu_compilation_status = "start_step_0_c"}
// CHECK: %1 = "tf.Cast"(%arg0)
// CHECK: %2 = "tf.Sin"(%1) {_replication_info = "start_step_0_c"}
// CHECK: %3 = "tf.TPUReplicatedOutput"(%2) {device = ""}
// CHECK: %4 = "tf.Mul"(%2, %arg1) {_replication_info = "start_step_0_c"}
// CHECK: %5 = "tf.TPUReplicatedOutput"(%4) {device = ""}
// CHECK: %6 = "tf.TPUReplicatedOutput"(%4)
// CHECK: return %3, %5, %6
// CHECK-LABEL: func.func private @start_step_1(
// CHECK: "tf.TPUReplicateMetadata"() <{num_replicas = 1 : i64}> {_replication_info = "start_step_1_c"}
// CHECK: %0 = "tf.TPUCompilationResult"() {_tpu_compilation_status = "start_step_1_c"}
// CHECK: %1 = "tf.Cast"(%arg0)
// CHECK: %2 = "tf.Sin"(%1) {_replication_info = "start_step_1_c"}
// CHECK: %3 = "tf.TPUReplicatedOutput"(%2) {device = ""}
// CHECK: return %3
// CHECK-LABEL: func.func private @new_while_cond(
// CHECK: return %arg12
// CHECK-LABEL: func.func private @new_while_body(
// CHECK: "tf.TPUReplicateMetadata"() <{num_replicas = 1 : i64}> {_replication_info = "new_while_body_c"}
// CHECK: %0 = "tf.TPUCompilationResult"() {_tpu_compilation_status = "new_while_body_c"}
// CHECK: %1 = "tf.TPUReplicatedInput"(%arg8) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""}
// CHECK: %2 = "tf.Neg"(%1) {_replication_info = "new_while_body_c"}
// CHECK: %3 = "tf.TPUReplicatedInput"(%arg7) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""}
// CHECK: %4 = "tf.Mul"(%3, %arg3) {_replication_info = "new_while_body_c"}
// CHECK: %5 = "tf.TPUReplicatedOutput"(%4) {device = ""}
// CHECK: %6 = "tf.TPUReplicatedOutput"(%4)
// CHECK: %7 = "tf.StatefulPartitionedCall"(%arg4) <{{.*}}, f = @non_tpu}>
// CHECK: %8 = "tf.Cast"(%arg4)
// CHECK: %9 = "tf.Sin"(%8) {_replication_info = "new_while_body_c"}
// CHECK: %10 = "tf.TPUReplicatedOutput"(%9) {device = ""}
// CHECK: %11 = "tf.StatefulPartitionedCall"(%7, %6) <{{.*}}, f = @more}>
// CHECK: return %arg2, %arg3, %arg4, %6, %7, %6, %arg7, %10, %5, %6, %arg11, %arg12, %11
// CHECK-LABEL: func.func private @finish_step_nm2(
// CHECK: "tf.TPUReplicateMetadata"() <{num_replicas = 1 : i64}> {_replication_info = "finish_step_nm2_c"}
// CHECK: %0 = "tf.TPUCompilationResult"() {_tpu_compilation_status = "finish_step_nm2_c"}
// CHECK: %1 = "tf.TPUReplicatedInput"(%arg3) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""}
// CHECK: %2 = "tf.Neg"(%1) {_replication_info = "finish_step_nm2_c"}
// CHECK: return
// CHECK-LABEL: func.func private @finish_step_nm1(
// CHECK: "tf.TPUReplicateMetadata"() <{num_replicas = 1 : i64}> {_replication_info = "finish_step_nm1_c"}
// CHECK: %0 = "tf.TPUCompilationResult"() {_tpu_compilation_status = "finish_step_nm1_c"}
// CHECK: %1 = "tf.TPUReplicatedInput"(%arg2) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""}
// CHECK: %2 = "tf.Mul"(%1, %arg1) {_replication_info = "finish_step_nm1_c"}
// CHECK: %3 = "tf.TPUReplicatedOutput"(%2) {device = ""}
// CHECK: %4 = "tf.TPUReplicatedOutput"(%2)
// CHECK: %5 = "tf.Neg"(%2) {_replication_info = "finish_step_nm1_c"}
// CHECK: return %3, %4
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
