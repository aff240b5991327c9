// RUN: opt-tool --rewrite-cluster-to-ifrt-call --symbol-dce --split-input-file --verify-diagnostics %s | FileCheck %s

!t = tensor<4xi32>

// Two clusters share a program, and one with another sharding gets its own. Number 1 is taken.
// CHECK-LABEL: func @main
// CHECK-NEXT: %[[STATUS:.*]] = "tf.Const"() <{value = dense<"">
// CHECK-NEXT: program_id = 1 :
// CHECK-NEXT: program_id = 2 :
// CHECK-NEXT: program_id = 3 :
// CHECK-NEXT: program_id = 2 :
// CHECK-NEXT: return %[[STATUS]]
func.func @main(%x: !t) -> tensor<!tf_type.string> {
  %status = "tf.TPUCompilationResult"() : () -> tensor<!tf_type.string>
  "tf.IfrtCall"() {program_id = 1, variable_arg_indices = []} : () -> ()
  %0 = "tf_device.cluster_func"(%x) {func = @negate, num_cores_per_replica = 4, step_marker_location = "", input_sharding_configuration = ["{devices=[4]0,1,2,3}"], output_sharding_configuration = [""]} : (!t) -> !t
  %1 = "tf_device.cluster_func"(%0) {func = @negate, num_cores_per_replica = 4, step_marker_location = "", input_sharding_configuration = ["{maximal device=3}"], output_sharding_configuration = [""]} : (!t) -> !t
  %2 = "tf_device.cluster_func"(%1) {func = @negate, num_cores_per_replica = 4, step_marker_location = "", input_sharding_configuration = ["{devices=[4]0,1,2,3}"], output_sharding_configuration = [""]} : (!t) -> !t
  return %status : tensor<!tf_type.string>
}

// CHECK: func.func @_ifrt_program_negate(
// CHECK-SAME: dtype: DT_INT32 shape { dim { size: 4 } } kind: PARAMETER sharding { type: OTHER tile_assignment_dimensions: 4
// CHECK-SAME: num_replicas: 1 num_cores_per_replica: 4 ", device_assignment = [], tfrt_ifrt_serving.program_id = 2 :
// CHECK: func.func @_ifrt_program_negate_0(
// CHECK-SAME: type: MAXIMAL {{.*}} tfrt_ifrt_serving.program_id = 3 :
// CHECK-NOT: @negate
func.func private @negate(%x: !t) -> !t {
  %0 = "tf.Neg"(%x) : (!t) -> !t
  return %0 : !t
}

// -----

func.func private @nothing(%x: tensor<f32>) {
  return
}

func.func @malformed(%x: tensor<f32>) {
  // expected-error@+1 {{bad 'input_sharding_configuration' attribute at index 0}}
  "tf_device.cluster_func"(%x) {func = @nothing, num_cores_per_replica = 1, step_marker_location = "", input_sharding_configuration = ["{devices=[2"], output_sharding_configuration = []} : (tensor<f32>) -> ()
  return
}

// -----

func.func private @nothing(%v: tensor<!tf_type.resource>) {
  return
}

func.func @variable(%v: tensor<!tf_type.resource>) {
  // expected-error@+1 {{must take and give only tensors that are no resources}}
  "tf_device.cluster_func"(%v) {func = @nothing, num_cores_per_replica = 1} : (tensor<!tf_type.resource>) -> ()
  return
}
