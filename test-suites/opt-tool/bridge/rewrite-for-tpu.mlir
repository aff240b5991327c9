// RUN: opt-tool %s --tf-tpu-rewrite --split-input-file --verify-diagnostics | FileCheck %s
// RUN: sed '/^\/\/ -----/,$d' %s | opt-tool --tf-tpu-rewrite --verify-results -o /dev/null

// A cluster becomes a compilation and an execution on each replica's device.

// CHECK-LABEL: func.func @main(
// CHECK: %0:2 = tf_device.replicate([%arg0, %arg1] as %arg2{{.*}}) {devices = {TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:0",
// CHECK: %1:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %compilation_status, %program = "tf._TPUCompileMlir"()
// CHECK: tf_device.return %compilation_status, %program
// CHECK: "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: "tf.TPUCompileSucceededAssert"(%1#0)
// CHECK: tf_device.return
// CHECK: %2 = "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({
// CHECK: %3 = "tf.TPUExecute"(%arg2, %1#1)
// CHECK: tf_device.return %3
// CHECK: tf_device.return %2
// CHECK: return %0#0, %0#1
// CHECK-LABEL: func.func private @program(
// CHECK: %0 = "tf.Sin"(%arg0)
// CHECK: return %0
!v = tensor<4xf32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main(%x: !v, %y: !v) -> (!v, !v) {
    %all:2 = tf_device.replicate([%x, %y] as %own: !v) {n = 2 : i32} {
      %c = "tf_device.cluster_func"(%own) {func = @program, _replication_info = "c", _xla_compile_device_type = "TPU",
          num_cores_per_replica = 1, topology = "", device_assignment = [], step_marker_location = "",
          use_spmd_for_xla_partitioning = false, input_sharding_configuration = [""],
          output_sharding_configuration = [""]} : (!v) -> !v
      tf_device.return %c : !v
    }
    return %all#0, %all#1 : !v, !v
  }
  func.func private @program(%x: !v) -> !v {
    %a = "tf.Sin"(%x) : (!v) -> !v
    return %a : !v
  }
}

// -----

// CHECK-LABEL: func.func @split_over_two_cores(
// CHECK: %0:3 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %compilation_status, %program:2 = "tf._TPUCompileMlir"()
// CHECK: tf_device.return %compilation_status, %program#0, %program#1
// CHECK: "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: "tf.TPUCompileSucceededAssert"(%0#0)
// CHECK: tf_device.return
// CHECK: %cst = "tf.Const"() <{value = dense<0>
// CHECK: %1:2 = "tf.Split"(%cst, %arg0) {num_split = 2 : i32}
// CHECK: %2:2 = "tf_device.parallel_execute"() ({
// CHECK: %4 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:TPU:0"}> ({
// CHECK: %5 = "tf.TPUExecute"(%1#0, %0#1)
// CHECK: tf_device.return %5
// CHECK: tf_device.return %4
// CHECK: }, {
// CHECK: %4 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:TPU:1"}> ({
// CHECK: %5 = "tf.TPUExecute"(%1#1, %0#2)
// CHECK: tf_device.return %5
// CHECK: tf_device.return %4
// CHECK: %cst_0 = "tf.Const"() <{value = dense<0>
// CHECK: %3 = "tf.Concat"(%cst_0, %2#0, %2#1)
// CHECK: return %3
// CHECK-LABEL: func.func private @program(
// CHECK: return %arg0
!v = tensor<4xf32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @split_over_two_cores(%x: !v) -> !v {
    %c = "tf_device.cluster_func"(%x) {func = @program, _replication_info = "c", _xla_compile_device_type = "TPU",
        num_cores_per_replica = 2, device_assignment = [0, 0, 0, 0, 0, 0, 0, 1],
        topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", step_marker_location = "",
        use_spmd_for_xla_partitioning = false, input_sharding_configuration = ["\08\03\1A\01\02\22\02\00\01"],
        output_sharding_configuration = ["\08\03\1A\01\02\22\02\00\01"]} : (!v) -> !v
    return %c : !v
  }
  func.func private @program(%x: !v) -> !v {
    return %x : !v
  }
}

// -----


module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @topology_is_cut_short() {
    // expected-error @below {{error in fetching TPU compilation/execution devices: failed to parse 'topology'}}
    "tf_device.cluster_func"() {func = @topology_is_cut_short, _replication_info = "c",
        _xla_compile_device_type = "TPU", step_marker_location = "", use_spmd_for_xla_partitioning = false,
        num_cores_per_replica = 1, topology = "\0A\04\01", device_assignment = [0, 0, 0, 0],
        input_sharding_configuration = [], output_sharding_configuration = []} : () -> ()
    return
  }
}

// -----


module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @core_is_outside_the_mesh() {
    // expected-error @below {{error in fetching TPU compilation/execution devices: device coordinate (0, 0, 0, 7)}}
    "tf_device.cluster_func"() {func = @core_is_outside_the_mesh, _replication_info = "c",
        _xla_compile_device_type = "TPU", step_marker_location = "", use_spmd_for_xla_partitioning = false,
        num_cores_per_replica = 1, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01",
        device_assignment = [0, 0, 0, 7], input_sharding_configuration = [], output_sharding_configuration = []}
        : () -> ()
    return
  }
}

// -----

!v = tensor<4xf32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @sharding_is_cut_short(%x: !v) {
    // expected-error @below {{bad 'input_sharding_configuration' attribute at index 0 with value '': failed to}}
    "tf_device.cluster_func"(%x) {func = @sharding_is_cut_short, _replication_info = "c",
        _xla_compile_device_type = "TPU", num_cores_per_replica = 1, topology = "", device_assignment = [],
        step_marker_location = "", use_spmd_for_xla_partitioning = false, input_sharding_configuration = ["\08"],
        output_sharding_configuration = []} : (!v) -> ()
    return
  }
}

// -----

!v = tensor<4xf32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @tile_on_a_missing_core(%x: !v) {
    // expected-error @below {{incorrect sharding format for inputs. Input 0 does not fit 2 logical devices}}
    "tf_device.cluster_func"(%x) {func = @program, _replication_info = "c", _xla_compile_device_type = "TPU",
        num_cores_per_replica = 2, device_assignment = [0, 0, 0, 0, 0, 0, 0, 1],
        topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", step_marker_location = "",
        use_spmd_for_xla_partitioning = false, input_sharding_configuration = ["\08\03\1A\01\02\22\02\00\09"],
        output_sharding_configuration = []} : (!v) -> ()
    return
  }
  func.func private @program(%x: !v) {
    return
  }
}
